// Files of known issues.
#pragma once

#include <filesystem>
#include <map>

#include "core/graph.h"
#include "core/status.h"
#include "harness/known/versions.h"

namespace oprig {

struct KnownIssue {
  // Patterns: of a device's name or its bridge's, and of case ids.
  std::string device;
  Strings cases;
  // When it applies: for each of the device's details, one of the patterns must match.
  VersionRange versions;
  std::map<std::string, Strings> details;
  // What is expected. A mismatch must have one of the causes, and fail on no other probes, where
  // those are given.
  std::vector<Status> statuses;
  Strings causes;
  Strings probes;
  bool skip = false;
  std::string reason;
  std::string link;
  // "file:line".
  std::string source;
  uint64_t digest = 0;
};

// `name` is a file, a folder of them, or one of those in `shipped`, which "shipped" stands for as a
// whole. Throws InvalidInput.
std::vector<KnownIssue> ReadKnownIssues(const std::string& name,
                                        const std::filesystem::path& shipped);

}  // namespace oprig
