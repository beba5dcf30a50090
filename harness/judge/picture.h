// What a report keeps of a wrong output, so that it can be shown once the tensors are gone.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "harness/judge/error_map.h"

namespace oprig {

// As text, since JSON's numbers hold neither NaN nor every 64-bit integer.
struct WorstElement {
  int64_t index = 0;
  std::string name, got, reference, from, to, error, ulps;
  // "wrong", "right" or "open".
  std::string verdict;
};

// Counts of the elements that are not open. Bin 0 has those with no error, bin 1 those with up to
// half an ulp, and each next one up to four times as much. The last two have all that is larger,
// and all that is not finite.
struct ErrorHistogram {
  static constexpr size_t kBins = 20;
  std::array<int64_t, kBins> right{}, wrong{};
};

struct Picture {
  std::string output;
  Shape shape;
  ErrorMap map;
  ErrorHistogram histogram;
  std::vector<WorstElement> worst;
};

// For these two, `actual` has the estimate's type and shape, and is not empty.

// Up to eight, the wrong ones first.
std::vector<WorstElement> FindWorst(const std::string& name, const reference::Estimate& expected,
                                    const Tensor& actual);

Picture DrawPicture(const std::string& name, const reference::Estimate& expected,
                    const Tensor& actual);

// "Y[0,3,2]".
std::string ElementName(const std::string& name, const Shape& shape, int64_t index);

}  // namespace oprig
