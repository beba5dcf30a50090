// Straying from an op's own draw: empty axes, other lengths and settings, large sizes. Each change
// is blind, and stays only if the reference takes it.
#include <algorithm>

#include "harness/hunt/draw/draw.h"
#include "harness/hunt/sizes.h"
#include "harness/launch/time_limit.h"

namespace oprig::hunt {
namespace {

// ConvTranspose's result is as long as its input times its strides, so lengths and settings that
// are each modest may keep the reference busy for hours. This is a rough count of its terms.
bool TakesTooLong(const Case& c) {
  constexpr double kMostTerms = 1 << 27;
  const Node& node = c.graph.nodes[0];
  if (node.op != "ConvTranspose") return false;
  const Shape& x = c.graph.inputs[0].shape;
  const Shape& w = c.graph.inputs[1].shape;
  const auto at = [](const Ints& list, size_t i) {
    return i < list.size() ? static_cast<double>(std::max<int64_t>(list[i], 1)) : 1.0;
  };
  const auto setting = [&](const char* name, size_t i) {
    return node.attrs.contains(name) ? at(std::get<Ints>(node.attrs.at(name)), i - 2) : 1.0;
  };
  double terms = at(x, 0) * at(w, 0) * at(w, 1);
  for (size_t i = 2; i < x.size(); ++i) {
    const double length = at(x, i) * setting("strides", i) + at(w, i) * setting("dilations", i);
    terms *= std::max(length, setting("output_shape", i)) * at(w, i);
  }
  return terms > kMostTerms;
}

// The most elements of any tensor, with an empty axis counted as 1. Nothing if the case is invalid,
// takes too long, or its shapes are open.
std::optional<double> Bulk(const Case& c) {
  if (TakesTooLong(c)) return std::nullopt;
  const std::optional<Inspection> seen = Inspect(c);
  if (!seen || !seen->expected.open.empty()) return std::nullopt;
  double most = 0;
  for (const auto* values : {&seen->trial.graph.inputs, &seen->trial.graph.outputs}) {
    for (const Value& value : *values) {
      double count = 1;
      for (const int64_t dim : value.shape) count *= static_cast<double>(std::max<int64_t>(dim, 1));
      most = std::max(most, count);
    }
  }
  return most;
}

// Of the input or the setting that grows most.
double Growth(const std::vector<Size>& sizes, const std::vector<Size>& way) {
  std::map<std::pair<Size::Kind, size_t>, double> factors;
  double most = 1;
  for (const Size& size : way) {
    const auto old = std::ranges::find_if(sizes, [&](const Size& other) {
      return other.kind == size.kind && other.owner == size.owner && other.index == size.index;
    });
    double& factor = factors.try_emplace({size.kind, size.owner}, 1).first->second;
    factor *=
        static_cast<double>(size.value) / static_cast<double>(std::max<int64_t>(old->value, 1));
    most = std::max(most, factor);
  }
  return most;
}

bool Keep(Case& c, Case changed) {
  constexpr double kLargest = 1 << 15;
  if (Bulk(changed).value_or(kInf) > kLargest) return false;
  c = std::move(changed);
  return true;
}

std::optional<size_t> SomeDimension(const std::vector<Size>& sizes, Random& random) {
  const auto count = std::ranges::count(sizes, Size::Kind::kDimension, &Size::kind);
  return count == 0 ? std::nullopt : std::optional(random.Below(count));
}

// Alone, or with some or all of the sizes that may be tied to it.
bool ResizeOne(Case& c, Random& random, bool empty) {
  const std::vector<Size> sizes = SizesOf(c);
  const std::optional<size_t> which = SomeDimension(sizes, random);
  if (!which) return false;
  const int64_t value = empty ? 0 : Pick<int64_t>(random, {1, 1, 1, 2, 6, 15, 24, 32, 64, 67});
  const auto ways = WaysToResize(sizes, *which, value);
  const size_t tried = std::min<size_t>(ways.size(), 10);
  for (size_t i = 0, first = random.Below(3); i < tried; ++i) {
    const std::vector<Size>& way = ways[(first + i) % tried];
    if (Growth(sizes, way) <= 128 && Keep(c, Resized(c, way))) return true;
  }
  return false;
}

bool ChangeSetting(Case& c, Random& random) {
  const std::vector<Setting> settings = SettingsOf(c);
  if (settings.empty()) return false;
  const Setting& setting = settings[random.Below(settings.size())];
  Numbers numbers = setting.numbers;
  if (numbers.empty()) return false;
  Number& number = numbers[random.Below(numbers.size())];
  if (!setting.whole) {
    number = Pick<Number>(random, {number * 1.0625L, number * 0.9L, number * 2, 1});
  } else if (setting.name == "axes" && random.Chance(0.2)) {
    numbers.clear();
  } else if (setting.input && !DataInputs(c).empty() && random.Chance(0.3)) {
    // With no data, such a number would be the size of the result.
    number = Pick<Number>(random, {INT32_MAX, INT32_MIN, 0x1p32L, INT64_MAX, INT64_MIN});
  } else {
    number = Pick<Number>(random, {0, 1, -1, number + 1, number - 1, -number, 2 * number + 3, 11});
  }
  Case changed = c;
  Set(changed, setting, numbers);
  return Keep(c, std::move(changed));
}

// A coefficient of a formula may be anything. Other floats have a meaning only above 0.
bool ChangeCoefficient(Case& c, Random& random) {
  Case changed = c;
  for (auto& [name, value] : changed.graph.nodes[0].attrs) {
    const bool coefficient = name == "alpha" || name == "beta" || name == "gamma";
    if (float* real = std::get_if<float>(&value);
        real != nullptr && coefficient && random.Chance(0.6))
      *real = Pick(random, {-*real, -*real, 0.0F, 1.0F});
  }
  return Keep(c, std::move(changed));
}

}  // namespace

bool Vary(Case& c, Random& random) {
  for (int tries = 0; tries < 3; ++tries) {
    const double kind = random.Unit();
    const bool varied = kind < 0.6   ? ResizeOne(c, random, kind < 0.3)
                        : kind < 0.9 ? ChangeSetting(c, random)
                                     : ChangeCoefficient(c, random);
    if (varied) return true;
  }
  return false;
}

bool Enlarge(Case& c, Random& random) {
  // Runtimes share work among threads from about 10^5 steps on.
  const double wanted = Pick(random, {0x1p15, 0x1p17, 0x1p18});
  // Work may grow much faster than the tensors, as for Det.
  constexpr double kSlowestReference = 0.01;
  const auto empty = [](const Value& input) { return ElementCount(input.shape) == 0; };
  if (std::ranges::any_of(DataInputs(c), [&](size_t i) { return empty(c.graph.inputs[i]); }))
    return false;
  double bulk = Bulk(c).value_or(0);
  for (int tries = 0; tries < 12 && bulk > 0 && bulk < wanted; ++tries) {
    const std::vector<Size> sizes = SizesOf(c);
    const std::optional<size_t> which = SomeDimension(sizes, random);
    if (!which) return false;
    const auto ways = WaysToResize(sizes, *which, sizes[*which].value * 4 + random.Between(0, 3));
    for (size_t i = 0, first = random.Below(2); i < std::min<size_t>(ways.size(), 8); ++i) {
      const std::vector<Size>& way = ways[(first + i) % ways.size()];
      if (bulk * Growth(sizes, way) > 8 * wanted) continue;
      Case larger = Resized(c, way);
      const TimeLimit quick(kSlowestReference);
      const std::optional<double> now = Bulk(larger);
      if (!now || *now > 8 * wanted) continue;
      c = std::move(larger);
      bulk = *now;
      if (quick.spent()) return true;
      break;
    }
  }
  return bulk > 0;
}

}  // namespace oprig::hunt
