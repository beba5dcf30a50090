#include "reference/quantisation.h"

#include "core/elements.h"
#include "reference/bounded/kernel.h"
#include "reference/moves.h"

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
    ReadElements(x.value, first, {value.data(), count});
    if (x.radius) ReadElements(*x.radius, first, {radius.data(), count});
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

}  // namespace

Estimate Spread(const Estimate& parameter, const Shape& shape, int64_t axis, int64_t block_size) {
  if (block_size <= 1) return parameter;
  Ints blocks(shape[axis]);
  for (int64_t i = 0; i < shape[axis]; ++i) blocks[i] = i / block_size;
  return Taken(parameter, axis, blocks);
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
  const double unit = arithmetic.Unit(arithmetic.compute);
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
  const Numerics& declared = arithmetic.declared;
  // The sum becomes a float; the multiplier takes a product, a reciprocal and another product; the
  // two are multiplied; and the zero point may be added before the rounding.
  const double unit = arithmetic.Unit(arithmetic.compute);
  const double relative = 6 * unit;
  // The first of two roundings is to half a step at the coarsest, so it is off by a quarter.
  const double slack =
      declared.requantise_error + (declared.requantise == Requantise::kTwice ? 0.25 : 0);
  const bool truncates = declared.requantise == Requantise::kTruncate;
  const auto lowest = static_cast<double>(Lowest(dtype));
  const auto highest = static_cast<double>(Highest(dtype));
  Estimate y = Converted(real, steps, dtype, [=](Ball x, Ball scale, Ball zero) {
    const double t = x.v / scale.v;
    const double carried = (x.r + std::abs(t) * scale.r) / (std::abs(scale.v) - scale.r);
    const double r = carried + relative * std::abs(t) + unit * std::abs(zero.v) + slack;
    const double up = t + r;
    const double low = truncates ? std::floor(t - r) : std::ceil(t - r - 0.5);
    const double high = truncates ? std::trunc(up) : std::floor(up + 0.5);
    const double first = std::min(std::max(low + zero.v - zero.r, lowest), highest);
    const double last = std::min(std::max(high + zero.v + zero.r, lowest), highest);
    const bool open = !(r < kInf) | SignInDoubt(scale);
    return Ball{open ? 0 : (first + last) / 2, open ? kInf : (last - first) / 2};
  });
  if (!y.radius) return Compacted(y);
  if (std::count(y.radius->data<double>(), y.radius->data<double>() + y.size(), kInf) > 0) {
    arithmetic.NoteOpen("NaN and Inf have no quantised value");
  }
  return y;
}

Estimate Compacted(const Estimate& y) {
  if (y.radius || y.exact()) return y;
  return Exactly(
      FromDoubles(y.dtype, y.shape(), {y.value.data<double>(), static_cast<size_t>(y.size())}));
}

}  // namespace oprig::reference
