#include "bridges/xnnpack/lowering.h"

#include <algorithm>

#include "bridges/sdk/steps.h"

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

void Site::RefuseRequantising(size_t inputs) const {
  const auto check = [&](const Value& value) {
    SupportedIf(sdk::StoredAlike(value, Input(0)), "another type, scale or zero point for ",
                value.name, " than for ", Input(0).name);
  };
  for (size_t index = 1; index < inputs; ++index) check(Input(index));
  std::ranges::for_each(graph.outputs, check);
}

const Lowering& FindLowering(const Graph& graph, const Node& node) {
  static const Lowerings all = AllLowerings();
  SupportedIf(node.domain.empty(), "domain ", node.domain);
  SupportedIf(std::ranges::count(all, node.op, &Lowering::op) > 0, "no operator for ", node.op);
  const Value& x = graph.Find(node.inputs.at(0));
  const auto found = std::ranges::find_if(
      all, [&](const Lowering& row) { return row.op == node.op && row.dtype == x.dtype; });
  SupportedIf(found != all.end(), "no operator for ", node.op, " in ", x.dtype);
  return *found;
}

}  // namespace oprig::xnn
