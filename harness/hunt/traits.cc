#include "harness/hunt/traits.h"

#include <algorithm>
#include <set>

#include "core/elements.h"
#include "harness/cases/literal_text.h"
#include "reference/registry.h"

namespace oprig::hunt {
namespace {

using reference::AttrType;
using reference::Port;

void Note(Traits& traits, const std::string& word, std::string text) {
  Add(traits, {word, word, std::move(text)});
}

// Takes the place of `plainer` in what people read.
void Refine(Traits& traits, const std::string& plainer, const std::string& word, std::string text) {
  Note(traits, plainer, "");
  std::ranges::find(traits, plainer, &Trait::word)->text.clear();
  Note(traits, word, std::move(text));
}

void AddAttributes(const Node& node, const reference::Signature& signature, Traits& traits) {
  for (const auto& [name, value] : node.attrs) {
    const reference::Attr& attr = signature.FindAttr(name);
    const int64_t* whole = std::get_if<int64_t>(&value);
    std::string text;
    if (whole != nullptr) text = std::to_string(*whole);
    if (const auto* real = std::get_if<float>(&value)) text = NumberText(*real, DType::kFloat32);
    if (const auto* word = std::get_if<std::string>(&value)) text = *word;
    if (const auto* list = std::get_if<Ints>(&value)) text = ToString(*list);
    if (const auto* words = std::get_if<Strings>(&value)) text = ListText(*words);
    if (const auto* tensor = std::get_if<Tensor>(&value)) text = Name(tensor->dtype());
    const auto dtype = attr.type == AttrType::kDType ? DTypeFromOnnx(*whole) : std::nullopt;
    if (dtype) text = Name(*dtype);
    const std::string said = text.empty() ? name : Cat(name, " = ", text);
    if (attr.flag || dtype || !attr.choices.empty()) {
      Add(traits, {Cat(name, "=", text), name, said});
    } else if (!attr.required && name != "axis") {
      // Another order of the dimensions would need another axis, or none.
      Note(traits, name, said);
    }
  }
}

void AddPorts(const Node& node, const reference::Signature& signature, const Graph& graph,
              Traits& traits) {
  for (size_t i = 0; i < node.inputs.size(); ++i) {
    const std::string name(signature.InputAt(i).name);
    if (node.HasInput(i) && signature.InputAt(i).optional) Note(traits, name, "the input " + name);
  }
  for (size_t i = 1; i < node.outputs.size(); ++i) {
    const std::string name(signature.OutputAt(i).name);
    if (node.HasOutput(i) && signature.OutputAt(i).optional)
      Note(traits, name, "the output " + name);
  }
  if (graph.nodes.size() > 1) Note(traits, "chain", "");
}

void AddSettings(const Case& c, Traits& traits) {
  for (const Setting& setting : SettingsOf(c)) {
    const Numbers& numbers = setting.numbers;
    const bool negative = std::ranges::any_of(numbers, [](Number x) { return x < 0; });
    const std::string& name = setting.name;
    if (negative && name == "axis") Note(traits, "negative-axis", "a negative axis");
    if (negative && setting.list && (name == "axes" || name == "pads" || name == "steps"))
      Refine(traits, name, "negative-" + name, "negative " + name);
    if (numbers.empty() && name == "axes") Refine(traits, name, "no-axes", "an empty list of axes");
    const auto middle = numbers.begin() + std::ssize(numbers) / 2;
    // Pad has nothing but its pads, and uneven ones are its smallest case.
    if (name == "pads" && !setting.input && !std::equal(numbers.begin(), middle, middle))
      Refine(traits, name, "uneven-pads", "uneven pads");
  }
}

void AddValues(const Tensor& values, const std::string& name, Traits& traits) {
  const DType dtype = values.dtype();
  const bool real = IsFloat(dtype);
  // Whose square overflows float16; past which float32 skips integers.
  const double large = real ? 0x1p15 : 0x1p24;
  const double tiny = real ? std::max(std::min(FormatOf(dtype).min_normal, 0x1p-14), 0x1p-30) : 0;
  const double lowest = !real && BitSize(dtype) >= 8 && Lowest(dtype) < 0
                            ? static_cast<double>(Lowest(dtype))
                            : -kInf;
  const std::vector<double> all = ToDoubles(values);
  const auto find = [&](const char* word, const auto& fits) {
    const auto found = std::ranges::find_if(all, fits);
    if (found == all.end()) return false;
    Note(traits, word, Cat(ElementText(values, found - all.begin()), " in ", name));
    return true;
  };
  find("large", [&](double x) { return std::abs(x) >= large || x == lowest; });
  if (!real) return;
  find("nan", [](double x) { return std::isnan(x); });
  find("tiny", [&](double x) { return x != 0 && std::abs(x) < tiny; });
  find("minus-zero", [](double x) { return x == 0 && std::signbit(x); });
  if (find("inf", [](double x) { return std::isinf(x); })) Refine(traits, "large", "inf", "");
}

DType PlainestType(const Port& port) {
  return *std::ranges::find_if(TypesByPlainness(), [&](DType t) { return port.types.Has(t); });
}

void AddInputs(const Case& c, Traits& traits) {
  std::set<std::string_view> variables;
  for (size_t i = 0; i < c.graph.inputs.size(); ++i) {
    const Value& input = c.graph.inputs[i];
    const InputSource& source = Sources(c)[i];
    const Port& port = PortOf(c, i);
    const std::string name = LabelOf(c, i);
    const std::string type(Name(input.dtype));
    if (variables.insert(port.type).second && !input.quant && input.dtype != PlainestType(port)) {
      Add(traits, {i == 0 ? type : Cat(name, "=", type), Cat("type of ", i == 0 ? "" : name),
                   i == 0 ? type : Cat(name, " of ", type)});
    }
    if (source.constant && !port.parameter) Note(traits, "const-" + name, "a constant " + name);
    if (!source.constant && port.parameter)
      Note(traits, "variable-" + name, name + " that is no constant");
    if (!port.parameter && ElementCount(input.shape) == 0)
      Note(traits, "empty", "an empty " + name);
    if (source.values && !input.quant) AddValues(*source.values, name, traits);
  }
}

void AddStorage(const Graph& graph, Traits& traits) {
  for (const std::vector<Value>* values : {&graph.inputs, &graph.intermediates, &graph.outputs}) {
    for (const Value& value : *values) {
      if (const auto layout = static_cast<size_t>(value.layout); value.layout != Layout::kAny)
        Note(traits, Cat(kLayoutNames[layout]), Cat("the layout ", kLayoutNames[layout]));
      if (!value.quant || value.dtype == DType::kInt32) continue;
      Add(traits, {Cat("quantised-", value.dtype), "quantised", Cat("quantised ", value.dtype)});
      if (value.quant->axis) Note(traits, "per-channel", "a scale for each channel");
      if (value.quant->block_size > 0) Refine(traits, "per-channel", "blocks", "scales in blocks");
    }
  }
  if (!graph.dynamic.empty()) Note(traits, "dynamic", "sizes that change from run to run");
}

}  // namespace

void Add(Traits& traits, Trait trait) {
  const auto place = std::ranges::lower_bound(traits, trait.word, {}, &Trait::word);
  if (place == traits.end() || place->word != trait.word) traits.insert(place, std::move(trait));
}

bool Includes(const Traits& all, const Traits& some) {
  return std::ranges::includes(all, some, {}, &Trait::word, &Trait::word);
}

Traits TraitsOf(const Case& c) {
  Traits traits;
  for (const Node& node : c.custom ? std::span<const Node>() : c.graph.nodes) {
    AddAttributes(node, SignatureOf(c, node), traits);
    AddPorts(node, SignatureOf(c, node), c.graph, traits);
  }
  AddSettings(c, traits);
  AddInputs(c, traits);
  AddStorage(c.graph, traits);
  return traits;
}

Trait BelowOpset(int opset) {
  return {Cat("below-", opset), "below", Cat("an opset below ", opset)};
}

Trait FromOpset(int opset) {
  return {Cat("from-", opset), "from", Cat("opset ", opset, " or later")};
}

void AddVersionTraits(const Case& c, Traits& traits) {
  for (const reference::Signature& other : reference::VersionsOf(c.graph.nodes.front().op)) {
    Trait trait =
        c.graph.opset < other.version ? BelowOpset(other.version) : FromOpset(other.version);
    trait.text.clear();
    Add(traits, std::move(trait));
  }
}

Strings WordsOf(const Traits& traits) {
  Strings words;
  for (const Trait& trait : traits) {
    if (!trait.text.empty()) words.push_back(trait.word);
  }
  return words;
}

std::span<const DType> TypesByPlainness() {
  static const std::vector<DType> types = [] {
    std::vector<DType> list = {DType::kFloat32, DType::kInt64,   DType::kInt32,  DType::kUInt8,
                               DType::kInt8,    DType::kFloat16, DType::kFloat64};
    for (const DType dtype : AllDTypes()) {
      if (std::ranges::count(list, dtype) == 0) list.push_back(dtype);
    }
    return list;
  }();
  return types;
}

}  // namespace oprig::hunt
