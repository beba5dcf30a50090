// What errors are plotted against: the input of a unary op, and the length of a sum.
#pragma once

#include <array>

#include "harness/judge/question.h"

namespace oprig {

// The largest error in ulps for each range of input, from -Inf to +Inf. Each sign has kSide bins:
// sizes below 2^-8, thirty half octaves, and sizes from 2^7 on.
struct ErrorCurve {
  static constexpr int kSide = 32;
  std::array<float, size_t{2} * kSide> ulps{};
};

// Whether the graph is one function of one number that rounds its result.
bool HasCurve(const Graph& graph);

// For such a graph. `actual` has the estimate's type and shape.
void AddToCurve(const Question& question, const reference::Estimate& expected, const Tensor& actual,
                ErrorCurve& curve);

// How many terms the graph's first node adds for each result, or 0 if it is no sum or product.
int64_t SumLength(const Graph& graph, const reference::Estimate& first_output);

}  // namespace oprig
