#include "reference/definition/draft.h"

#include "core/elements.h"
#include "reference/definition/op.h"

namespace oprig::reference {

Draft::Draft(const Signature& signature, uint64_t seed)
    : Random({seed, static_cast<uint64_t>(signature.version)}), signature_(signature) {
  for (const std::vector<Port>* ports : {&signature.inputs, &signature.outputs}) {
    for (const Port& port : *ports) {
      const std::vector<DType> allowed = port.types.List();
      // Every device has float32, so it gets half of the draws.
      const bool plain = port.types.Has(DType::kFloat32) && Chance(0.5);
      types_.emplace(port.type, plain ? DType::kFloat32 : allowed[Below(allowed.size())]);
    }
  }
}

int64_t Draft::Dim() { return Chance(0.02) ? 0 : Length(); }

int64_t Draft::Length() { return Pick<int64_t>({1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 9, 16, 17, 33}); }

Shape Draft::Dims(int64_t min_rank, int64_t max_rank) {
  constexpr int64_t kLargest = 4096;
  Shape shape(Between(min_rank, max_rank));
  do {
    for (int64_t& dim : shape) dim = Dim();
  } while (ElementCount(shape) > kLargest);
  return shape;
}

Shape Draft::BroadcastableTo(const Shape& shape) {
  if (Chance(0.3)) return shape;
  Shape smaller(shape.begin() + (Chance(0.5) ? 0 : Between(0, std::ssize(shape))), shape.end());
  for (int64_t& dim : smaller) dim = Chance(0.4) ? 1 : dim;
  return smaller;
}

int64_t Draft::EitherSign(int64_t axis, int64_t rank) { return Chance(0.5) ? axis : axis - rank; }

Ints Draft::SomeAxes(int64_t rank) {
  Ints axes;
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (Chance(0.5)) axes.insert(axes.begin() + Between(0, std::ssize(axes)), axis);
  }
  return axes;
}

Value& Draft::Add(std::string_view port, Shape shape) {
  size_t position = signature_.InputIndex(port);
  const Port& found = signature_.inputs[position];
  std::string name(port);
  if (found.variadic) {
    while (inputs_.contains(position)) ++position;
    name += Cat("_", position);
  }
  return inputs_[position] = {name, Type(found.type), std::move(shape)};
}

void Draft::Input(std::string_view port, Shape shape) { Add(port, std::move(shape)); }

void Draft::Input(std::string_view port, Shape shape, const std::vector<double>& values) {
  Value& value = Add(port, std::move(shape));
  value.constant = FromDoubles(value.dtype, value.shape, values);
}

void Draft::List(std::string_view name, const Ints& values) {
  if (HasAttr(name)) return Set(name, values);
  Value& value = Add(name, {std::ssize(values)});
  value.constant = FromInts(value.dtype, value.shape, values);
}

void Draft::Set(std::string_view attr, Attribute value) {
  attrs_.insert_or_assign(std::string(attr), std::move(value));
}

void Draft::Maybe(std::string_view attr, Attribute value) {
  if (HasAttr(attr) && Chance(0.5)) Set(attr, std::move(value));
}

std::string Draft::MaybeChoice(std::string_view attr) {
  if (!HasAttr(attr)) return "";
  const std::vector<std::string>& choices = signature_.FindAttr(attr).choices;
  Maybe(attr, choices[Below(choices.size())]);
  const auto set = attrs_.find(attr);
  return set == attrs_.end() ? choices.front() : std::get<std::string>(set->second);
}

bool Draft::MaybeFlag(std::string_view attr) {
  if (!HasAttr(attr)) return false;
  Maybe(attr, Between(0, 1));
  const auto set = attrs_.find(attr);
  const Attribute value =
      set == attrs_.end() ? signature_.FindAttr(attr).fallback.value() : set->second;
  return std::get<int64_t>(value) != 0;
}

Graph Draft::Finish() const {
  Graph graph{.opset = signature_.version};
  Node node{.op = std::string(signature_.op->name), .version = signature_.version, .attrs = attrs_};
  for (const auto& [position, value] : inputs_) {
    node.inputs.resize(position);
    node.inputs.push_back(value.name);
    graph.inputs.push_back(value);
  }
  for (size_t i = 0; i < output_count_; ++i) {
    node.outputs.push_back(Cat("out_", i));
    graph.outputs.push_back({node.outputs.back()});
  }
  graph.nodes.push_back(std::move(node));
  return graph;
}

Graph Draw(const Signature& signature, uint64_t seed) {
  Draft draft(signature, seed);
  signature.op->draw(draft);
  return draft.Finish();
}

}  // namespace oprig::reference
