// A report in the forms that other programs read. Each throws InvalidInput.
#pragma once

#include <ostream>

#include "harness/report/report_reader.h"

namespace oprig {

void WriteJunit(const ReportReader& report, std::ostream& out);
void WriteCsv(const ReportReader& report, std::ostream& out);
void WriteMarkdownSummary(const ReportReader& report, std::ostream& out);

}  // namespace oprig
