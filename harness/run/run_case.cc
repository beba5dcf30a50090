#include "harness/run/run_case.h"

#include <array>
#include <utility>

#include "harness/launch/blob_source.h"
#include "harness/run/repeats.h"
#include "harness/run/trial_verdicts.h"

namespace oprig {
namespace {

// An unwritten integer that happens to be right under one of these is wrong under the next.
constexpr std::array<uint8_t, 3> kPoisons = {kDefaultPoison, 0x5C, 0xC7};

Status Worst(const std::vector<TrialVerdict>& trials) {
  Status worst = Status::kSkipped;
  for (const TrialVerdict& trial : trials) worst = std::max(worst, trial.verdict.status);
  return worst;
}

LaunchOptions OptionsFor(PreparedCase& prepared, size_t i) {
  const std::vector<TrialPlan>& plans = prepared.Plans();
  return {kPoisons[i % kPoisons.size()], i + 1 < plans.size() && ShareBuild(plans[i], plans[i + 1]),
          prepared.Blob()};
}

LaunchOptions LastOptionsFor(PreparedCase& prepared, size_t i) {
  LaunchOptions options = OptionsFor(prepared, i);
  options.keep = false;
  return options;
}

// Calls `visit` with the graph, inputs and options of each trial from `first` to before `i`.
template <typename Visit>
void ForEachEarlier(PreparedCase& prepared, size_t first, size_t i, const Visit& visit) {
  for (size_t run = first; run < i; ++run) {
    try {
      prepared.Expected(run, {});
    } catch (const reference::Unsettled&) {
      // It was not run.
      continue;
    }
    visit(prepared.DeviceGraph(run), prepared.TrialAt(run).RuntimeInputs(),
          OptionsFor(prepared, run));
    prepared.Drop(run);
  }
}

// Empty if it is too large.
std::string SavedRequest(PreparedCase& prepared, size_t i, const Launcher& launcher) {
  std::string saved;
  uint64_t bytes = 0;
  const auto save = [&](const Graph& graph, const std::vector<Tensor>& inputs,
                        const LaunchOptions& options) {
    for (const Value& input : graph.inputs)
      bytes += ElementCount(input.shape) * ByteSize(input.dtype);
    if (bytes > kMostKeptOfOne) return;
    if (saved.empty()) saved = launcher.SavedBuild(graph, options);
    if (!saved.empty()) saved += launcher.SavedRun(graph, inputs, options);
  };
  ForEachEarlier(prepared, i - prepared.Plans()[i].step, i, save);
  save(prepared.DeviceGraph(i), prepared.TrialAt(i).RuntimeInputs(), LastOptionsFor(prepared, i));
  return bytes > kMostKeptOfOne ? "" : saved;
}

// For a mismatch at a later size of a dynamic graph.
void TryAlone(PreparedCase& prepared, size_t i, Launcher& launcher, Question question,
              Verdict& verdict) {
  launcher.Forget();
  const Launch alone = launcher.Attempt(
      prepared.DeviceGraph(i), prepared.TrialAt(i).RuntimeInputs(), LastOptionsFor(prepared, i));
  question.seek_cause = false;
  if (!alone.ran()) return;
  if (Judge(question, prepared.Expected(i, alone.numerics), alone.outputs).status != Status::kPass)
    return;
  verdict.diagnosis.emplace_back(
      "it is right as the first run of a build: something is left over from an earlier size");
  verdict.causes.emplace_back("stale");
  verdict.explained = true;
}

uint64_t BytesOf(const Graph& graph) {
  uint64_t bytes = 0;
  for (const std::vector<Value>* values : {&graph.inputs, &graph.outputs}) {
    for (const Value& value : *values) bytes += ElementCount(value.shape) * ByteSize(value.dtype);
  }
  return bytes;
}

// Trials go in batches: each is prepared, then each is launched, then each is judged. A scarce
// device is left to other cases but for the launches. Any other has batches of one, so that no
// reference is computed for a case that it refuses.
class CaseRun {
 public:
  CaseRun(PreparedCase& prepared, Seat& seat, const CaseRules& rules, Result& result)
      : prepared_(prepared),
        plans_(prepared.Plans()),
        seat_(seat),
        pool_(seat.pool()),
        rules_(rules),
        result_(result) {}

  void Go() {
    for (size_t next = 0; next < plans_.size();) {
      std::vector<Step> batch = Prepare(next);
      next += batch.size();
      if (!LaunchAll(batch)) {
        if (!IsDeviceFault(Worst(result_.probes))) result_ = {.verdict = seat_.failure()};
        return;
      }
      for (Step& step : batch) {
        if (!Settle(step)) return;
      }
    }
  }

 private:
  struct Step {
    size_t i;
    // It is not launched then.
    std::optional<Verdict> open;
    std::optional<Launch> compiled;
    Launch launch;

    bool uncompiled() const { return compiled && !compiled->ran(); }
  };

  std::vector<Step> Prepare(size_t first) {
    constexpr uint64_t kMostAhead = 8 << 20;
    std::vector<Step> batch;
    uint64_t bytes = 0;
    for (size_t i = first; i < plans_.size() && bytes < kMostAhead; ++i) {
      Step& step = batch.emplace_back(Step{i});
      try {
        // This also infers the outputs, which the device has to be told, and finds a faulty case.
        if (!prepared_.GoesInPieces(i))
          prepared_.Expected(i, pool_.LikelyNumerics(prepared_.TrialAt(i).graph));
        bytes += BytesOf(prepared_.TrialAt(i).graph);
      } catch (const reference::Unsettled& doubt) {
        step.open = Open(doubt);
      }
      const bool kept = i > 0 && ShareBuild(plans_[i - 1], plans_[i]);
      const std::shared_ptr<BlobSource>& blobs = pool_.device().blobs;
      if (!step.open && blobs != nullptr && !kept && prepared_.Blob() == nullptr) {
        // Meanwhile the device is free for others. The launch then finds the blob in the store.
        if (i == first) seat_.Leave();
        step.compiled = blobs->For(prepared_.DeviceGraph(i), &pool_.interrupt());
      }
      if (!pool_.scarce() || rules_.glance || step.uncompiled()) break;
    }
    return batch;
  }

  // One that comes after all the sizes of the first.
  bool IsLaterProbe(size_t i) const { return std::cmp_greater_equal(i, plans_[i].steps); }

  bool NextIsWorthRunning(const Step& step) const {
    return step.launch.ran() ||
           (step.launch.status == Status::kUnsupported && IsLaterProbe(step.i));
  }

  // Returns whether there was a worker.
  bool LaunchAll(std::vector<Step>& batch) {
    for (Step& step : batch) {
      if (step.open) {
        // What was kept has other constants than the next trial, unless this would have kept it.
        if (!OptionsFor(prepared_, step.i).keep) Forget();
        continue;
      }
      Launcher* launcher = seat_.Take();
      if (launcher == nullptr) return false;
      step.launch = step.uncompiled() ? step.compiled.value() : LaunchOne(step, *launcher);
      if (!NextIsWorthRunning(step)) return true;
    }
    if (pool_.scarce() && !OptionsFor(prepared_, batch.back().i).keep) seat_.Leave();
    return true;
  }

  void Forget() {
    if (Launcher* launcher = seat_.worker() != nullptr ? seat_.Take() : nullptr) launcher->Forget();
  }

  Launch LaunchOne(const Step& step, Launcher& launcher) {
    const size_t i = step.i;
    const Graph& graph = prepared_.DeviceGraph(i);
    const std::vector<Tensor> inputs = prepared_.TrialAt(i).RuntimeInputs();
    LaunchOptions options = OptionsFor(prepared_, i);
    options.patience = rules_.patience;
    const bool timed = rules_.timed && !result_.timing;
    const bool repeated = timed || rules_.repeat > 1;
    const bool keep = std::exchange(options.keep, options.keep || repeated);
    // A fault may need the runs before it: an earlier size, or earlier constants.
    const auto restore = [&] {
      ForEachEarlier(prepared_, plans_[i].parts > 1 ? i - std::min<size_t>(i, 1) : 0, i,
                     [&](const auto&... run) { launcher.Attempt(run...); });
    };
    Launch launch = rules_.retry ? LaunchOp(launcher, graph, inputs, options, restore)
                                 : launcher.Attempt(graph, inputs, options);
    if (repeated && launch.ran()) {
      const std::optional<Timing> timing =
          Repeat(launch, rules_.repeat, timed, keep, [&](bool stay) {
            options.keep = stay;
            return launcher.Attempt(graph, inputs, options);
          });
      if (timed) result_.timing = timing;
      if (!keep) launcher.Forget();
    }
    if (step.compiled) {
      launch.build_seconds += step.compiled->build_seconds;
      if (launch.status == Status::kPass)
        std::tie(launch.status, launch.reason) =
            std::tie(step.compiled->status, step.compiled->reason);
    }
    return launch;
  }

  Verdict JudgeAndSketch(size_t i, const Question& question, const Launch& launch) {
    const Sketch::Trial trial{i, plans_[i].part, plans_[i].probe == Probe::kSpecial};
    if (auto passed = prepared_.PassInPieces(question, launch.outputs, trial, result_.sketch))
      return std::move(*passed);
    const reference::Evaluation& expected = prepared_.Expected(i, launch.numerics);
    Verdict verdict = Judge(question, expected, launch.outputs);
    if (!rules_.glance) result_.sketch.Add(trial, question, expected, launch.outputs, verdict);
    return verdict;
  }

  Verdict Judged(size_t i, const Launch& launch) {
    pool_.NoteNumerics(prepared_.TrialAt(i).graph, launch.numerics);
    Question question = prepared_.QuestionAt(i, launch.numerics, OptionsFor(prepared_, i).poison);
    if (plans_[i].probe != Probe::kSpecial) question.min_bits = pool_.device().min_bits;
    question.seek_cause =
        !rules_.glance && std::ranges::none_of(result_.probes, [&](const TrialVerdict& earlier) {
          return earlier.verdict.explained ||
                 (plans_[i].part > 0 && earlier.verdict.status == Status::kMismatch);
        });
    Verdict verdict = JudgeAndSketch(i, question, launch);
    if (verdict.status == Status::kMismatch && plans_[i].step > 0 && question.seek_cause) {
      if (Launcher* launcher = seat_.Take()) TryAlone(prepared_, i, *launcher, question, verdict);
    }
    if (launch.status == Status::kFlaky) {
      verdict.status = std::max(verdict.status, Status::kFlaky);
      verdict.diagnosis.push_back(launch.reason);
      if (launch.unsteady) verdict.causes.emplace_back(kUnsteady);
    }
    return verdict;
  }

  // Returns whether the next trial is worth running.
  bool Settle(Step& step) {
    const size_t i = step.i;
    if (step.open) {
      AddTrial(prepared_, i, *step.open, {}, result_);
      return true;
    }
    Launch& launch = step.launch;
    result_.build_seconds += launch.build_seconds;
    result_.run_seconds += launch.run_seconds;
    result_.log += launch.log;
    const Status before = Worst(result_.probes);
    Verdict verdict{launch.status, {}, {launch.reason}};
    if (launch.ran()) {
      result_.numerics = launch.numerics;
      result_.kernel = launch.kernel;
      try {
        verdict = Judged(i, launch);
      } catch (const reference::Unsettled& doubt) {
        verdict = Open(doubt);
      }
    } else if (launch.status == Status::kSkipped && !IsDeviceFault(before)) {
      // A case that was cut short has not passed.
      result_ = {.verdict = verdict};
      return false;
    } else if (launch.status == Status::kUnsupported && IsLaterProbe(i) &&
               before == Status::kPass) {
      // The device refuses these constants, such as a NaN, and has been judged on others.
      verdict.status = Status::kSkipped;
    }
    const bool failed = IsDeviceFault(verdict.status);
    if (failed && verdict.status > before && !step.uncompiled() && !rules_.glance) {
      if (Launcher* launcher = seat_.Take())
        result_.request = SavedRequest(prepared_, i, *launcher);
    }
    AddTrial(prepared_, i, std::move(verdict), std::move(launch.outputs), result_);
    if ((rules_.last_use && !failed) || plans_[i].parts > 1) prepared_.Drop(i);
    return NextIsWorthRunning(step) && !(failed && rules_.glance);
  }

  PreparedCase& prepared_;
  const std::vector<TrialPlan>& plans_;
  Seat& seat_;
  WorkerPool& pool_;
  const CaseRules& rules_;
  Result& result_;
};

}  // namespace

Result RunCase(PreparedCase& prepared, Seat& seat, const CaseRules& rules) {
  Result result = prepared.Conclude([&](Result& r) { CaseRun(prepared, seat, rules, r).Go(); });
  if (seat.worker() != nullptr && !seat.worker()->unit.device.hosts.empty())
    result.unit = seat.worker()->unit.device.hosts[0];
  return result;
}

}  // namespace oprig
