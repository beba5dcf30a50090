#include "core/poison.h"

#include <array>
#include <cstring>

namespace oprig {

void Poison(std::span<std::byte> bytes, DType dtype, uint8_t byte) {
  // 0xFFF5 repeated is a NaN in float16, bfloat16, float32 and float64.
  const uint16_t word = IsFloat(dtype) && ByteSize(dtype) > 1 ? 0xFFF5 : byte * 0x0101;
  for (size_t i = 0; i < bytes.size() / 2; ++i) std::memcpy(&bytes[2 * i], &word, 2);
  if (bytes.size() % 2 == 1) bytes.back() = std::byte{byte};
}

bool IsPoison(const Tensor& tensor, int64_t index, uint8_t byte) {
  std::array<std::byte, 8> poison{};
  Poison(poison, tensor.dtype(), byte);
  const size_t size = ByteSize(tensor.dtype());
  return std::memcmp(&tensor.bytes()[index * size], poison.data(), size) == 0;
}

}  // namespace oprig
