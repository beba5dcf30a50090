#include "harness/hunt/rig.h"

#include <iostream>

#include "harness/report/terminal_text.h"
#include "harness/run/bench.h"

namespace oprig::hunt {
namespace {

std::vector<Symptom> SymptomsIn(PreparedCase& prepared, const Result& result) {
  if (!IsDeviceFault(result.status())) return {};
  if (result.status() != Status::kMismatch)
    return {SymptomOf(result.status(), result.verdict.diagnosis.back())};
  const Numerics numerics = result.numerics.value();
  const reference::Evaluation& expected = prepared.Expected(result.trial, numerics);
  return SymptomsOf(prepared.QuestionAt(result.trial, numerics, kDefaultPoison), expected, result);
}

}  // namespace

const Symptom* Outcome::Showing(const Symptom& wanted) const {
  // A gross error comes before a slight one.
  const auto found =
      std::ranges::find_if(symptoms, [&](const Symptom& s) { return wanted.Covers(s); });
  return found == symptoms.end() ? nullptr : &*found;
}

Rig::Rig(const Device& device, const DataOptions& data, int lanes, const Interrupt& interrupt)
    : data_(data) {
  PoolEvents events;
  events.changed = [this](const DeviceRecord& record, const UnitRecord&) {
    gone_ = !record.unavailable.empty();
  };
  events.say = [](const std::string& line) { std::cout << Printable(line + "\n") << std::flush; };
  bench_ =
      std::make_unique<Bench>(device, BenchOptions{.cores = lanes}, interrupt, std::move(events));
}

Rig::~Rig() = default;

DeviceRecord Rig::Open() {
  bench_->Open();
  return record();
}

DeviceRecord Rig::record() { return bench_->pool().record(); }
const Device& Rig::device() const { return bench_->pool().device(); }
bool Rig::scarce() const { return bench_->pool().scarce(); }
bool Rig::stopped() const { return gone_ || bench_->pool().interrupt().requested(); }

double Rig::ample() const {
  // A loaded machine makes an answer take a few times as long, but not this many.
  constexpr double kSlowdown = 30;
  constexpr double kLeastPatience = 1;
  return std::max(kLeastPatience, kSlowdown * slowest_);
}

Outcome Rig::Run(const Case& c, int lane, const Manner& manner) {
  PreparedCase prepared({.id = c.id, .load = [&] { return c; }}, data_);
  const double patience = manner.patience > 0 ? manner.patience : ample();
  Outcome outcome;
  do {
    const double left = manner.deadline != nullptr ? std::max(manner.deadline->left(), 0.01) : kInf;
    CaseRules rules = kGlance;
    rules.glance = !manner.final;
    rules.patience = std::min(patience, left);
    outcome.result = bench_->RunOnce(prepared, lane, rules, manner.final && outcome.runs == 0);
    ++outcome.runs;
    const Timeouts& own = device().timeouts;
    if (outcome.status() == Status::kTimeout &&
        left < std::min(patience, std::max(own.build, own.run)))
      outcome.result.verdict = {Status::kSkipped, {}, {"the time budget was spent"}};
    if (outcome.status() == Status::kTimeout && manner.final &&
        patience < std::min(own.build, own.run)) {
      outcome.result.verdict.diagnosis.emplace_back(
          "the budget cut the wait short of the device's time-out, so it may only be slow");
    }
    const double took = std::max(outcome.result.build_seconds, outcome.result.run_seconds);
    if (took > slowest_) slowest_ = took;
  } while (outcome.status() == Status::kPass && outcome.runs < manner.runs &&
           (manner.deadline == nullptr || !manner.deadline->spent()));
  outcome.symptoms = SymptomsIn(prepared, outcome.result);
  return outcome;
}

}  // namespace oprig::hunt
