#include "reference/indexing/keys.h"

#include <algorithm>

#include "core/elements.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// A double's bits without the sign are ordered as its magnitude is. All ones is a NaN.
int64_t KeyOf(double x) {
  const auto magnitude = std::bit_cast<int64_t>(std::abs(x));
  return std::isnan(x) ? INT64_MAX : (x < 0 ? -magnitude : magnitude);
}

}  // namespace

Keys::Keys(const Arithmetic& arithmetic, const Estimate& x) {
  if (x.value.dtype() == DType::kInt64 || x.value.dtype() == DType::kUInt64) {
    ReadWideIntegers(x);
  } else {
    const Bounded loaded = Load(arithmetic, x, 0, 1, x.size());
    ReadNumbers(IsFloat(x.dtype) ? Settled(loaded) : loaded, x.dtype);
  }
  if (low_ == high_) low_ = high_ = {};
}

void Keys::ReadWideIntegers(const Estimate& x) {
  source_ = x.dtype;
  value_ = ToInts(x.value);
  if (source_ == DType::kUInt64) {
    for (int64_t& key : value_) key ^= INT64_MIN;
  }
  if (!x.radius) return;
  low_ = high_ = value_;
  for (int64_t i = 0; i < x.size(); ++i) {
    const auto reach = static_cast<WideInt>(std::min(0x1p64, x.radius->data<double>()[i]));
    low_[i] = static_cast<int64_t>(std::max<WideInt>(value_[i] - reach, INT64_MIN));
    high_[i] = static_cast<int64_t>(std::min<WideInt>(value_[i] + reach, INT64_MAX));
  }
}

void Keys::ReadNumbers(const Bounded& x, DType dtype) {
  value_.resize(x.size());
  std::transform(x.value.get(), x.value.get() + x.size(), value_.begin(), KeyOf);
  if (!x.radius) return;
  low_ = high_ = value_;
  const bool whole = !IsFloat(dtype);
  const double lowest = whole ? static_cast<double>(Lowest(dtype)) : -kInf;
  const double highest = whole ? static_cast<double>(Highest(dtype)) : kNaN;
  for (int64_t i = 0; i < x.size(); ++i) {
    const double value = x.value[i];
    const double radius = x.radius[i];
    if (radius == kInf) {
      low_[i] = KeyOf(lowest);
      high_[i] = KeyOf(highest);
    } else if (whole) {
      low_[i] = KeyOf(std::clamp(std::ceil(value - radius), lowest, highest));
      high_[i] = std::max(low_[i], KeyOf(std::clamp(std::floor(value + radius), lowest, highest)));
    } else {
      low_[i] = KeyOf(value - radius);
      high_[i] = KeyOf(value + radius);
    }
    value_[i] = std::clamp(whole ? KeyOf(std::round(value)) : value_[i], low_[i], high_[i]);
  }
}

double Keys::Number(int64_t key) const {
  if (source_ == DType::kInt64) return static_cast<double>(key);
  if (source_ == DType::kUInt64) return static_cast<double>(static_cast<uint64_t>(key ^ INT64_MIN));
  return key < 0 ? -std::bit_cast<double>(-key) : std::bit_cast<double>(key);
}

}  // namespace oprig::reference
