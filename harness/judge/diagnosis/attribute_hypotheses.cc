// That a device takes an attribute, or an input that says what to do, for another value.
#include <algorithm>

#include "core/elements.h"
#include "harness/judge/diagnosis/hypothesis.h"
#include "reference/registry.h"

namespace oprig {
namespace {

using reference::AttrType;

// Another value, and how to say what the device does with the name in front.
template <typename T>
struct Other {
  T value;
  std::string how;
};

std::vector<Other<Ints>> OtherLists(const Ints& list, bool paired) {
  std::vector<Other<Ints>> others;
  const auto add = [&](Ints other, const char* how = "") {
    if (other == list || std::ranges::count(others, other, &Other<Ints>::value) > 0) return;
    std::string text = Cat(" = ", ToString(other), how);
    others.push_back({std::move(other), std::move(text)});
  };
  const size_t size = list.size();
  const auto picked = [&](const std::function<size_t(size_t)>& from) {
    Ints other(size);
    for (size_t i = 0; i < size; ++i) other[i] = list[from(i)];
    return other;
  };
  if (const size_t half = size / 2; paired && size % 2 == 0) {
    add(picked([&](size_t i) { return (i + half) % size; }), ", with beginnings and ends swapped");
    add(picked([&](size_t i) { return i % half * 2 + i / half; }),
        ", read as a pair for each axis");
    add(picked([&](size_t i) { return i % 2 * half + i / 2; }), ", in another order");
    add(picked([&](size_t i) { return i / half * half + half - 1 - i % half; }),
        ", with the axes reversed");
    add(picked([&](size_t i) { return (half - 1 - i % half) * 2 + i / half; }),
        ", read as pairs from the last axis");
    add(picked([&](size_t i) { return i % half; }), ", the beginnings on both sides");
    add(picked([&](size_t i) { return half + i % half; }), ", the ends on both sides");
  }
  add(picked([&](size_t i) { return size - 1 - i; }), ", reversed");
  add(picked([](size_t) { return size_t{0}; }));
  add(picked([&](size_t) { return size - 1; }));
  if (std::ranges::is_permutation(list, reference::AxisRange(0, std::ssize(list)))) {
    Ints inverse(size);
    for (size_t i = 0; i < size; ++i) inverse[list[i]] = static_cast<int64_t>(i);
    add(inverse, ", the inverse");
  }
  if (std::ranges::any_of(list, [](int64_t x) { return x > kMaxElements || x < -kMaxElements; }))
    return others;
  for (const int64_t by : {1, -1}) {
    Ints moved = list;
    for (int64_t& x : moved) x += by;
    add(moved);
  }
  return others;
}

std::vector<Other<Attribute>> OtherValues(const reference::Attr& attr, const Node& node) {
  std::vector<Other<Attribute>> others;
  const auto found = node.resolved.find(attr.name);
  if (found == node.resolved.end()) return others;
  const auto add_each = [&]<typename T>(const std::vector<T>& values) {
    const T* now = std::get_if<T>(&found->second);
    for (const T& value : values) {
      if (now != nullptr && value != *now) others.push_back({value, Cat(" = ", value)});
    }
  };
  const auto* number = std::get_if<int64_t>(&found->second);
  const auto* real = std::get_if<float>(&found->second);
  if (!attr.choices.empty()) {
    add_each(attr.choices);
  } else if (attr.flag) {
    add_each(Ints{0, 1});
  } else if (attr.type == AttrType::kInt && number != nullptr && *number > -kMaxElements &&
             *number < kMaxElements) {
    add_each(attr.name == "axis" ? Ints{0, 1, 2, 3, 4}
                                 : Ints{*number + 1, *number - 1, -*number, 0, 1, 2});
  } else if (real != nullptr && attr.name == "epsilon") {
    add_each(Floats{0, 1e-12F, 1e-8F, 1e-6F, 1e-5F, 1e-4F, 1e-3F});
  } else if (real != nullptr) {
    // The last are what other frameworks have for HardSigmoid, LeakyRelu and cubic Resize.
    add_each(Floats{0, 1, -*real, 1 / *real, 2 * *real, *real / 2, 1.0F / 6, 0.2F, 0.1F, 0.01F,
                    -0.5F, -0.75F});
  } else if (const auto* list = std::get_if<Ints>(&found->second)) {
    for (auto& [value, how] : OtherLists(*list, attr.name == "pads"))
      others.push_back({std::move(value), std::move(how)});
  }
  return others;
}

void AddForAttributes(const Graph& graph, size_t index, Hypotheses& all) {
  const Node& node = graph.nodes[index];
  const std::string owner = graph.nodes.size() > 1 ? node.op + "'s " : "";
  for (const reference::Attr& attr : reference::FindSignature(node.op, graph.opset).attrs) {
    const std::string name(attr.name);
    const std::string cause = "attribute:" + name;
    if (node.attrs.contains(name) && !attr.required && attr.choices.empty() && !attr.flag) {
      all.push_back({{cause, owner + name + " is ignored"},
                     [=](Reading& r) { r.graph.nodes[index].attrs.erase(name); }});
    }
    const bool derived_pads = name == "pads" && node.attrs.contains("auto_pad");
    for (const Other<Attribute>& other : OtherValues(attr, node)) {
      all.push_back({{cause, Cat(owner, name, other.how)}, [=](Reading& r) {
                       Attributes& attrs = r.graph.nodes[index].attrs;
                       attrs.insert_or_assign(name, other.value);
                       if (derived_pads) attrs.erase("auto_pad");
                     }});
    }
  }
  if (node.resolved.contains("alpha") && node.resolved.contains("beta")) {
    all.push_back({{"attribute:alpha", owner + "alpha and beta are swapped"}, [=](Reading& r) {
                     Node& changed = r.graph.nodes[index];
                     changed.attrs["alpha"] = changed.resolved.at("beta");
                     changed.attrs["beta"] = changed.resolved.at("alpha");
                   }});
  }
}

void AddForParameters(const Question& question, const Node& node, Hypotheses& all) {
  const Graph& graph = question.graph;
  const reference::Signature& signature = reference::FindSignature(node.op, graph.opset);
  for (size_t input = 0; input < graph.inputs.size(); ++input) {
    const size_t position =
        std::ranges::find(node.inputs, graph.inputs[input].name) - node.inputs.begin();
    const Tensor& given = question.inputs[input].value;
    if (position == node.inputs.size() || !signature.InputAt(position).parameter ||
        IsFloat(given.dtype()) || given.size() > 2 * kMaxRank)
      continue;
    const std::string name(signature.InputAt(position).name);
    for (const Other<Ints>& other : OtherLists(ToInts(given), name == "pads")) {
      all.push_back({{"input:" + name, name + other.how}, [=](Reading& r) {
                       r.inputs[input].value = FromInts(given.dtype(), given.shape(), other.value);
                     }});
    }
  }
}

}  // namespace

Hypotheses OfAttributes(const Question& question) {
  Hypotheses all;
  for (size_t i = 0; i < question.graph.nodes.size(); ++i) {
    AddForAttributes(question.graph, i, all);
    AddForParameters(question, question.graph.nodes[i], all);
  }
  return all;
}

}  // namespace oprig
