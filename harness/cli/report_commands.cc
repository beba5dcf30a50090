// The commands that read reports.
#include <iostream>

#include "harness/cli/commands.h"
#include "harness/explain/explain.h"
#include "harness/report/terminal_text.h"

namespace oprig {

void DeclareExplain(Command& command) {
  auto& asked = command.Keep<ExplainOptions>();
  command.Path("REPORT", "", "A report.json, or its folder", asked.report).Required();
  command.Text("CASE", "", "A case's id", asked.case_id).Required();
  command.Text("--device", "NAME", "If the report has several (default: each that failed)",
               asked.device);
  command.action = [&] {
    std::cout << Printable(Explain(asked));
    return ExitCode::kOk;
  };
}

}  // namespace oprig
