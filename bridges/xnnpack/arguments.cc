#include "bridges/xnnpack/arguments.h"

#include <cmath>

namespace oprig::xnn {

double Stored(double real, const Value& value) {
  if (IsFloat(value.dtype)) return real;
  SupportedIf(!std::isnan(real), "NaN as a value of ", value.name);
  const sdk::Steps steps = sdk::StepsOf(value);
  return std::clamp(std::nearbyint(real / steps.scale) + steps.zero_point,
                    static_cast<double>(Lowest(value.dtype)),
                    static_cast<double>(Highest(value.dtype)));
}

sdk::ProductSteps CheckedSteps(const Site& site, Family family, const Weights& weights) {
  SupportedIf(site.Input(1).dtype == site.Input(0).dtype, "weights in ", site.Input(1).dtype,
              " for data in ", site.Input(0).dtype);
  sdk::ProductSteps steps =
      sdk::ProductStepsOf(site.graph, site.node, weights.axis, weights.channels);
  SupportedIf(family == Family::kQC8 || steps.weight_scales.size() == 1,
              "a scale for each channel, except in an int8 Conv");
  SupportedIf(family == Family::kQU8 || steps.weight_zero_point == 0,
              "int8 weights with a zero point");
  return steps;
}

}  // namespace oprig::xnn
