#include "core/small_floats.h"

#include <map>

namespace oprig {
namespace {

int SignBit(DType dtype) { return 1 << (BitSize(dtype) - 1); }

// The number of values between two powers of two.
int Steps(const FloatFormat& format) { return static_cast<int>(0.5 / format.unit); }

double Decode(int code, DType dtype) {
  if (dtype == DType::kFloat8E8M0) return code == 0xFF ? kNaN : std::ldexp(1.0, code - 127);
  if (HasUnsignedZero(dtype) && code == 0x80) return kNaN;
  const FloatFormat& format = FormatOf(dtype);
  const int steps = Steps(format);
  const int exponent = code % SignBit(dtype) / steps;
  const int significand = code % steps + (exponent > 0 ? steps : 0);
  double size = std::ldexp(significand * format.min_subnormal(), std::max(exponent - 1, 0));
  if (size > format.max) size = code % steps == 0 ? kInf : kNaN;
  return (code & SignBit(dtype)) != 0 ? -size : size;
}

}  // namespace

const std::array<double, 256>& SmallFloatValues(DType dtype) {
  static const auto tables = [] {
    std::map<DType, std::array<double, 256>> all;
    for (const DType each : AllDTypes()) {
      for (int code = 0; code < 256 && IsSmallFloat(each); ++code) {
        all[each][code] = Decode(code, each);
      }
    }
    return all;
  }();
  return tables.at(dtype);
}

uint8_t EncodeSmallFloat(double value, DType dtype) {
  const FloatFormat& format = FormatOf(dtype);
  const double size = format.Round(std::abs(value));
  if (dtype == DType::kFloat8E8M0) {
    return size < kInf ? std::ilogb(std::max(size, format.min_normal)) + 127 : 0xFF;
  }
  const bool unsigned_zero = HasUnsignedZero(dtype);
  const int sign = std::signbit(value) && !(unsigned_zero && size == 0) ? SignBit(dtype) : 0;
  if (!(size < kInf)) {
    if (unsigned_zero) return 0x80;
    return sign | (dtype == DType::kFloat8E5M2 && size == kInf ? 0x7C : SignBit(dtype) - 1);
  }
  const int binade = std::ilogb(std::max(size / format.min_normal, 1.0));
  return sign | (binade * Steps(format) + static_cast<int>(size / format.Ulp(size)));
}

}  // namespace oprig
