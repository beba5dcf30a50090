// ReadElements and WriteElements of core/elements.h, with the commonest types in loops that are
// built for this CPU. The results are the same to the bit.
#pragma once

#include <span>

#include "core/tensor.h"

namespace oprig::reference {

void ReadFast(const Tensor& tensor, int64_t first, std::span<double> out);
void WriteFast(std::span<const double> values, int64_t first, Tensor& tensor);

}  // namespace oprig::reference
