// NegativeLogLikelihoodLoss and SoftmaxCrossEntropyLoss. Both take scores, labels and weights.
#include "core/elements.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/reductions.h"
#include "reference/bounded/softmax.h"
#include "reference/definition/op.h"
#include "reference/moves.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

bool IsWeighted(const Call& call) { return call.Has("weight") || call.Has("weights"); }

Shape WithoutClasses(Shape shape) {
  shape.erase(shape.begin() + 1);
  return shape;
}

// The samples that are not ignored.
struct Samples {
  Ints classes;
  // Where the score of that class is.
  Ints cells;
  // For every label, its sample, or the number of samples if it is ignored.
  Ints of_labels;
};

Samples SamplesOf(const Call& call) {
  const Shape& shape = call.Input(0).shape();
  const int64_t classes = shape[1];
  Require(call.Input(1).shape() == WithoutClasses(shape), "the labels must have shape ",
          ToString(WithoutClasses(shape)), ", but have ", ToString(call.Input(1).shape()));
  Require(!IsWeighted(call) || call.Input(2).size() == classes,
          "there must be a weight for each of the ", classes, " classes");
  const Ints labels = ToInts(Steering(call.Input(1), "labels"));
  const bool ignores = call.Has("ignore_index");
  const int64_t ignored = ignores ? call.Int("ignore_index") : 0;
  const int64_t inner = ElementCount(shape, 2, std::ssize(shape));
  const int64_t count = std::ssize(labels) - (ignores ? std::ranges::count(labels, ignored) : 0);
  Samples samples{.of_labels = Ints(labels.size(), count)};
  for (int64_t i = 0; i < std::ssize(labels); ++i) {
    if (ignores && labels[i] == ignored) continue;
    Require(labels[i] >= 0 && labels[i] < classes, "the label ", labels[i], " is not one of the ",
            classes, " classes");
    samples.of_labels[i] = std::ssize(samples.cells);
    samples.classes.push_back(labels[i]);
    samples.cells.push_back((i / inner * classes + labels[i]) * inner + i % inner);
  }
  return samples;
}

Bounded Losses(Slices in) {
  if (in.size() == 1) return -in[0];
  return OpenWhereWild(
      -in[0] * in[1], ValuesOf(in[0]) * ValuesOf(in[1]), [](double v) { return std::isnan(v); },
      kZeroTimesNan);
}

// An ignored sample has no weight in the mean, as in both ops' function bodies.
Bounded MeanLoss(Slices in) {
  const Bounded weight =
      in.size() == 1 ? Constant(*in[0].arithmetic, static_cast<double>(in[0].cols)) : Sum(in[1]);
  return OpenWhere(
      Mean(Losses(in), weight), weight, [](double v) { return v == 0; }, "a mean of nothing");
}

Estimate Loss(const Call& call, const Samples& samples, const Estimate& log_prob) {
  const DType dtype = log_prob.dtype;
  std::vector<Estimate> factors = {Taken(Reshaped(log_prob, {log_prob.size()}), 0, samples.cells)};
  // No score is taken twice.
  factors[0].origin = log_prob.origin;
  if (IsWeighted(call)) factors.push_back(Taken(call.Input(2), 0, samples.classes));
  const std::string& reduction = call.Text("reduction");
  if (reduction == "none") {
    const Estimate zero = Exactly(FromDoubles(dtype, {}, std::array{0.0}));
    const Estimate losses = Extended(Map(call.arithmetic(), factors, dtype, Losses), 0, zero);
    return Reshaped(Taken(losses, 0, samples.of_labels), call.Input(1).shape());
  }
  const Outputs total = MapRows(call.arithmetic(), factors, 0, {{dtype, true}}, [&](Slices in) {
    return std::vector{reduction == "sum" ? Sum(Losses(in)) : MeanLoss(in)};
  });
  return Reshaped(total.front(), {});
}

Outputs NegativeLogLikelihood(Call& call) { return {Loss(call, SamplesOf(call), call.Input(0))}; }

Outputs CrossEntropy(Call& call) {
  const Samples samples = SamplesOf(call);
  const Estimate& scores = call.Input(0);
  const Estimate log_prob = MapAlong(call.arithmetic(), scores, {1}, {scores.dtype}, LogSoftmax);
  return {Loss(call, samples, log_prob), log_prob};
}

// A quarter of the labels but the first are the ignored one, if their type holds it.
std::optional<Tensor> LabelData(Call& call, size_t input, Random& random) {
  if (input != 1) return std::nullopt;
  const Estimate& outline = call.Input(1);
  const int64_t classes = call.Input(0).dim(1);
  const bool ignores = call.Has("ignore_index") &&
                       call.Int("ignore_index") >= Lowest(outline.dtype) &&
                       call.Int("ignore_index") <= Highest(outline.dtype);
  Ints labels(outline.size());
  for (size_t i = 0; i < labels.size(); ++i) {
    const bool ignored = ignores && (classes == 0 || (i > 0 && random.Chance(0.25)));
    labels[i] = ignored ? call.Int("ignore_index") : static_cast<int64_t>(random.Below(classes));
  }
  return FromInts(outline.dtype, outline.shape(), labels);
}

// Scores reach up to `highest`.
Domain LossDomain(const Call& call, size_t input, double highest) {
  if (input == 2) return Domain::Tame(0.25, 2);
  const int64_t samples = call.Text("reduction") == "none" ? 1 : call.Input(1).size();
  const int64_t classes = highest > 0 ? call.Input(0).dim(1) : 1;
  return {.low = -4,
          .high = highest,
          .run = 0,
          .terms = samples * classes,
          .exact_partner = highest > 0 ? 0.0 : 2.0};
}

void DrawLoss(Draft& draft, const std::vector<Port>& ports, size_t outputs) {
  const Shape shape = draft.Dims(2, 4);
  Shape scores = shape;
  scores[1] = std::max<int64_t>(shape[1], 1);
  draft.Input(ports[0].name, scores);
  draft.Input(ports[1].name, WithoutClasses(shape));
  if (draft.Chance(0.5)) draft.Input(ports[2].name, {scores[1]});
  draft.MaybeChoice("reduction");
  draft.Maybe("ignore_index", draft.Pick<int64_t>({-100, -1, 0, 1, 255}));
  draft.Outputs(1 + draft.Below(outputs));
}

Op Completed(Op op, double highest_score) {
  op.types.push_back({"Tind", kIndexTypes});
  op.attrs = {{"ignore_index", AttrType::kInt}, Attr::Choice("reduction", {"mean", "none", "sum"})};
  op.draw = [ports = op.inputs, outputs = op.outputs.size()](Draft& draft) {
    DrawLoss(draft, ports, outputs);
  };
  op.domain = [=](Call& call, size_t input) { return LossDomain(call, input, highest_score); };
  op.data = LabelData;
  return op;
}

}  // namespace

Ops LossOps() {
  return {Completed({.name = "NegativeLogLikelihoodLoss",
                     .versions = {12, 13, 22},
                     .types = FloatTypes(22),
                     .inputs = {Port("input", "T").MinRank(2), Port("target", "Tind").MinRank(1),
                                Port("weight", "T").Rank(1).Optional()},
                     .outputs = {{"loss", "T"}},
                     .formula = NegativeLogLikelihood},
                    0),
          Completed({.name = "SoftmaxCrossEntropyLoss",
                     .versions = {12, 13},
                     .types = FloatTypes(13),
                     .inputs = {Port("scores", "T").MinRank(2), Port("labels", "Tind").MinRank(1),
                                Port("weights", "T").Rank(1).Optional()},
                     .outputs = {{"output", "T"}, Port("log_prob", "T").Optional()},
                     .formula = CrossEntropy},
                    4)};
}

}  // namespace oprig::reference
