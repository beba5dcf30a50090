#include "reference/truths.h"

#include <algorithm>

#include "core/elements.h"

namespace oprig::reference {
namespace {

constexpr int64_t kSliceSize = 1024;

void Open(const Arithmetic& arithmetic, Estimate& truths, int64_t index) {
  if (!truths.radius) {
    arithmetic.NoteOpen("rounding may change the result of a comparison");
    std::ranges::fill(truths.radius.emplace(DType::kFloat64, truths.shape()).mutable_bytes(),
                      std::byte{0});
  }
  truths.radius->mutable_data<double>()[index] = kInf;
}

// The least and greatest whole number that each element of a slice may be.
struct WholeRanges {
  WholeRanges(const Estimate& x, int64_t first, int64_t count) : value(count) {
    const bool stored = x.value.dtype() == x.dtype;
    if (stored) ReadElements(x.value, first, value);
    low = high = value;
    if (x.exact()) return;
    // Past every integer type.
    const auto whole = [](double v) {
      return static_cast<WideInt>(std::fmax(std::fmin(v, 0x1p65), -0x1p65));
    };
    for (int64_t i = 0; i < count; ++i) {
      const double radius = x.radius ? x.radius->data<double>()[first + i] : 0;
      double fraction = 0;
      if (!stored) {
        const double v = x.value.data<double>()[first + i];
        value[i] = whole(std::nearbyint(v));
        fraction = IsFinite(v) ? v - std::nearbyint(v) : 0;
      }
      const bool open = radius == kInf;
      low[i] = open ? Lowest(x.dtype)
                    : std::max(value[i] + whole(std::ceil(fraction - radius)), Lowest(x.dtype));
      high[i] = open ? Highest(x.dtype)
                     : std::min(value[i] + whole(std::floor(fraction + radius)), Highest(x.dtype));
    }
  }

  std::vector<WideInt> value;
  std::vector<WideInt> low;
  std::vector<WideInt> high;
};

// An order or a function of bools has its extremes at the corners, and equality holds somewhere if
// it holds where the overlap begins.
bool Varies(WholeTest test, const WholeRanges& a, const WholeRanges& b, int64_t i) {
  if (a.low[i] == a.high[i] && b.low[i] == b.high[i]) return false;
  const bool first = test(a.low[i], b.low[i]);
  const WideInt shared = std::max(a.low[i], b.low[i]);
  return test(a.low[i], b.high[i]) != first || test(a.high[i], b.low[i]) != first ||
         test(a.high[i], b.high[i]) != first ||
         (shared <= std::min(a.high[i], b.high[i]) && test(shared, shared) != first);
}

}  // namespace

Estimate TestFloats(const Arithmetic& arithmetic, const std::vector<Estimate>& inputs,
                    const std::function<Bounded(Slices)>& test) {
  const Estimate real = Map(arithmetic, inputs, DType::kBool, test);
  Estimate truths = Exactly(Tensor(DType::kBool, real.shape()));
  std::array<double, kSliceSize> values;
  for (int64_t first = 0; first < real.size(); first += kSliceSize) {
    const std::span<double> slice(values.data(), std::min(kSliceSize, real.size() - first));
    ReadElements(real.value, first, slice);
    WriteElements(std::span<const double>(slice), first, truths.value);
  }
  if (!real.radius) return truths;
  const double* radius = real.radius->data<double>();
  for (int64_t i = 0, size = real.size(); i < size; ++i) {
    if (radius[i] > 0) Open(arithmetic, truths, i);
  }
  return truths;
}

Estimate TestWholes(const Arithmetic& arithmetic, const Estimate& a, const Estimate& b,
                    WholeTest test) {
  const Shape shape = BroadcastShape(a.shape(), b.shape());
  Estimate truths = Exactly(Tensor(DType::kBool, shape));
  const Estimate full_a = Broadcast(a, shape);
  const Estimate full_b = Broadcast(b, shape);
  std::vector<WideInt> results;
  for (int64_t first = 0; first < truths.size(); first += kSliceSize) {
    const int64_t count = std::min(kSliceSize, truths.size() - first);
    const WholeRanges left(full_a, first, count);
    const WholeRanges right(full_b, first, count);
    results.resize(count);
    for (int64_t i = 0; i < count; ++i) {
      results[i] = test(left.value[i], right.value[i]) ? 1 : 0;
      if (Varies(test, left, right, i)) Open(arithmetic, truths, first + i);
    }
    WriteElements(results, first, truths.value);
  }
  return truths;
}

}  // namespace oprig::reference
