#include "harness/judge/tame_stretch.h"

#include <array>

#include "harness/judge/float_lanes.h"
#include "reference/fast_elements.h"

namespace oprig {
namespace {

using reference::Greater;
using reference::Greatest;
using reference::IsFinite;
using reference::kLanes;
using reference::Lanes;
using reference::Magnitude;
using reference::Mask;
using reference::MaskBits;
using reference::Splat;

double Total(Lanes x) {
  double total = 0;
  for (int64_t i = 0; i < kLanes; ++i) total += x[i];
  return total;
}

// `x`, negated where the sign bit of `y` is set.
Lanes TimesSign(Lanes x, Lanes y) {
  return reinterpret_cast<Lanes>(reinterpret_cast<Mask>(x) ^
                                 reinterpret_cast<Mask>(MaskBits(y, INT64_MIN)));
}

// What the loop of figures holds the elements to.
enum class Check : uint8_t { kValues, kRanges, kNothing };

template <typename Got>
struct Stretch {
  const Got* got;
  const double* value;
  const double* radius;
  // A multiple of kLanes.
  int64_t size;
};

// The second look at values that may be outside the format's normal range. False if one is above.
bool AddSubnormals(std::span<const double> values, const FloatFormat& format, Figures& figures) {
  const double least = format.min_normal;
  const double greatest = format.max;
  double gain = 0;
  double above = 0;
#pragma omp simd reduction(+ : gain, above)
  for (size_t i = 0; i < values.size(); ++i) {  // NOLINT(modernize-loop-convert)
    const double size = std::abs(values[i]);
    gain += (size != 0) & (size < least) ? least * least - size * size : 0;
    above += size > greatest ? 1 : 0;
  }
  figures.subnormal_signal = gain;
  return above == 0;
}

// A NaN, an Inf or a division by zero shows in a sum or a maximum, and so needs no test of its own.
template <Check check, typename Got>
[[gnu::flatten]] std::optional<Survey> Measure(const Stretch<Got> in, const FloatFormat format) {
  const Lanes min_normal = Splat(format.min_normal);
  Mask wrong{};
  Lanes max_abs{}, max_rel{}, max_ulp{}, used{}, widest{}, least = Splat(kInf);
  Lanes signal{}, noise{}, cross{};
  for (int64_t i = 0; i < in.size; i += kLanes) {
    const Lanes got = Fetch(in.got + i);
    const Lanes value = Fetch(in.value + i);
    const Lanes difference = got - value;
    const Lanes error = Magnitude(difference);
    const Lanes size = Magnitude(value);
    const Lanes power = PowerOf(value, min_normal);
    signal += value * value;
    noise += difference * difference;
    cross += value * difference;
    max_abs = Greater(max_abs, error);
    max_rel = Greater(max_rel, error / size);
    max_ulp = Greater(max_ulp, error * InverseOfPower(power));
    least = Lesser(least, size);
    // As in FloatFormat::Round.
    const auto rounded = [&](Lanes x) {
      const Lanes shift = PowerOf(x, min_normal) * (2 * format.unit * 0x1.8p52);
      return (x + shift) - shift;
    };
    if constexpr (check == Check::kValues) wrong |= rounded(value) != got;
    if constexpr (check == Check::kRanges) {
      const Lanes radius = Fetch(in.radius + i);
      widest = Greater(widest, radius);
      used = Greater(used, error / (radius + power * format.unit));
      // Rounding keeps order, so an element is in range if the nearest point of that rounds to it.
      wrong |= rounded(Lesser(Greater(got, value - radius), value + radius)) != got;
    }
  }
  const double ulps = Greatest(max_ulp) / (2 * format.unit);
  Survey survey{.figures = {.elements = in.size,
                            .max_abs = Greatest(max_abs),
                            .max_rel = Greatest(max_rel),
                            .max_ulp = ulps,
                            .bound_used = check == Check::kValues ? 2 * ulps : Greatest(used),
                            .power = {static_cast<double>(in.size), Total(signal), Total(noise),
                                      Total(cross)}},
                .widest = Greatest(widest)};
  Figures& figures = survey.figures;
  const bool tame =
      Total(wrong != 0 ? Splat(1) : Lanes{}) == 0 &&
      IsFinite(figures.power.signal + figures.power.noise + figures.max_rel + survey.widest);
  if (!tame) return std::nullopt;
  const bool normal =
      -Greatest(-least) >= format.min_normal && figures.power.signal <= format.max * format.max;
  if (!normal && !AddSubnormals({in.value, static_cast<size_t>(in.size)}, format, figures))
    return std::nullopt;
  return survey;
}

struct Scattering {
  ErrorMoments moments;
  double widest;
  // The greatest error as a share of its radius.
  double share;
};

// As in AddMoments. It has a loop of its own, since the two together run out of registers.
template <typename Got>
[[gnu::flatten]] Scattering MeasureScatter(const Stretch<Got> in, const FloatFormat format,
                                           reference::Scatter scatter) {
  const Lanes min_normal = Splat(format.min_normal);
  Lanes sum{}, outward{}, squares{}, common{}, widest{}, share{};
  for (int64_t i = 0; i < in.size; i += kLanes) {
    const Lanes radius = Fetch(in.radius + i);
    const Lanes inverse = 1 / radius;
    const Lanes got = Fetch(in.got + i);
    const Lanes value = Fetch(in.value + i);
    const Lanes error = Magnitude(got - value);
    const Lanes beyond = error - Lesser(error, PowerOf(got, min_normal) * format.unit);
    const Lanes z = TimesSign(beyond, got - value) * inverse;
    sum += z;
    outward += TimesSign(z, value);
    squares += z * z;
    common += Magnitude(value) * inverse;
    widest = Greater(widest, radius);
    share = Greater(share, error * inverse);
  }
  const double reach = 1 / scatter.share;
  return {{static_cast<double>(in.size), Total(sum) * reach, Total(outward) * reach,
           Total(squares) * reach * reach, Total(common) * scatter.common * reach},
          Greatest(widest),
          Greatest(share)};
}

template <typename Got>
std::optional<Survey> Measure(const Stretch<Got> in, const reference::Estimate& expected,
                              bool with_moments, double used_so_far) {
  const FloatFormat& format = FormatOf(expected.dtype);
  if (in.radius == nullptr) return Measure<Check::kValues>(in, format);
  if (!with_moments) return Measure<Check::kRanges>(in, format);
  const Scattering scattering = MeasureScatter(in, format, expected.scatter);
  if (!IsFinite(scattering.moments.squares + scattering.widest)) return std::nullopt;
  // A float32 sum's radius is several ulps, so its errors are well within the radius itself, and
  // their share of that is a close limit on their share of the bound. The margin is for roundings.
  const bool settled = scattering.share * (1 + 0x1p-48) < std::min(used_so_far, 1.0);
  std::optional<Survey> survey =
      settled ? Measure<Check::kNothing>(in, format) : Measure<Check::kRanges>(in, format);
  if (survey) {
    survey->moments = scattering.moments;
    survey->widest = scattering.widest;
  }
  return survey;
}

}  // namespace

std::optional<Survey> SurveyIfTame(const reference::Estimate& expected, const Tensor& actual,
                                   int64_t first, int64_t size, bool with_moments,
                                   double used_so_far) {
  const DType dtype = actual.dtype();
  if (dtype != expected.dtype || !IsFloat(dtype) || dtype == DType::kFloat64 || size % kLanes != 0)
    return std::nullopt;
  using Plane = std::array<double, kStretchSize>;
  const auto doubles = [&](const Tensor& tensor, Plane& plane) -> const double* {
    if (tensor.dtype() == DType::kFloat64) return tensor.data<double>() + first;
    reference::ReadFast(tensor, first, std::span(plane.data(), size));
    return plane.data();
  };
  alignas(64) Plane got, values;
  const double* value = doubles(expected.value, values);
  const double* radius = expected.radius ? expected.radius->data<double>() + first : nullptr;
  if (dtype == DType::kFloat32) {
    return Measure(Stretch<float>{actual.data<float>() + first, value, radius, size}, expected,
                   with_moments, used_so_far);
  }
  return Measure(Stretch<double>{doubles(actual, got), value, radius, size}, expected, with_moments,
                 used_so_far);
}

}  // namespace oprig
