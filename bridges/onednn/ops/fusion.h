// A primitive with what its attributes can add: scales, zero points, and later nodes as post-ops.
#pragma once

#include <variant>

#include "bridges/onednn/lowering.h"
#include "bridges/onednn/ops/steps.h"

namespace oprig::onednn {

class Fusion {
 public:
  // `shape` is that of the primitive's result. `first` is applied to its real values.
  Fusion(const Lowering& op, Shape shape, const std::vector<Eltwise>& first = {});

  // Adds the real values of a tensor of the result's type and shape, with a sum post-op.
  void Accumulate(const Operand& addend, const sdk::Steps& steps);
  // Takes in as many of the nodes that follow as post-ops can express. Returns the last one's
  // result, for the primitive to write.
  Operand FuseFollowers();

  // For a convolution or matrix product, times `alpha`. The channels lie along `result_axis`, and
  // along `weight_axis` of the node's weights.
  void ScaleProduct(std::optional<int64_t> weight_axis, int result_axis, float alpha = 1);
  // For a primitive whose own result r stands for the real value scale * r + shift.
  void ScaleResult(double scale, double shift);
  // For one that picks or averages the stored values of the node's first input.
  void ScaleAsInput();

  const Owned<dnnl_primitive_attr>& attributes() const { return attributes_; }

  template <typename T>
  void Append(const T& operation, const Arguments& inputs) {
    Arguments all = Finish();
    all.insert(all.begin(), inputs.begin(), inputs.end());
    AppendChosen(op_.plan.Choose(operation, attributes_), all);
  }

 private:
  // The other operand of a later node. Where it can be, it becomes a Sum.
  struct Binary {
    dnnl_alg_kind_t algorithm;
    const Value* operand;
  };
  struct Sum {
    Operand addend;
    sdk::Steps steps;
  };
  using PostOp = std::variant<Eltwise, Binary, Sum>;

  const Value& ResultValue() const { return op_.graph.Find(op_.covered->outputs.at(0)); }
  Operand Result() const { return op_.plan.BufferOf(ResultValue()).Reshaped(shape_); }
  const Sum* FindSum() const;

  bool FuseFunction(const Lowering& next);
  bool FuseBinary(const Lowering& next);
  void PreferSum();
  // Puts the post-ops in the attributes, and returns their operands.
  Arguments Finish() const;
  void AppendChosen(const Choice& choice, const Arguments& inputs) const;

  const Lowering& op_;
  Shape shape_;
  Owned<dnnl_primitive_attr> attributes_ = NewAttributes();
  std::vector<PostOp> post_ops_;
};

}  // namespace oprig::onednn
