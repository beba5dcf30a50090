// A comparison of two reports, for a person or a script.
#pragma once

#include <ostream>

#include "harness/diff/comparison.h"

namespace oprig {

// These two show up to `most` changes of each kind.
void WriteText(const ReportComparison& comparison, int64_t most, std::ostream& out);
void WriteMarkdown(const ReportComparison& comparison, int64_t most, std::ostream& out);
void WriteJson(const ReportComparison& comparison, std::ostream& out);

// At the end of a run, on standard output. Returns the number of regressions.
int64_t PrintChanges(const ResultIndex& baseline, const ReportReader& run);

inline constexpr int64_t kUsualMostChanges = 20;

}  // namespace oprig
