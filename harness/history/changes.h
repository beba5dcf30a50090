// Comparing a run in the index with those before it, by the rules of `oprig diff`.
#pragma once

#include <span>

#include "harness/history/database.h"
#include "harness/history/outline.h"

namespace oprig::history {

// Each device is compared with the last earlier run of the same cases in which it ran, or else with
// the last that has some of them; if possible, with one that had no gaps. Fills in the run's
// `changes` and `failures`, and its devices' baselines, there and in `run`.
void CompareRun(Database& index, RunOutline& run, std::span<const RunOutline> earlier);

}  // namespace oprig::history
