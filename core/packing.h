// Elements of under 8 bits as ONNX and most runtimes store them: packed, the first in the low bits.
#pragma once

#include <span>

#include "core/tensor.h"

namespace oprig {

size_t PackedSize(DType dtype, int64_t count);

// For wider types these are copies. `packed` has the PackedSize of the tensor.
void Pack(const Tensor& tensor, std::span<std::byte> packed);
void Unpack(std::span<const std::byte> packed, Tensor& tensor);

}  // namespace oprig
