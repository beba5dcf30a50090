// The options that commands which run cases have in common.
#pragma once

#include "harness/cli/command.h"
#include "harness/run/runner.h"

namespace oprig {

// With the program's name and the default number of jobs.
RunOptions& KeepRunOptions(Command& command);

// PATH, --filter, --exclude and --tag. Returns the first.
Option AddSelection(Command& command, RunOptions& options,
                    const char* help = "Case files, folders, ONNX test folders, or shipped suites");
// Throws InvalidInput if a file was given for the name of a device.
void RequireNoFile(const std::string& device);
// --device and --devices.
void AddOneDevice(Command& command, RunOptions& options);
void AddDeviceFile(Command& command, RunOptions& options);
Option AddSeed(Command& command, RunOptions& options);
Option AddJobs(Command& command, RunOptions& options);
void AddProbes(Command& command, RunOptions& options);
void AddBudget(Command& command, RunOptions& options, const char* help);
// --strict and --tolerance.
void AddJudging(Command& command, RunOptions& options);

}  // namespace oprig
