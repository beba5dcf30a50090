// The ops that scale by a mean and a variance.
#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/bounded/reductions.h"
#include "reference/definition/op.h"
#include "reference/slices.h"
#include "reference/window.h"

namespace oprig::reference {
namespace {

struct Moments {
  Bounded mean;
  Bounded variance;
};

// Variant: the one-pass variance, mean(x^2) - mean(x)^2. It cancels where the mean is large, and
// is admitted only up to 2% of the variance, which moves the output by 1%.
Moments MomentsOf(const Bounded& x, double epsilon) {
  const Bounded mean = Mean(x);
  // An error e in the mean is the same for every element, and so adds just e^2 to the variance.
  const Bounded deviation = x - ValuesOf(mean);
  const Bounded mean_error = RadiiOf(Settled(mean));
  const Bounded variance = Widened(Mean(deviation * deviation), mean_error * mean_error);
  const Bounded one_pass_error = RadiiOf(Mean(x * x) - mean * mean);
  const Bounded cap = ValuesOf(0.02 * (ValuesOf(variance) + epsilon));
  return {mean, Widened(variance, Min(one_pass_error, cap))};
}

// Variant: x s + (b - mean s), with s = scale / sqrt(variance + epsilon) folded in. Its two
// products round relative to |x| and |mean|, and not to their difference.
Bounded Centred(const Bounded& x, const Bounded& mean) {
  const double unit = x.arithmetic->Unit(x.arithmetic->compute);
  return Widened(x - mean, unit * Abs(ValuesOf(x)) + 2 * unit * Abs(ValuesOf(mean)));
}

// Folded in that way, the bias goes through one more rounding.
Bounded ScaleAndShift(const Bounded& normalised, const Bounded& scale, const Bounded& bias) {
  const double unit = bias.arithmetic->Unit(bias.arithmetic->compute);
  return Widened(normalised * scale + bias, unit * ValuesOf(bias));
}

// A row with an infinity has no finite statistics, and kernels differ in how they come to NaN.
Bounded OpenIfWild(const Bounded& y, const Bounded& statistic) {
  return OpenWhere(
      y, statistic, [](double v) { return std::isinf(v); }, "a row holds an infinity");
}

Bounded Standardised(const Bounded& x, const Moments& moments, double epsilon) {
  return OpenIfWild(Centred(x, moments.mean) / Sqrt(moments.variance + epsilon), moments.mean);
}

// A vector with an element for each channel, shaped to broadcast against `x`.
Estimate PerChannel(const Call& call, size_t input, const Estimate& x) {
  const Estimate& vector = call.Input(input);
  const int64_t channels = x.rank() > 1 ? x.dim(1) : 1;
  Require(vector.size() == channels, "input ", input, " needs ", channels,
          " elements, one for each channel, but has ", vector.size());
  Shape shape(std::max<int64_t>(x.rank() - 1, 1), 1);
  shape[0] = channels;
  return Reshaped(vector, shape);
}

void RequireBroadcast(const Call& call, const char* name, const Shape& to) {
  if (!call.Has(name)) return;
  const Shape& shape = call.Input(name).shape();
  Require(BroadcastsTo(shape, to), "'", name, "' of ", ToString(shape), " does not broadcast to ",
          ToString(to));
}

void RequireFloatStash(const Call& call) {
  SupportedIf(call.Type("stash_type") == DType::kFloat32,
              "the reference has only the stash_type float32");
}

Outputs BatchNormalization(Call& call) {
  SupportedIf(
      call.output_count() == 1 && !(call.Has("training_mode") && call.Flag("training_mode")),
      "the reference has no training mode");
  const Estimate& x = call.Input("X");
  std::vector<Estimate> inputs = {x};
  for (size_t i = 1; i <= 4; ++i) inputs.push_back(PerChannel(call, i, x));
  const double epsilon = call.Float("epsilon");
  return MapRows(call.arithmetic(), inputs, std::min<int64_t>(2, x.rank()), {{x.dtype}},
                 [&](Slices in) {
                   return std::vector{
                       ScaleAndShift(Standardised(in[0], {in[3], in[4]}, epsilon), in[1], in[2])};
                 });
}

Outputs InstanceNormalization(Call& call) {
  const Estimate& x = call.Input(0);
  const double epsilon = call.Float("epsilon");
  return MapRows(call.arithmetic(), {x, PerChannel(call, 1, x), PerChannel(call, 2, x)}, 2,
                 {{x.dtype}}, [&](Slices in) {
                   const Bounded normalised =
                       Standardised(in[0], MomentsOf(in[0], epsilon), epsilon);
                   return std::vector{ScaleAndShift(normalised, in[1], in[2])};
                 });
}

// The specification casts the normalised values back, and then scales and shifts them in T.
Bounded SecondStage(const Bounded& normalised, Slices in, DType dtype) {
  const Bounded stored = RoundedTo(normalised, dtype);
  if (in.size() < 3) return stored * in[1];
  return ScaleAndShift(RoundedTo(stored, dtype), in[1], in[2]);
}

Outputs GroupNormalization(Call& call) {
  const Estimate& x = call.Input("X");
  const int64_t groups = call.Int("num_groups");
  Require(groups >= 1 && x.dim(1) % groups == 0, "'num_groups' is ", groups,
          ", which does not divide the ", x.dim(1), " channels");
  if (call.version() >= 21) RequireFloatStash(call);
  const int64_t each = x.dim(1) / groups;
  std::vector<Estimate> inputs = {
      Reshaped(x, {x.dim(0), groups, each, ElementCount(Spatial(x.shape()))})};
  for (size_t i = 1; i <= 2; ++i) {
    // Opset 18 has a scale and a bias for each group, and not for each channel.
    const bool by_group = call.version() < 21;
    inputs.push_back(by_group ? PerChannel(call, i, inputs[0])
                              : Reshaped(PerChannel(call, i, x), {groups, each, 1}));
  }
  const double epsilon = call.Float("epsilon");
  const Outputs y = MapRows(call.arithmetic(), inputs, 2, {{x.dtype}}, [&](Slices in) {
    return std::vector{
        SecondStage(Standardised(in[0], MomentsOf(in[0], epsilon), epsilon), in, x.dtype)};
  });
  return {Reshaped(y[0], x.shape())};
}

Outputs LayerNormalization(Call& call) {
  const Estimate& x = call.Input("X");
  RequireFloatStash(call);
  RequireBroadcast(call, "Scale", x.shape());
  RequireBroadcast(call, "B", x.shape());
  const int64_t axis = call.Axis("axis", x.rank());
  if (call.output_count() > 1 && ElementCount(x.shape(), axis, x.rank()) == 0) {
    call.LeaveOpen("nothing has no mean");
  }
  const double epsilon = call.Float("epsilon");
  return MapRows(call.arithmetic(), call.Inputs(), axis,
                 {{x.dtype}, {DType::kFloat32, true}, {DType::kFloat32, true}}, [&](Slices in) {
                   const Moments moments = MomentsOf(in[0], epsilon);
                   return std::vector{
                       SecondStage(Standardised(in[0], moments, epsilon), in, x.dtype),
                       OpenIfWild(moments.mean, moments.mean),
                       OpenIfWild(1 / Sqrt(moments.variance + epsilon), moments.mean)};
                 });
}

Outputs RmsNormalization(Call& call) {
  const Estimate& x = call.Input("X");
  RequireFloatStash(call);
  RequireBroadcast(call, "scale", x.shape());
  const double epsilon = call.Float("epsilon");
  return MapRows(call.arithmetic(), call.Inputs(), call.Axis("axis", x.rank()),
                 {{call.Input("scale").dtype}}, [&](Slices in) {
                   const Bounded squares = Mean(in[0] * in[0]);
                   const Bounded normalised = OpenIfWild(in[0] / Sqrt(squares + epsilon), squares);
                   return std::vector{SecondStage(normalised, in, x.dtype)};
                 });
}

// The mean is off zero, so that leaving it out shows. At the small scale the variance is near
// 100 times the default epsilon, so that a wrong epsilon shows too.
Domain RowsFrom(size_t input, int64_t length) {
  if (input > 0) return input == 1 ? Domain::Tame(-2, 2) : Domain::Tame(-1, 1);
  return {.low = -1.5,
          .high = 2.5,
          .run = length,
          .small = 1.0 / 32,
          .terms = length,
          .exact_partner = 0};
}

Domain FromAxis(Call& call, size_t input) {
  const Estimate& x = call.Input(0);
  return RowsFrom(input, ElementCount(x.shape(), call.Axis("axis", x.rank()), x.rank()));
}

void DrawEpsilon(Draft& draft) { draft.Maybe("epsilon", draft.Pick({1e-6F, 1e-3F, 0.1F})); }

void DrawPerChannel(Draft& draft, const Shape& shape, int64_t length,
                    std::initializer_list<const char*> ports) {
  draft.Input(*ports.begin(), shape);
  for (const char* port : std::span(ports).subspan(1)) draft.Input(port, {length});
  DrawEpsilon(draft);
}

void DrawGroupNormalization(Draft& draft) {
  const int64_t groups = draft.Between(1, 4);
  Shape shape = draft.Dims(3, 4);
  shape[1] = groups * draft.Between(1, 4);
  draft.Set("num_groups", groups);
  DrawPerChannel(draft, shape, draft.version() < 21 ? groups : shape[1], {"X", "scale", "bias"});
}

// Returns the shape of what is normalised.
Shape DrawFromAxis(Draft& draft) {
  const Shape shape = draft.Dims(1, 4);
  const int64_t rank = std::ssize(shape);
  const int64_t axis = draft.Chance(0.5) ? rank - 1 : draft.Between(0, rank - 1);
  draft.Input("X", shape);
  if (axis != rank - 1 || draft.Chance(0.5)) draft.Set("axis", draft.EitherSign(axis, rank));
  DrawEpsilon(draft);
  return {shape.begin() + axis, shape.end()};
}

Port Vector(std::string_view name, std::string_view type) { return Port(name, type).Rank(1); }

}  // namespace

Ops NormalisationOps() {
  const Attr epsilon("epsilon", 1e-5F);
  const Attr stash_type("stash_type", DType::kFloat32);
  return {
      {.name = "BatchNormalization",
       .versions = {9, 14, 15},
       .types = {{"T", kIeeeFloats}, {"T", kBFloat, 14}, {"T1", kFloats}, {"T2", kFloats}},
       .inputs = {Port("X", "T").MinRank(1), Vector("scale", "T").Until(15),
                  Vector("B", "T").Until(15), Vector("scale", "T1").Since(15),
                  Vector("B", "T1").Since(15), Vector("mean", "T").Until(14),
                  Vector("var", "T").Until(14), Vector("input_mean", "T2").Since(14),
                  Vector("input_var", "T2").Since(14)},
       .outputs = {{"Y", "T"},
                   Port("running_mean", "T2").Optional().Since(14),
                   Port("running_var", "T2").Optional().Since(14)},
       .attrs = {epsilon, {"momentum", 0.9F}, Attr::Flag("training_mode").Since(14)},
       .draw =
           [](Draft& draft) {
             const Shape shape = draft.Dims(2, 5);
             const bool old = draft.version() < 14;
             DrawPerChannel(
                 draft, shape, shape[1],
                 {"X", "scale", "B", old ? "mean" : "input_mean", old ? "var" : "input_var"});
           },
       .domain =
           [](Call&, size_t input) {
             if (input == 4)
               return Domain{.low = 0.125, .high = 2, .exact_max = 4, .special = false};
             return input == 0 ? Domain{} : Domain::Tame(-2, 2);
           },
       .formula = BatchNormalization},
      {.name = "InstanceNormalization",
       .versions = {6, 22},
       .types = FloatTypes(22),
       .inputs = {Port("input", "T").MinRank(3), Vector("scale", "T"), Vector("B", "T")},
       .outputs = {{"output", "T"}},
       .attrs = {epsilon},
       .draw =
           [](Draft& draft) {
             const Shape shape = draft.Dims(3, 5);
             DrawPerChannel(draft, shape, shape[1], {"input", "scale", "B"});
           },
       .domain =
           [](Call& call, size_t input) {
             return RowsFrom(input, ElementCount(Spatial(call.Input(0).shape())));
           },
       .formula = InstanceNormalization},
      {.name = "GroupNormalization",
       .versions = {18, 21},
       .types = {{"T", kFloats}},
       .inputs = {Port("X", "T").MinRank(2), Vector("scale", "T"), Vector("bias", "T")},
       .outputs = {{"Y", "T"}},
       .attrs = {epsilon, Attr("num_groups", AttrType::kInt).Required(), stash_type.Since(21)},
       .draw = DrawGroupNormalization,
       .domain =
           [](Call& call, size_t input) {
             const Estimate& x = call.Input(0);
             const int64_t groups = std::max<int64_t>(call.Int("num_groups"), 1);
             return RowsFrom(input, ElementCount(x.shape(), 1, x.rank()) / groups);
           },
       .formula = GroupNormalization},
      {.name = "LayerNormalization",
       .versions = {17},
       .types = {{"T", kFloats}, {"U", {DType::kFloat32, DType::kBFloat16}}},
       .inputs = {Port("X", "T").MinRank(1), {"Scale", "T"}, Port("B", "T").Optional()},
       .outputs = {{"Y", "T"}, Port("Mean", "U").Optional(), Port("InvStdDev", "U").Optional()},
       .attrs = {{"axis", -1}, epsilon, stash_type},
       .draw =
           [](Draft& draft) {
             const Shape normalised = DrawFromAxis(draft);
             draft.Input("Scale", normalised);
             if (draft.Chance(0.7)) draft.Input("B", normalised);
             draft.Outputs(draft.Pick<size_t>({1, 1, 2, 3}));
           },
       .domain = FromAxis,
       .formula = LayerNormalization},
      {.name = "RMSNormalization",
       .versions = {23},
       .types = {{"T", kFloats}, {"V", kFloats}},
       .inputs = {Port("X", "T").MinRank(1), {"scale", "V"}},
       .outputs = {{"Y", "V"}},
       .attrs = {{"axis", -1}, epsilon, stash_type},
       .draw = [](Draft& draft) { draft.Input("scale", DrawFromAxis(draft)); },
       .domain = FromAxis,
       .formula = RmsNormalization},
  };
}

}  // namespace oprig::reference
