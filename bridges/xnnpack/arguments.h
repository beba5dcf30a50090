// The runs of arguments that many operators are created with: bounds, scales and zero points.
// T is the type in which an operator takes its bounds: int8_t, uint8_t, or float for both floats.
#pragma once

#include <algorithm>
#include <tuple>
#include <type_traits>

#include "bridges/sdk/steps.h"
#include "bridges/xnnpack/lowering.h"

namespace oprig::xnn {

// The nearest number to `real` that `value` can store; `real` itself for floats.
double Stored(double real, const Value& value);

template <typename T>
inline constexpr DType kByteType = std::is_signed_v<T> ? kS8 : kU8;

// Zero point and scale, or nothing for floats.
template <typename T>
auto StepsOf(const Value& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::tuple();
  } else {
    SupportedIf(value.dtype == kByteType<T>, value.name, " in ", value.dtype, ", not ",
                kByteType<T>);
    const sdk::Steps steps = sdk::StepsOf(value);
    return std::tuple(static_cast<T>(steps.zero_point), steps.scale);
  }
}

// The output's minimum and maximum. Rounding is monotonic, so rounded bounds give the same result.
template <typename T>
std::tuple<T, T> Clamping(const Site& site, const sdk::Bounds& bounds) {
  const double low = Stored(bounds.low, site.Output());
  const double high = Stored(bounds.high, site.Output());
  SupportedIf(low < high, "a min that is not below the max");
  return {static_cast<T>(low), static_cast<T>(high)};
}

// The output's steps and bounds.
template <typename T>
auto Result(const Site& site) {
  const auto steps = StepsOf<T>(site.Output());
  return std::tuple_cat(steps, Clamping<T>(site, site.bounds));
}

// The input's steps, and then the above.
template <typename T>
auto InputToResult(const Site& site) {
  return std::tuple_cat(StepsOf<T>(site.Input(0)), Result<T>(site));
}

// The families of convolutions and fully connected operators. kQC8 has a scale for each channel.
enum class Family : uint8_t { kFloat, kQS8, kQC8, kQU8 };

struct Weights {
  Data kernel;
  Data bias;
  // The axis of the node's weights along which the result's channels lie, and their number.
  std::optional<int64_t> axis;
  int64_t channels;
};

// Refuses what `family` cannot express.
sdk::ProductSteps CheckedSteps(const Site& site, Family family, const Weights& weights);

// From the input's zero point, or for floats from the kernel, to the output's maximum.
template <Family family>
auto Product(const Site& site, const Weights& weights) {
  const std::tuple data(weights.kernel, weights.bias);
  if constexpr (family == Family::kFloat) {
    return std::tuple_cat(data, Result<float>(site));
  } else {
    using T = std::conditional_t<family == Family::kQU8, uint8_t, int8_t>;
    const sdk::ProductSteps steps = CheckedSteps(site, family, weights);
    const auto of_kernel = [&] {
      if constexpr (family == Family::kQC8) {
        Tensor scales(kF32, {std::ssize(steps.weight_scales)});
        std::ranges::copy(steps.weight_scales, scales.mutable_data<float>());
        return std::tuple(Data(scales));
      } else if constexpr (family == Family::kQS8) {
        return std::tuple(steps.weight_scales[0]);
      } else {
        return std::tuple(static_cast<T>(steps.weight_zero_point), steps.weight_scales[0]);
      }
    };
    return std::tuple_cat(StepsOf<T>(site.Input(0)), of_kernel(), data, Result<T>(site));
  }
}

}  // namespace oprig::xnn
