// Shrinking the lengths of axes, and their number.
#include <algorithm>
#include <functional>
#include <numeric>

#include "harness/hunt/shrink/passes.h"
#include "harness/hunt/sizes.h"

namespace oprig::hunt {
namespace {

using Answer = Search::Answer;

// Of the many ways to make a change, only so many valid ones are put to the device.
constexpr int kValidWays = 3;
// Up to this length, every shorter one is tried, and the loss of each position.
constexpr int64_t kShort = 9;

bool CutBy(Search& search, size_t which, int64_t cut) {
  const Case c = search.best();
  const std::vector<Size> sizes = SizesOf(c);
  const int64_t left = sizes[which].value - cut;
  Ints starts = {left, 0};
  for (int64_t at = 1; at < left && cut == 1 && left < kShort; ++at) starts.push_back(at);
  int valid = 0;
  for (const std::vector<Size>& way : WaysToResize(sizes, which, left)) {
    for (const int64_t start : starts) {
      const Answer answer = search.Try(Resized(c, way, start == left ? kMaxElements : start));
      if (answer == Answer::kTaken) return true;
      if (answer == Answer::kInvalid) break;
      valid += start == left ? 1 : 0;
      if (answer == Answer::kRefused) break;
    }
    if (valid == kValidWays) break;
  }
  return false;
}

void ShrinkSize(Search& search, size_t which) {
  const auto value = [&] { return SizesOf(search.best())[which].value; };
  if (value() <= 1 || CutBy(search, which, value() - 1)) return;
  for (int64_t cut = value() / 2; cut > 0 && value() > 1;) {
    if (!CutBy(search, which, cut)) cut /= 2;
    cut = std::min(cut, value() / 2);
  }
  // A fault may come and go with the length, as at a stride or a vector's width.
  for (int64_t left = 2; left < std::min(value() - 1, kShort); ++left)
    CutBy(search, which, value() - left);
}

// The ways in which one part of a case may follow the loss of an axis, the likeliest first.
using Edit = std::function<void(Case&)>;
using Choices = std::vector<Edit>;

Choices InputChoices(const Case& c, size_t input, int64_t rank, int64_t axis) {
  const Shape& shape = c.graph.inputs[input].shape;
  const int64_t from_end = axis + std::ssize(shape) - rank;
  Choices choices;
  for (const int64_t own : from_end == axis ? Ints{axis} : Ints{from_end, axis}) {
    if (own >= 0 && own < std::ssize(shape) && shape[own] == 1)
      choices.emplace_back([=](Case& edited) { DropAxis(edited, input, own); });
  }
  return choices;
}

Number Renumbered(Number named, int64_t rank, int64_t axis) {
  return named >= 0 ? named - (named > axis ? 1 : 0) : named + (named + rank < axis ? 1 : 0);
}

// `named` is the node's list of axes, if it has one.
Choices SettingChoices(const Setting& setting, const Setting* named, int64_t rank, int64_t axis) {
  const auto is_lost = [&](Number other) { return other == axis || other + rank == axis; };
  Choices choices;
  const auto offer = [&](const Numbers& numbers) {
    choices.emplace_back([=](Case& edited) { Set(edited, setting, numbers); });
  };
  if (setting.axial()) {
    Numbers numbers = setting.numbers;
    if (setting.list) std::erase_if(numbers, is_lost);
    for (Number& other : numbers) other = Renumbered(other, rank, axis);
    offer(numbers);
    return choices;
  }
  // Where the axis is, among how many: all, the spatial ones, or those that are named.
  std::vector<std::pair<int64_t, int64_t>> places = {{axis, rank}, {axis - 2, rank - 2}};
  if (named != nullptr) {
    places = {{std::ranges::find_if(named->numbers, is_lost) - named->numbers.begin(),
               std::ssize(named->numbers)}};
  }
  for (const auto& [at, count] : places) {
    Numbers numbers = setting.numbers;
    if (!setting.list || at < 0 || at >= count) continue;
    if (std::ssize(numbers) != count && std::ssize(numbers) != 2 * count) continue;
    if (std::ssize(numbers) > count) numbers.erase(numbers.begin() + count + at);
    numbers.erase(numbers.begin() + at);
    offer(numbers);
  }
  return choices;
}

bool DropOneAxis(Search& search, size_t input, int64_t axis) {
  constexpr int kMostWays = 64;
  const Case c = search.best();
  const int64_t rank = std::ssize(c.graph.inputs[input].shape);
  std::vector<Choices> parts;
  for (const size_t other : DataInputs(c)) {
    if (other != input) parts.push_back(InputChoices(c, other, rank, axis));
  }
  const std::vector<Setting> settings = SettingsOf(c);
  for (const Setting& setting : settings) {
    const auto named = std::ranges::find_if(settings, [&](const Setting& other) {
      return other.node == setting.node && other.name == "axes";
    });
    parts.push_back(
        SettingChoices(setting, named == settings.end() ? nullptr : &*named, rank, axis));
  }
  // The last choice of each part is to stay as it is.
  Shape counts;
  for (const Choices& choices : parts) counts.push_back(std::ssize(choices) + 1);
  Ints chosen(parts.size());
  for (int way = 0, valid = 0; way < kMostWays && valid < kValidWays; ++way) {
    Case edited = c;
    DropAxis(edited, input, axis);
    for (size_t i = 0; i < parts.size(); ++i) {
      if (chosen[i] < std::ssize(parts[i])) parts[i][chosen[i]](edited);
    }
    const Answer answer = search.Try(std::move(edited));
    if (answer == Answer::kTaken) return true;
    valid += answer == Answer::kInvalid ? 0 : 1;
    if (!Advance(chosen, counts)) break;
  }
  return false;
}

}  // namespace

void ShrinkSizes(Search& search) {
  for (const int64_t most : {1, 2}) {
    std::vector<Size> sizes = SizesOf(search.best());
    std::erase_if(sizes, [&](const Size& size) { return size.value <= most; });
    for (Size& size : sizes) size.value = most;
    if (!sizes.empty()) search.Takes(Resized(search.best(), sizes));
  }
  const std::vector<Size> sizes = SizesOf(search.best());
  std::vector<size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return sizes[i].value; });
  // Every run is quicker once the large ones have been halved, so none is searched for long before.
  for (const size_t which : order) {
    for (int64_t value = 0; (value = SizesOf(search.best())[which].value) > kShort;) {
      if (!CutBy(search, which, value - 1) && !CutBy(search, which, value / 2)) break;
    }
  }
  for (const size_t which : order) ShrinkSize(search, which);
}

void DropAxes(Search& search) {
  for (const size_t input : DataInputs(search.best())) {
    const auto shape = [&] { return search.best().graph.inputs[input].shape; };
    for (int64_t axis = 0; axis < std::ssize(shape());) {
      if (shape()[axis] != 1 || !DropOneAxis(search, input, axis)) ++axis;
    }
  }
}

}  // namespace oprig::hunt
