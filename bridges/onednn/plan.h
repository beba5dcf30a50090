// A sequence of oneDNN primitives and the guarded buffers that they work on.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "bridges/onednn/descriptors.h"
#include "bridges/sdk/bridge.h"

namespace oprig::onednn {

// A buffer of a plan, and how to read it.
struct Operand {
  size_t buffer;
  Desc desc;

  Shape shape() const { return ShapeOf(desc); }
  DType dtype() const { return TypeOf(desc); }
  // For a dense operand.
  Operand Reshaped(const Shape& to) const { return {buffer, Dense(dtype(), to)}; }
};

struct Argument {
  int name;  // DNNL_ARG_SRC and so on.
  Operand operand;
};
using Arguments = std::vector<Argument>;

class Plan : public sdk::Program {
 public:
  // Gives a buffer's memory for one run.
  using Source = std::function<Tensor(sdk::Io&)>;

  Plan(const Graph& graph, dnnl_engine_t engine) : graph_(graph), engine_(engine) {}

  dnnl_engine_t engine() const { return engine_; }

  Operand Buffer(const Desc& desc, Source source);
  // The one dense buffer of an input, an output or an intermediate of the graph.
  Operand BufferOf(const Value& value);
  // Poisoned anew for each run, with its padding lanes.
  Operand Temporary(const Desc& desc, std::string label = "an intermediate result");

  // Asks oneDNN for its best implementation of what Operation() gave.
  template <typename T>
  Choice Choose(const T& operation,
                const Owned<dnnl_primitive_attr>& attributes = NewAttributes()) {
    return Ask(NameOf(operation.primitive_kind), dnnl_primitive_desc_create, &operation,
               attributes.get(), engine_, nullptr);
  }

  // Appends a primitive, and a reorder for each argument that it wants in another format.
  void Append(const Choice& choice, const Arguments& inputs, const Arguments& outputs);
  // Appends a reorder that is itself the op under test.
  void Reorder(const Operand& from, const Operand& to,
               const Owned<dnnl_primitive_attr>& attributes = NewAttributes());
  // Appends a reorder that only serves another primitive, unless both are the same buffer.
  void ChangeFormat(const Operand& from, const Operand& to);

  void Run(sdk::Io& io) override;

 private:
  struct Step {
    Owned<dnnl_primitive> primitive;
    Arguments arguments;
  };

  std::string NameOf(dnnl_primitive_kind_t kind) const;
  Choice ChooseReorder(const Operand& from, const Operand& to,
                       const Owned<dnnl_primitive_attr>& attributes) const;
  void AppendStep(const Choice& choice, Arguments arguments);

  const Graph& graph_;
  dnnl_engine_t engine_;
  std::vector<Source> sources_;
  std::map<std::string, Operand> values_;
  std::vector<Step> steps_;
};

}  // namespace oprig::onednn
