// From the paths on a command line to the cases that they hold.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/cases/case_list.h"

namespace oprig {

// It lies among the suites, and is none.
inline constexpr std::string_view kKnownIssuesFolder = "known-issues";

struct Selection {
  // A case is taken if it matches any filter and has any of the tags, where those are given, and
  // matches no exclusion.
  std::vector<std::string> filters;
  std::vector<std::string> exclusions;
  std::vector<std::string> tags;
};

// Each path is a YAML file, a folder of them, a folder in or of the ONNX test layout, or the name
// of a suite in `suites`. Throws InvalidInput, with a line for each faulty case.
CaseList FindCases(const std::vector<std::string>& paths, const Selection& selection,
                   const std::filesystem::path& suites);

}  // namespace oprig
