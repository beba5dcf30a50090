// Resize, where it is what the resampling primitive does: position o of the output lies at
// (o + 0.5) * input / output - 0.5 in the input, and the nearest cell at a tie is the later one.
#include <algorithm>
#include <cmath>

#include "bridges/onednn/ops/families.h"
#include "bridges/onednn/ops/fusion.h"

namespace oprig::onednn {
namespace {

// Either exactly, or once the position is in float32 (linear_map in src/cpu/resampling_utils.hpp).
bool HasTie(int64_t input, int64_t output) {
  for (int64_t o = 0; o < output; ++o) {
    const float edge =
        (static_cast<float>(o) + 0.5F) * static_cast<float>(input) / static_cast<float>(output);
    if ((2 * o + 1) * input % (2 * output) == 0 || edge == std::floor(edge)) return true;
  }
  return false;
}

// Whether the node's attributes come to oneDNN's rule on an axis with these lengths.
bool SamplesAlike(const Lowering& op, int64_t input, int64_t output) {
  const std::string& transform = op.Text("coordinate_transformation_mode");
  const bool centred = transform == "half_pixel" || transform == "half_pixel_symmetric" ||
                       (transform == "pytorch_half_pixel" && output > 1);
  if (input == output && transform != "tf_half_pixel_for_nn") return true;
  if (op.Text("mode") == "linear") {
    return centred && (output > input || op.node.version < 18 || op.Int("antialias") == 0);
  }
  const std::string& rounding = op.Text("nearest_mode");
  if (rounding == "floor") {
    return transform == "tf_half_pixel_for_nn" ||
           (transform == "asymmetric" && output % input == 0);
  }
  return centred && (rounding == "round_prefer_ceil" ||
                     (rounding == "round_prefer_floor" && !HasTie(input, output)));
}

// oneDNN keeps two leading axes and resizes one to three. The first `kept` axes do not change.
Shape AsImages(const Shape& shape, int64_t kept) {
  const int64_t rank = std::ssize(shape);
  if (kept >= 2 && rank >= 3 && rank <= 5) return shape;
  const int64_t first = std::min(kept, rank - 1);
  SupportedIf(rank - first <= 3, "oneDNN resizes only the last three axes");
  Shape images = {1, ElementCount(shape, 0, first)};
  images.insert(images.end(), shape.begin() + first, shape.end());
  return images;
}

void Resize(const Lowering& op) {
  op.RefuseInt32();
  const bool nearest = op.Text("mode") == "nearest";
  SupportedIf(nearest || op.Text("mode") == "linear", "oneDNN has no cubic resampling");
  SupportedIf(op.Text("coordinate_transformation_mode") != "tf_crop_and_resize",
              "oneDNN does not crop");
  const Shape& from = op.InputValue(0).shape;
  const Shape& to = op.OutputValue().shape;
  SupportedIf(!from.empty(), "oneDNN does not resample a scalar");
  const auto& scales = op.node.Resolved<Floats>("scales");
  for (size_t axis = 0; axis < from.size(); ++axis) {
    if (from[axis] == 0 || to[axis] == 0) continue;
    const double ratio = static_cast<double>(to[axis]) / static_cast<double>(from[axis]);
    SupportedIf(scales[axis] == static_cast<float>(ratio),
                "oneDNN's scale is the ratio of the lengths");
    SupportedIf(SamplesAlike(op, from[axis], to[axis]), "oneDNN samples at other positions");
  }
  const int64_t kept = std::ranges::mismatch(from, to).in1 - from.begin();
  const Operand x = op.StoredInput(0).Reshaped(AsImages(from, kept));
  Fusion fusion(op, AsImages(to, kept));
  const Operand y = fusion.FuseFollowers();
  fusion.ScaleAsInput();
  const Desc source = InLayout(x.desc, op.layout);
  const Desc destination = AnyFormat(y.desc);
  const auto operation = Operation(dnnl_resampling_forward_desc_init, dnnl_forward_inference,
                                   nearest ? dnnl_resampling_nearest : dnnl_resampling_linear,
                                   nullptr, &source, &destination);
  fusion.Append(operation, {{DNNL_ARG_SRC, x}});
}

}  // namespace

Lowerings ResamplingOps() { return {{"Resize", Resize}}; }

}  // namespace oprig::onednn
