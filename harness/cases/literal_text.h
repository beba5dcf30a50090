// Words, numbers and tensors in the form that case files have them.
#pragma once

#include <string>
#include <string_view>

#include "core/graph.h"

namespace oprig {

// Quoted, unless it would read back as the same word anyway.
std::string WordText(std::string_view word);

// "[a, b]" and "{a, b}", of items that are text already.
inline std::string ListText(const Strings& items) { return Cat("[", Join(items), "]"); }
inline std::string MapText(const Strings& entries) { return Cat("{", Join(entries), "}"); }

// Each reads back to the bit, but for the payload of a NaN.
std::string FloatText(double value, DType dtype);
// A number for a scalar, and else one flat list.
std::string ValuesText(const Tensor& tensor);

bool HasNanPayload(const Tensor& tensor);

}  // namespace oprig
