// What an output holds before the device writes to it.
#pragma once

#include <span>

#include "core/tensor.h"

namespace oprig {

// Floats get a NaN with a payload that arithmetic does not make. Integers and one-byte floats have
// no such value, so they get `byte` repeated, which the launcher varies from probe to probe.
void Poison(std::span<std::byte> bytes, DType dtype, uint8_t byte);

bool IsPoison(const Tensor& tensor, int64_t index, uint8_t byte);

inline constexpr uint8_t kDefaultPoison = 0xA5;

}  // namespace oprig
