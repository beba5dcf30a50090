#include "reference/heads.h"

namespace oprig::reference {

Shape HeadShape(const Call& call, std::string_view input, std::string_view count) {
  const Estimate& x = call.Input(input);
  if (x.rank() == 4) return x.shape();
  const int64_t heads = call.Int(count);
  Require(heads > 0 && x.dim(2) % heads == 0, "'", count, "' must be positive and divide ", input,
          "'s last dimension, ", x.dim(2), ", but is ", heads);
  Shape shape = {x.dim(0), heads, x.dim(1), x.dim(2) / heads};
  ElementCount(shape);
  return shape;
}

Estimate SplitHeads(const Estimate& x, const Shape& heads) {
  if (x.rank() == 4) return x;
  return Transposed(Reshaped(x, {heads[0], heads[2], heads[1], heads[3]}), {0, 2, 1, 3});
}

Estimate MergedHeads(const Estimate& x, int64_t rank) {
  return rank == 4 ? x : Reshaped(Transposed(x, {0, 2, 1, 3}), MergedShape(x.shape(), rank));
}

Shape MergedShape(const Shape& heads, int64_t rank) {
  return rank == 4 ? heads : Shape{heads[0], heads[2], heads[1] * heads[3]};
}

}  // namespace oprig::reference
