// The SQLite index of a dashboard: its tables, and putting a run in them.
#pragma once

#include <filesystem>

#include "harness/history/database.h"
#include "harness/history/outline.h"
#include "harness/report/report_reader.h"

namespace oprig::history {

// Makes the tables if the file is new. Throws InvalidInput if it is another program's, or another
// version's.
Database OpenIndex(const std::filesystem::path& file);

// In order of time.
std::vector<RunOutline> ReadOutlines(Database& index);

// These two add a run, or replace the one with its key, within the caller's transaction. Its
// results go in between. The first returns its number. It is left to be compared.
int64_t BeginRun(Database& index, const ReportReader& report, const RunOutline& outline);
void EndRun(Database& index, const ReportHead& head, const RunOutline& outline,
            std::span<const Cell> cells);

// Whether the index has this very report, or a later one of the same run, as after --resume.
// If it is this one, the index notes where it now lies.
bool RecogniseReport(Database& index, const ReportReader& report, const RunOutline& outline);

// Where the run's report was last seen.
std::filesystem::path ReportOf(Database& index, int64_t run);

ReportHead ReadHead(Database& index, int64_t run);

}  // namespace oprig::history
