// The tensors of one run. All lie between guard bands, and inputs must come back unchanged.
#pragma once

#include <string_view>
#include <vector>

#include "core/graph.h"

namespace oprig::sdk {

class Io {
 public:
  Io(const Graph& graph, std::vector<Tensor> inputs);

  // The inputs that are not constants, in the graph's order.
  const std::vector<Tensor>& inputs() const { return inputs_; }
  // Any input of the graph, constant or not.
  const Tensor& Input(std::string_view name) const;

  // The next output, poisoned, with the graph's type and shape. If the runtime states its own,
  // pass those instead, so that they are judged too.
  Tensor AddOutput();
  Tensor AddOutput(DType dtype, Shape shape);

  const std::vector<Tensor>& outputs() const { return outputs_; }

 private:
  const Graph& graph_;
  std::vector<Tensor> inputs_;
  std::vector<Tensor> outputs_;
};

}  // namespace oprig::sdk
