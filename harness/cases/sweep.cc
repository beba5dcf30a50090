#include "harness/cases/sweep.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "harness/cases/expression.h"

namespace oprig {
namespace {

// Names are looked for one by one.
constexpr size_t kMaxNames = 1024;

struct Dimension {
  Yaml key;
  std::span<const Yaml> values;
  std::vector<std::string> labels;
};

std::string LabelOf(const Yaml& value) {
  if (value.IsNull()) return "none";
  if (value.IsScalar()) return value.Text();
  if (value.IsMap()) return value.At("id", "a row of a sweep").Text();
  if (value.Items().empty()) return "scalar";
  std::vector<std::string> parts;
  for (const Yaml& item : value.Items()) parts.push_back(LabelOf(item));
  return Join(parts, value.depth() > 1 ? "_" : "x");
}

std::vector<Dimension> ReadDimensions(const Yaml* sweep) {
  std::vector<Dimension> dimensions;
  if (sweep == nullptr) return dimensions;
  for (const auto& [key, values] : sweep->Entries()) {
    Dimension& dimension = dimensions.emplace_back(Dimension{key, values.OneOrMore()});
    if (values.IsNull() || dimension.values.empty())
      key.Fail(Cat("'", key.Text(), "' has no values to sweep"));
    for (const Yaml& value : dimension.values) {
      dimension.labels.push_back(key.Text() + "=" + LabelOf(value));
    }
  }
  return dimensions;
}

// The words that an expression may compare a name with are those that the sweep has.
void CollectWords(const Yaml& value, Words& words) {
  if (value.IsScalar() && !value.TryNumber()) words.CodeOf(value.Text());
  if (!value.IsMap()) return;
  for (const Yaml::Entry& entry : value.Entries()) CollectWords(entry.value, words);
}

double ValueOf(const std::string& name, const SweepPoint& point, Words& words) {
  const Yaml* bound = point.Find(name);
  if (bound == nullptr) {
    if (name == "true" || name == "false") return name == "true" ? 1 : 0;
    if (words.Has(name)) return words.CodeOf(name);
    throw InvalidInput(Cat("'", name, "' is in neither the sweep nor an earlier 'let'",
                           Suggest(name, point.Names())));
  }
  const Yaml value = point.Substitute(*bound);
  Require(value.IsScalar(), "'", name, "' is not a single number or word");
  if (const std::optional<WideInt> whole = value.TryInteger()) return static_cast<double>(*whole);
  const std::optional<double> number = value.TryNumber();
  return number ? *number : words.CodeOf(value.Text());
}

SweepPoint PointAt(const std::vector<Dimension>& dimensions, const std::vector<size_t>& by_key,
                   const Ints& index) {
  SweepPoint point;
  for (const size_t i : by_key) {
    const Yaml& value = dimensions[i].values[index[i]];
    if (!point.label.empty()) point.label += ',';
    point.label += dimensions[i].labels[index[i]];
    if (!value.IsMap()) {
      point.Bind(dimensions[i].key, value);
      continue;
    }
    for (const auto& [name, cell] : value.Entries()) {
      point.Bind(name.Text() == "id" ? dimensions[i].key : name, cell);
    }
  }
  return point;
}

}  // namespace

void SweepPoint::Bind(const Yaml& name, Yaml value) {
  if (Find(name.Text()) != nullptr)
    name.Fail(Cat("'", name.Text(), "' is given a value twice (rename one)"));
  if (bindings_.size() == kMaxNames) name.Fail(Cat("a case has at most ", kMaxNames, " names"));
  bindings_.push_back({name, std::move(value)});
}

const Yaml* SweepPoint::Find(std::string_view name) const {
  for (const Yaml::Entry& binding : bindings_) {
    if (binding.key.Text() == name) return &binding.value;
  }
  return nullptr;
}

std::vector<std::string> SweepPoint::Names() const {
  std::vector<std::string> names;
  names.reserve(bindings_.size());
  for (const Yaml::Entry& binding : bindings_) names.push_back(binding.key.Text());
  return names;
}

Yaml SweepPoint::Substitute(const Yaml& value, int depth) const {
  if (!value.has_variables()) return value;
  int64_t weight = 0;
  const auto replaced = [&](const Yaml& item) {
    Yaml result = Substitute(item, depth);
    if ((weight += result.weight()) > kMaxYamlValues)
      value.Fail(Cat("with its $names replaced, this holds more than ", kMaxYamlValues, " values"));
    return result;
  };
  if (value.IsList()) {
    std::vector<Yaml> items;
    items.reserve(value.Items().size());
    for (const Yaml& item : value.Items()) items.push_back(replaced(item));
    return {value.where(), std::move(items)};
  }
  if (value.IsMap()) {
    std::vector<Yaml::Entry> entries;
    entries.reserve(value.Entries().size());
    for (const auto& [key, item] : value.Entries()) entries.push_back({key, replaced(item)});
    return {value.where(), std::move(entries)};
  }
  const std::string_view name = std::string_view(value.Text()).substr(1);
  const Yaml* bound = Find(name);
  if (bound == nullptr) {
    const bool formula = name.find_first_of(" +-*/%") != std::string_view::npos;
    value.Fail(Cat("'", name, "' is in neither 'sweep' nor 'let'",
                   formula ? " ($name replaces a whole value; do arithmetic in 'let')"
                           : Suggest(name, Names())));
  }
  // A row may use the sweep's other names. One level is all that takes, and it cannot loop.
  if (depth > 1) value.Fail(Cat("'", name, "' is reached through more than one other name"));
  return Substitute(*bound, depth + 1);
}

struct Sweep::Data {
  Yaml entry;
  std::vector<Dimension> dimensions;
  std::vector<size_t> by_key;
  Words words;
  std::vector<std::pair<Yaml, Expression>> lets;
  std::vector<Expression> conditions;
  // An expression has one place for the values of its names.
  std::mutex evaluating;
};

int64_t Sweep::SizeOf(const Yaml& entry) {
  const Yaml* sweep = entry.IsMap() ? entry.Find("sweep") : nullptr;
  if (sweep == nullptr || !sweep->IsMap()) return 1;
  int64_t points = 1;
  for (const Yaml::Entry& dimension : sweep->Entries())
    points = std::min(points * std::ssize(dimension.value.OneOrMore()), kMaxSweepPoints + 1);
  return points;
}

Sweep::Sweep(const Yaml& entry) : data_(std::make_shared<Data>()) {
  Data& sweep = *data_;
  sweep.entry = entry;
  sweep.dimensions = ReadDimensions(entry.Find("sweep"));
  sweep.by_key.resize(sweep.dimensions.size());
  std::iota(sweep.by_key.begin(), sweep.by_key.end(), 0);
  std::ranges::sort(sweep.by_key, {}, [&](size_t i) { return sweep.dimensions[i].key.Text(); });
  for (const Dimension& dimension : sweep.dimensions) {
    size_ *= dimension.values.size();
    for (const Yaml& value : dimension.values) CollectWords(value, sweep.words);
  }
  if (const Yaml* let = entry.Find("let")) {
    for (const auto& [name, source] : let->Entries())
      sweep.lets.emplace_back(name, Expression(source));
  }
  if (const Yaml* where = entry.Find("where")) {
    for (const Yaml& source : where->OneOrMore()) sweep.conditions.emplace_back(source);
  }
}

std::optional<SweepPoint> Sweep::At(size_t number) const {
  Data& sweep = *data_;
  Ints index(sweep.dimensions.size());
  for (size_t i = index.size(); i-- > 0; number /= sweep.dimensions[i].values.size())
    index[i] = static_cast<int64_t>(number % sweep.dimensions[i].values.size());
  SweepPoint point = PointAt(sweep.dimensions, sweep.by_key, index);
  const std::lock_guard lock(sweep.evaluating);
  const auto& lets = sweep.lets;
  // A `let` is worked out when first needed, so that `where` can guard a division.
  size_t done = 0;
  const auto value_of = [&](const std::string& name) { return ValueOf(name, point, sweep.words); };
  const auto work_out = [&](size_t count) {
    while (done < count) {
      const auto& [name, expression] = lets[done++];
      point.Bind(name, Yaml(name.where(), std::to_string(expression.Evaluate(value_of)), false));
    }
  };
  const auto with_lets = [&](const std::string& name) {
    const auto let =
        std::ranges::find(lets, name, [](const auto& pair) { return pair.first.Text(); });
    if (let != lets.end()) work_out(let - lets.begin() + 1);
    return value_of(name);
  };
  for (const Expression& condition : sweep.conditions) {
    if (condition.Evaluate(with_lets) == 0) return std::nullopt;
  }
  work_out(lets.size());
  return point;
}

}  // namespace oprig
