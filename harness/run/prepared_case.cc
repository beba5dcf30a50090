#include "harness/run/prepared_case.h"

#include <chrono>

#include "harness/launch/device.h"
#include "harness/yaml/yaml.h"

namespace oprig {
namespace {

void CheckClaims(const Graph& graph, const DataSet& data) {
  for (size_t i = 0; i < graph.outputs.size(); ++i) {
    const Value& output = graph.outputs[i];
    if (data.outputs[i].check) data.outputs[i].check(output);
    const DType dtype = data.outputs[i].dtype.value_or(output.dtype);
    const Shape shape = data.outputs[i].shape.value_or(output.shape);
    if (dtype == output.dtype && shape == output.shape) continue;
    throw InvalidInput(Cat("the case says that ", output.name, " is ", Describe(dtype, shape),
                           ", but it comes to ", Describe(output.dtype, output.shape),
                           " (leave 'shape' and 'dtype' out)"));
  }
}

}  // namespace

const std::vector<TrialPlan>& PreparedCase::Plans() {
  if (!case_) {
    plans_ = PlanTrials(case_.emplace(entry_.load()), options_.probes);
    trials_.resize(plans_.size());
  }
  return plans_;
}

Trial& PreparedCase::MutableTrial(size_t index) {
  std::optional<Trial>& trial = trials_.at(index).trial;
  if (!trial) {
    trial = MakeTrial(case_.value(), plans_[index], options_.seed);
    dtype_ = MainType(trial->graph);
  }
  return *trial;
}

const Trial& PreparedCase::TrialAt(size_t index) { return MutableTrial(index); }

const reference::Evaluation& PreparedCase::Expected(size_t index, Numerics numerics) {
  numerics.strict = options_.strict;
  auto& evaluations = trials_.at(index).evaluations;
  for (const auto& [declared, evaluation] : evaluations) {
    if (declared == numerics) return evaluation;
  }
  Trial& trial = MutableTrial(index);
  reference::Evaluation evaluation = trial.by_default && numerics == Numerics{}
                                         ? *trial.by_default
                                         : reference::Evaluate(trial.graph, trial.inputs, numerics);
  if (evaluation.open.empty()) CheckClaims(trial.graph, *plans_[index].data);
  return evaluations.emplace_back(numerics, std::move(evaluation)).second;
}

Question PreparedCase::QuestionAt(size_t index, Numerics numerics, uint8_t poison) {
  numerics.strict = options_.strict;
  const Trial& trial = TrialAt(index);
  return {trial.graph, trial.inputs, poison, numerics, options_.tolerance};
}

Result PreparedCase::Conclude(const std::function<void(Result&)>& judge) {
  const auto start = std::chrono::steady_clock::now();
  Result result;
  try {
    judge(result);
  } catch (const LocatedError& error) {
    result = {.verdict = {Status::kInvalid, {}, {error.what()}}};
  } catch (const InvalidInput& error) {
    const bool placed = std::string_view(error.what()).starts_with(entry_.where);
    result = {.verdict = {Status::kInvalid,
                          {},
                          {placed ? error.what() : Cat(entry_.where, ": ", error.what())}}};
  } catch (const Unsupported& gap) {
    result = {.verdict = {Status::kUnsupported, {}, {gap.what()}}};
  } catch (const std::bad_alloc&) {
    result = {
        .verdict = {Status::kUnavailable, {}, {"this machine has too little memory for the case"}}};
  }
  result.case_id = entry_.id;
  result.op = entry_.op;
  result.dtype = dtype_;
  if (case_) result.op = case_->OpName();
  if (!result.probes.empty()) {
    const TrialVerdict& decisive = Settle(result.probes);
    result.verdict = decisive.verdict;
    result.probe = decisive.name;
    result.trial = decisive.trial;
    result.outputs = decisive.outputs;
  }
  result.total_seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace oprig
