#include "harness/import/upgrade.h"

#include "core/elements.h"
#include "reference/registry.h"

namespace oprig {
namespace {

// From this opset to 11, a new version of an op that is not named below only allowed more: types,
// negative axes, broadcasting, or attributes whose defaults keep the old meaning.
constexpr int kOldestOpset = 7;

class Upgrader {
 public:
  Upgrader(Step& step, Trace& trace) : step_(step), attrs_(step.node.attrs), trace_(trace) {}

  void Run() {
    const std::string& op = step_.node.op;
    if (op == "Clip") {
      ToInput("min", 1);
      ToInput("max", 2);
    } else if (op == "Pad") {
      ToInput("pads", 1);
      ToInput("value", 2);
    } else if (op == "Slice") {
      ToInput("starts", 1);
      ToInput("ends", 2);
      ToInput("axes", 3);
    } else if (op == "TopK") {
      ToInput("k", 1);
    } else if (op == "Upsample") {
      ToInput("scales", 1);
    } else if (op == "Resize") {
      Resize();
    } else if (op == "BatchNormalization") {
      const auto spatial = attrs_.extract("spatial");
      const int64_t* flag = spatial ? std::get_if<int64_t>(&spatial.mapped()) : nullptr;
      SupportedIf(flag == nullptr || *flag == 1, "the reference has no 'spatial' of 0");
    } else if (op == "Dropout" && step_.outputs.size() > 1) {
      // Its mask was no bool. It is left out, so a node that reads it is skipped.
      step_.outputs.resize(1);
      step_.node.outputs.resize(1);
    }
  }

 private:
  void Put(const std::string& name, size_t position, const Tensor& value) {
    step_.inputs.resize(std::max(step_.inputs.size(), position + 1));
    step_.node.inputs.resize(step_.inputs.size());
    step_.node.inputs[position] = name;
    step_.inputs[position] = &trace_.edges.emplace_back(Edge{.name = name,
                                                             .dtype = value.dtype(),
                                                             .shape = value.shape(),
                                                             .constant = true,
                                                             .computable = true,
                                                             .value = value});
  }

  // A float takes the type of the data. An integer is TopK's, which becomes a list of one.
  void ToInput(const std::string& name, size_t position) {
    const auto taken = attrs_.extract(name);
    if (!taken) return;
    const Attribute& value = taken.mapped();
    Require(!step_.inputs.empty() && step_.inputs[0] != nullptr, "it has no data");
    const DType own = step_.inputs[0]->dtype;
    if (const auto* number = std::get_if<float>(&value); number != nullptr && IsFloat(own)) {
      Put(name, position, FromDoubles(own, {}, std::vector<double>{*number}));
    } else if (const auto* whole = std::get_if<int64_t>(&value)) {
      Put(name, position, FromInts(DType::kInt64, {1}, Ints{*whole}));
    } else if (const auto* ints = std::get_if<Ints>(&value)) {
      Put(name, position, FromInts(DType::kInt64, {std::ssize(*ints)}, *ints));
    } else if (const auto* floats = std::get_if<Floats>(&value)) {
      const std::vector<double> wide(floats->begin(), floats->end());
      Put(name, position, FromDoubles(DType::kFloat32, {std::ssize(wide)}, wide));
    } else {
      throw InvalidInput(Cat("attribute '", name, "' has the wrong type"));
    }
  }

  // Resize-10 names no coordinates. It took Upsample's place, and runtimes give it Upsample's.
  void Resize() {
    Require(step_.inputs.size() == 2, "Resize-10 has two inputs");
    step_.inputs.push_back(step_.inputs[1]);
    step_.node.inputs.push_back(step_.node.inputs[1]);
    Put("roi", 1, Tensor());
    attrs_["coordinate_transformation_mode"] = std::string("asymmetric");
    attrs_["nearest_mode"] = std::string("floor");
  }

  Step& step_;
  Attributes& attrs_;
  Trace& trace_;
};

}  // namespace

void Upgrade(Step& step, Trace& trace) {
  const int first = reference::VersionsOf(step.node.op).front().version;
  if (step.opset >= first) return;
  // An op that came after opset 11 has no older version.
  SupportedIf(step.opset >= kOldestOpset && first <= 11, "the reference has ", step.node.op,
              " from opset ", first, " on, and the model has opset ", step.opset);
  Upgrader(step, trace).Run();
  step.opset = first;
}

}  // namespace oprig
