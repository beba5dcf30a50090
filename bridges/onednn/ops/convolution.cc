// Conv and ConvTranspose, in the formats that oneDNN chooses.
#include <algorithm>

#include "bridges/onednn/ops/families.h"
#include "bridges/onednn/ops/fusion.h"
#include "bridges/onednn/ops/window.h"

namespace oprig::onednn {
namespace {

// oneDNN takes [groups, outputs of a group, inputs of a group, kernel...], and a single group
// without its axis. ConvTranspose has its inputs before its outputs.
Operand Weights(const Lowering& op, bool transposed) {
  const int64_t groups = op.Int("group");
  Shape shape = op.InputValue(1).shape;
  shape[0] /= groups;
  if (groups > 1) shape.insert(shape.begin(), groups);
  View view{shape, Strides(shape)};
  if (transposed) {
    const size_t first = groups > 1 ? 1 : 0;
    std::swap(view.shape[first], view.shape[first + 1]);
    std::swap(view.strides[first], view.strides[first + 1]);
  }
  return op.StoredInput(1, view);
}

void Convolve(const Lowering& op, const Window& window, bool transposed) {
  const std::optional<Quantisation>& quant = op.InputValue(1).quant;
  SupportedIf(!quant || std::ranges::count(quant->zero_point, 0) == std::ssize(quant->zero_point),
              "oneDNN's convolutions have no zero point for weights");
  const Operand x = op.StoredInput(0);
  const Operand w = Weights(op, transposed);
  Fusion fusion(op, op.OutputValue().shape);
  const Operand y = fusion.FuseFollowers();
  fusion.ScaleProduct(transposed ? 1 : 0, 1);
  Arguments inputs = {{DNNL_ARG_SRC, x}, {DNNL_ARG_WEIGHTS, w}};
  if (op.node.HasInput(2)) inputs.push_back({DNNL_ARG_BIAS, op.StoredInput(2)});
  const Desc source = AnyFormat(x.desc);
  const Desc weights = AnyFormat(w.desc);
  const Desc* bias = op.node.HasInput(2) ? &inputs.back().operand.desc : nullptr;
  const Desc destination = AnyFormat(y.desc);
  // Direct, since `auto` may choose Winograd, whose errors are of another kind.
  const auto operation = Operation(
      transposed ? dnnl_dilated_deconvolution_forward_desc_init
                 : dnnl_dilated_convolution_forward_desc_init,
      dnnl_forward_inference, transposed ? dnnl_deconvolution_direct : dnnl_convolution_direct,
      &source, &weights, bias, &destination, window.strides.data(), window.gaps.data(),
      window.pads_before.data(), window.pads_after.data());
  fusion.Append(operation, inputs);
}

void Conv(const Lowering& op) { Convolve(op, ReadWindow(op), false); }

// Pads crop the output, so output padding is that much less of them at the end.
void ConvTranspose(const Lowering& op) {
  Window window = ReadWindow(op);
  const Ints& extra = op.List("output_padding");
  for (size_t axis = 0; axis < extra.size(); ++axis) window.pads_after[axis] -= extra[axis];
  Convolve(op, window, true);
}

}  // namespace

Lowerings ConvolutionOps() { return {{"Conv", Conv}, {"ConvTranspose", ConvTranspose}}; }

}  // namespace oprig::onednn
