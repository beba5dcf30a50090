#include "bridges/xnnpack/lowering.h"

#include <algorithm>

namespace oprig::xnn {
namespace {

Lowerings AllLowerings() {
  Lowerings all;
  for (const auto family :
       {BinaryLowerings, ConvolutionLowerings, MatrixProductLowerings, MovementLowerings,
        PoolLowerings, ReductionLowerings, ResizeLowerings, UnaryLowerings}) {
    std::ranges::copy(family(), std::back_inserter(all));
  }
  return all;
}

}  // namespace

bool Site::HasConstantWeights() const {
  for (size_t index = 1; index < node.inputs.size(); ++index) {
    if (node.HasInput(index) && !Input(index).constant) return false;
  }
  return true;
}

const Lowering& FindLowering(std::string_view op, DType dtype) {
  static const Lowerings all = AllLowerings();
  const auto found = std::ranges::find_if(
      all, [&](const Lowering& row) { return row.op == op && row.dtype == dtype; });
  if (found != all.end()) return *found;
  SupportedIf(std::ranges::count(all, op, &Lowering::op) > 0, "no operator for ", op);
  throw Unsupported(Cat("no operator for ", op, " in ", dtype));
}

}  // namespace oprig::xnn
