#include "reference/quantisation.h"

#include "core/elements.h"
#include "core/small_floats.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/steps.h"
#include "reference/fast_elements.h"
#include "reference/moves.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// A stretch of a tensor's values and radii, or the one value that stands for all.
class Stretch {
 public:
  static constexpr int64_t kSize = 512;

  Stretch(const Estimate& x, const Shape& shape) : x_(x.size() == 1 ? x : Broadcast(x, shape)) {
    if (x_.size() != 1) return;
    Read(0, 1, x_);
    value.fill(value[0]);
    radius.fill(radius[0]);
  }

  void MoveTo(int64_t first, size_t count) {
    if (x_.size() != 1) Read(first, count, x_);
  }

  std::array<double, kSize> value{};
  std::array<double, kSize> radius{};

 private:
  void Read(int64_t first, size_t count, const Estimate& x) {
    ReadFast(x.value, first, {value.data(), count});
    if (x.radius) ReadFast(*x.radius, first, {radius.data(), count});
  }

  Estimate x_;
};

// `convert(element, scale, zero point)` for each element, all three as Balls.
template <typename Convert>
Estimate Converted(const Estimate& x, const Steps& steps, DType dtype, const Convert convert) {
  Estimate y{dtype, Tensor(DType::kFloat64, x.shape()), Tensor(DType::kFloat64, x.shape())};
  Stretch in(x, x.shape());
  Stretch scale(steps.scale, x.shape());
  Stretch zero(steps.zero_point, x.shape());
  int64_t inexact = 0;
  for (int64_t first = 0; first < x.size(); first += Stretch::kSize) {
    const int64_t count = std::min(Stretch::kSize, x.size() - first);
    for (Stretch* stretch : {&in, &scale, &zero}) stretch->MoveTo(first, count);
    double* value = y.value.mutable_data<double>() + first;
    double* radius = y.radius->mutable_data<double>() + first;
#pragma omp simd reduction(+ : inexact)
    for (int64_t i = 0; i < count; ++i) {
      const Ball ball =
          convert(Ball{in.value[i], in.radius[i]}, Ball{scale.value[i], scale.radius[i]},
                  Ball{zero.value[i], zero.radius[i]});
      value[i] = ball.v;
      radius[i] = ball.r;
      inexact += ball.r != 0 ? 1 : 0;
    }
  }
  if (inexact == 0) y.radius.reset();
  return y;
}

bool AnyOpen(const Estimate& y) {
  return y.radius &&
         std::count(y.radius->data<double>(), y.radius->data<double>() + y.size(), kInf) > 0;
}

// A format that holds only what both do.
FloatFormat Coarser(const FloatFormat& a, const FloatFormat& b) {
  if (a.Holds(b)) return b;
  return {"coarser", std::max(a.unit, b.unit), std::max(a.min_normal, b.min_normal),
          std::min(a.max, b.max)};
}

}  // namespace

Estimate Spread(const Estimate& parameter, const Shape& shape, int64_t axis, int64_t block_size) {
  if (block_size <= 1) return parameter;
  if (ElementCount(shape) == 0) return Reshaped(parameter, shape);
  Ints blocks(shape[axis]);
  for (int64_t i = 0; i < shape[axis]; ++i) blocks[i] = i / block_size;
  return Taken(parameter, axis, blocks);
}

void RequireAlike(const Estimate& scale, const Estimate& zero_point, std::string_view name) {
  Require(scale.shape() == zero_point.shape() || (IsPerTensor(scale) && IsPerTensor(zero_point)),
          "'", name, "' must have the shape of its scale, ", ToString(scale.shape()), ", but has ",
          ToString(zero_point.shape()));
}

Steps StepsOf(const Quantisation& quant, const Shape& shape) {
  const auto spread = [&](const auto& numbers) {
    const Tensor parameter = FromDoubles(DType::kFloat64, quant.ScaleShape(shape),
                                         std::vector<double>(numbers.begin(), numbers.end()));
    return Spread(Exactly(parameter), shape, quant.axis.value_or(0), quant.block_size);
  };
  return {spread(quant.scale), spread(quant.zero_point)};
}

// Variant: stored * m - zero_point * m, where m is the scale over the output's. Each product is
// then off by the rounding of m and by its own, and nothing cancels.
Estimate Dequantised(const Arithmetic& arithmetic, const Estimate& stored, const Steps& steps) {
  const double unit = arithmetic.ForVariant(arithmetic.Unit(arithmetic.compute));
  Estimate real = Converted(stored, steps, DType::kFloat32, [=](Ball q, Ball scale, Ball zero) {
    const double apart = zero.v != 0 ? 2 * unit * (std::abs(q.v) + std::abs(zero.v)) : 0;
    const double v = (q.v - zero.v) * scale.v;
    const double r =
        (q.r + zero.r + apart) * (std::abs(scale.v) + scale.r) + std::abs(q.v - zero.v) * scale.r;
    return Ball{v, Checked(v, r, (q.r == kInf) | (scale.r == kInf))};
  });
  real.origin = stored.origin;
  return real;
}

Estimate Requantised(const Arithmetic& arithmetic, const Estimate& real, const Steps& steps,
                     DType dtype) {
  // The sum becomes a float; the multiplier takes a product, a reciprocal and another product; and
  // the two are multiplied.
  const double relative = 5 * arithmetic.Unit(arithmetic.compute);
  arithmetic.NoteRule("a step is right if the real value's range, 5u wider, rounds to it as '",
                      kRequantiseNames[static_cast<size_t>(arithmetic.declared.requantise)], "'");
  const StepRounder round(arithmetic, dtype);
  const Estimate y = Converted(real, steps, dtype, [=](Ball x, Ball scale, Ball zero) {
    const double t = x.v / scale.v;
    const double carried = (x.r + std::abs(t) * scale.r) / (std::abs(scale.v) - scale.r);
    return round(Ball{t, SignInDoubt(scale) ? kInf : carried + relative * std::abs(t)}, zero);
  });
  if (AnyOpen(y)) arithmetic.NoteOpen("NaN and Inf have no quantised value");
  return Compacted(y);
}

Estimate Quantised(const Arithmetic& arithmetic, const Estimate& real, const Steps& steps,
                   const Narrowing& rule, const FloatFormat& precision) {
  Numerics numerics = arithmetic.declared;
  numerics.compute = Coarser(numerics.compute.value_or(precision), precision);
  const Arithmetic division(numerics, false);
  // A quotient that overflows is Inf, which nearly always fares as a large number does.
  const bool apart = HasUnsignedZero(rule.dtype) && rule.saturate &&
                     rule.unsigned_zero_infinity != Narrowing::Infinity::kSaturates;
  const Estimate y =
      Map(division, {real, steps.scale, steps.zero_point}, rule.dtype, [&](Slices in) {
        const Bounded t = Quotient(in[0], in[1], apart ? Overflow::kOpens : Overflow::kIgnored);
        if (!IsFloat(rule.dtype)) return StepRounder(arithmetic, rule.dtype)(t, in[2]);
        const FloatFormat& format = division.compute;
        return Narrowed(RoundedTo(t + in[2], format, division.Unit(format), Overflow::kIgnored),
                        rule);
      });
  for (const std::string_view reason : division.open_reasons()) arithmetic.NoteOpen(reason);
  return Compacted(y);
}

Estimate AsFloat64(const Estimate& integers) {
  Estimate x{DType::kFloat64, Tensor(DType::kFloat64, integers.shape()), integers.radius};
  ReadFast(integers.value, 0, {x.value.mutable_data<double>(), static_cast<size_t>(x.size())});
  return x;
}

// An accumulator that wraps gives the right total whenever that fits.
Estimate AsInt32(const Arithmetic& arithmetic, const Estimate& sums) {
  // An integer in doubt has a radius of 1/2 or more, so a term with two has 1/4. Anything less is
  // the allowance for a rounding to float64 that did not happen.
  constexpr double kLeastDoubt = 0.25;
  const Estimate one = Exactly(FromDoubles(DType::kFloat64, {}, std::array{1.0}));
  Estimate y = Converted(sums, {one, one}, DType::kInt32, [](Ball x, Ball, Ball) {
    const double r = x.r < kLeastDoubt ? 0 : x.r;
    const bool fits = (x.v - r >= INT32_MIN) & (x.v + r <= INT32_MAX);
    return fits ? Ball{x.v, r} : Ball{0, kInf};
  });
  if (AnyOpen(y)) arithmetic.NoteOpen("a sum overflows 32 bits");
  return y;
}

Estimate Compacted(const Estimate& y) {
  if (y.radius || y.exact()) return y;
  return Exactly(
      FromDoubles(y.dtype, y.shape(), {y.value.data<double>(), static_cast<size_t>(y.size())}));
}

}  // namespace oprig::reference
