// `oprig layers`: a run of an imported model's cases, weighed by the layers that they stand for.
#pragma once

#include <filesystem>
#include <string>

namespace oprig {

struct LayerReportOptions {
  std::filesystem::path report;
  // If empty, each.
  std::string device;
  // The most rows of a list.
  int top = 10;
};

// Throws InvalidInput.
std::string LayerReport(const LayerReportOptions& options);

}  // namespace oprig
