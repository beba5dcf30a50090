// From the paths on a command line to the cases that they hold.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "harness/cases/case.h"

namespace oprig {

// A case that has been found. Its data is read only when it is loaded.
struct CaseEntry {
  std::string id;
  // Empty for an ONNX folder, which has not been opened.
  std::string op;
  // The PATH that gives this case when filtered by its id.
  std::string path;
  // For messages: file:line:column, or the folder.
  std::string where;
  // Throws InvalidInput or Unsupported.
  std::function<Case()> load;
};

struct Selection {
  // A case is taken if it matches any filter and has any of the tags, where those are given, and
  // matches no exclusion.
  std::vector<std::string> filters;
  std::vector<std::string> exclusions;
  std::vector<std::string> tags;
};

// `*` stands for any text and `?` for one byte; all else stands for itself.
bool MatchesGlob(std::string_view pattern, std::string_view id);

// Each path is a YAML file, a folder of them, a folder in or of the ONNX test layout, or the name
// of a suite in `suites`. Throws InvalidInput, with a line for each faulty case.
std::vector<CaseEntry> FindCases(const std::vector<std::string>& paths, const Selection& selection,
                                 const std::filesystem::path& suites);

}  // namespace oprig
