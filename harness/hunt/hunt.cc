#include "harness/hunt/hunt.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <iostream>
#include <thread>

#include "harness/hunt/casebook.h"
#include "harness/hunt/draw/draw.h"
#include "harness/hunt/known_findings.h"
#include "harness/hunt/output.h"
#include "harness/hunt/schedule.h"
#include "harness/launch/device_file.h"
#include "harness/report/terminal_text.h"
#include "harness/report/terminal_view.h"
#include "harness/yaml/spelling.h"
#include "reference/registry.h"

namespace oprig::hunt {
namespace {

// Of the time, for large cases that are run several times.
constexpr double kStressShare = 0.12;
constexpr int kStressRuns = 6;
// Of the budget, the most for one fault.
constexpr double kShrinkShare = 0.1;
// On a slow device a fault gets the time of this many runs, whatever share that is.
constexpr double kLeastShrinkRuns = 8;
// Of the time, the most for shrinking failures that a finding already explains.
constexpr double kCuriosityShare = 0.2;

Strings CheckedOps(Strings ops) {
  try {
    for (std::string& op : ops) {
      op = std::string(Respelled(op, reference::OpNames()));
      reference::VersionsOf(op);
    }
  } catch (const Unsupported& gap) {
    throw InvalidInput(gap.what());
  }
  if (ops.empty()) {
    for (const reference::Signature& signature : reference::AllSignatures())
      ops.emplace_back(signature.op->name);
  }
  std::ranges::sort(ops);
  ops.erase(std::ranges::unique(ops).begin(), ops.end());
  return ops;
}

uint64_t KeyOf(std::string_view op) {
  uint64_t key = 0;
  for (const char letter : op) key = key * 131 + letter;
  return key;
}

class Hunter {
 public:
  Hunter(const RunOptions& options, Strings ops, const Device& device, Interrupt& interrupt)
      : options_(options),
        ops_(std::move(ops)),
        interrupt_(interrupt),
        budget_(options.budget.value_or(kDefaultHuntSeconds)),
        known_(options.known, device),
        output_(options, "found"),
        rig_(device, options.data, options.jobs, interrupt) {}

  ExitCode Run() {
    const DeviceRecord record = rig_.Open();
    if (record.facts) {
      Say(DeviceLine(record));
      known_.Narrow(*record.facts);
      OpenThreads(*record.facts);
      std::vector<std::jthread> threads;
      threads.reserve(options_.jobs);
      for (int lane = 0; lane < options_.jobs; ++lane)
        threads.emplace_back([this, lane] { Work(lane); });
    }
    return Report();
  }

 private:
  // A second set of workers, where they cannot get in the way of the first.
  void OpenThreads(const DeviceFacts& facts) {
    const auto threads = facts.details.find("threads");
    if (rig_.scarce() || threads == facts.details.end() || threads->second != "1" ||
        rig_.device().options.contains("threads"))
      return;
    Device device = rig_.device();
    device.options["threads"] = kThreads;
    if (!threaded_.emplace(device, options_.data, options_.jobs, interrupt_).Open().facts)
      threaded_.reset();
  }

  void Work(int lane) {
    try {
      // What fails in the last moments could not be shrunk.
      while (end_.left() > std::min(3 * usual_shrink_, kShrinkShare * budget_) && !rig_.stopped()) {
        const bool stress = stress_.spent() < kStressShare * (stress_.spent() + schedule_.spent());
        Schedule& schedule = stress ? stress_ : schedule_;
        const Schedule::Turn turn = schedule.Next();
        const TimeLimit clock(0);
        bool rewarded = false;
        try {
          rewarded = TakeTurn(turn, stress, lane);
        } catch (const InvalidInput& limit) {
          // A blind change may pass the limits of a shape. That costs one turn.
          spdlog::debug("{}: {}", ops_[turn.op], limit.what());
        }
        // The time that a new finding took must not keep the op's other faults waiting.
        if (rewarded) schedule_.NoteFault(turn.op);
        if (!rewarded) schedule.Charge(turn.op, clock.elapsed());
      }
    } catch (const std::exception& error) {
      const std::lock_guard lock(mutex_);
      error_ = error.what();
      interrupt_.Request();
    }
  }

  // Returns whether it made a new finding.
  bool TakeTurn(Schedule::Turn turn, bool stress, int lane) {
    const std::string& op = ops_[turn.op];
    Random random({options_.data.seed, KeyOf(op)}, {turn.number, stress ? 1U : 0U});
    // What the hunt has learnt decides whether a case is run, and never what it is.
    const double luck = random.Unit();
    Case form = DrawForm(op, random);
    if (!stress && random.Chance(0.1)) Lengthen(form, ops_, random);
    if (random.Chance(0.12) && !Quantise(form, random)) return false;
    const Strings features = Refusals::FeaturesOf(form);
    const double worth = refusals_.Worth(op, features);
    if (luck >= worth || (stress && !Enlarge(form, random))) return false;
    std::optional<Case> c = WithData(form, random);
    const bool threaded = stress && threaded_ && !threaded_->stopped();
    if (!c || luck >= worth * (1 - casebook_.Futility(*c, threaded)) ||
        known_.MayWedge(*c, output_.IdOf("")))
      return false;

    Rig& rig = threaded ? *threaded_ : rig_;
    // Until one has had an answer, only the device's time-outs tell a slow answer from none.
    const Outcome outcome =
        rig.Run(*c, lane, {stress ? kStressRuns : 1, &end_, answered_ ? 0 : kInf});
    if (outcome.status() == Status::kPass || outcome.status() == Status::kMismatch)
      answered_ = true;
    const bool refused = outcome.status() == Status::kUnsupported;
    if (!refused && outcome.status() != Status::kPass && outcome.symptoms.empty()) return false;
    ++(refused ? refused_ : ran_);
    refusals_.Note(op, features, refused);
    for (Schedule* schedule : {&schedule_, &stress_}) schedule->NoteAnswer(turn.op, refused);
    if (refused) return false;
    failed_ += outcome.symptoms.empty() ? 0 : 1;
    const bool curious = !stress && curiosity_ < kCuriosityShare * schedule_.spent();
    const std::optional<Symptom> symptom = casebook_.Note(*c, threaded, outcome.symptoms, curious);
    return symptom && Examine({std::move(*c), *symptom, outcome.runs, threaded}, lane);
  }

  double LongPatience() const { return std::max(kShrinkShare * budget_, 2 * rig_.ample()); }

  // Counts a failure that makes no finding.
  void Drop(const TimeLimit& deadline) {
    ++(deadline.spent() || rig_.stopped() ? unexamined_ : unconfirmed_);
  }

  // Returns whether it is a new finding.
  bool Examine(Failure failure, int lane) {
    const TimeLimit deadline =
        end_.Within(std::max({kShrinkShare * budget_, 10.0, kLeastShrinkRuns * rig_.slowest()}));
    const bool explained = casebook_.Explains(failure);
    if (failure.threaded)
      failure.threaded =
          rig_.Run(failure.c, lane, {kStressRuns, &deadline}).Showing(failure.symptom) == nullptr;
    const Station station{failure.threaded ? threaded_.value() : rig_, lane};
    if (!Reproduces(station, failure, deadline)) {
      if (!explained) Drop(deadline);
      return false;
    }
    // Some of the time is kept for the last run.
    Shrunk shrunk = Shrink(station, failure, deadline.Within(0.8 * deadline.left()),
                           [&](const Failure& part) { return casebook_.Explains(part); });
    if (explained) curiosity_ += deadline.elapsed();
    if (shrunk.finished) usual_shrink_ = 0.9 * usual_shrink_ + 0.1 * deadline.elapsed();
    if ((!shrunk.finished && casebook_.Explains(shrunk.failure)) ||
        !casebook_.Wants(shrunk, failure))
      return false;
    std::string name = NameOf(shrunk);
    // A known hang is not worth the long wait.
    std::optional<Finding> finding = output_.Unconfirmed(name, shrunk);
    if (!known_.Covers(*finding))
      finding = output_.Confirm(station, name, std::move(shrunk), end_, LongPatience());
    if (!finding) {
      if (!explained) Drop(end_);
      return false;
    }
    // An error is named by the message that the written case gets.
    name = finding->name = NameOf(finding->shrunk);
    finding->result.case_id = output_.IdOf(name);
    const bool known = finding->known = known_.Covers(*finding);
    if (!casebook_.Add(std::move(*finding), failure)) return false;
    if (!known) Say(fmt::format("{:>12}  {}", Duration(end_.elapsed()), name));
    return true;
  }

  void Say(const std::string& line) {
    const std::lock_guard lock(mutex_);
    std::cout << Printable(line) << '\n' << std::flush;
  }

  ExitCode Report() {
    std::vector<std::vector<Finding>> groups = casebook_.Groups();
    size_t known = 0;
    size_t fresh = 0;
    for (std::vector<Finding>& group : groups) {
      known += std::erase_if(group, [](const Finding& finding) { return finding.known; });
      fresh += group.size();
    }
    std::erase_if(groups, [](const std::vector<Finding>& group) { return group.empty(); });
    output_.Write(groups, rig_.device());
    const DeviceRecord record = rig_.record();
    Say(fmt::format("{} ran in {}, and {} of them failed; the device refused {} more",
                    Counted(ran_, "case"), Duration(end_.elapsed()), failed_.load(),
                    refused_.load()));
    if (unconfirmed_ > 0)
      Say(fmt::format("Failures that did not come again: {}", unconfirmed_.load()));
    if (unexamined_ > 0)
      Say(fmt::format("Failures that there was no time to confirm: {}", unexamined_.load()));
    Say(fmt::format("Findings: {} new, in {} groups; {} known", fresh, groups.size(), known));
    if (!record.unavailable.empty()) Say(Cat(record.name, " is unavailable: ", record.unavailable));
    const bool interrupted = interrupt_.requested() && error_.empty();
    if (interrupted) Say("The hunt was interrupted.");
    const bool sound = ran_ > 0 && !rig_.stopped();
    return output_.Finish({record}, sound ? ExitCode::kOk : ExitCode::kLabFault, interrupted,
                          error_);
  }

  const RunOptions& options_;
  const Strings ops_;
  Interrupt& interrupt_;
  const double budget_;
  const TimeLimit end_{budget_};
  KnownFindings known_;
  Output output_;
  Rig rig_;
  std::optional<Rig> threaded_;
  Schedule schedule_{ops_, options_.data.seed};
  Schedule stress_{ops_, options_.data.seed + 1};
  Refusals refusals_;
  Casebook casebook_;
  std::atomic<int64_t> ran_ = 0;
  std::atomic<int64_t> failed_ = 0;
  std::atomic<int64_t> refused_ = 0;
  std::atomic<int64_t> unconfirmed_ = 0;
  std::atomic<int64_t> unexamined_ = 0;
  std::atomic<bool> answered_ = false;
  // In seconds.
  std::atomic<double> curiosity_ = 0;
  std::atomic<double> usual_shrink_ = 0;
  std::mutex mutex_;
  std::string error_;
};

}  // namespace
}  // namespace oprig::hunt

namespace oprig {

ExitCode Hunt(const RunOptions& options, Strings ops, Interrupt& interrupt) {
  ops = hunt::CheckedOps(std::move(ops));
  const Device device = FindDevices(options.devices, options.device_file).at(0);
  return hunt::Hunter(options, std::move(ops), device, interrupt).Run();
}

}  // namespace oprig
