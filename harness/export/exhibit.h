// All that goes into one exported folder.
#pragma once

#include "harness/explain/stored_result.h"

namespace oprig {

// One run of the model.
struct ExhibitRun {
  // Complete, with its constants.
  Graph graph;
  std::vector<reference::Estimate> inputs;
  // The ranges that the device was held to.
  std::vector<reference::Estimate> expected;
  // Why the outputs are not judged; empty if they are.
  std::string open;
  // One right result for each output.
  std::vector<Tensor> answers;
};

struct Exhibit {
  const Case* source = nullptr;
  // Several for a dynamic graph, on one build. The last is the one that failed.
  std::vector<ExhibitRun> runs;
  // What the device was given. Empty for a blob that has no graph.
  std::string model;
  // Whether that has several nodes, which runtimes fuse.
  bool fusable = false;
  // Null if no device ran it.
  const StoredResult* result = nullptr;
  const DeviceFacts* device = nullptr;
  // What the device gave in the last run, if that was kept.
  std::vector<Tensor> observed;
  // Whether those outputs failed though each element is in its range.
  bool rejected_as_a_whole = false;
  std::optional<Tolerance> tolerance;

  bool Failed() const;
};

// `result` may be null. Throws InvalidInput and Unsupported.
Exhibit MakeExhibit(PreparedCase& prepared, const StoredResult* result);

bool IsFault(const StoredResult& result);

}  // namespace oprig
