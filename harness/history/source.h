// A report, read for the index and the site.
#pragma once

#include "harness/history/entry.h"
#include "harness/history/outline.h"
#include "harness/report/report_reader.h"

namespace oprig::history {

// With no totals yet.
RunOutline OutlineOf(const ReportReader& report);

// Throws InvalidInput, which names the report, if it is damaged.
void ForEachEntry(const ReportReader& report, const std::function<void(const Entry&)>& visit);

}  // namespace oprig::history
