#include "reference/estimate.h"

#include <algorithm>

#include "core/elements.h"
#include "reference/fast_elements.h"
#include "reference/unsettled.h"

namespace oprig::reference {
namespace {

Tensor AsFloat64(const Tensor& tensor) {
  if (tensor.dtype() == DType::kFloat64) return tensor;
  Tensor wide(DType::kFloat64, tensor.shape());
  ReadFast(tensor, 0, {wide.mutable_data<double>(), static_cast<size_t>(wide.size())});
  return wide;
}

Tensor RadiusOrZeros(const Estimate& x) {
  if (x.radius) return *x.radius;
  Tensor zeros(DType::kFloat64, x.shape());
  std::ranges::fill(zeros.mutable_bytes(), std::byte{0});
  return zeros;
}

template <typename Move>
Estimate MovedAlone(const Estimate& x, const Move& move) {
  Estimate moved{x.dtype, move(x.value), std::nullopt, x.origin, x.terms, x.scatter};
  if (x.radius) moved.radius = move(*x.radius);
  return moved;
}

template <typename RoundLow, typename RoundHigh>
void RoundEnds(size_t size, const double* value, double* __restrict low, double* __restrict high,
               const RoundLow round_low, const RoundHigh round_high) {
  for (size_t i = 0; i < size; ++i) {
    const double radius = low[i];
    low[i] = radius < kInf ? round_low(value[i] - radius) : -kInf;
    high[i] = radius < kInf ? round_high(value[i] + radius) : kInf;
  }
}

}  // namespace

Estimate Exactly(Tensor tensor, Origin origin) {
  const DType dtype = tensor.dtype();
  return {dtype, std::move(tensor), std::nullopt, origin};
}

std::vector<double> CopyRadii(const Estimate& x) {
  return x.radius ? ToDoubles(*x.radius) : std::vector<double>(x.size());
}

void ReadRanges(const Estimate& estimate, int64_t first, const Ranges& out) {
  ReadFast(estimate.value, first, out.value);
  if (estimate.radius) {
    ReadFast(*estimate.radius, first, out.low);
  } else {
    std::ranges::fill(out.low, 0);
  }
  const size_t size = out.value.size();
  if (IsFloat(estimate.dtype)) {
    const auto round = [format = FormatOf(estimate.dtype)](double x) { return format.Round(x); };
    RoundEnds(size, out.value.data(), out.low.data(), out.high.data(), round, round);
  } else {
    RoundEnds(
        size, out.value.data(), out.low.data(), out.high.data(),
        [](double x) { return std::ceil(x); }, [](double x) { return std::floor(x); });
  }
}

Tensor Steering(const Estimate& x, std::string_view name) {
  if (x.exact()) return x.value;
  std::vector<double> value(x.size());
  std::vector<double> low(x.size());
  std::vector<double> high(x.size());
  ReadRanges(x, 0, {value, low, high});
  if (!std::ranges::equal(low, high, [](double a, double b) { return !(a < b); }))
    throw Unsettled(Cat("an earlier node left '", name, "' in doubt"));
  return x.value.dtype() == x.dtype ? x.value : FromDoubles(x.dtype, x.shape(), low);
}

Estimate Reshaped(const Estimate& x, Shape shape) {
  return MovedAlone(x, [&](const Tensor& plane) { return plane.Reshaped(shape); });
}

Estimate Viewed(const Estimate& x, const View& view) {
  Estimate moved = MovedAlone(x, [&](const Tensor& plane) { return Materialise(plane, view); });
  // Repeated elements are not independent.
  if (moved.size() > x.size()) {
    moved.origin = Origin::kGiven;
    moved.scatter = {};
  }
  return moved;
}

Estimate Transposed(const Estimate& x, const Ints& order) {
  return Viewed(x, PermutedView(x.shape(), order));
}

Estimate Broadcast(const Estimate& x, const Shape& shape) {
  return x.shape() == shape ? x : Viewed(x, BroadcastView(x.shape(), shape));
}

Estimate Moved(std::span<const Estimate> sources,
               const std::function<Tensor(std::span<const Tensor>)>& move) {
  const bool all_stored = std::ranges::all_of(
      sources, [](const Estimate& source) { return source.value.dtype() == source.dtype; });
  std::vector<Tensor> planes;
  for (const Estimate& source : sources) {
    planes.push_back(all_stored ? source.value : AsFloat64(source.value));
  }
  Estimate moved{sources.front().dtype, move(planes)};
  if (std::ranges::any_of(sources, [](const Estimate& s) { return s.radius.has_value(); })) {
    std::ranges::transform(sources, planes.begin(), RadiusOrZeros);
    moved.radius = move(planes);
  }
  return moved;
}

}  // namespace oprig::reference
