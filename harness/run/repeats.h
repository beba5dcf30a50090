// Running a graph again on one build, to see that its bits stay the same or to time it.
#pragma once

#include "harness/launch/launcher.h"
#include "harness/report/result.h"

namespace oprig {

// Runs the same graph on the same inputs. With `keep`, it stays built.
using RunAgain = std::function<Launch(bool keep)>;

// `first` has run and is still built. After `count` runs in all, of which the last has `keep`, it
// is flaky if any gave other bits or failed. If `timed`, more runs come before those, and their
// times are returned.
std::optional<Timing> Repeat(Launch& first, int count, bool timed, bool keep,
                             const RunAgain& again);

}  // namespace oprig
