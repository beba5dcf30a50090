#include "harness/run/earlier_cases.h"

#include "harness/run/run_case.h"

namespace oprig {
namespace {

using Cases = std::span<const std::shared_ptr<const CaseEntry>>;

// How far back it looks. The search takes a few times as long.
constexpr std::chrono::seconds kSpan(20);
// A flake that strikes half of the time gets through these one time in 4^4.
constexpr int kConfirmations = 4;

bool FailsAfter(Cases earlier, PreparedCase& prepared, Seat& seat) {
  if (seat.TakeFresh() == nullptr) return false;
  // No other case may come between.
  Seat held(seat.pool(), *seat.worker());
  for (const auto& entry : earlier) {
    PreparedCase before(*entry, prepared.options());
    RunCase(before, held, {.retry = false});
  }
  return IsDeviceFault(RunCase(prepared, held, kGlance).status());
}

// The shortest end of `all` after which it fails, or the first case of that if it is enough.
Cases Fewest(Cases all, PreparedCase& prepared, Seat& seat) {
  size_t too_few = 0;
  size_t enough = all.size();
  while (enough - too_few > 1) {
    const size_t count = std::min(2 * too_few + 1, (too_few + enough) / 2);
    (FailsAfter(all.last(count), prepared, seat) ? enough : too_few) = count;
  }
  const Cases end = all.last(enough);
  return enough > 1 && FailsAfter(end.first(1), prepared, seat) ? end.first(1) : end;
}

bool Needs(Cases earlier, PreparedCase& prepared, Seat& seat) {
  for (int i = 0; i < kConfirmations; ++i) {
    if (!FailsAfter(earlier, prepared, seat) || FailsAfter({}, prepared, seat)) return false;
  }
  return true;
}

}  // namespace

void SeekEarlierCases(PreparedCase& prepared, Seat& seat, Result& result) {
  const std::vector<std::shared_ptr<const CaseEntry>> all = seat.history().BeforeLast(kSpan);
  if (all.empty()) return;
  Cases needed;
  if (FailsAfter(all, prepared, seat)) needed = Fewest(all, prepared, seat);
  if (!needed.empty() && !Needs(needed, prepared, seat)) needed = {};
  // Whatever was left behind must not reach the next case.
  if (Worker* worker = seat.Hold()) worker->launcher.Stop();
  if (needed.empty() || seat.pool().interrupt().requested()) return;

  for (const auto& entry : needed) result.after.push_back(entry->id);
  result.verdict.causes.emplace_back(kAfterEarlierCase);
  result.verdict.diagnosis.push_back(
      Cat("it needs an earlier case: it fails each time that ", needed[0]->id,
          needed.size() > 1 ? Cat(" and the ", needed.size() - 1, " after that have") : " has",
          " run in the same worker, and never alone"));
}

}  // namespace oprig
