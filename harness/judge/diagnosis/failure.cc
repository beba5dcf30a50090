#include "harness/judge/diagnosis/failure.h"

#include "harness/judge/block.h"

namespace oprig {

Errors::Errors(const Failure& failure) : shape(failure.actual.shape()) {
  ForEachBlock(failure.expected, failure.actual, [&](const Block& block) {
    const auto append = [&](const Block::Plane& from, std::vector<double>& to) {
      to.reserve(failure.actual.size());
      to.insert(to.end(), from.begin(), from.begin() + block.size);
    };
    append(block.got, got);
    append(block.value, value);
    append(block.low, low);
    append(block.high, high);
    for (int64_t i = 0; i < block.size; ++i) {
      if (block.wrong[i] != 0) wrong.push_back(block.first + i);
    }
  });
}

}  // namespace oprig
