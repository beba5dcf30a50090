#include "harness/cases/generate.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <set>

#include "core/elements.h"
#include "core/small_floats.h"
#include "harness/cases/fill.h"
#include "reference/normal.h"
#include "reference/quantisation.h"

namespace oprig {
namespace {

using reference::Domain;
using reference::Estimate;
using reference::Origin;
using reference::Random;

Tensor UniformWholes(const Value& value, double low, double high, Random& random) {
  const auto first = static_cast<int64_t>(std::ceil(low));
  const auto last = std::max(first, static_cast<int64_t>(std::floor(high)));
  return Fill<double>(value, [&] { return static_cast<double>(random.Between(first, last)); });
}

Tensor RandomFloats(const Value& value, const Domain& domain, Random& random) {
  const std::array<double, 3> scales = {1, domain.small, domain.large};
  const double width = domain.high - domain.low;
  // From above, so that a range that starts at 0 stays positive.
  const auto draw = [&random, high = domain.high, width] { return high - width * random.Unit(); };
  if (domain.run <= 0) return Fill<double>(value, draw);
  // Single elements pick their scale, so that all pairs of scales meet. Runs take turns, so that
  // three are enough to have them all.
  if (domain.run == 1) {
    return Fill<double>(value, [&] {
      const double scale = scales[random.Below(3)];
      return scale * draw();
    });
  }
  uint64_t turn = random.Below(3);
  int64_t left = 0;
  return FillStretches<double>(value, [&](std::span<double> part) {
    while (!part.empty()) {
      if (left == 0) {
        left = domain.run;
        turn = (turn + 1) % 3;
      }
      const int64_t count = std::min(left, std::ssize(part));
      const double scale = scales[turn];
      for (double& element : part.first(count)) element = scale * draw();
      left -= count;
      part = part.subspan(count);
    }
  });
}

int64_t LeanAt(const Domain& domain, int64_t index) {
  return domain.lean != 0 && index / std::max<int64_t>(domain.run, 1) % 2 == 0 ? domain.lean : 0;
}

// Aims at half of the sum of magnitudes up to which float16 or bfloat16 holds every integer.
Tensor SmallWholes(const Value& value, const Domain& domain, Random& random) {
  const double limit = value.dtype == DType::kBFloat16 ? 256 : 2048;
  const double budget = limit / 2 / (static_cast<double>(domain.terms) * domain.exact_partner);
  const double greatest =
      IsFloat(value.dtype) ? FormatOf(value.dtype).max : static_cast<double>(Highest(value.dtype));
  const auto most = static_cast<int64_t>(
      std::clamp(2 * budget - 1, 1.0, std::min(greatest, static_cast<double>(domain.exact_max))));
  const bool is_signed = IsFloat(value.dtype) || Lowest(value.dtype) < 0;
  const int64_t low = domain.low >= 0 ? 1 : (is_signed ? -most : 0);
  const int64_t high = domain.high <= 0 ? 0 : most;
  // Thinning would hide a loop over a long row that misses an end.
  constexpr int64_t kLongRow = 64;
  if (domain.lean == 0 && domain.run < kLongRow && !domain.divisor) {
    return Fill<double>(value, [&random, budget, low, high] {
      return budget < 1 && !random.Chance(budget) ? 0
                                                  : static_cast<double>(random.Between(low, high));
    });
  }
  return Fill<double>(value, [&, i = int64_t{-1}]() mutable -> double {
    ++i;
    if (const int64_t sign = LeanAt(domain, i); sign != 0 && sign * (sign < 0 ? low : high) > 0) {
      return static_cast<double>(sign * random.Between(1, most));
    }
    const bool end = domain.run >= kLongRow && (i + 1) % domain.run < 2;
    if (!end && budget < 1 && !random.Chance(budget)) return 0;
    const int64_t whole = random.Between(low, high);
    return static_cast<double>(whole == 0 && (domain.divisor || end) ? (high > 0 ? high : low)
                                                                     : whole);
  });
}

Tensor RandomIntegers(const Value& value, const Domain& domain, Random& random) {
  int bits = static_cast<int>(std::bit_width(static_cast<uint64_t>(Highest(value.dtype))));
  if (domain.factors > 0) {
    const auto terms = static_cast<uint64_t>(std::max<int64_t>(domain.terms, 1));
    bits = (bits - static_cast<int>(std::bit_width(terms - 1))) / domain.factors;
  }
  bits -= domain.spare_bits;
  if (bits < 2 && domain.factors == 0 && domain.spare_bits == 0) {
    return UniformWholes(value, static_cast<double>(Lowest(value.dtype)), 1, random);
  }
  if (bits < 2) return SmallWholes(value, domain, random);
  const bool is_signed = Lowest(value.dtype) < 0 && domain.low < 0;
  return Fill<WideInt>(value, [&] {
    // Half have all the bits, and half any number of them.
    const int64_t width = std::min<int64_t>(random.Between(1, 2 * int64_t{bits}), bits);
    const WideInt magnitude =
        std::max<uint64_t>(random.Next() >> (64 - width), domain.divisor ? 2 : 0);
    return is_signed && random.Chance(0.5) ? -magnitude : magnitude;
  });
}

// The commonest width is copied without a call.
void CopyElement(const void* from, size_t width, std::byte* to) {
  width == sizeof(float) ? std::memcpy(to, from, sizeof(float)) : std::memcpy(to, from, width);
}

// Where many elements meet in an output, special ones are so few that most outputs see none. The
// last element, which is in a vector loop's tail, always gets one.
template <typename T>
void Sprinkle(const std::vector<T>& specials, int64_t terms, Random& random, Tensor& tensor) {
  const int64_t size = tensor.size();
  const int64_t count = terms <= 1 ? size : size / (4 * terms) + 2;
  Tensor stored(tensor.dtype(), {std::ssize(specials)});
  WriteElements(std::span(specials), 0, stored);
  const size_t width = ByteSize(tensor.dtype());
  // In batches, so that the cache misses of a large tensor overlap.
  std::array<std::pair<std::byte*, const std::byte*>, 64> batch;
  for (int64_t i = 0, end = std::min(count, size); i < end;) {
    const std::span moves(batch.data(), std::min(std::ssize(batch), end - i));
    for (auto& [to, from] : moves) {
      to = tensor.mutable_data<std::byte>() +
           width * (i++ == 0 ? size - 1 : random.Between(0, size - 1));
      from = stored.data<std::byte>() + width * random.Below(specials.size());
      __builtin_prefetch(to, 1);
    }
    for (const auto& [to, from] : moves) CopyElement(from, width, to);
  }
}

// exp overflows and underflows within 104 of 0 in float32, and within 746 in float64.
Tensor ShiftedRuns(const Value& value, const Tensor& tensor, int64_t run) {
  const double far = value.dtype == DType::kFloat64 ? 1024 : 128;
  const std::array<double, 3> shifts = {far, -far, 0};
  const std::vector<double> values = ToDoubles(tensor);
  return Fill<double>(value, [&, i = int64_t{-1}]() mutable {
    ++i;
    return values[i] + shifts[i / run % 3];
  });
}

// A float of one byte has so few values that any of them will do where nothing is computed.
Tensor AnySmallFloats(const Value& value, Probe probe, Random& random) {
  const std::array<double, 256>& values = SmallFloatValues(value.dtype);
  return Fill<double>(value, [&] {
    while (true) {
      const double x = values[random.Below(values.size())];
      if (probe == Probe::kSpecial || reference::IsFinite(x)) return x;
    }
  });
}

// Over all the steps, within 8 of the zero point, or at the ends of the range half the time. Signed
// constants leave out the lowest step, as symmetric weights do. An int32 has far more steps than
// are used, so it follows the domain.
Estimate Quantised(const Value& value, const Quantisation& quant, const Domain& domain, Probe probe,
                   bool constant, Random& random) {
  const auto spread = [&](Estimate reference::Steps::*part) {
    return ToDoubles(Broadcast(reference::StepsOf(quant, value.shape).*part, value.shape).value);
  };
  if (value.dtype == DType::kInt32) {
    const std::vector<double> scales = spread(&reference::Steps::scale);
    const double size = probe == Probe::kExact ? 0x1p-8 : 1;
    return reference::Exactly(Fill<double>(value, [&, i = 0]() mutable {
      const double real = size * (domain.high - (domain.high - domain.low) * random.Unit());
      return std::clamp(std::floor(real / scales[i++] + 0.5), -0x1p30, 0x1p30);
    }));
  }
  const bool symmetric =
      constant && Lowest(value.dtype) < 0 &&
      std::ranges::all_of(quant.zero_point, [](int64_t zero) { return zero == 0; });
  const auto highest = static_cast<int64_t>(Highest(value.dtype));
  const int64_t lowest = symmetric ? -highest : static_cast<int64_t>(Lowest(value.dtype));
  const int64_t reach = probe == Probe::kExact ? 8 : highest - lowest;
  const auto step_near = [=, &random, positive = domain.low >= 0,
                          divisor = domain.divisor](int64_t zero) {
    const int64_t high = std::min(highest, zero + reach);
    const int64_t low = positive ? std::min(zero + 1, high) : std::max(lowest, zero - reach);
    // 1 for either end. It is used as a number, since a branch on it would be guessed wrong.
    const auto end = static_cast<int64_t>(probe == Probe::kSpecial && random.Chance(0.5));
    const int64_t skipped = end * (high - low - 1);
    const int64_t step = low + (1 + skipped) * random.Between(0, high - low - skipped);
    return static_cast<double>(divisor && step == zero ? high : step);
  };
  const bool one_zero =
      !quant.zero_point.empty() &&
      std::ranges::count(quant.zero_point, quant.zero_point[0]) == std::ssize(quant.zero_point);
  Tensor stored;
  if (one_zero && (probe != Probe::kExact || domain.lean == 0)) {
    stored = Fill<double>(value, [=, zero = quant.zero_point[0]] { return step_near(zero); });
  } else {
    const std::vector<double> zeros = spread(&reference::Steps::zero_point);
    stored = Fill<double>(value, [&, i = 0]() mutable {
      const int64_t sign = probe == Probe::kExact ? LeanAt(domain, i) : 0;
      const auto zero = static_cast<int64_t>(zeros[i++]);
      if (sign == 0) return step_near(zero);
      return static_cast<double>(
          std::clamp(zero + sign * random.Between(1, reach), lowest, highest));
    });
  }
  const bool zero_mean = symmetric && domain.low < 0 && probe == Probe::kRandom;
  return reference::Exactly(stored, zero_mean ? Origin::kZeroMean : Origin::kGiven);
}

// Rounding errors are independent only while values seldom repeat, and a 16-bit float has few.
// Their products are varied enough.
Origin OriginOf(DType dtype, bool symmetric, int64_t terms, bool multiplied) {
  if (!multiplied && static_cast<double>(terms) * FormatOf(dtype).unit > 8) return Origin::kGiven;
  return symmetric ? Origin::kZeroMean : Origin::kDrawn;
}

// In order, and from the start again if the tensor is longer.
Tensor EveryPattern(const Value& value, int64_t part) {
  Tensor tensor(value.dtype, value.shape);
  const size_t width = ByteSize(value.dtype);
  const int64_t mask = std::min(PatternCount(value.dtype), kPatternsPerPart) - 1;
  auto* out = tensor.mutable_data<std::byte>();
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const auto bits = static_cast<uint32_t>(part * kPatternsPerPart + (i & mask));
    CopyElement(&bits, width, out + i * width);
  }
  return tensor;
}

// `finish` is applied to each element.
template <typename Finish>
Tensor Normals(const Value& value, const Distribution& data, Random& random, const Finish& finish) {
  return FillStretches<double>(value, [&](std::span<double> part) {
    reference::DrawNormals(random, part);
    for (double& element : part) element = finish(data.first + data.second * element);
  });
}

}  // namespace

std::vector<double> SpecialFloats(const FloatFormat& format) {
  std::vector<double> values = {kNaN, kNaN};
  // After the format's edges: ties for rounding, and the tails of exp and of the activations.
  for (const double size :
       {kInf, 0.0, format.min_subnormal(), format.min_normal - format.min_subnormal(),
        format.min_normal, format.max, 1.0, 0.5, 1.5, 2.5, 20.0, 100.0, 1e4}) {
    values.insert(values.end(), {size, -size});
  }
  return values;
}

std::vector<WideInt> SpecialIntegers(DType dtype, bool divisor) {
  // Where code that goes through 32 bits, a float or a double breaks.
  constexpr WideInt kOne = 1;
  std::vector<WideInt> values = {0, Lowest(dtype), Lowest(dtype) + 1, Highest(dtype) - 1,
                                 Highest(dtype)};
  for (const WideInt size :
       {kOne, (kOne << 24) + 1, kOne << 31, (kOne << 32) - 1, kOne << 32, (kOne << 53) + 1}) {
    values.insert(values.end(), {size, -size});
  }
  std::erase_if(values, [&](WideInt v) {
    return v < Lowest(dtype) || v > Highest(dtype) || (divisor && (v == 0 || v == -1));
  });
  return values;
}

std::vector<Probe> ParseProbes(const std::vector<std::string>& names) {
  std::set<Probe> probes;
  for (const std::string& name : names) {
    const auto* found = std::ranges::find(kProbeNames, name);
    Require(found != kProbeNames.end(), "there is no probe '", name, "'",
            Suggest(name, {kProbeNames.begin(), kProbeNames.end()}));
    probes.insert(static_cast<Probe>(found - kProbeNames.begin()));
  }
  return {probes.begin(), probes.end()};
}

Estimate Generate(const Value& value, const Domain& domain, Probe probe, Random random,
                  bool constant) {
  using reference::Exactly;
  if (value.quant) return Quantised(value, *value.quant, domain, probe, constant, random);
  if (value.dtype == DType::kBool) return Exactly(UniformWholes(value, 0, 1, random));
  if (domain.indices) return Exactly(UniformWholes(value, domain.low, domain.high, random));
  if (probe == Probe::kExact) return Exactly(SmallWholes(value, domain, random));
  if (IsSmallFloat(value.dtype) && domain.factors == 0) {
    return Exactly(AnySmallFloats(value, probe, random));
  }
  const bool floats = IsFloat(value.dtype);
  Tensor tensor =
      floats ? RandomFloats(value, domain, random) : RandomIntegers(value, domain, random);
  if (floats && probe == Probe::kRandom && domain.lean != 0 && tensor.size() > 0) {
    // The last element wins its ordering, so that a loop which stops short shows.
    const double winner = -domain.lean * domain.high * domain.large * (1 + random.Unit());
    WriteElements(std::span(&winner, 1), tensor.size() - 1, tensor);
  }
  if (probe == Probe::kSpecial && domain.special) {
    if (floats) {
      if (domain.shifted) tensor = ShiftedRuns(value, tensor, domain.run);
      Sprinkle(SpecialFloats(FormatOf(value.dtype)), domain.terms, random, tensor);
    } else {
      Sprinkle(SpecialIntegers(value.dtype, domain.divisor), domain.terms, random, tensor);
    }
  }
  if (!floats || probe == Probe::kSpecial) return Exactly(tensor);
  return Exactly(
      tensor, OriginOf(value.dtype, domain.low == -domain.high, domain.terms, domain.factors > 1));
}

Estimate Generate(const Value& value, const Distribution& data, Random random, int64_t part) {
  using reference::Exactly;
  if (data.kind == Distribution::Kind::kEvery) return Exactly(EveryPattern(value, part));
  const bool uniform = data.kind == Distribution::Kind::kUniform;
  if (!IsFloat(value.dtype)) {
    if (uniform) return Exactly(UniformWholes(value, data.first, data.second, random));
    const double lowest = std::max(-0x1p53, static_cast<double>(Lowest(value.dtype)));
    const double highest = std::min(0x1p53, static_cast<double>(Highest(value.dtype)));
    return Exactly(Normals(value, data, random, [=](double x) {
      return std::clamp(std::floor(x + 0.5), lowest, highest);
    }));
  }
  if (data.IsConstant()) return Exactly(Fill<double>(value, [&] { return data.first; }));
  const auto between = [&] {
    const double share = random.Unit();
    return data.first * (1 - share) + data.second * share;
  };
  const Tensor tensor =
      uniform ? Fill<double>(value, between) : Normals(value, data, random, std::identity());
  // Off zero, a narrow range is nearly constant, so only symmetric data counts as drawn.
  const bool symmetric = uniform ? data.first == -data.second : data.first == 0;
  const bool varied = value.dtype == DType::kFloat32 || value.dtype == DType::kFloat64;
  return Exactly(tensor, symmetric && varied ? Origin::kZeroMean : Origin::kGiven);
}

}  // namespace oprig
