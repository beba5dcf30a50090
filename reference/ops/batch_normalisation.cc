// BatchNormalization, with given statistics or with those of the batch.
#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/moments.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// Before opset 14, the number of outputs says so.
bool IsTraining(const Call& call) {
  if (call.version() >= 14) return call.Flag("training_mode");
  return call.HasOutput(1) || call.HasOutput(2) || call.HasOutput(3) || call.HasOutput(4);
}

size_t TrainingOutputs(int version) { return version < 14 ? 5 : 3; }

// `inputs` are X and then the four vectors, which broadcast against it.
Outputs Infer(const Call& call, const std::vector<Estimate>& inputs) {
  Require(!call.HasOutput(1) && !call.HasOutput(2),
          "only 'training_mode' gives the running statistics");
  const Estimate& x = inputs[0];
  const double epsilon = call.Float("epsilon");
  return MapRows(
      call.arithmetic(), inputs, std::min<int64_t>(2, x.rank()), {{x.dtype}}, [&](Slices in) {
        return std::vector{
            ScaleAndShift(Standardised(in[0], in[3], Sqrt(in[4] + epsilon)), in[1], in[2])};
      });
}

// Variant: old + (current - old) (1 - momentum).
Bounded Running(const Call& call, const Bounded& old, const Bounded& current) {
  const Bounded momentum = Constant(call.arithmetic(), call.Float("momentum"));
  return Either(old * momentum + current * (1 - momentum), old + (current - old) * (1 - momentum));
}

// Each row is a channel. Version 9 does not say whether the running variance takes in that of the
// population or that of the sample.
std::vector<Bounded> TrainChannels(const Call& call, Slices in) {
  const double epsilon = call.Float("epsilon");
  const Moments batch = MomentsOf(in[0], epsilon);
  const Bounded mean = OpenIfWild(batch.mean, batch.mean);
  const Bounded variance = OpenIfWild(batch.variance, batch.mean);
  const auto count = static_cast<double>(in[0].cols);
  const Bounded taken_in =
      call.version() < 14 ? Either(variance, variance * count / (count - 1)) : variance;
  return {ScaleAndShift(Standardised(in[0], batch), in[1], in[2]), Running(call, in[3], mean),
          Running(call, in[4], taken_in), mean, variance};
}

Outputs Train(Call& call, std::vector<Estimate> inputs) {
  const size_t count = TrainingOutputs(call.version());
  Require(call.output_count() == count, "training has ", count, " outputs, not ",
          call.output_count());
  const Estimate x = inputs[0];
  const int64_t channels = inputs[1].size();
  if (x.size() == 0 && channels > 0) call.LeaveOpen("nothing has no mean");
  const int64_t each = ElementCount(x.shape(), std::min<int64_t>(2, x.rank()), x.rank());
  const Ints swap = {1, 0, 2};
  inputs[0] = Transposed(Reshaped(x, {x.dim(0), channels, each}), swap);
  for (size_t i = 1; i < inputs.size(); ++i) inputs[i] = Reshaped(inputs[i], {channels, 1, 1});
  std::vector<RowOutput> kinds(count, {inputs[3].dtype, true});
  kinds[0] = {x.dtype};
  Outputs outputs = MapRows(call.arithmetic(), inputs, 1, kinds,
                            [&](Slices in) { return TrainChannels(call, in); });
  outputs[0] = Reshaped(Transposed(outputs[0], swap), x.shape());
  for (size_t i = 1; i < count; ++i) outputs[i] = Reshaped(outputs[i], {channels});
  return outputs;
}

Outputs BatchNormalization(Call& call) {
  std::vector<Estimate> inputs = {call.Input("X")};
  for (size_t i = 1; i <= 4; ++i) inputs.push_back(PerChannel(call, i, call.Input("X")));
  return IsTraining(call) ? Train(call, inputs) : Infer(call, inputs);
}

Domain BatchDomain(Call& call, size_t input) {
  if (input == 4) return {.low = 0.125, .high = 2, .exact_max = 4, .special = false};
  if (input > 0) return Domain::Tame(-2, 2);
  if (!IsTraining(call)) return {};
  const Estimate& x = call.Input(0);
  Domain domain = RowsFrom(0, ElementCount(x.shape(), std::min<int64_t>(2, x.rank()), x.rank()));
  domain.terms *= x.dim(0);
  return domain;
}

void DrawBatch(Draft& draft) {
  const Shape shape = draft.Dims(draft.Chance(0.9) ? 2 : 1, 5);
  const bool old = draft.version() < 14;
  DrawPerChannel(draft, shape, shape.size() > 1 ? shape[1] : 1,
                 {"X", "scale", "B", old ? "mean" : "input_mean", old ? "var" : "input_var"});
  draft.Maybe("momentum", draft.Pick({0.0F, 0.5F, 0.99F}));
  if (old ? draft.Chance(0.25) : draft.MaybeFlag("training_mode"))
    draft.Outputs(TrainingOutputs(draft.version()));
}

Port OldStatistic(std::string_view name) { return Port(name, "T").Optional().Until(14); }

}  // namespace

Ops BatchNormalisationOps() {
  return {{.name = "BatchNormalization",
           .versions = {9, 14, 15},
           .types = {{"T", kIeeeFloats}, {"T", kBFloat, 14}, {"T1", kFloats}, {"T2", kFloats}},
           .inputs = {Port("X", "T").MinRank(1), Vector("scale", "T").Until(15),
                      Vector("B", "T").Until(15), Vector("scale", "T1").Since(15),
                      Vector("B", "T1").Since(15), Vector("mean", "T").Until(14),
                      Vector("var", "T").Until(14), Vector("input_mean", "T2").Since(14),
                      Vector("input_var", "T2").Since(14)},
           .outputs = {{"Y", "T"},
                       OldStatistic("mean"),
                       OldStatistic("var"),
                       OldStatistic("saved_mean"),
                       OldStatistic("saved_var"),
                       Port("running_mean", "T2").Optional().Since(14),
                       Port("running_var", "T2").Optional().Since(14)},
           .attrs = {{"epsilon", 1e-5F}, {"momentum", 0.9F}, Attr::Flag("training_mode").Since(14)},
           .draw = DrawBatch,
           .domain = BatchDomain,
           .formula = BatchNormalization}};
}

}  // namespace oprig::reference
