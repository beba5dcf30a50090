#include "harness/run/bench.h"

#include "harness/run/earlier_cases.h"

namespace oprig {
namespace {

// After so many, the device is taken to fail at random.
constexpr int kMostVainSearches = 10;

// A fault that strikes at random would often spare one run on another unit.
constexpr int kPassesElsewhere = 4;

void Remark(Result& result, std::string line, const char* cause = nullptr) {
  result.verdict.diagnosis.push_back(std::move(line));
  if (cause != nullptr) result.verdict.causes.emplace_back(cause);
}

bool HasCause(const Result& result, const char* cause) {
  return std::ranges::count(result.verdict.causes, cause) > 0;
}

void MakeFlaky(Result& result, const char* when) {
  Remark(result, Cat(Name(result.status()), " at first, but right ", when));
  result.verdict.status = Status::kFlaky;
  for (TrialVerdict& probe : result.probes) {
    if (IsDeviceFault(probe.verdict.status)) probe.verdict.status = Status::kFlaky;
  }
}

// Whether it ran, and nothing was wrong.
bool Right(const Result& result) {
  return result.status() == Status::kPass || result.status() == Status::kInconclusive;
}

}  // namespace

Seat Bench::SeatFor(std::shared_ptr<const CaseEntry> entry, int lane, Worker* only) {
  return {pool_, [this](Worker& worker) { return care_.Admit(worker); }, std::move(entry), lane,
          only};
}

void Bench::Greet() {
  if (!pool_.scarce()) SeatFor().Take();
}

void Bench::Open() {
  std::call_once(opened_, [&] {
    Greet();
    SeatFor().Take();
  });
}

// A launch that fails is tried again by itself. A mismatch is known only once it has been judged.
Result Bench::Confirmed(PreparedCase& prepared, Seat& seat, const Turn& turn) {
  Result result = RunCase(prepared, seat,
                          {turn.last_use, options_.retry, false, options_.repeat, options_.timed});
  if (result.status() != Status::kMismatch || !options_.retry || HasCause(result, kUnsteady) ||
      (turn.foreseen && turn.foreseen(Status::kMismatch)) || seat.TakeFresh() == nullptr) {
    return result;
  }
  const Result again = RunCase(prepared, seat, kGlance);
  if (Right(again)) {
    MakeFlaky(result, "in a fresh worker");
  } else if (IsDeviceFault(again.status()) && again.status() != Status::kMismatch) {
    Remark(result, Cat("in a fresh worker it gave ", Name(again.status()), ": ",
                       Join(again.verdict.diagnosis, "; ")));
  }
  return result;
}

Care::State Bench::Aftermath(Seat& seat, const Result& result, int recoveries) {
  const Status status = result.status();
  const bool broke =
      status == Status::kUnavailable || (IsDeviceFault(status) && status > Status::kMismatch);
  if (seat.worker() == nullptr || !(broke || (status == Status::kMismatch && care_.in_a_lab())))
    return Care::State::kSound;
  if (Worker* worker = seat.Hold()) return care_.Check(*worker, recoveries);
  return pool_.interrupt().requested() ? Care::State::kSound : Care::State::kDead;
}

void Bench::TryElsewhere(PreparedCase& prepared, const Unit& unit, int lane, Result& result) {
  Worker* other = pool_.OnAnotherUnit(unit);
  if (other == nullptr) return;
  Seat seat = SeatFor(prepared.entry(), lane, other);
  Result there = RunCase(prepared, seat, kGlance);
  for (int passes = 1; passes < kPassesElsewhere && Right(there); ++passes)
    there = RunCase(prepared, seat, kGlance);
  const Care::State state = Aftermath(seat, there, seat.recoveries());
  if (Right(there)) {
    Remark(result, Cat("only on ", result.unit, ": it is right on ", there.unit), kWeakUnit);
  } else if (IsDeviceFault(there.status()) && state != Care::State::kDead) {
    Remark(result, Cat(Name(there.status()), " on ", there.unit, " too"));
  }
}

Result Bench::Run(PreparedCase& prepared, const Turn& turn) {
  Open();
  Seat seat = SeatFor(prepared.entry(), turn.lane, pool_.OnUnit(turn.unit));
  Result result = Confirmed(prepared, seat, turn);
  if (seat.worker() == nullptr || !options_.retry) return result;
  const Unit& unit = seat.worker()->unit;
  Care::State state = Aftermath(seat, result, seat.recoveries());
  if (state == Care::State::kRecovered) {
    const int recoveries = unit.recoveries;
    Result again = Confirmed(prepared, seat, turn);
    state = Aftermath(seat, again, recoveries);
    if (Right(again) && IsDeviceFault(result.status())) {
      // The board was at fault, and not the op.
      Remark(again, Cat(Name(result.status()),
                        " at first, when the unit was unfit; right after 'recover'"));
    }
    result = std::move(again);
    if (state != Care::State::kSound)
      Remark(result, "each time, it left the unit unfit; a known issue can skip it", kWedges);
  } else if (state == Care::State::kDead && IsDeviceFault(result.status())) {
    Remark(result, "the unit was unfit afterwards, so the fault may be the board's");
  }
  result.unit_died = state == Care::State::kDead;
  if (result.status() == Status::kPass) care_.NotePass(unit, prepared, result.total_seconds);
  if (result.unit_died || !IsDeviceFault(result.status()) ||
      (turn.foreseen && turn.foreseen(result.status())))
    return result;

  if (result.status() != Status::kFlaky) {
    seat.Leave();
    TryElsewhere(prepared, unit, turn.lane, result);
  } else if (!HasCause(result, kUnsteady) && vain_searches_ < kMostVainSearches) {
    SeekEarlierCases(prepared, seat, result);
    if (result.after.empty()) ++vain_searches_;
  }
  return result;
}

Result Bench::RunOnce(PreparedCase& prepared, int lane, const CaseRules& rules, bool fresh) {
  Open();
  Seat seat = SeatFor(nullptr, lane);
  if (fresh && seat.Take() != nullptr) seat.TakeFresh();
  Result result = RunCase(prepared, seat, rules);
  if (!care_.in_a_lab() || Aftermath(seat, result, seat.recoveries()) != Care::State::kRecovered)
    return result;
  const int recoveries = seat.worker()->unit.recoveries;
  result = RunCase(prepared, seat, rules);
  Aftermath(seat, result, recoveries);
  return result;
}

}  // namespace oprig
