#include "reference/bounded/kernel.h"

namespace oprig::reference {

Operand::Operand(const Bounded& x, int64_t rows, int64_t cols) {
  const int64_t used = std::min(rows * cols, kStretch);
  const bool whole = x.rows == rows && x.cols == cols;
  if (!whole && x.size() == 1) {
    value_ = values_.data();
    value_step_ = 0;
    std::fill_n(values_.begin(), used, x.value[0]);
    if (x.radius) std::fill_n(radii_.begin(), used, x.radius[0]);
    radius_ = radii_.data();
    radius_step_ = 0;
  } else {
    const Bounded& source = whole ? x : (expanded_ = Expanded(x, rows, cols));
    value_ = source.value.get();
    radius_ = source.radius.get();
  }
  if (x.radius) return;
  alignas(64) static constexpr std::array<double, kStretch> kZeros{};
  radius_ = kZeros.data();
  radius_step_ = 0;
}

}  // namespace oprig::reference
