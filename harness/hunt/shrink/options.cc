// Removing attributes and optional ports, and making those that stay plainer.
#include <algorithm>
#include <utility>

#include "harness/hunt/shrink/passes.h"
#include "harness/hunt/sizes.h"

namespace oprig::hunt {
namespace {

using reference::Signature;

Numbers Without(Numbers numbers, size_t index) {
  numbers.erase(numbers.begin() + static_cast<int64_t>(index));
  return numbers;
}

void DropAttributes(Search& search, size_t n) {
  const Node node = search.best().graph.nodes[n];
  const Signature& signature = SignatureOf(search.best(), node);
  const auto drop = [&](const Strings& names) {
    return search.TakesEdit([&](Case& c) {
      for (const std::string& name : names) c.graph.nodes[n].attrs.erase(name);
    });
  };
  Strings left;
  for (const auto& [name, value] : node.attrs) {
    if (!signature.FindAttr(name).required) left.push_back(name);
  }
  if (left.empty() || drop(left)) return;
  std::erase_if(left, [&](const std::string& name) { return drop({name}); });
  // One may be valid only with another, or undo what the other does.
  const bool thorough = std::exchange(search.thorough, false);
  for (size_t i = 0; i < left.size() && thorough; ++i) {
    for (size_t j = 0; j < i; ++j) drop({left[i], left[j]});
  }
  search.thorough = thorough;
}

void SimplifyAttributes(Search& search, size_t n) {
  const Node node = search.best().graph.nodes[n];
  for (const auto& [name, value] : node.attrs) {
    std::vector<Attribute> plainer;
    if (const auto* word = std::get_if<std::string>(&value)) {
      const Strings& choices = SignatureOf(search.best(), node).FindAttr(name).choices;
      plainer.assign(choices.begin(), std::ranges::find(choices, *word));
    } else if (const float* real = std::get_if<float>(&value)) {
      const Floats plain = {1, 2, 0.5, -1};
      plainer.assign(plain.begin(), std::ranges::find(plain, *real));
    }
    for (const Attribute& other : plainer) {
      if (search.TakesEdit([&, &key = name](Case& c) { c.graph.nodes[n].attrs[key] = other; }))
        break;
    }
  }
}

// Of a list of outputs, whose settings then have one fewer too.
void DropLastOutput(Case& c, size_t n) {
  const size_t count = c.graph.nodes[n].outputs.size();
  for (const Setting& setting : SettingsOf(c)) {
    if (setting.node != n || setting.axial()) continue;
    if (!setting.list) Set(c, setting, {setting.numbers[0] - 1});
    if (setting.list && setting.numbers.size() == count) {
      Numbers parts = Without(setting.numbers, count - 1);
      parts.back() += setting.numbers.back();
      Set(c, setting, parts);
    }
  }
  c.graph.nodes[n].outputs.pop_back();
}

void DropPorts(Search& search, size_t n) {
  const Node node = search.best().graph.nodes[n];
  const Signature& signature = SignatureOf(search.best(), node);
  for (size_t i = node.outputs.size(); i-- > 0;) {
    if (signature.OutputAt(i).variadic) {
      if (i == 0 || !search.TakesEdit([&](Case& c) { DropLastOutput(c, n); })) break;
    } else if (node.HasOutput(i) && signature.OutputAt(i).optional) {
      search.TakesEdit([&](Case& c) { c.graph.nodes[n].outputs[i].clear(); });
    }
  }
  // Some come only together.
  if (search.best().graph.nodes[n].outputs.size() > 2)
    search.TakesEdit([&](Case& c) { c.graph.nodes[n].outputs.resize(1); });
  for (size_t i = node.inputs.size(); i-- > 0;) {
    const reference::Port& port = signature.InputAt(i);
    if (!node.HasInput(i) || (!port.optional && !port.variadic)) continue;
    const auto drop = [&](size_t count) {
      return search.TakesEdit([&](Case& c) {
        Strings& inputs = c.graph.nodes[n].inputs;
        if (port.variadic) inputs.erase(inputs.begin() + static_cast<int64_t>(i));
        for (size_t j = i; !port.variadic && j < std::min(i + count, inputs.size()); ++j)
          inputs[j].clear();
      });
    };
    if (!drop(1) && node.HasInput(i + 1) && !port.variadic) drop(2);
  }
}

void DropMarks(Search& search) {
  const auto usual = [](Case& c, size_t i) { Sources(c)[i].constant = PortOf(c, i).parameter; };
  search.TakesEdit([&](Case& c) {
    for (size_t i = 0; i < c.graph.inputs.size(); ++i) usual(c, i);
  });
  for (size_t i = 0; i < search.best().graph.inputs.size(); ++i) {
    if (Sources(search.best())[i].constant != PortOf(search.best(), i).parameter)
      search.TakesEdit([&](Case& c) { usual(c, i); });
  }
  if (search.best().graph.HasLayouts()) {
    search.TakesEdit([](Case& c) {
      for (Value& value : c.graph.inputs) value.layout = Layout::kAny;
      for (Value& value : c.graph.outputs) value.layout = Layout::kAny;
    });
  }
  const auto& dynamic = search.best().graph.dynamic;
  for (auto step = dynamic.empty() ? 0 : std::ssize(dynamic.begin()->second); step-- > 0;) {
    if (dynamic.empty() || dynamic.begin()->second.size() == 1) break;
    Case c = search.best();
    for (auto& [name, all] : c.graph.dynamic) all.erase(all.begin() + step);
    // The shapes are those of the first run.
    std::vector<Size> sizes = SizesOf(c);
    std::erase_if(sizes, [](const Size& size) { return size.kind != Size::Kind::kDynamic; });
    search.Takes(Resized(std::move(c), sizes));
  }
}

void FillEmptyAxes(Search& search) {
  for (size_t i = 0; i < SizesOf(search.best()).size(); ++i) {
    std::vector<Size> sizes = SizesOf(search.best());
    if (sizes[i].kind != Size::Kind::kDimension || sizes[i].value != 0) continue;
    const Size own = sizes[i];
    std::erase_if(sizes, [](const Size& size) { return size.value != 0; });
    const auto which = std::ranges::find_if(sizes, [&](const Size& size) {
      return size.kind == own.kind && size.owner == own.owner && size.index == own.index;
    });
    for (const std::vector<Size>& way : WaysToResize(sizes, which - sizes.begin(), 1)) {
      if (search.Takes(Resized(search.best(), way))) break;
    }
  }
}

// Lists in which each axis that is named has one number, or two.
void DropNamedAxis(Case& c, const Setting& axes, size_t index) {
  const size_t count = axes.numbers.size();
  for (const Setting& setting : SettingsOf(c)) {
    if (setting.node != axes.node || !setting.list) continue;
    Numbers numbers = setting.numbers;
    if (numbers.size() == 2 * count) numbers = Without(numbers, count + index);
    if (setting.numbers.size() == count || setting.numbers.size() == 2 * count)
      Set(c, setting, Without(numbers, index));
  }
}

std::vector<Numbers> PlainerNumbers(const Case& c, const Setting& setting) {
  const Numbers& numbers = setting.numbers;
  std::vector<Numbers> lists;
  const auto with = [&](size_t i, Number number) { lists.emplace_back(numbers)[i] = number; };
  if (setting.axial()) {
    // Some ops count the axes of their output.
    const auto rank = c.graph.inputs.empty() ? 0 : std::ssize(c.graph.inputs[0].shape);
    for (const int64_t more : {int64_t{0}, std::ssize(numbers)}) {
      for (Number& axis : lists.emplace_back(numbers)) axis += axis < 0 ? rank + more : 0;
    }
    std::ranges::sort(lists.emplace_back(numbers));
    return lists;
  }
  if (const size_t half = numbers.size() / 2; setting.name == "pads") {
    for (size_t i = 0; i < half; ++i) {
      if (numbers[i] == numbers[i + half] && numbers[i] == 0) continue;
      with(i, 0);
      lists.back()[i + half] = 0;
      if (numbers[i] == numbers[i + half] || setting.input) continue;
      with(i, std::max(numbers[i], numbers[i + half]));
      lists.back()[i + half] = lists.back()[i];
    }
  }
  for (size_t i = 0; i < numbers.size(); ++i) {
    const Numbers plain = setting.whole ? Numbers{0, 1, -1} : Numbers{1, 0, 2, 0.5};
    const auto own = std::ranges::find(plain, numbers[i]);
    for (const Number number : std::span(plain.begin(), own)) with(i, number);
    const bool far = numbers[i] < 0 || numbers[i] > kMaxElements;
    if (setting.whole && own == plain.end() && far) with(i, std::trunc(numbers[i] / 2));
    if (setting.input && setting.list && numbers[i] == 1) lists.push_back(Without(numbers, i));
  }
  return lists;
}

}  // namespace

void DropOptions(Search& search) {
  DropMarks(search);
  for (size_t n = 0; n < search.best().graph.nodes.size() && !search.best().custom; ++n) {
    DropAttributes(search, n);
    DropPorts(search, n);
    SimplifyAttributes(search, n);
  }
  FillEmptyAxes(search);
}

void SimplifySettings(Search& search) {
  const auto simplify = [&](const Setting& setting) {
    for (size_t i = 0;
         setting.name == "axes" && setting.numbers.size() > 1 && i < setting.numbers.size(); ++i) {
      if (search.TakesEdit([&](Case& c) { DropNamedAxis(c, setting, i); })) return true;
    }
    return std::ranges::any_of(PlainerNumbers(search.best(), setting), [&](const Numbers& numbers) {
      return numbers != setting.numbers &&
             search.TakesEdit([&](Case& c) { Set(c, setting, numbers); });
    });
  };
  for (size_t s = 0; s < SettingsOf(search.best()).size(); ++s) {
    while (simplify(SettingsOf(search.best())[s])) {
    }
  }
}

}  // namespace oprig::hunt
