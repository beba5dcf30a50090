// The ops that scale each instance, group or layer by its own mean and variance.
#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/bounded/reductions.h"
#include "reference/moments.h"
#include "reference/slices.h"
#include "reference/window.h"

namespace oprig::reference {
namespace {

void RequireBroadcast(const Call& call, const char* name, const Shape& to) {
  if (!call.Has(name)) return;
  const Shape& shape = call.Input(name).shape();
  Require(BroadcastsTo(shape, to), "'", name, "' of ", ToString(shape), " does not broadcast to ",
          ToString(to));
}

// The first stage of an op with a `stash_type`. A type that is narrower than the device's
// arithmetic takes its place. Sums of a 16-bit type are still kept in float32, as they are
// everywhere.
class FirstStage {
 public:
  explicit FirstStage(const Call& call)
      : outer_(call.arithmetic()),
        dtype_(StashType(call)),
        inner_(Narrowed(outer_, dtype_), false) {}

  DType dtype() const { return dtype_; }

  Bounded Enter(Bounded x) const {
    if (inner_.compute == outer_.compute) return x;
    x.arithmetic = &inner_;
    x.unrounded = true;
    return Settled(x);
  }

  Bounded Leave(const Bounded& y) const {
    if (inner_.compute == outer_.compute) return y;
    Bounded left = Settled(y);
    left.arithmetic = &outer_;
    for (const std::string_view reason : inner_.open_reasons()) outer_.NoteOpen(reason);
    return left;
  }

 private:
  // GroupNormalization-18 has no such attribute, and so narrows nothing.
  static DType StashType(const Call& call) {
    const DType dtype = call.Has("stash_type") ? call.Type("stash_type") : DType::kFloat64;
    Require(kFloats.Has(dtype), "'stash_type' must be a float type of 16 bits or more, not ",
            dtype);
    return dtype;
  }

  static Numerics Narrowed(const Arithmetic& arithmetic, DType dtype) {
    const auto narrower = [](const FloatFormat& a, const FloatFormat& b) {
      return b.unit > a.unit ? b : a;
    };
    Numerics numerics = arithmetic.declared;
    numerics.compute = narrower(arithmetic.compute, FormatOf(dtype));
    numerics.accumulate =
        narrower(arithmetic.accumulate, dtype == DType::kFloat64 ? kFloat64Format : kFloat32Format);
    return numerics;
  }

  const Arithmetic& outer_;
  DType dtype_;
  Arithmetic inner_;
};

Outputs InstanceNormalization(Call& call) {
  const Estimate& x = call.Input(0);
  const double epsilon = call.Float("epsilon");
  return MapRows(call.arithmetic(), {x, PerChannel(call, 1, x), PerChannel(call, 2, x)}, 2,
                 {{x.dtype}}, [&](Slices in) {
                   const Bounded normalised = Standardised(in[0], MomentsOf(in[0], epsilon));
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
  const FirstStage stage(call);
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
    const Bounded rows = stage.Enter(in[0]);
    const Bounded normalised = stage.Leave(Standardised(rows, MomentsOf(rows, epsilon)));
    return std::vector{SecondStage(normalised, in, x.dtype)};
  });
  return {Reshaped(y[0], x.shape())};
}

Outputs LayerNormalization(Call& call) {
  const Estimate& x = call.Input("X");
  const FirstStage stage(call);
  RequireBroadcast(call, "Scale", x.shape());
  RequireBroadcast(call, "B", x.shape());
  const int64_t axis = call.Axis("axis", x.rank());
  if (call.output_count() > 1 && ElementCount(x.shape(), axis, x.rank()) == 0) {
    call.LeaveOpen("nothing has no mean");
  }
  const double epsilon = call.Float("epsilon");
  return MapRows(call.arithmetic(), call.Inputs(), axis,
                 {{x.dtype}, {stage.dtype(), true}, {stage.dtype(), true}}, [&](Slices in) {
                   const Bounded rows = stage.Enter(in[0]);
                   const Moments moments = MomentsOf(rows, epsilon);
                   return std::vector{
                       SecondStage(stage.Leave(Standardised(rows, moments)), in, x.dtype),
                       stage.Leave(OpenIfWild(moments.mean, moments.mean)),
                       stage.Leave(OpenIfWild(1 / moments.deviation, moments.mean))};
                 });
}

Outputs RmsNormalization(Call& call) {
  const Estimate& x = call.Input("X");
  const FirstStage stage(call);
  RequireBroadcast(call, "scale", x.shape());
  const double epsilon = call.Float("epsilon");
  return MapRows(call.arithmetic(), call.Inputs(), call.Axis("axis", x.rank()),
                 {{call.Input("scale").dtype}}, [&](Slices in) {
                   const Bounded rows = stage.Enter(in[0]);
                   const Bounded squares = Mean(rows * rows);
                   const Bounded normalised =
                       stage.Leave(OpenIfWild(rows / Sqrt(squares + epsilon), squares));
                   return std::vector{SecondStage(normalised, in, x.dtype)};
                 });
}

Domain FromAxis(Call& call, size_t input) {
  const Estimate& x = call.Input(0);
  return RowsFrom(input, ElementCount(x.shape(), call.Axis("axis", x.rank()), x.rank()));
}

void DrawStashType(Draft& draft, std::initializer_list<DType> others) {
  draft.Maybe("stash_type",
              static_cast<int64_t>(draft.Chance(0.6) ? DType::kFloat32 : draft.Pick(others)));
}

void DrawGroupNormalization(Draft& draft) {
  const int64_t groups = draft.Between(1, 4);
  Shape shape = draft.Dims(3, 4);
  shape[1] = groups * draft.Between(1, 4);
  draft.Set("num_groups", groups);
  DrawStashType(draft, {DType::kFloat16, DType::kBFloat16, DType::kFloat64});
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

}  // namespace

Ops NormalisationOps() {
  const Attr epsilon("epsilon", 1e-5F);
  const Attr stash_type("stash_type", DType::kFloat32);
  return {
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
             DrawStashType(draft, {DType::kBFloat16});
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
       .draw =
           [](Draft& draft) {
             draft.Input("scale", DrawFromAxis(draft));
             DrawStashType(draft, {DType::kFloat16, DType::kBFloat16, DType::kFloat64});
           },
       .domain = FromAxis,
       .formula = RmsNormalization},
  };
}

}  // namespace oprig::reference
