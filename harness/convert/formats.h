// A report in the forms that other programs read. Each throws InvalidInput.
#pragma once

#include <ostream>

#include "harness/diff/comparison.h"

namespace oprig {

// `changes` may be null. Its regressions make these two red.
void WriteJunit(const ReportReader& report, const ReportComparison* changes, std::ostream& out);
void WriteMarkdownSummary(const ReportReader& report, const ReportComparison* changes,
                          std::ostream& out);
void WriteCsv(const ReportReader& report, std::ostream& out);

}  // namespace oprig
