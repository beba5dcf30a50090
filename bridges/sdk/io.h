// The tensors of one run. All lie between guard bands, and inputs must come back unchanged.
#pragma once

#include <string_view>
#include <vector>

#include "core/graph.h"

namespace oprig::sdk {

class Io {
 public:
  // Without `output_shapes`, those of the graph are due.
  Io(const Graph& graph, std::vector<Tensor> inputs, std::vector<Shape> output_shapes = {});

  // The inputs that are not constants, in the graph's order.
  const std::vector<Tensor>& inputs() const { return inputs_; }
  // Any input of the graph, constant or not.
  const Tensor& Input(std::string_view name) const;

  // The next output, poisoned, with the type and shape that are due. If the runtime states its own,
  // pass those instead, so that they are judged too.
  Tensor AddOutput();
  Tensor AddOutput(DType dtype, Shape shape);

  const std::vector<Tensor>& outputs() const { return outputs_; }

  // In seconds, if the bridge can tell: the run by the device's own clock, and the part of Run()
  // that went on copies to and from the device.
  double device_seconds = 0;
  double copy_seconds = 0;

 private:
  const Graph& graph_;
  std::vector<Tensor> inputs_;
  std::vector<Shape> output_shapes_;
  std::vector<Tensor> outputs_;
};

}  // namespace oprig::sdk
