#include "harness/cases/case_writer.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "core/replace.h"
#include "harness/cases/literal_text.h"
#include "harness/cases/npy.h"
#include "harness/cases/trial.h"
#include "harness/cases/value_reader.h"
#include "reference/registry.h"

namespace oprig {
namespace {

using reference::Port;
using reference::Signature;

std::string Entry(std::string_view key, const std::string& value) { return Cat(key, ": ", value); }

Strings Present(Strings names) {
  std::erase(names, "");
  return names;
}

Strings NamesOf(const std::vector<Value>& values) {
  Strings names;
  for (const Value& value : values) names.push_back(value.name);
  return names;
}

// "auto" for none, and one number for any count of equal ones.
std::string ChannelsText(const Strings& numbers) {
  if (numbers.empty()) return "auto";
  const bool equal = std::ranges::count(numbers, numbers[0]) == std::ssize(numbers);
  return equal ? numbers[0] : ListText(numbers);
}

Strings Texts(const Floats& numbers) {
  Strings texts;
  for (const float number : numbers) texts.push_back(FloatText(number, DType::kFloat32));
  return texts;
}

Strings Texts(const Ints& numbers) {
  Strings texts;
  for (const int64_t number : numbers) texts.push_back(std::to_string(number));
  return texts;
}

Strings Texts(Strings words) {
  for (std::string& word : words) word = WordText(word);
  return words;
}

std::string DataText(const Distribution& data, DType dtype) {
  if (data.kind == Distribution::Kind::kEvery) return "every";
  const std::string first = FloatText(data.first, DType::kFloat64);
  const std::string second = FloatText(data.second, DType::kFloat64);
  if (data.kind == Distribution::Kind::kNormal)
    return Cat("{normal: {mean: ", first, ", std: ", second, "}}");
  if (data.IsConstant() && IsFloat(dtype)) return Cat("{constant: ", first, "}");
  return Cat("{uniform: [", first, ", ", second, "]}");
}

class Writer {
 public:
  Writer(const Case& c, const CaseStyle& style)
      : case_(c), style_(style), graph_(c.graph), data_(c.data_sets.front()) {
    SupportedIf(!c.blob, "a case with a blob cannot be written");
    // A literal takes its type and shape from the output's.
    const auto stored = [](const OutputClaim& claim) { return claim.expected != nullptr; };
    if (!c.compare && std::ranges::any_of(data_.outputs, stored)) {
      Trial trial = MakeTrial(c, {.data = &data_, .probe = Probe::kRandom}, 0);
      reference::Evaluate(trial.graph, trial.inputs, {});
      inferred_ = std::move(trial.graph.outputs);
    }
  }

  std::string Write() && {
    std::istringstream comment(style_.comment);
    for (std::string line; std::getline(comment, line);) {
      std::ranges::replace_if(
          line, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
      // To YAML 1.1 these end a line too: NEL, and the separators of lines and of paragraphs.
      for (const std::string_view mark : {"\u0085", "\u2028", "\u2029"})
        line = Replaced(std::move(line), mark, " ");
      text_ += line.empty() ? "#\n" : "# " + line + "\n";
    }
    text_ += "- name: " + WordText(style_.name) + "\n";
    if (!style_.tags.empty()) Line("tags", ListText(Texts(style_.tags)));
    Strings dynamic;
    for (const auto& [name, sizes] : graph_.dynamic)
      dynamic.push_back(Entry(WordText(name), ToString(sizes)));
    if (!dynamic.empty()) Line("dynamic", MapText(dynamic));
    IsLoneOp() ? WriteOp() : WriteChain();
    return std::move(text_);
  }

 private:
  void Line(std::string_view key, const std::string& value) {
    text_ += "  " + Entry(key, value) + "\n";
  }

  void Block(std::string_view key, const Strings& lines) {
    if (!lines.empty()) text_ += Cat("  ", key, ":\n    ", Join(lines, "\n    "), "\n");
  }

  bool IsLoneOp() const {
    if (case_.custom || graph_.nodes.size() != 1) return false;
    const Strings inputs = Present(graph_.nodes[0].inputs);
    // `same_as` can only look back.
    const bool inputs_fit = case_.scale_rules.empty()
                                ? std::ranges::is_permutation(inputs, NamesOf(graph_.inputs))
                                : inputs == NamesOf(graph_.inputs);
    return inputs_fit && Present(graph_.nodes[0].outputs) == NamesOf(graph_.outputs);
  }

  std::string Unique(std::string word, std::set<std::string>& taken) const {
    const auto odd = [](unsigned char c) { return std::isalnum(c) == 0; };
    std::ranges::replace_if(word, odd, '_');
    std::string unique = word;
    for (int n = 2; !taken.insert(unique).second; ++n) unique = Cat(word, "_", n);
    return unique;
  }

  const std::string& NameOf(const std::string& tensor) {
    if (!names_.contains(tensor)) names_[tensor] = Unique(tensor, taken_names_);
    return names_[tensor];
  }

  std::string NamesText(const Strings& tensors) {
    Strings names;
    for (const std::string& name : tensors)
      names.push_back(name.empty() ? "null" : WordText(NameOf(name)));
    return ListText(names);
  }

  // Its entries, but for `dtype`.
  Strings Given(const Tensor& tensor, const std::string& name) {
    Strings entries = {Entry("shape", ToString(tensor.shape()))};
    const bool saved = style_.save && FitsNpy(tensor.dtype()) &&
                       (tensor.size() > style_.max_inline || HasNanPayload(tensor));
    entries.push_back(
        saved ? Entry("file", WordText(style_.save(Unique(name, taken_files_), WriteNpy(tensor))))
              : Entry("values", ValuesText(tensor)));
    return entries;
  }

  std::string TensorText(const Tensor& tensor, const std::string& name) {
    Strings entries = Given(tensor, name);
    entries.insert(entries.begin() + 1, Cat("dtype: ", tensor.dtype()));
    return MapText(entries);
  }

  // `signature` is null for a custom op.
  std::string AttrsText(const Node& node, const Signature* signature) {
    Strings entries;
    for (const auto& [name, attribute] : node.attrs) {
      const auto text = [&, &key = name]<typename T>(const T& value) -> std::string {
        if constexpr (std::is_same_v<T, int64_t>) {
          const bool typed =
              signature != nullptr && signature->FindAttr(key).type == reference::AttrType::kDType;
          const std::optional<DType> dtype = typed ? DTypeFromOnnx(value) : std::nullopt;
          return dtype ? Cat(*dtype) : Cat(value);
        } else if constexpr (std::is_same_v<T, float>) {
          return FloatText(value, DType::kFloat32);
        } else if constexpr (std::is_same_v<T, std::string>) {
          return WordText(value);
        } else if constexpr (std::is_same_v<T, Tensor>) {
          return TensorText(value, key);
        } else {
          return ListText(Texts(value));
        }
      };
      entries.push_back(Entry(WordText(name), std::visit(text, attribute)));
    }
    return MapText(entries);
  }

  std::string QuantText(const Value& value) {
    if (const auto rule = case_.scale_rules.find(value.name); rule != case_.scale_rules.end())
      return rule->second.bias ? "bias"
                               : Cat("{same_as: ", WordText(NameOf(rule->second.same_as)), "}");
    const Quantisation& quant = value.quant.value();
    Strings entries = {Entry("scale", ChannelsText(Texts(quant.scale))),
                       Entry("zero_point", ChannelsText(Texts(quant.zero_point)))};
    if (quant.axis) entries.push_back(Cat("axis: ", *quant.axis));
    if (quant.block_size > 0) entries.push_back(Cat("block_size: ", quant.block_size));
    return MapText(entries);
  }

  void AddStorage(const Value& value, Strings& entries) {
    if (value.quant) entries.push_back(Entry("quant", QuantText(value)));
    if (value.layout != Layout::kAny)
      entries.push_back(Cat("layout: ", kLayoutNames[static_cast<size_t>(value.layout)]));
  }

  // `port` is where it is first read, and null if only a custom op reads it.
  std::string InputText(const std::string& name, const Port* port, bool float32_is_implied) {
    const auto value = std::ranges::find(graph_.inputs, name, &Value::name);
    const InputSource& source = data_.inputs.at(value - graph_.inputs.begin());
    const DType dtype = source.values ? source.values->dtype() : value->dtype;
    const bool parameter = port != nullptr && port->parameter;
    if (parameter && source.constant && source.values && source.values->rank() <= 1 &&
        source.values->size() <= style_.max_inline && dtype == UsualType(*port) && !value->quant) {
      return ValuesText(*source.values);
    }
    Strings dims = Texts(value->shape);
    for (size_t i = 0; i < value->dims.size(); ++i) {
      if (!value->dims[i].empty()) dims[i] = WordText(value->dims[i]);
    }
    Strings entries = source.values ? Given(*source.values, NameOf(name))
                                    : Strings{Entry("shape", ListText(dims))};
    if (source.data) entries.push_back(Entry("data", DataText(*source.data, dtype)));
    if (source.constant != parameter)
      entries.insert(entries.begin() + 1, source.constant ? "const: true" : "const: false");
    if (dtype != DType::kFloat32 || !float32_is_implied)
      entries.insert(entries.begin() + 1, Cat("dtype: ", dtype));
    AddStorage(*value, entries);
    return MapText(entries);
  }

  std::string OutputText(size_t index) {
    const Value& value = graph_.outputs[index];
    const OutputClaim claim = index < data_.outputs.size() ? data_.outputs[index] : OutputClaim{};
    Strings entries;
    if (claim.shape) entries.push_back(Entry("shape", ToString(*claim.shape)));
    if (value.quant || claim.dtype)
      entries.push_back(Cat("dtype: ", claim.dtype.value_or(value.dtype)));
    AddStorage(value, entries);
    if (claim.expected) {
      const Tensor stored = claim.expected(inferred_.empty() ? value : inferred_[index]);
      entries.push_back(Entry("expected", TensorText(stored, NameOf(value.name))));
    }
    return MapText(entries);
  }

  void WriteOp() {
    const Node& node = graph_.nodes[0];
    const Signature& signature = reference::FindSignature(node.op, graph_.opset);
    Line("op", node.op);
    Line("opset", Cat(graph_.opset));
    if (!node.attrs.empty()) Line("attrs", AttrsText(node, &signature));
    Strings lines;
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      if (!node.HasInput(i)) continue;
      const Port& port = signature.InputAt(i);
      names_[node.inputs[i]] = port.variadic ? Cat(port.name, "_", i) : Cat(port.name);
      const std::string text = InputText(node.inputs[i], &port, true);
      if (port.variadic && i + 1 == signature.inputs.size()) lines.push_back(Cat(port.name, ":"));
      lines.push_back(port.variadic ? "  - " + text : Entry(port.name, text));
    }
    Block("inputs", lines);

    Strings specs;
    lines.clear();
    for (size_t i = 0; i < node.outputs.size(); ++i) {
      if (!node.HasOutput(i)) continue;
      specs.push_back(OutputText(specs.size()));
      const Port& port = signature.OutputAt(i);
      lines.push_back(port.variadic ? "- " + specs.back() : Entry(port.name, specs.back()));
    }
    const bool plain = std::ranges::count(specs, "{}") == std::ssize(specs);
    if (!plain || specs.size() != node.outputs.size()) return Block("outputs", lines);
    if (specs.size() > 1 || signature.outputs.back().variadic) Line("outputs", Cat(specs.size()));
  }

  void WriteCustom(const Node& node) {
    Line("op", WordText(node.op));
    Line("domain", WordText(node.domain));
    Line("version", Cat(node.version));
    if (!node.attrs.empty()) Line("attrs", AttrsText(node, nullptr));
    if (!case_.compare) return;
    const auto number = [](double value) { return FloatText(value, DType::kFloat64); };
    Line("compare", Cat("{rtol: ", number(case_.compare->relative),
                        ", atol: ", number(case_.compare->absolute),
                        ", ulps: ", number(case_.compare->ulps), "}"));
  }

  void WriteChain() {
    if (case_.custom) WriteCustom(*case_.custom);
    Line("opset", Cat(graph_.opset));
    std::map<std::string, const Port*> first_reads;
    Strings nodes;
    for (const Node& node : case_.compare ? std::span<const Node>() : graph_.nodes) {
      const Signature& signature = reference::FindSignature(node.op, graph_.opset);
      for (size_t i = 0; i < node.inputs.size(); ++i)
        first_reads.emplace(node.inputs[i], &signature.InputAt(i));
      Strings entries = {Entry("op", node.op), Entry("inputs", NamesText(node.inputs)),
                         Entry("outputs", NamesText(node.outputs))};
      if (!node.attrs.empty()) entries.push_back(Entry("attrs", AttrsText(node, &signature)));
      nodes.push_back("- " + MapText(entries));
    }
    Strings lines;
    for (const std::string& name : case_.custom ? case_.custom->inputs : NamesOf(graph_.inputs)) {
      if (name.empty()) {
        lines.push_back(Unique("unused", taken_names_) + ": null");
      } else if (case_.custom || first_reads.contains(name)) {
        lines.push_back(Entry(WordText(NameOf(name)), InputText(name, first_reads[name], false)));
      }
    }
    Block("inputs", lines);
    Block(case_.custom ? "equals" : "nodes", nodes);
    lines.clear();
    for (const Value& value : graph_.intermediates) {
      if (!value.quant) continue;
      lines.push_back(Cat(WordText(NameOf(value.name)), ": {dtype: ", value.dtype,
                          ", quant: ", QuantText(value), "}"));
    }
    Block("intermediates", lines);
    lines.clear();
    for (size_t i = 0; i < graph_.outputs.size(); ++i)
      lines.push_back(Entry(WordText(NameOf(graph_.outputs[i].name)), OutputText(i)));
    Block("outputs", lines);
  }

  const Case& case_;
  const CaseStyle& style_;
  const Graph& graph_;
  const DataSet& data_;
  std::vector<Value> inferred_;
  // What each tensor is called in the file.
  std::map<std::string, std::string> names_;
  std::set<std::string> taken_names_;
  std::set<std::string> taken_files_;
  std::string text_;
};

}  // namespace

std::string CaseYaml(const Case& c, const CaseStyle& style) { return Writer(c, style).Write(); }

}  // namespace oprig
