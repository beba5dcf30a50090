// The data of the probes. It depends on the stream alone, on every platform: nothing here uses
// <random>, a libm function that rounds, or a fused multiply-add.
#pragma once

#include <array>
#include <string_view>

#include "core/graph.h"
#include "harness/cases/case.h"
#include "reference/definition/domain.h"
#include "reference/estimate.h"
#include "reference/random.h"

namespace oprig {

enum class Probe : uint8_t {
  // Signed, with full mantissas, at three scales: finds lost precision and wrong formulas.
  kRandom,
  // Small integers, whose sums are exact in any order: finds faults of indexing, tails and padding.
  kExact,
  // NaN, Inf, zeros, subnormals, extremes and ties: finds overflow, saturation and NaN handling.
  kSpecial,
};

inline constexpr std::array<std::string_view, 3> kProbeNames = {"random", "exact", "special"};

// In their own order, each once. Throws InvalidInput.
std::vector<Probe> ParseProbes(const std::vector<std::string>& names);

// What the special probe draws from. A divisor gets neither 0 nor -1.
std::vector<double> SpecialFloats(const FloatFormat& format);
std::vector<WideInt> SpecialIntegers(DType dtype, bool divisor);

// A quantised value has its scales by now. `constant` is whether it will be one of the graph.
reference::Estimate Generate(const Value& value, const reference::Domain& domain, Probe probe,
                             reference::Random random, bool constant = false);
// `part` is for Distribution::Kind::kEvery.
reference::Estimate Generate(const Value& value, const Distribution& data, reference::Random random,
                             int64_t part = 0);

}  // namespace oprig
