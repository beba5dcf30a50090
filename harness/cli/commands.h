// What declares each subcommand.
#pragma once

#include "harness/cli/command.h"

namespace oprig {

// run_commands.cc
void DeclareRun(Command& command);
void DeclareValidate(Command& command);
void DeclareCompile(Command& command);
void DeclareList(Command& command);

// report_commands.cc
void DeclareExplain(Command& command);
void DeclareDiff(Command& command);
void DeclareMerge(Command& command);
void DeclareConvert(Command& command);
void DeclareDraft(Command& command);

// dashboard_command.cc
void DeclareDashboard(Command& command);

// model_commands.cc
void DeclareImport(Command& command);
void DeclareLayers(Command& command);

// export_command.cc
void DeclareExport(Command& command);

// hunt_commands.cc
void DeclareHunt(Command& command);
void DeclareReduce(Command& command);

// bridge_commands.cc
void DeclareDevices(Command& command);
void DeclareCertify(Command& command);
void DeclareNewBridge(Command& command);

}  // namespace oprig
