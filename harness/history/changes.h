// Comparing a run in the index with those before it, by the rules of `oprig diff`.
#pragma once

#include <span>

#include "harness/history/database.h"
#include "harness/history/outline.h"

namespace oprig::history {

// Each device is compared with the last earlier run in which it ran. Fills in the run's `changes`
// and `failures`, and its devices' baselines, there and in `run`.
void CompareRun(Database& index, RunOutline& run, std::span<const RunOutline> earlier);

// The kinds of change, the gravest first, each as an object with its `name` and `regression`.
void WriteKinds(sdk::JsonWriter& json);
size_t KindRank(std::string_view name);

}  // namespace oprig::history
