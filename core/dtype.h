// Element types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <span>
#include <string_view>

#include "core/float_format.h"

namespace oprig {

// Wide enough for every value of every integer type.
__extension__ using WideInt = __int128;

// Numbered as ONNX numbers them. An element of under 8 bits is the low bits of a byte of its own.
enum class DType : uint8_t {
  kFloat32 = 1,
  kUInt8 = 2,
  kInt8 = 3,
  kUInt16 = 4,
  kInt16 = 5,
  kInt32 = 6,
  kInt64 = 7,
  kBool = 9,
  kFloat16 = 10,
  kFloat64 = 11,
  kUInt32 = 12,
  kUInt64 = 13,
  kBFloat16 = 16,
  kFloat8E4M3FN = 17,
  kFloat8E4M3FNUZ = 18,
  kFloat8E5M2 = 19,
  kFloat8E5M2FNUZ = 20,
  kUInt4 = 21,
  kInt4 = 22,
  kFloat4E2M1 = 23,
  kFloat8E8M0 = 24,
  kUInt2 = 25,
  kInt2 = 26,
};

std::span<const DType> AllDTypes();
std::string_view Name(DType dtype);
size_t ByteSize(DType dtype);
int BitSize(DType dtype);
bool IsFloat(DType dtype);

// For float types.
const FloatFormat& FormatOf(DType dtype);

// For integer types and bool.
WideInt Lowest(DType dtype);
WideInt Highest(DType dtype);

// Takes our names and the usual short ones (fp16, half, i8). Throws InvalidInput.
DType ParseDType(std::string_view name);
std::optional<DType> DTypeFromOnnx(int64_t code);

std::ostream& operator<<(std::ostream& out, DType dtype);

}  // namespace oprig
