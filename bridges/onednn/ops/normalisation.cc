// The ops that scale by a statistic, on the batch normalisation, layer normalisation and LRN
// primitives. The first two take their parameters in float32 whatever the data's type.
#include <utility>

#include "bridges/onednn/ops/families.h"
#include "bridges/onednn/ops/steps.h"

namespace oprig::onednn {
namespace {

// [batch, channels, the rest], unless oneDNN takes the shape as it is.
Shape AsImages(const Shape& shape) {
  const int64_t rank = std::ssize(shape);
  if (rank == 1) return {shape[0], 1};
  return rank <= 5 ? shape : Shape{shape[0], shape[1], ElementCount(shape, 2, rank)};
}

// An input broadcast to `shape`, as one float32 vector.
Operand Vector(const Lowering& op, size_t index, const Shape& shape) {
  return op.Parameter(index, DType::kFloat32, shape).Reshaped({ElementCount(shape)});
}

// `channels` is the shape to which the parameters broadcast to give one for each channel.
void NormaliseChannels(const Lowering& op, const Shape& shape, const Shape& channels,
                       bool given_statistics) {
  const Operand x = op.Input(0).Reshaped(shape);
  Arguments inputs = {{DNNL_ARG_SRC, x},
                      {DNNL_ARG_SCALE, Vector(op, 1, channels)},
                      {DNNL_ARG_SHIFT, Vector(op, 2, channels)}};
  unsigned flags = dnnl_use_scale | dnnl_use_shift;
  if (given_statistics) {
    flags |= dnnl_use_global_stats;
    inputs.push_back({DNNL_ARG_MEAN, Vector(op, 3, channels)});
    inputs.push_back({DNNL_ARG_VARIANCE, Vector(op, 4, channels)});
  }
  const Desc data = InLayout(x.desc, op.layout);
  const auto operation = Operation(dnnl_batch_normalization_forward_desc_init,
                                   dnnl_forward_inference, &data, op.Float("epsilon"), flags);
  op.plan.Append(op.plan.Choose(operation), inputs, {{DNNL_ARG_DST, op.Output().Reshaped(shape)}});
}

void BatchNormalization(const Lowering& op) {
  const bool training = op.node.version >= 14 && op.Int("training_mode") != 0;
  SupportedIf(!training && op.node.outputs.size() == 1, "oneDNN keeps no running statistics");
  const Shape shape = AsImages(op.InputValue(0).shape);
  NormaliseChannels(op, shape, {shape[1]}, true);
}

// A batch of one, with a channel for each channel of each instance.
void InstanceNormalization(const Lowering& op) {
  Shape shape = AsImages(op.InputValue(0).shape);
  const Shape channels = {shape[0], shape[1]};
  shape[1] *= std::exchange(shape[0], 1);
  NormaliseChannels(op, shape, channels, false);
}

// Only the training form hands out its statistics.
void NormaliseRows(const Lowering& op, const Operand& x, const Operand& y, unsigned flags = 0,
                   Arguments parameters = {}, Arguments statistics = {}) {
  const auto operation =
      Operation(dnnl_layer_normalization_forward_desc_init,
                statistics.empty() ? dnnl_forward_inference : dnnl_forward_training, &x.desc,
                nullptr, op.Float("epsilon"), flags);
  parameters.push_back({DNNL_ARG_SRC, x});
  statistics.push_back({DNNL_ARG_DST, y});
  op.plan.Append(op.plan.Choose(operation), parameters, statistics);
}

// For parameters that differ from row to row, which layer normalisation does not take.
void ScaleAndShift(Plan& plan, const Operand& x, const Operand& scale,
                   const std::optional<Operand>& shift, const Operand& y) {
  const Operand scaled = shift ? plan.Temporary(Dense(DType::kFloat32, y.shape())) : y;
  AppendBinary(plan, dnnl_binary_mul, x.Reshaped(y.shape()), scale, scaled);
  if (shift) AppendBinary(plan, dnnl_binary_add, scaled, *shift, y);
}

void GroupNormalization(const Lowering& op) {
  const Shape& shape = op.InputValue(0).shape;
  const int64_t groups = op.Int("num_groups");
  const int64_t size = ElementCount(shape, 1, std::ssize(shape));
  const Operand x = op.Input(0).Reshaped({shape[0] * groups, size / groups});
  const Operand normalised = op.plan.Temporary(x.desc);
  NormaliseRows(op, x, normalised);
  // Opset 18 has a scale for each group, and 21 one for each channel.
  const int64_t scales = op.InputValue(1).shape[0];
  ScaleAndShift(op.plan, normalised, op.Input(1).Reshaped({scales, 1}),
                op.Input(2).Reshaped({scales, 1}),
                op.Output().Reshaped({shape[0], scales, scales == 0 ? 0 : size / scales}));
}

void LayerNormalization(const Lowering& op) {
  const Shape& shape = op.InputValue(0).shape;
  const int64_t axis = op.Int("axis");
  const int64_t rows = ElementCount(shape, 0, axis);
  Shape row = shape;
  std::fill_n(row.begin(), axis, 1);
  const Operand x = op.Input(0).Reshaped({rows, ElementCount(row)});

  Arguments statistics;
  if (op.node.HasOutput(1) || op.node.HasOutput(2)) {
    const Desc each = Dense(DType::kFloat32, {rows});
    statistics = {{DNNL_ARG_MEAN,
                   op.node.HasOutput(1) ? op.Output(1).Reshaped({rows}) : op.plan.Temporary(each)},
                  {DNNL_ARG_VARIANCE, op.plan.Temporary(each)}};
  }
  const bool shifted = op.node.HasInput(2);
  if (BroadcastsTo(op.InputValue(1).shape, row) &&
      (!shifted || BroadcastsTo(op.InputValue(2).shape, row))) {
    Arguments parameters = {{DNNL_ARG_SCALE, Vector(op, 1, row)}};
    if (shifted) parameters.push_back({DNNL_ARG_SHIFT, Vector(op, 2, row)});
    NormaliseRows(op, x, op.Output().Reshaped(x.shape()),
                  dnnl_use_scale | (shifted ? dnnl_use_shift : 0), parameters, statistics);
  } else {
    const Operand normalised = op.plan.Temporary(x.desc);
    NormaliseRows(op, x, normalised, 0, {}, statistics);
    ScaleAndShift(op.plan, normalised, op.Input(1),
                  shifted ? std::optional(op.Input(2)) : std::nullopt, op.Output());
  }
  if (op.node.HasOutput(2)) {
    AppendEltwise(op.plan,
                  {{dnnl_eltwise_linear, 1, op.Float("epsilon")}, {dnnl_eltwise_pow, 1, -0.5F}},
                  statistics[1].operand, op.Output(2).Reshaped({rows}));
  }
}

void Lrn(const Lowering& op) {
  SupportedIf(op.Int("size") % 2 == 1, "oneDNN's window is centred, so its size is odd");
  const Operand x = op.Input(0).Reshaped(AsImages(op.InputValue(0).shape));
  const Desc data = InLayout(x.desc, op.layout);
  const auto operation =
      Operation(dnnl_lrn_forward_desc_init, dnnl_forward_inference, dnnl_lrn_across_channels, &data,
                op.Int("size"), op.Float("alpha"), op.Float("beta"), op.Float("bias"));
  op.plan.Append(op.plan.Choose(operation), {{DNNL_ARG_SRC, x}},
                 {{DNNL_ARG_DST, op.Output().Reshaped(x.shape())}});
}

}  // namespace

Lowerings NormalisationOps() {
  return {{"BatchNormalization", BatchNormalization},
          {"InstanceNormalization", InstanceNormalization},
          {"GroupNormalization", GroupNormalization},
          {"LayerNormalization", LayerNormalization},
          {"LRN", Lrn}};
}

}  // namespace oprig::onednn
