// The JSON form of a report's parts; reports/report.schema.json specifies it.
#pragma once

#include <string>

#include "harness/report/report_head.h"
#include "harness/report/result.h"

namespace oprig {

// Each is an object on one line, without the line's end.
std::string ResultJson(const Result& result);
std::string HeadJson(const ReportHead& head);

// What differs from the default, as in "{accumulate: float16}".
std::string NumericsText(const Numerics& numerics);

}  // namespace oprig
