#include "harness/hunt/sizes.h"

#include <algorithm>
#include <bit>
#include <set>

namespace oprig::hunt {
namespace {

Ints Kept(int64_t length, int64_t wanted, int64_t cut_from) {
  Ints kept(wanted);
  for (int64_t i = 0; i < wanted && length > 0; ++i)
    kept[i] = wanted < length && i >= cut_from ? i + length - wanted : i % length;
  return kept;
}

void SetDynamic(Graph& graph, const Size& size) {
  auto& [name, all] = *std::next(graph.dynamic.begin(), static_cast<int64_t>(size.owner));
  all[size.index] = size.value;
  for (Value& input : graph.inputs) {
    for (size_t axis = 0; axis < input.dims.size(); ++axis) {
      if (input.dims[axis] == name) input.shape[axis] = all.front();
    }
  }
}

}  // namespace

std::vector<Size> SizesOf(const Case& c) {
  std::vector<Size> sizes;
  for (const size_t i : DataInputs(c)) {
    const Value& input = c.graph.inputs[i];
    for (size_t axis = 0; axis < input.shape.size(); ++axis) {
      if (input.dims.empty() || input.dims[axis].empty())
        sizes.push_back({Size::Kind::kDimension, i, axis, input.shape[axis]});
    }
  }
  size_t owner = 0;
  for (const auto& [name, all] : c.graph.dynamic) {
    for (size_t i = 0; i < all.size(); ++i)
      sizes.push_back({Size::Kind::kDynamic, owner, i, all[i]});
    ++owner;
  }
  const std::vector<Setting> settings = SettingsOf(c);
  for (size_t s = 0; s < settings.size(); ++s) {
    if (settings[s].axial() || !settings[s].whole) continue;
    for (size_t i = 0; i < settings[s].numbers.size(); ++i) {
      // One that is larger is a limit or a mark, and no length.
      const Number number = settings[s].numbers[i];
      const bool length = std::abs(number) <= kMaxElements;
      sizes.push_back({Size::Kind::kSetting, s, i, length ? static_cast<int64_t>(number) : -1});
    }
  }
  return sizes;
}

Case Resized(Case c, const std::vector<Size>& changes, int64_t cut_from) {
  std::vector<Setting> settings;
  for (const Size& size : changes) {
    if (size.kind == Size::Kind::kDimension) {
      const int64_t length = c.graph.inputs[size.owner].shape[size.index];
      Take(c, size.owner, size.index, Kept(length, size.value, cut_from));
    } else if (size.kind == Size::Kind::kDynamic) {
      SetDynamic(c.graph, size);
    } else {
      if (settings.empty()) settings = SettingsOf(c);
      Setting& setting = settings[size.owner];
      setting.numbers[size.index] = size.value;
      Set(c, setting, setting.numbers);
    }
  }
  return c;
}

std::vector<std::vector<Size>> WaysToResize(const std::vector<Size>& sizes, size_t which,
                                            int64_t value) {
  constexpr size_t kMostWays = 96;
  constexpr size_t kMostPartners = 24;
  const int64_t old = sizes[which].value;
  // Each with the value that it would get. Equal ones follow, multiples keep their ratio, and the
  // others their difference.
  std::vector<Size> partners;
  const auto add = [&](const auto& fits, const auto& follow) {
    for (size_t i = 0; i < sizes.size() && partners.size() < kMostPartners; ++i) {
      if (i == which || !fits(sizes[i].value)) continue;
      partners.push_back(sizes[i]);
      partners.back().value = follow(sizes[i].value);
    }
    return (uint32_t{1} << partners.size()) - 1;
  };
  const auto multiple = [&](int64_t n) { return old > 1 && n > old && n % old == 0; };
  const uint32_t equal = add([&](int64_t n) { return n == old; }, [&](int64_t) { return value; });
  const uint32_t tied = add(multiple, [&](int64_t n) { return n / old * value; });
  const uint32_t all =
      add([&](int64_t n) { return n > 0 && n != old && !multiple(n) && n + value - old > 0; },
          [&](int64_t n) { return n + value - old; });

  std::vector<std::vector<Size>> ways;
  std::set<uint32_t> seen;
  const auto offer = [&](uint32_t chosen) {
    if (ways.size() == kMostWays || !seen.insert(chosen).second) return;
    std::vector<Size>& way = ways.emplace_back(1, sizes[which]);
    way[0].value = value;
    for (size_t i = 0; i < partners.size(); ++i) {
      if ((chosen >> i & 1) != 0) way.push_back(partners[i]);
    }
  };
  for (const uint32_t chosen : {equal, 0U, tied}) offer(chosen);
  for (uint32_t one = 1; one <= all; one *= 2) offer(one);
  for (uint32_t one = 1; one <= all; one *= 2) offer(one <= tied ? tied ^ one : equal | one);
  if (std::popcount(tied) <= 6) {
    for (uint32_t chosen = 0; chosen <= tied; ++chosen) offer(chosen);
  }
  for (uint32_t second = 2; second <= all; second *= 2) {
    for (uint32_t first = 1; first < second; first *= 2) offer(first | second);
  }
  return ways;
}

}  // namespace oprig::hunt
