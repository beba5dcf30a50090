// Where the wrong elements lie.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "harness/judge/diagnosis/failure.h"

namespace oprig {
namespace {

// A set of elements that holds all the wrong ones.
struct Region {
  std::vector<std::string> causes;
  std::string text;
  std::function<bool(int64_t)> has;
};

// An axis, or the axes from one on taken as a single run.
struct Axis {
  int64_t length;
  int64_t stride;

  int64_t At(int64_t index) const { return index / stride % length; }
};

// The widest vector or tile after whose last whole one `first` lies; 0 if there is none.
int64_t TailWidth(int64_t first, int64_t length) {
  for (int64_t width = 4; width <= 256; width *= 2) {
    const int64_t start = length - length % width;
    if (start == 0 || start == length || first < start) continue;
    return WidestTile(length, width);
  }
  return 0;
}

// "Y[:,3,:]".
std::string Subscript(const std::string& name, size_t rank, size_t axis, const std::string& part) {
  std::vector<std::string> parts(rank, ":");
  parts[axis] = part;
  return Cat(name, "[", Join(parts, ","), "]");
}

// The positions along `axis` at which any is wrong, in order.
Ints Touched(const Errors& errors, Axis axis) {
  std::vector<bool> seen(axis.length);
  for (const int64_t index : errors.wrong) seen[axis.At(index)] = true;
  Ints positions;
  for (int64_t at = 0; at < axis.length; ++at) {
    if (seen[at]) positions.push_back(at);
  }
  return positions;
}

void AddAlongAxis(const Errors& errors, const std::string& name, size_t number,
                  std::vector<Region>& regions) {
  const size_t rank = errors.shape.size();
  const Axis axis{errors.shape[number], Strides(errors.shape)[number]};
  const Ints touched = Touched(errors, axis);
  const int64_t first = touched.front();
  const int64_t last = touched.back();
  const auto from = [&](int64_t start, int64_t end) {
    return [=](int64_t index) { return axis.At(index) >= start && axis.At(index) <= end; };
  };
  const int64_t width = TailWidth(first, axis.length);
  const std::string tail = fmt::format(", the tail after a multiple of {}", width);
  if (first == last) {
    const bool at_end = last == axis.length - 1;
    Region region{{"slice"}, Subscript(name, rank, number, Cat(first)), from(first, last)};
    // One length in four is one more than a multiple of 4, which therefore says little.
    if (width >= 8 && axis.length % width == 1) {
      region.causes.emplace_back("tail");
      region.text += tail;
    } else if (at_end || first == 0) {
      region.text += at_end ? ", the last along that axis" : ", the first along that axis";
    }
    if (number >= 2 && (at_end || first == 0)) region.causes.emplace_back("border");
    regions.push_back(std::move(region));
    return;
  }
  if (width > 0) {
    const int64_t start = axis.length - axis.length % width;
    regions.push_back({{"tail"},
                       Subscript(name, rank, number, Cat(start, ":")) + tail,
                       from(start, axis.length)});
  }
  // A range fits any two positions, so it has to be full.
  if (last - first + 1 == std::ssize(touched)) {
    regions.push_back(
        {{}, Subscript(name, rank, number, Cat(first, ":", last + 1)), from(first, last)});
  }
  int64_t period = 0;
  for (const int64_t at : touched) period = std::gcd(period, at - first);
  if (period > 1 && touched.size() > 2) {
    regions.push_back({{"periodic"},
                       Subscript(name, rank, number, Cat(first % period, "::", period)),
                       [=](int64_t index) { return axis.At(index) % period == first % period; }});
  }
}

void AddFlatTail(const Errors& errors, int64_t number, std::vector<Region>& regions) {
  const Axis axis{ElementCount(errors.shape, number, std::ssize(errors.shape)), 1};
  const int64_t width = TailWidth(Touched(errors, axis).front(), axis.length);
  if (width == 0) return;
  const std::string run =
      number == 0 ? "the whole tensor" : Cat("each run over the axes from ", number, " on");
  regions.push_back(
      {{"tail"},
       fmt::format("the last {} of {}, the tail after a multiple of {}", axis.length % width, run,
                   width),
       [=](int64_t index) { return axis.At(index) >= axis.length - axis.length % width; }});
}

// A lane of a vector loop that runs over the whole tensor.
void AddFlatPeriod(const Errors& errors, std::vector<Region>& regions) {
  const int64_t first = errors.wrong.front();
  int64_t period = 0;
  for (const int64_t index : errors.wrong) period = std::gcd(period, index - first);
  if (period < 2 || errors.wrong.size() < 4) return;
  regions.push_back({{"periodic"},
                     fmt::format("the elements at {} modulo {} in memory", first % period, period),
                     [=](int64_t index) { return index % period == first % period; }});
}

void AddBorder(const Errors& errors, std::vector<Region>& regions) {
  const auto depth = [shape = errors.shape](int64_t index) {
    int64_t least = INT64_MAX;
    for (size_t axis = shape.size(); axis-- > 2; index /= shape[axis]) {
      const int64_t at = index % shape[axis];
      if (shape[axis] > 1) least = std::min({least, at, shape[axis] - 1 - at});
    }
    return least;
  };
  constexpr int64_t kDeepest = 8;
  int64_t deepest = 0;
  for (auto index = errors.wrong.begin(); index != errors.wrong.end() && deepest < kDeepest;
       ++index) {
    deepest = std::max(deepest, depth(*index));
  }
  if (deepest >= kDeepest) return;
  regions.push_back({{"border"},
                     deepest == 0 ? "the border" : fmt::format("the border, {} deep", deepest + 1),
                     [=](int64_t index) { return depth(index) <= deepest; }});
}

}  // namespace

int64_t WidestTile(int64_t length, int64_t width) {
  while (2 * width < length && length % (2 * width) == length % width) width *= 2;
  return width;
}

Findings FindPlace(const Errors& errors, const std::string& name) {
  // Scattered errors fall into one of the hundred or so regions on offer about once in a hundred
  // times, if the chance for each is this.
  constexpr double kChance = 1e-4;
  constexpr int64_t kFewestForSingle = 16;
  const auto judged = [&](const std::function<bool(int64_t)>& has) {
    int64_t count = 0;
    for (int64_t i = 0; i < errors.size(); ++i) count += has(i) && !errors.IsOpen(i) ? 1 : 0;
    return count;
  };
  const int64_t all = judged([](int64_t) { return true; });
  const int64_t wrong = std::ssize(errors.wrong);
  if (wrong == 0 || wrong == all) return {};
  if (wrong == 1 && all >= kFewestForSingle) return {{"single", ""}};

  std::vector<Region> regions;
  for (size_t axis = 0; axis < errors.shape.size(); ++axis) {
    if (errors.shape[axis] == 1) continue;
    AddAlongAxis(errors, name, axis, regions);
    if (axis + 1 < errors.shape.size()) AddFlatTail(errors, static_cast<int64_t>(axis), regions);
  }
  AddBorder(errors, regions);
  AddFlatPeriod(errors, regions);
  const Region* best = nullptr;
  int64_t least = all;
  for (const Region& region : regions) {
    const int64_t size = judged(region.has);
    // Most of the tensor is no place, unless it is wrong throughout.
    const int64_t most = region.causes.empty() ? all / 2 : all * 7 / 8;
    if (size >= least || size > std::max(wrong, most)) continue;
    // That `wrong` elements picked at random all lie in it.
    double chance = 1;
    for (int64_t i = 0; i < wrong && chance > kChance; ++i)
      chance *= static_cast<double>(size - i) / static_cast<double>(all - i);
    if (chance > kChance) continue;
    best = &region;
    least = size;
  }
  if (best == nullptr) return {};
  Findings findings = {{"", (least == wrong ? "exactly " : "only in ") + best->text}};
  for (const std::string& cause : best->causes) findings.push_back({cause, ""});
  return findings;
}

}  // namespace oprig
