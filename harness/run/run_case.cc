#include "harness/run/run_case.h"

#include <xxhash.h>

#include <array>

namespace oprig {
namespace {

// An unwritten integer that happens to be right under one of these is wrong under the next.
constexpr std::array<uint8_t, 3> kPoisons = {kDefaultPoison, 0x5C, 0xC7};

Status Worst(const std::vector<TrialVerdict>& trials) {
  Status worst = Status::kSkipped;
  for (const TrialVerdict& trial : trials) worst = std::max(worst, trial.verdict.status);
  return worst;
}

void Record(Launch& launch, Result& result) {
  result.build_seconds += launch.build_seconds;
  result.run_seconds += launch.run_seconds;
  result.log += launch.log;
  if (!launch.ran()) return;
  result.numerics = launch.numerics;
  result.kernel = std::move(launch.kernel);
  for (const Tensor& output : launch.outputs) {
    result.hash =
        XXH3_64bits_withSeed(output.data(), output.bytes().size(), result.hash.value_or(0));
  }
}

void RunTrials(PreparedCase& prepared, WorkerPool& pool, int lane, bool last_use, Result& result) {
  const std::vector<TrialPlan>& plans = prepared.Plans();
  WorkerPool::Lease lease;
  for (size_t i = 0; i < plans.size(); ++i) {
    const Trial& trial = prepared.TrialAt(i);
    // This also infers the outputs, which the device has to be told, and finds a faulty case.
    prepared.Expected(i, pool.LikelyNumerics(trial.graph));
    if (i == 0) lease = pool.Acquire(lane);
    if (lease.launcher == nullptr) {
      const std::string& reason = lease.failure.reason;
      result.verdict = {lease.failure.status, {}, {reason.substr(0, reason.find('\n'))}};
      return;
    }
    const LaunchOptions options{kPoisons[i % kPoisons.size()],
                                i + 1 < plans.size() && ShareBuild(plans[i], plans[i + 1])};
    Launch launch = LaunchOp(*lease.launcher, trial.graph, trial.RuntimeInputs(), options);
    Record(launch, result);
    Verdict verdict{launch.status, {}, {launch.reason}};
    if (launch.ran()) {
      pool.NoteNumerics(trial.graph, launch.numerics);
      verdict = Judge({trial.graph, trial.inputs, options.poison},
                      prepared.Expected(i, launch.numerics), launch.outputs);
      if (launch.status == Status::kFlaky) {
        verdict.status = std::max(verdict.status, Status::kFlaky);
        verdict.diagnosis.push_back(launch.reason);
      }
    } else if (launch.status == Status::kSkipped && !IsDeviceFault(Worst(result.probes))) {
      // A case that was cut short has not passed.
      result = {.verdict = verdict};
      return;
    } else if (launch.status == Status::kUnsupported && Worst(result.probes) == Status::kPass) {
      // The device refuses these constants, such as a NaN, and has been judged on others.
      verdict.status = Status::kSkipped;
    }
    result.probes.push_back(
        {std::string(plans[i].name()), plans[i].probe == Probe::kSpecial, std::move(verdict)});
    if (last_use) prepared.Drop(i);
    if (!launch.ran() && launch.status != Status::kUnsupported) return;
    if (launch.status == Status::kUnsupported && i == 0) return;
  }
}

Numerics InOwnType(const Graph& graph) {
  const DType dtype = MainType(graph);
  const bool narrow = IsFloat(dtype) && !FormatOf(dtype).Holds(kFloat32Format);
  // A cast or a mixed op has more than one type of its own.
  const bool uniform = std::ranges::none_of(
      graph.outputs, [&](const Value& v) { return IsFloat(v.dtype) && v.dtype != dtype; });
  return narrow && uniform ? Numerics{.compute = FormatOf(dtype)} : Numerics{};
}

Verdict ValidateTrial(PreparedCase& prepared, size_t index) {
  const Trial& trial = prepared.TrialAt(index);
  prepared.Expected(index, {});
  const std::vector<OutputClaim>& claims = prepared.Plans()[index].data->outputs;
  Verdict all;
  for (size_t i = 0; i < claims.size(); ++i) {
    if (!claims[i].expected) continue;
    const Tensor stored = claims[i].expected(trial.graph.outputs[i]);
    const Question question{trial.graph, trial.inputs, kDefaultPoison};
    Verdict verdict = JudgeOutput(question, prepared.Expected(index, {}), i, stored);
    if (verdict.status == Status::kMismatch) {
      verdict = JudgeOutput(question, prepared.Expected(index, InOwnType(trial.graph)), i, stored);
    }
    Combine(all, std::move(verdict));
  }
  if (all.status == Status::kMismatch) {
    all.status = Status::kInvalid;
    all.diagnosis.insert(all.diagnosis.begin(), "the stored outputs disagree with the reference");
  }
  return all;
}

}  // namespace

Result RunCase(PreparedCase& prepared, WorkerPool& pool, int lane, bool last_use) {
  return prepared.Conclude([&](Result& r) { RunTrials(prepared, pool, lane, last_use, r); });
}

Result ValidateCase(PreparedCase& prepared) {
  return prepared.Conclude([&](Result& r) {
    const std::vector<TrialPlan>& plans = prepared.Plans();
    for (size_t i = 0; i < plans.size(); ++i) {
      r.probes.push_back({std::string(plans[i].name()), false, ValidateTrial(prepared, i)});
      prepared.Drop(i);
    }
  });
}

}  // namespace oprig
