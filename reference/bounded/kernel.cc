#include "reference/bounded/kernel.h"

namespace oprig::reference {

Operand::Operand(const Bounded& x, int64_t rows, int64_t cols, bool by_rows)
    : source_(&x), repeated_(by_rows ? x.cols == 1 : x.size() == 1) {
  if (by_rows || repeated_ || x.size() == rows * cols) return;
  expanded_ = Expanded(x, rows, cols);
  source_ = &expanded_;
}

Stream Operand::Run(int64_t row) {
  const Bounded& x = *source_;
  const int64_t first = x.rows == 1 ? 0 : row * x.cols;
  Stream stream{reinterpret_cast<double*>(&value_), reinterpret_cast<double*>(&radius_), 0, 0};
  if (repeated_) {
    value_ = Splat(x.value[first]);
    radius_ = Splat(x.RadiusAt(first));
    return stream;
  }
  stream.value = x.value.get() + first;
  stream.value_mask = -1;
  if (x.radius) {
    stream.radius = x.radius.get() + first;
    stream.radius_mask = -1;
  }
  return stream;
}

}  // namespace oprig::reference
