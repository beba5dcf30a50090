// Cast.
#include <algorithm>
#include <bit>

#include "core/elements.h"
#include "reference/bounded/elementwise.h"
#include "reference/integers.h"
#include "reference/moves.h"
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

// Variant: a 16-bit float is reached by way of float32, which rounds twice.
Estimate ToFloat(const Arithmetic& arithmetic, const Estimate& x, DType to) {
  return Map(arithmetic, {IsFloat(x.dtype) ? x : AsFloats(x, to)}, to, [&](Slices in) {
    Bounded y = in[0];
    // The default compute type is no narrower than the output, which may be float64.
    if (!arithmetic.declared.compute) y.unrounded = false;
    if (ByteSize(to) > 2) return y;
    return RoundedTo(Settled(y), kFloat32Format, kFloat32Format.unit, Overflow::kIgnored);
  });
}

// The specification names no rounding. A cast truncates in C, NumPy and every framework.
Estimate FloatToInteger(const Arithmetic& arithmetic, const Estimate& x, DType to) {
  const Estimate held = Map(arithmetic, {x}, to, [](Slices in) { return in[0]; });
  const double* values = held.value.data<double>();
  // Both are powers of two or 0, and so exact.
  const auto lowest = static_cast<double>(Lowest(to));
  const auto beyond = static_cast<double>(Highest(to) + 1);
  const auto convert = [to](double v) { return to == DType::kBool ? v != 0 : std::trunc(v); };
  std::vector<WideInt> wholes(x.size());
  std::vector<double> radii(x.size());
  bool undefined = false;
  for (size_t i = 0; i < wholes.size(); ++i) {
    const double radius = held.radius ? held.radius->data<double>()[i] : 0;
    const double value = convert(values[i]);
    const bool may_vanish = to == DType::kBool && std::abs(values[i]) <= radius;
    const double low = may_vanish ? 0 : convert(values[i] - radius);
    const double high = may_vanish ? radius > 0 : convert(values[i] + radius);
    const bool fits = low >= lowest && high < beyond;
    undefined |= !fits;
    wholes[i] = fits ? static_cast<WideInt>(value) : 0;
    radii[i] = fits && radius < kInf ? std::max(value - low, high - value) : kInf;
  }
  if (undefined) arithmetic.NoteOpen("a float outside the integer type's range has no cast");
  Estimate y = Exactly(Tensor(to, x.shape()));
  WriteElements(wholes, 0, y.value);
  if (std::ranges::any_of(radii, [](double r) { return r > 0; })) {
    y.radius = FromDoubles(DType::kFloat64, x.shape(), radii);
  }
  return y;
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

Outputs Cast(Call& call) {
  const Estimate& x = call.Input("input");
  const DType to = call.Type("to");
  if (to == x.dtype) return {x};
  if (IsFloat(to)) return {ToFloat(call.arithmetic(), x, to)};
  return {(IsFloat(x.dtype) ? FloatToInteger : IntegerToInteger)(call.arithmetic(), x, to)};
}

Domain CastDomain(Call& call, size_t) {
  const DType from = call.Input("input").dtype;
  const DType to = call.Type("to");
  Domain domain = kMovedData;
  if (!IsFloat(from)) return domain;
  if (IsFloat(to) || to == DType::kBool) {
    // From float16's subnormals to its last binade.
    domain.small = 0x1p-16;
    domain.large = 0x1p14;
    return domain;
  }
  // Up to 2, where the fraction matters most; up to 100, which every type holds; and up to the end
  // of the range that the two types share.
  domain.low = Lowest(to) < 0 ? -2 : 0;
  domain.small = 50;
  domain.large = std::min(static_cast<double>(Highest(to)), FormatOf(from).max) / 2;
  return domain;
}

}  // namespace

Ops CastOps() {
  Op op{.name = "Cast",
        .versions = {9, 13, 19, 21, 23, 24, 25},
        .types = AllTypes(13, "T1"),
        .inputs = {{"input", "T1"}},
        .outputs = {{"output", "T2"}},
        // The last two concern 8-bit floats alone.
        .attrs = {Attr("to", AttrType::kDType).Required(), Attr::Flag("saturate", true).Since(19),
                  Attr::Choice("round_mode", {"up", "down", "nearest"}).Since(24)},
        .domain = CastDomain,
        .formula = Cast};
  std::ranges::copy(AllTypes(13, "T2"), std::back_inserter(op.types));
  op.draw = [](Draft& draft) {
    draft.Input("input", draft.Dims(0, 4));
    draft.Set("to", static_cast<int64_t>(draft.Type("T2")));
    draft.MaybeFlag("saturate");
    draft.MaybeChoice("round_mode");
  };
  return {op};
}

}  // namespace oprig::reference
