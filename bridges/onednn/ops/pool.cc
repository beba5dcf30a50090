// MaxPool, AveragePool and their global forms.
#include <algorithm>

#include "bridges/onednn/ops/families.h"
#include "bridges/onednn/ops/fusion.h"
#include "bridges/onednn/ops/window.h"

namespace oprig::onednn {
namespace {

void Pool(const Lowering& op, dnnl_alg_kind_t algorithm, const Window& window, const Operand& x,
          const Shape& pooled) {
  Fusion fusion(op, pooled);
  const Operand y = fusion.FuseFollowers();
  fusion.ScaleAsInput();
  const Desc source = InLayout(x.desc, op.layout);
  const Desc destination = AnyFormat(y.desc);
  const auto operation =
      Operation(dnnl_pooling_v2_forward_desc_init, dnnl_forward_inference, algorithm, &source,
                &destination, window.strides.data(), window.kernel.data(), window.gaps.data(),
                window.pads_before.data(), window.pads_after.data());
  fusion.Append(operation, {{DNNL_ARG_SRC, x}});
}

// oneDNN has no ceil_mode, so where that changes the output's size the end padding is made to
// reach just as far as the last window.
Window FittedWindow(const Lowering& op) {
  Window window = ReadWindow(op);
  for (size_t axis = 0; axis < window.kernel.size(); ++axis) {
    const int64_t extent = (window.kernel[axis] - 1) * (window.gaps[axis] + 1) + 1;
    const int64_t reach = (op.OutputValue().shape[axis + 2] - 1) * window.strides[axis] + extent;
    const int64_t needed = reach - window.pads_before[axis] - op.InputValue(0).shape[axis + 2];
    int64_t& pad = window.pads_after[axis];
    if (pad < needed || pad >= needed + window.strides[axis]) pad = needed;
  }
  return window;
}

void MaxPool(const Lowering& op) {
  SupportedIf(!op.node.HasOutput(1), "oneDNN keeps the indices in an opaque workspace");
  Pool(op, dnnl_pooling_max, FittedWindow(op), op.StoredInput(0), op.OutputValue().shape);
}

void AveragePool(const Lowering& op) {
  const Window window = FittedWindow(op);
  const bool overhangs =
      !std::ranges::equal(window.pads_after, ReadWindow(op).pads_after, std::less_equal());
  const bool padded = std::ranges::max(op.List("pads")) > 0;
  const bool include = op.Int("count_include_pad") != 0;
  SupportedIf(!(include && padded && overhangs),
              "oneDNN cannot count the pads and leave out what ceil_mode adds to them");
  SupportedIf(!(include && padded) || sdk::StepsOf(op.InputValue(0)).zero_point == 0,
              "oneDNN pads with a stored 0, not the zero point");
  Pool(op,
       include && !overhangs ? dnnl_pooling_avg_include_padding : dnnl_pooling_avg_exclude_padding,
       window, op.StoredInput(0), op.OutputValue().shape);
}

auto GlobalPool(dnnl_alg_kind_t algorithm) {
  return [algorithm](const Lowering& op) {
    Shape shape = op.InputValue(0).shape;
    const int64_t rank = std::ssize(shape);
    if (rank < 3 || rank > 5) shape = {shape[0], shape[1], ElementCount(shape, 2, rank)};
    const Ints kernel(shape.begin() + 2, shape.end());
    const Ints zeros(kernel.size(), 0);
    Shape pooled = shape;
    std::fill(pooled.begin() + 2, pooled.end(), 1);
    Pool(op, algorithm, {kernel, Ints(kernel.size(), 1), zeros, zeros, zeros},
         op.StoredInput(0).Reshaped(shape), pooled);
  };
}

}  // namespace

Lowerings PoolOps() {
  return {{"MaxPool", MaxPool},
          {"AveragePool", AveragePool},
          {"GlobalMaxPool", GlobalPool(dnnl_pooling_max)},
          {"GlobalAveragePool", GlobalPool(dnnl_pooling_avg_exclude_padding)}};
}

}  // namespace oprig::onednn
