#include "harness/history/results_table.h"

#include <fmt/format.h>

#include "harness/diff/change.h"

namespace oprig::history {
namespace {

template <typename Owner, typename Member>
std::optional<double> Field(const Owner* owner, Member Owner::*member) {
  return owner != nullptr ? std::optional<double>(owner->*member) : std::nullopt;
}

}  // namespace

ResultInserter::ResultInserter(Database& index, int64_t run)
    : run_(run),
      find_case_(index.Prepare("SELECT id, op FROM cases WHERE name = ?")),
      add_case_(index.Prepare(R"(INSERT INTO cases (name, op) VALUES (?1, ?2)
                                 ON CONFLICT (name) DO UPDATE SET op = ?2)")),
      add_result_(index.Prepare(R"(REPLACE INTO results VALUES
          (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))")),
      add_details_(index.Prepare("REPLACE INTO details VALUES (?, ?, ?, ?)")) {}

int64_t ResultInserter::CaseNumber(const Entry& entry) {
  if (last_case_ == entry.case_id) return last_number_;
  const bool found = find_case_.With(entry.case_id).Next();
  if (!found || (!entry.op.empty() && find_case_.Text(1) != entry.op)) {
    add_case_.With(entry.case_id, entry.op).Next();
    find_case_.With(entry.case_id).Next();
  }
  last_case_ = entry.case_id;
  return last_number_ = find_case_.Whole(0);
}

void ResultInserter::Add(const Entry& e) {
  const int64_t number = CaseNumber(e);
  const RecordedFigures* drift = e.status == Status::kPass ? DriftFigures(e) : nullptr;
  const Measured* run = e.timing ? &e.timing->run : nullptr;
  const Measured* clock = e.timing && e.timing->device ? &*e.timing->device : nullptr;
  const std::string diagnosis = fmt::format("{}", fmt::join(e.diagnosis, "; "));
  add_result_
      .With(run_, e.device, number, OrNull(e.dtype), OrNull(e.unit), Name(e.status),
            Name(e.outcome), e.expected, e.required, e.bits, e.max_ulp, e.seconds, OrNull(e.hash),
            OrNull(diagnosis),
            drift != nullptr ? std::optional(drift->elements - drift->open) : std::nullopt,
            Field(drift, &RecordedFigures::bits), Field(drift, &RecordedFigures::float_snr_db),
            Field(drift, &RecordedFigures::bound_used), Field(run, &Measured::median),
            Field(run, &Measured::spread), Field(clock, &Measured::median),
            Field(clock, &Measured::spread))
      .Next();
  if (!e.plain()) add_details_.With(run_, e.device, number, e.text).Next();
}

ResultCursor::ResultCursor(Database& index, int64_t run, const std::string& device)
    : rows_(index.Query(R"(
          SELECT case_id, outcome, status, expected, diagnosis,
                 drift_elements, drift_bits, drift_snr_db, drift_bound_used,
                 run_median, run_spread, clock_median, clock_spread
          FROM results WHERE run = ? AND device = ? ORDER BY case_id)",
                        run, device)),
      details_(index.Query(
          "SELECT case_id, result FROM details WHERE run = ? AND device = ? ORDER BY case_id", run,
          device)),
      valid_(rows_.Next()),
      more_details_(details_.Next()) {}

Recorded ResultCursor::Read() {
  while (more_details_ && details_.Whole(0) < case_number()) more_details_ = details_.Next();
  if (more_details_ && details_.Whole(0) == case_number()) return ParseResult(details_.Text(1));
  Recorded result{.status = ParseStatus(rows_.Text(2)), .expected = rows_.Whole(3) != 0};
  if (!rows_.Text(4).empty()) result.diagnosis.emplace_back(rows_.Text(4));
  if (const std::optional<int64_t> elements = rows_.WholeOrNull(5)) {
    result.probes.push_back({.status = Status::kPass,
                             .figures = RecordedFigures{.elements = *elements,
                                                        .bound_used = rows_.Real(8).value_or(0),
                                                        .bits = rows_.Real(6),
                                                        .float_snr_db = rows_.Real(7)}});
  }
  const auto measured = [&](int column) -> std::optional<Measured> {
    const std::optional<double> median = rows_.Real(column);
    if (!median) return std::nullopt;
    return Measured{*median, rows_.Real(column + 1).value_or(0)};
  };
  if (const std::optional<Measured> run = measured(9))
    result.timing = {.run = *run, .device = measured(11)};
  return result;
}

}  // namespace oprig::history
