#include "core/packing.h"

#include <algorithm>

namespace oprig {

size_t PackedSize(DType dtype, int64_t count) { return CeilDiv(count * BitSize(dtype), 8); }

void Pack(const Tensor& tensor, std::span<std::byte> packed) {
  const int bits = BitSize(tensor.dtype());
  if (bits >= 8) {
    std::ranges::copy(tensor.bytes(), packed.begin());
    return;
  }
  const auto mask = static_cast<std::byte>((1 << bits) - 1);
  std::ranges::fill(packed, std::byte{0});
  for (int64_t i = 0; i < tensor.size(); ++i) {
    packed[i * bits / 8] |= (tensor.data<std::byte>()[i] & mask) << (i * bits % 8);
  }
}

void Unpack(std::span<const std::byte> packed, Tensor& tensor) {
  const int bits = BitSize(tensor.dtype());
  if (bits >= 8) {
    std::ranges::copy(packed, tensor.mutable_data<std::byte>());
    return;
  }
  const auto mask = static_cast<std::byte>((1 << bits) - 1);
  for (int64_t i = 0; i < tensor.size(); ++i) {
    tensor.mutable_data<std::byte>()[i] = (packed[i * bits / 8] >> (i * bits % 8)) & mask;
  }
}

}  // namespace oprig
