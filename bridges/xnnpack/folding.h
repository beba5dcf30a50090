// Presents a tensor of any rank as [batch, some chosen axes, channels], which is XNNPACK's layout.
#pragma once

#include "bridges/sdk/io.h"

namespace oprig::xnn {

class Folding {
 public:
  // `axes` are sorted. The first `batch_rank` of the others make the batch, and the rest the
  // channels.
  Folding(const Shape& shape, const Ints& axes, int64_t batch_rank);

  // With no channels, so that the chosen axes are innermost.
  static Folding Innermost(const Shape& shape, const Ints& axes);
  // NCHW as NHWC.
  static Folding Image(const Shape& shape);

  int64_t batch() const { return batch_; }
  // The product of the chosen axes.
  int64_t width() const { return width_; }
  int64_t channels() const { return channels_; }

  // Guarded buffers in the folded order, for values of the same rank.
  Tensor StageInput(const sdk::Io& io, const Value& input) const;
  Tensor StageOutput(const Value& output) const;
  // Adds a staged output to `io`, in ONNX's order.
  void Unstage(const Tensor& staged, sdk::Io& io) const;

 private:
  Ints order_;
  int64_t batch_;
  int64_t width_;
  int64_t channels_;
};

}  // namespace oprig::xnn
