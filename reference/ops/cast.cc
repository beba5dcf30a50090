// Cast, CastLike and BitCast.
#include <algorithm>
#include <bit>

#include "core/elements.h"
#include "core/small_floats.h"
#include "reference/bounded/narrowing.h"
#include "reference/integers.h"
#include "reference/moves.h"
#include "reference/quantisation.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// `value` rounded to odd at float64's 53 bits. Rounding that to a narrower format gives what
// rounding `value` itself would, which going through the nearest double does not.
double RoundedToOdd(WideInt value) {
  const auto size = static_cast<uint64_t>(value < 0 ? -value : value);
  const int dropped = std::max(static_cast<int>(std::bit_width(size)) - 53, 0);
  const uint64_t kept = size >> dropped;
  const uint64_t odd = kept << dropped == size ? kept : kept | 1;
  return static_cast<double>(odd << dropped) * (value < 0 ? -1 : 1);
}

// Integers as float64 values that round to `to` as the integers do.
Estimate AsFloats(const Estimate& x, DType to) {
  std::vector<double> values = ToDoubles(x.value);
  if (x.value.dtype() == x.dtype && ByteSize(x.dtype) == 8 && to != DType::kFloat64) {
    std::vector<WideInt> wholes(x.size());
    ReadElements(x.value, 0, wholes);
    std::ranges::transform(wholes, values.begin(), RoundedToOdd);
  }
  return {DType::kFloat64, FromDoubles(DType::kFloat64, x.shape(), values), x.radius};
}

Narrowing NarrowingOf(const Call& call, DType to) {
  Narrowing narrowing{.dtype = to, .saturate = call.Flag("saturate")};
  if (call.version() < 24) {
    narrowing.unsigned_zero_infinity = Narrowing::Infinity::kNaN;
  } else if (const std::string& mode = call.Text("round_mode"); mode != "up") {
    narrowing.direction =
        mode == "down" ? Narrowing::Direction::kDown : Narrowing::Direction::kNearest;
  }
  return narrowing;
}

// Variant: a narrower float is reached by way of float32, which rounds twice.
Estimate ToFloat(const Call& call, const Estimate& x, DType to) {
  const Arithmetic& arithmetic = call.arithmetic();
  const Estimate cast =
      Map(arithmetic, {IsFloat(x.dtype) ? x : AsFloats(x, to)}, to, [&](Slices in) {
        Bounded y = in[0];
        // The default compute type is no narrower than the output, which may be float64.
        if (!arithmetic.declared.compute) y.unrounded = false;
        if (ByteSize(to) > 2) return y;
        y = RoundedTo(Settled(y), kFloat32Format, kFloat32Format.unit, Overflow::kIgnored);
        return IsSmallFloat(to) ? Narrowed(y, NarrowingOf(call, to)) : y;
      });
  return IsSmallFloat(to) ? Compacted(cast) : cast;
}

// The specification names no rounding. A cast truncates in C, NumPy and every framework.
// Variant: under 8 bits it rounds to nearest even, as ONNX's page on those types says.
Estimate FloatToInteger(const Arithmetic& arithmetic, const Estimate& x, DType to) {
  const Estimate held = Map(arithmetic, {x}, to, [](Slices in) { return in[0]; });
  const double* values = held.value.data<double>();
  // Both are powers of two or 0, and so exact.
  const auto lowest = static_cast<double>(Lowest(to));
  const auto beyond = static_cast<double>(Highest(to) + 1);
  const auto convert = [to](double v) { return to == DType::kBool ? v != 0 : std::trunc(v); };
  const auto variant = [&](double v) { return BitSize(to) < 8 ? std::nearbyint(v) : convert(v); };
  // Where two integers are right the value lies between them, except in 64 bits, which are compared
  // exactly only as stored.
  const bool wide = ByteSize(to) == 8;
  std::vector<double> centres(x.size());
  std::vector<double> radii(x.size());
  for (size_t i = 0; i < centres.size(); ++i) {
    const double radius = held.radius ? held.radius->data<double>()[i] : 0;
    const bool may_vanish = to == DType::kBool && std::abs(values[i]) <= radius;
    const double least = values[i] - radius;
    const double greatest = values[i] + radius;
    const double low = may_vanish ? 0 : std::min(convert(least), variant(least));
    const double high = may_vanish ? radius > 0 : std::max(convert(greatest), variant(greatest));
    const bool fits = low >= lowest && high < beyond;
    if (!fits) arithmetic.NoteOpen("a float outside the integer type's range has no cast");
    if (fits) centres[i] = wide ? convert(values[i]) : (low + high) / 2;
    radii[i] = fits && radius < kInf ? std::max(centres[i] - low, high - centres[i]) : kInf;
  }
  if (std::ranges::none_of(radii, [](double r) { return r > 0; }))
    return Exactly(FromDoubles(to, x.shape(), centres));
  return {to, FromDoubles(wide ? to : DType::kFloat64, x.shape(), centres),
          FromDoubles(DType::kFloat64, x.shape(), radii)};
}

// Out of range, the higher bits are discarded.
Estimate IntegerToInteger(const Arithmetic& arithmetic, const Estimate& x, DType to) {
  const Whole zero(0, to);
  const WideInt lowest = Lowest(to);
  const WideInt mask = Highest(to) - lowest;
  return MapWholes(arithmetic, {x}, to, [&](Wholes in) {
    const WideInt value = in[0].value();
    return zero.With(to == DType::kBool ? value != 0 : ((value - lowest) & mask) + lowest,
                     in[0].defined());
  });
}

// `to`, or the type of CastLike's second input.
DType Target(const Call& call) {
  const DType to = call.Has("to") ? call.Type("to") : call.Input("target_type").dtype;
  Require(call.version() >= 19 || !IsSmallFloat(to), "before opset 19 nothing is cast to ", to);
  return to;
}

Outputs Cast(Call& call) {
  const Estimate& x = call.Input("input");
  const DType to = Target(call);
  // In e5m2 alone a cast to the same type may change a value: Inf, when it saturates.
  if (to == x.dtype && to != DType::kFloat8E5M2) return {x};
  if (IsFloat(to)) return {ToFloat(call, x, to)};
  return {(IsFloat(x.dtype) ? FloatToInteger : IntegerToInteger)(call.arithmetic(), x, to)};
}

Domain CastDomain(Call& call, size_t) {
  const DType from = call.Input("input").dtype;
  const DType to = Target(call);
  Domain domain = kMovedData;
  // Negative numbers have no cast to these.
  if (to == DType::kFloat8E8M0 ||
      (IsFloat(from) && !IsFloat(to) && to != DType::kBool && Lowest(to) == 0))
    domain.low = 0;
  if (!IsFloat(from)) return domain;
  if (IsSmallFloat(to)) {
    // From the subnormals to half as much again as the greatest value.
    domain.small = std::max(FormatOf(to).min_normal, FormatOf(from).min_normal);
    domain.large = std::min(0.75 * FormatOf(to).max, FormatOf(from).max / 2);
  } else if (IsFloat(to) || to == DType::kBool) {
    // From float16's subnormals to its last binade.
    domain.small = 0x1p-16;
    domain.large = 0x1p14;
  } else {
    // Up to 2, where the fraction matters most; up to 100, which every byte holds; and up to the
    // end of the range that the two types share.
    domain.factors = 1;
    domain.large = std::min(static_cast<double>(Highest(to)), FormatOf(from).max) / 2;
    domain.small = std::min(50.0, domain.large);
    domain.exact_max = static_cast<int64_t>(std::min<WideInt>(Highest(to), domain.exact_max));
  }
  return domain;
}

// The bits of `x`, open where a device's may differ. A range does not settle the sign of a computed
// zero, or the payload of a computed NaN.
Estimate Bits(const Arithmetic& arithmetic, const Estimate& x) {
  if (x.exact()) return x;
  std::vector<double> value(x.size());
  std::vector<double> low(x.size());
  std::vector<double> high(x.size());
  ReadRanges(x, 0, {value, low, high});
  const bool stored = x.value.dtype() == x.dtype;
  std::vector<double> radius(x.size());
  for (size_t i = 0; i < low.size(); ++i) {
    const bool told = stored || (IsFloat(x.dtype) ? low[i] != 0 : std::abs(low[i]) < 0x1p53);
    if (low[i] == high[i] && told) continue;
    arithmetic.NoteOpen("the bits of a rounded result are in doubt");
    low[i] = 0;
    radius[i] = kInf;
  }
  return {x.dtype, stored ? x.value : FromDoubles(x.dtype, x.shape(), low),
          FromDoubles(DType::kFloat64, x.shape(), radius)};
}

Outputs BitCast(Call& call) {
  const DType from = call.Input("input").dtype;
  const DType to = call.Type("to");
  Require(BitSize(from) == BitSize(to), "'to' must have the width of the input, but ", to, " has ",
          BitSize(to), " bits and ", from, " has ", BitSize(from));
  const Estimate bits = Bits(call.arithmetic(), call.Input("input"));
  Estimate y{to, Tensor(to, bits.shape()), bits.radius};
  std::ranges::copy(bits.value.bytes(), y.value.mutable_bytes().begin());
  if (to != DType::kBool) return {y};
  const Whole zero(0, to);
  y.dtype = DType::kUInt8;
  y.value = FromInts(y.dtype, y.shape(), ToInts(y.value));
  // A byte above 1 is no bool.
  return {MapWholes(call.arithmetic(), {y}, to,
                    [&](Wholes in) { return zero.With(in[0].value(), in[0].defined()); })};
}

std::optional<Tensor> BitCastData(Call& call, size_t, Random& random) {
  const Estimate& x = call.Input("input");
  if (call.Type("to") != DType::kBool || BitSize(x.dtype) != 8) return std::nullopt;
  Tensor bytes(x.dtype, x.shape());
  for (std::byte& byte : bytes.mutable_bytes()) byte = static_cast<std::byte>(random.Below(2));
  return bytes;
}

void DrawBitCast(Draft& draft) {
  std::vector<DType> alike;
  std::ranges::copy_if(AllDTypes(), std::back_inserter(alike),
                       [&](DType dtype) { return BitSize(dtype) == BitSize(draft.Type("T1")); });
  draft.Input("input", draft.Dims(0, 4));
  draft.Set("to", static_cast<int64_t>(alike[draft.Below(alike.size())]));
}

void DrawCast(Draft& draft) {
  draft.Input("input", draft.Dims(0, 4));
  if (draft.HasAttr("to")) {
    draft.Set("to", static_cast<int64_t>(draft.Type("T2")));
  } else {
    draft.Input("target_type", draft.Dims(0, 2));
  }
  draft.MaybeFlag("saturate");
  draft.MaybeChoice("round_mode");
}

}  // namespace

Ops CastOps() {
  const Attr to = Attr("to", AttrType::kDType).Required();
  Op like{.name = "CastLike",
          .versions = {15, 19, 21, 23, 24, 25},
          .types = AllAndSmallTypes(13, 19, "T1"),
          .inputs = {{"input", "T1"}, {"target_type", "T2"}},
          .outputs = {{"output", "T2"}},
          .attrs = {Attr::Flag("saturate", true).Since(19),
                    Attr::Choice("round_mode", {"up", "down", "nearest"}).Since(24)},
          .draw = DrawCast,
          .domain = CastDomain,
          .formula = Cast};
  std::ranges::copy(AllAndSmallTypes(13, 19, "T2"), std::back_inserter(like.types));

  Op cast = like;
  cast.name = "Cast";
  cast.versions = {9, 13, 19, 21, 23, 24, 25};
  cast.inputs.pop_back();
  cast.attrs.insert(cast.attrs.begin(), to);

  return {cast,
          like,
          {.name = "BitCast",
           .versions = {26},
           .types = cast.types,
           .inputs = cast.inputs,
           .outputs = cast.outputs,
           .attrs = {to},
           .draw = DrawBitCast,
           .domain = MovedDomain,
           .data = BitCastData,
           .formula = BitCast}};
}

}  // namespace oprig::reference
