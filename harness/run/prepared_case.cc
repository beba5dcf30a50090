#include "harness/run/prepared_case.h"

#include "core/file.h"
#include "harness/cases/value_reader.h"
#include "harness/launch/device.h"
#include "harness/launch/time_limit.h"
#include "harness/yaml/yaml.h"
#include "reference/pieces.h"

namespace oprig {
namespace {

void CheckClaims(const Graph& graph, const DataSet& data) {
  for (size_t i = 0; i < graph.outputs.size(); ++i) {
    const Value& output = graph.outputs[i];
    CheckLayout(output);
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
    plans_ = PlanTrials(case_.emplace(entry_->load()), options_.probes);
    trials_.resize(plans_.size());
  }
  return plans_;
}

Trial& PreparedCase::MutableTrial(size_t index) {
  std::optional<Trial>& trial = trials_.at(index).trial;
  if (!trial) {
    const TrialPlan& plan = plans_[index];
    if (Loaded().graph.dynamic.empty()) {
      trial = MakeTrial(Loaded(), plan, options_.seed);
    } else {
      if (!basis_ || basis_->first != index - plan.step)
        basis_ = {index - plan.step, MakeBasis(Loaded(), plan, options_.seed)};
      trial = MakeTrial(Loaded(), plan, options_.seed, &basis_->second);
    }
    dtype_ = MainType(trial->graph);
  }
  return *trial;
}

const Trial& PreparedCase::TrialAt(size_t index) { return MutableTrial(index); }

const Graph& PreparedCase::DeviceGraph(size_t index) {
  const Graph& graph = TrialAt(index).graph;
  const Case& c = Loaded();
  if (!c.custom && !c.blob) return graph;
  Graph& replaced = trials_[index].for_device.emplace(graph);
  replaced.nodes.clear();
  replaced.intermediates.clear();
  if (c.custom) replaced.nodes = {*c.custom};
  if (c.blob) std::erase_if(replaced.inputs, [](const Value& v) { return v.constant.has_value(); });
  return replaced;
}

const GivenBlob* PreparedCase::Blob() {
  const std::optional<BlobFile>& file = Loaded().blob;
  if (!file) return nullptr;
  if (!blob_) blob_ = {{ReadFile(file->path), file->attrs}, file->format};
  return &*blob_;
}

reference::Evaluation PreparedCase::Evaluate(size_t index, const Numerics& numerics) {
  Trial& trial = MutableTrial(index);
  if (trial.by_default && numerics == Numerics{}) return *trial.by_default;
  if (!Loaded().compare) return reference::Evaluate(trial.graph, trial.inputs, numerics);
  reference::Evaluation stored;
  for (size_t i = 0; i < trial.graph.outputs.size(); ++i) {
    const Tensor output = plans_[index].data->outputs[i].expected(trial.graph.outputs[i]);
    stored.outputs.push_back(reference::Exactly(output));
    stored.reals.emplace_back();
  }
  return stored;
}

const reference::Evaluation& PreparedCase::Expected(size_t index, Numerics numerics) {
  numerics.strict = options_.strict;
  auto& evaluations = trials_.at(index).evaluations;
  for (const auto& [declared, evaluation] : evaluations) {
    if (declared == numerics) return evaluation;
  }
  const TimeLimit clock(kInf);
  reference::Evaluation evaluation = Evaluate(index, numerics);
  reference_seconds_ += clock.elapsed();
  if (evaluation.open.empty()) CheckClaims(TrialAt(index).graph, *plans_[index].data);
  return evaluations.emplace_back(numerics, std::move(evaluation)).second;
}

bool PreparedCase::GoesInPieces(size_t index) {
  Trial& trial = MutableTrial(index);
  const auto pieces = reference::Pieces::Of(trial.graph, trial.inputs);
  if (!pieces || Loaded().compare) return false;
  reference::Pieces::Piece piece = pieces->At(0);
  try {
    if (!reference::Evaluate(piece.graph, piece.inputs, {}).open.empty()) return false;
  } catch (const InvalidInput&) {
    // The whole gives the message, with the case's own shapes.
    return false;
  }
  trial.graph.nodes = std::move(piece.graph.nodes);
  trial.graph.outputs[0].dtype = piece.graph.outputs[0].dtype;
  trial.graph.outputs[0].shape = pieces->shape();
  CheckClaims(trial.graph, *plans_[index].data);
  return true;
}

std::optional<Verdict> PreparedCase::PassInPieces(const Question& question,
                                                  std::span<const Tensor> outputs,
                                                  const Sketch::Trial& trial, Sketch& sketch) {
  const auto pieces = reference::Pieces::Of(question.graph, question.inputs);
  if (!pieces || question.stored || outputs.size() != 1 || outputs[0].shape() != pieces->shape())
    return std::nullopt;
  Verdict all;
  for (int64_t i = 0; i < pieces->count(); ++i) {
    reference::Pieces::Piece piece = pieces->At(i);
    const TimeLimit clock(kInf);
    const reference::Evaluation expected =
        reference::Evaluate(piece.graph, piece.inputs, question.numerics);
    reference_seconds_ += clock.elapsed();
    const Question asked{piece.graph,        piece.inputs, question.poison,   question.numerics,
                         question.tolerance, false,        question.min_bits, false};
    const std::array part = {outputs[0].Part(piece.first, piece.shape)};
    Verdict verdict = Judge(asked, expected, part);
    if (verdict.status != Status::kPass) return std::nullopt;
    sketch.Add(trial, asked, expected, part, verdict);
    Combine(all, std::move(verdict));
  }
  return all;
}

Question PreparedCase::QuestionAt(size_t index, Numerics numerics, uint8_t poison) {
  const bool stored = case_.value().compare.has_value();
  numerics.strict = options_.strict && !stored;
  const Trial& trial = TrialAt(index);
  return {
      trial.graph, trial.inputs, poison, numerics, stored ? Loaded().compare : options_.tolerance,
      stored};
}

Result PreparedCase::Conclude(const std::function<void(Result&)>& judge) {
  const TimeLimit clock(kInf);
  Result result;
  try {
    judge(result);
  } catch (const LocatedError& error) {
    result = {.verdict = {Status::kInvalid, {}, {error.what()}}};
  } catch (const InvalidInput& error) {
    const bool placed = std::string_view(error.what()).starts_with(entry_->where);
    result = {.verdict = {Status::kInvalid,
                          {},
                          {placed ? error.what() : Cat(entry_->where, ": ", error.what())}}};
  } catch (const Unsupported& gap) {
    result = {.verdict = {Status::kUnsupported, {}, {gap.what()}}};
  } catch (const std::bad_alloc&) {
    result = {
        .verdict = {Status::kUnavailable, {}, {"this machine has too little memory for the case"}}};
  }
  result.case_id = entry_->id;
  result.op = entry_->op;
  result.dtype = dtype_;
  if (case_) result.op = case_->OpName();
  if (!result.probes.empty()) {
    const TrialVerdict& decisive = Settle(result.probes);
    result.verdict = decisive.verdict;
    result.probe = decisive.name;
    result.trial = decisive.trial;
    result.outputs = decisive.outputs;
  }
  result.reference_seconds = std::exchange(reference_seconds_, 0);
  result.total_seconds = clock.elapsed();
  return result;
}

}  // namespace oprig
