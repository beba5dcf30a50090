// The folder of a hunt or a reduction: a file of small cases, and the report of a run of them.
#pragma once

#include "harness/hunt/finding.h"
#include "harness/report/report_writer.h"
#include "harness/run/runner.h"

namespace oprig::hunt {

class Output {
 public:
  // The cases go in STEM.yaml. Those of an earlier run are set aside with its report. Throws
  // InvalidInput if the folder cannot be used.
  Output(const RunOptions& options, std::string stem);

  std::string IdOf(const std::string& name) const { return stem_ + "/" + name; }

  // Writes the case, reads it back, and runs that in a fresh worker. Nothing if it does not fail
  // then. `patience` is for a hang. Any thread may call this.
  std::optional<Finding> Confirm(const Station& station, std::string name, Shrunk shrunk,
                                 const TimeLimit& deadline, double patience) const;

  // With the result that the case last had, where there is no time for more.
  Finding Unconfirmed(const std::string& name, const Shrunk& shrunk) const;

  // Writes and prints the findings. `device` is that of the results.
  void Write(const std::vector<std::vector<Finding>>& groups, const Device& device);
  // Writes the report, and says where it is. `exit_code` applies if nothing failed.
  ExitCode Finish(const std::vector<DeviceRecord>& devices, ExitCode exit_code, bool interrupted,
                  const std::string& error = "");

 private:
  std::string RerunOf(const Finding& finding) const;

  const RunOptions& options_;
  const std::string stem_;
  RunRecord run_;
  ReportWriter writer_;
};

}  // namespace oprig::hunt
