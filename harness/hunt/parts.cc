#include "harness/hunt/parts.h"

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

#include "core/elements.h"
#include "reference/registry.h"

namespace oprig::hunt {
namespace {

// `T` is std::byte for a tensor, whose `width` is then that of an element.
template <typename T>
void TakeAlong(const T* from, const Shape& shape, size_t axis, const Ints& kept, size_t width,
               T* to) {
  const auto at = static_cast<int64_t>(axis);
  const size_t run = ElementCount(shape, at + 1, std::ssize(shape)) * width;
  for (int64_t outer = 0; outer < ElementCount(shape, 0, at); ++outer) {
    for (const int64_t position : kept)
      to = std::copy_n(from + (outer * shape[axis] + position) * run, run, to);
  }
}

template <typename List>
void TakeScales(List& list, const Shape& from, const Shape& to, size_t axis, const Ints& kept) {
  if (list.size() <= 1 || std::ssize(list) != ElementCount(from)) return;
  List taken(ElementCount(to));
  TakeAlong(list.data(), from, axis, kept, 1, taken.data());
  list = std::move(taken);
}

// The reference takes these, since the text does. No vendor would take a report of one.
bool CheckerRefuses(const Graph& graph, const Node& node) {
  if (node.op == "Upsample") return graph.opset >= 10;
  if (node.op == "Scatter") return graph.opset >= 11;
  const auto shape_of = [&](const std::string& name) {
    for (const auto* values : {&graph.inputs, &graph.intermediates, &graph.outputs}) {
      const auto found = std::ranges::find(*values, name, &Value::name);
      if (found != values->end()) return std::optional(found->shape);
    }
    return std::optional<Shape>();
  };
  if (node.op == "OneHot") return shape_of(node.inputs.at(0)) == Shape{};
  return node.op.ends_with("Window") && shape_of(node.outputs.at(0)) == Shape{0};
}

}  // namespace

Numbers NumbersOf(const Tensor& tensor) {
  if (IsFloat(tensor.dtype())) {
    const std::vector<double> reals = ToDoubles(tensor);
    return {reals.begin(), reals.end()};
  }
  std::vector<WideInt> wholes(tensor.size());
  ReadElements(tensor, 0, wholes);
  return {wholes.begin(), wholes.end()};
}

Tensor FromNumbers(DType dtype, const Shape& shape, const Numbers& numbers) {
  if (IsFloat(dtype))
    return FromDoubles(dtype, shape, std::vector<double>(numbers.begin(), numbers.end()));
  const auto lowest = static_cast<Number>(Lowest(dtype));
  const auto highest = static_cast<Number>(Highest(dtype));
  std::vector<WideInt> wholes(numbers.size());
  std::ranges::transform(numbers, wholes.begin(), [&](Number x) {
    return std::isnan(x) ? 0 : static_cast<WideInt>(std::clamp(x, lowest, highest));
  });
  Tensor tensor(dtype, shape);
  WriteElements(wholes, 0, tensor);
  return tensor;
}

const reference::Signature& SignatureOf(const Case& c, const Node& node) {
  return reference::FindSignature(node.op, c.graph.opset);
}

const reference::Port& PortOf(const Case& c, size_t input) {
  const std::string& name = c.graph.inputs[input].name;
  for (const Node& node : c.graph.nodes) {
    const auto found = std::ranges::find(node.inputs, name);
    if (found != node.inputs.end())
      return SignatureOf(c, node).InputAt(found - node.inputs.begin());
  }
  throw InvalidInput(Cat("no node reads '", name, "'"));
}

std::string LabelOf(const Case& c, size_t input) {
  return c.custom ? c.graph.inputs[input].name : std::string(PortOf(c, input).name);
}

std::vector<size_t> DataInputs(const Case& c) {
  std::vector<size_t> inputs;
  for (size_t i = 0; i < c.graph.inputs.size(); ++i) {
    if (!PortOf(c, i).parameter) inputs.push_back(i);
  }
  return inputs;
}

int64_t InputElements(const Case& c) {
  int64_t count = 0;
  for (const Value& input : c.graph.inputs) count += ElementCount(input.shape);
  return count;
}

void SetValues(Case& c, size_t input, Tensor values) {
  c.graph.inputs[input].dtype = values.dtype();
  c.graph.inputs[input].shape = values.shape();
  Sources(c)[input].data.reset();
  Sources(c)[input].values = std::move(values);
}

void Take(Case& c, size_t input, size_t axis, const Ints& kept) {
  Value& value = c.graph.inputs[input];
  const Shape from = value.shape;
  value.shape[axis] = std::ssize(kept);
  if (std::optional<Tensor>& values = Sources(c)[input].values) {
    Tensor taken(value.dtype, value.shape);
    if (values->size() == 0) {
      taken = FromNumbers(value.dtype, value.shape, Numbers(taken.size(), 1));
    } else {
      TakeAlong(values->data<std::byte>(), from, axis, kept, ByteSize(value.dtype),
                taken.mutable_data<std::byte>());
    }
    values = std::move(taken);
  }
  if (!value.quant || !value.quant->axis) return;
  Quantisation& quant = *value.quant;
  if (*quant.axis < 0) *quant.axis += std::ssize(from);
  const Shape before = quant.ScaleShape(from);
  const Shape after = quant.ScaleShape(value.shape);
  const int64_t block =
      std::cmp_equal(*quant.axis, axis) ? std::max<int64_t>(quant.block_size, 1) : 1;
  Ints scales(after[axis]);
  for (int64_t i = 0; i < after[axis] && !kept.empty(); ++i)
    scales[i] = std::min(kept[i * block] / block, before[axis] - 1);
  TakeScales(quant.scale, before, after, axis, scales);
  TakeScales(quant.zero_point, before, after, axis, scales);
}

void DropAxis(Case& c, size_t input, size_t axis) {
  Take(c, input, axis, {0});
  Value& value = c.graph.inputs[input];
  const auto at = static_cast<int64_t>(axis);
  value.shape.erase(value.shape.begin() + at);
  if (!value.dims.empty()) value.dims.erase(value.dims.begin() + at);
  if (std::optional<Tensor>& values = Sources(c)[input].values)
    values = values->Reshaped(value.shape);
  if (!value.quant || !value.quant->axis) return;
  if (*value.quant->axis == at) value.quant = {value.quant->scale, value.quant->zero_point};
  if (value.quant->axis > at) --*value.quant->axis;
}

void Tidy(Case& c) {
  Graph& graph = c.graph;
  std::set<std::string> read;
  std::set<std::string> made;
  for (Node& node : graph.nodes) {
    for (Strings* names : {&node.inputs, &node.outputs}) {
      while (!names->empty() && names->back().empty()) names->pop_back();
    }
    read.insert(node.inputs.begin(), node.inputs.end());
    made.insert(node.outputs.begin(), node.outputs.end());
  }
  std::set<std::string> dims;
  for (auto i = std::ssize(graph.inputs) - 1; i >= 0; --i) {
    Value& input = graph.inputs[i];
    if (std::ranges::all_of(input.dims, &std::string::empty)) input.dims.clear();
    if (read.contains(input.name)) {
      dims.insert(input.dims.begin(), input.dims.end());
      continue;
    }
    graph.inputs.erase(graph.inputs.begin() + i);
    Sources(c).erase(Sources(c).begin() + i);
  }
  std::erase_if(graph.dynamic, [&](const auto& named) { return !dims.contains(named.first); });
  std::erase_if(graph.intermediates,
                [&](const Value& v) { return !v.quant || !made.contains(v.name); });
  std::erase_if(graph.outputs, [&](const Value& v) { return !made.contains(v.name); });
  c.data_sets.front().outputs.assign(graph.outputs.size(), {});
  graph.onnx.clear();
}

Case Frozen(Case c, const Trial& trial) {
  c.graph = trial.graph;
  c.graph.dynamic.clear();
  c.scale_rules.clear();
  c.data_sets.assign(1, {.inputs = std::vector<InputSource>(trial.inputs.size())});
  for (size_t i = 0; i < trial.inputs.size(); ++i) {
    Value& input = c.graph.inputs[i];
    Sources(c)[i].constant = std::exchange(input.constant, std::nullopt).has_value();
    input.dims.clear();
    SetValues(c, i, trial.inputs[i].value);
  }
  Tidy(c);
  return c;
}

std::vector<Setting> SettingsOf(const Case& c) {
  // A longer list is data, and trying each of its numbers would take too long.
  constexpr int64_t kLongest = 2 * kMaxRank;
  std::vector<Setting> settings;
  for (size_t n = 0; n < c.graph.nodes.size(); ++n) {
    const Node& node = c.graph.nodes[n];
    const reference::Signature& signature = SignatureOf(c, node);
    // The custom op that the nodes stand for would not follow a change.
    for (const auto& [name, value] : c.custom ? Attributes() : node.attrs) {
      const reference::Attr& attr = signature.FindAttr(name);
      if (attr.type == reference::AttrType::kInt && !attr.flag)
        settings.push_back({n, name, {}, false, true, Numbers(1, std::get<int64_t>(value))});
      if (const Ints* list = std::get_if<Ints>(&value); list && std::ssize(*list) <= kLongest)
        settings.push_back({n, name, {}, true, true, {list->begin(), list->end()}});
    }
    for (size_t position = 0; position < node.inputs.size(); ++position) {
      const reference::Port& port = signature.InputAt(position);
      const size_t i = std::ranges::find(c.graph.inputs, node.inputs[position], &Value::name) -
                       c.graph.inputs.begin();
      if (!port.parameter || i == c.graph.inputs.size()) continue;
      const std::optional<Tensor>& values = Sources(c)[i].values;
      if (!values || values->size() > kLongest || values->rank() > 1) continue;
      settings.push_back({n, std::string(port.name), i, values->rank() > 0,
                          !IsFloat(values->dtype()), NumbersOf(*values)});
    }
  }
  return settings;
}

void Set(Case& c, const Setting& setting, const Numbers& numbers) {
  const Shape shape = setting.list ? Shape{std::ssize(numbers)} : Shape{};
  if (setting.input) {
    const DType dtype = c.graph.inputs[*setting.input].dtype;
    return SetValues(c, *setting.input, FromNumbers(dtype, shape, numbers));
  }
  const Ints wholes = ToInts(FromNumbers(DType::kInt64, shape, numbers));
  c.graph.nodes[setting.node].attrs[setting.name] =
      setting.list ? Attribute(wholes) : Attribute(wholes.at(0));
}

bool Inspection::defined() const {
  const auto open = [](const reference::Estimate& y) {
    return y.radius && std::ranges::count(std::span(y.radius->data<double>(), y.size()), kInf) > 0;
  };
  const auto refused = [&](const Node& node) { return CheckerRefuses(trial.graph, node); };
  return expected.open.empty() && std::ranges::none_of(expected.outputs, open) &&
         std::ranges::none_of(trial.graph.nodes, refused);
}

std::optional<Inspection> Inspect(const Case& c, uint64_t seed, Probe probe) {
  try {
    Inspection seen{MakeTrial(c, {&c.data_sets.front(), probe}, seed)};
    Trial& trial = seen.trial;
    auto ready = std::exchange(trial.by_default, std::nullopt);
    seen.expected = ready ? std::move(*ready) : reference::Evaluate(trial.graph, trial.inputs, {});
    return seen;
  } catch (const InvalidInput&) {
    return std::nullopt;
  } catch (const Unsupported&) {
    return std::nullopt;
  }
}

}  // namespace oprig::hunt
