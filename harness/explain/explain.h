// `oprig explain`: one result of a report, at length. It needs the case's files, and no device.
#pragma once

#include <filesystem>
#include <string>

namespace oprig {

struct ExplainOptions {
  std::filesystem::path report;
  // If empty, the error lists the cases that failed.
  std::string case_id;
  // If empty, each device on which the case failed, or else each.
  std::string device;
};

// Throws InvalidInput.
std::string Explain(const ExplainOptions& options);

}  // namespace oprig
