#include "harness/yaml/yaml.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <variant>

#include "harness/yaml/look_alikes.h"
#include "harness/yaml/spelling.h"

namespace oprig {
namespace {

// Takes a leading sign off `text`; true if it was a minus.
bool TakeSign(std::string_view& text) {
  const bool minus = text.starts_with('-');
  if (minus || text.starts_with('+')) text.remove_prefix(1);
  return minus;
}

template <typename T, typename... Format>
std::optional<T> ParseAll(std::string_view text, Format... format) {
  T value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, format...);
  if (error != std::errc() || end != text.end() || text.starts_with('-')) return std::nullopt;
  return value;
}

bool IsAnyOf(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return word.size() == text.size() && word == LowerCase(std::string(text));
  });
}

// For text that is a number to a person, but not to YAML.
const char* NumberAdvice(std::string_view text) {
  TakeSign(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error == std::errc::result_out_of_range) return " (no float64 is that large or that small)";
  const bool digits = text.find_first_not_of("0123456789.,_' eE+-") == text.npos;
  return error == std::errc() && end != text.end() && digits
             ? " (write a number as in 1200.5, and a list as in [1, 2])"
             : "";
}

}  // namespace

std::string Location::ToString() const {
  return Cat(file ? file->string() : "", ":", line, ":", column);
}

struct Yaml::Data {
  Location where;
  // In the order of Kind.
  std::variant<std::monostate, std::string, std::vector<Yaml>, std::vector<Entry>> content;
  int64_t weight = 1;
  int depth = 0;
  bool quoted = false;
  bool has_variables = false;

  // Empty unless it is a scalar.
  std::string_view text() const {
    const auto* scalar = std::get_if<std::string>(&content);
    return scalar != nullptr ? *scalar : std::string_view("");
  }

  void Contain(const Yaml& child) {
    has_variables |= child.has_variables();
    weight += child.weight();
    depth = std::max(depth, child.depth() + 1);
  }
};

Yaml::Yaml(Location where) : data_(std::make_shared<Data>(Data{std::move(where)})) {}

Yaml::Yaml(Location where, std::string text, bool quoted) {
  // Roughly what a value takes in memory.
  constexpr int64_t kBytesPerValue = 64;
  Data data{.where = std::move(where),
            .weight = 1 + std::ssize(text) / kBytesPerValue,
            .quoted = quoted,
            .has_variables = text.starts_with('$')};
  data.content = std::move(text);
  data_ = std::make_shared<Data>(std::move(data));
}

Yaml::Yaml(Location where, std::vector<Yaml> items) {
  Data data{std::move(where)};
  for (const Yaml& item : items) data.Contain(item);
  data.content = std::move(items);
  data_ = std::make_shared<Data>(std::move(data));
}

Yaml::Yaml(Location where, std::vector<Entry> entries) {
  Data data{std::move(where)};
  for (const Entry& entry : entries) {
    data.Contain(entry.value);
    data.weight += entry.key.weight();
  }
  data.content = std::move(entries);
  data_ = std::make_shared<Data>(std::move(data));
}

Yaml::Kind Yaml::kind() const { return static_cast<Kind>(data_->content.index()); }
const Location& Yaml::where() const { return data_->where; }
bool Yaml::quoted() const { return data_->quoted; }
bool Yaml::has_variables() const { return data_->has_variables; }
int64_t Yaml::weight() const { return data_->weight; }
int Yaml::depth() const { return data_->depth; }

const std::string& Yaml::Text() const {
  if (!IsScalar()) FailExpecting("a word");
  return std::get<std::string>(data_->content);
}

std::optional<WideInt> Yaml::TryInteger() const {
  std::string_view text = data_->text();
  const int sign = TakeSign(text) ? -1 : 1;
  const bool hex = text.starts_with("0x");
  if (const auto digits = ParseAll<uint64_t>(text.substr(hex ? 2 : 0), hex ? 16 : 10)) {
    return WideInt{*digits} * sign;
  }
  if (const auto number = ParseAll<double>(text)) {
    if (*number == std::floor(*number) && *number < 0x1p53)
      return static_cast<WideInt>(*number) * sign;
  }
  if (IsAnyOf(data_->text(), {"true", "false"})) return IsAnyOf(data_->text(), {"true"}) ? 1 : 0;
  return std::nullopt;
}

std::optional<double> Yaml::TryNumber() const {
  std::string_view text = data_->text();
  const double sign = TakeSign(text) ? -1 : 1;
  if (IsAnyOf(text, {".nan", ".inf"})) text.remove_prefix(1);
  const std::optional<double> number =
      text.starts_with("0x") ? ParseAll<double>(text.substr(2), std::chars_format::hex)
                             : ParseAll<double>(text);
  return number ? std::optional(std::copysign(*number, sign)) : std::nullopt;
}

std::optional<bool> Yaml::TryBool() const {
  if (IsAnyOf(data_->text(), {"true", "yes", "on", "1"})) return true;
  if (IsAnyOf(data_->text(), {"false", "no", "off", "0"})) return false;
  return std::nullopt;
}

int64_t Yaml::Int() const {
  const std::optional<WideInt> value = TryInteger();
  if (!value || *value != static_cast<int64_t>(*value)) FailExpecting("a whole number");
  return static_cast<int64_t>(*value);
}

double Yaml::Number() const {
  const std::optional<double> value = TryNumber();
  if (!value) FailExpecting("a number");
  return *value;
}

bool Yaml::Bool() const {
  const std::optional<bool> value = TryBool();
  if (!value) FailExpecting("true or false");
  return *value;
}

DType Yaml::Type() const {
  return Blame([&] { return ParseDType(LowerCase(Text())); });
}

Ints Yaml::IntList() const {
  Ints list(Items().size());
  std::ranges::transform(Items(), list.begin(), &Yaml::Int);
  return list;
}

std::span<const Yaml> Yaml::Items() const {
  if (!IsList()) FailExpecting("a list such as [1, 2]");
  return std::get<std::vector<Yaml>>(data_->content);
}

std::span<const Yaml> Yaml::OneOrMore() const { return IsList() ? Items() : std::span(this, 1); }

std::span<const Yaml> Yaml::Words() const {
  if (!quoted() && data_->text().find(", ") != std::string::npos)
    Fail(Cat("'", Text(), "' is one value (write a list in [], or one value in quotes)"));
  return OneOrMore();
}

std::span<const Yaml::Entry> Yaml::Entries() const {
  if (!IsMap()) FailExpecting("a mapping such as {key: value}");
  return std::get<std::vector<Entry>>(data_->content);
}

const Yaml* Yaml::Find(std::string_view key) const {
  for (const Entry& entry : Entries()) {
    if (entry.key.Text() == key) return entry.value.IsNull() ? nullptr : &entry.value;
  }
  return nullptr;
}

const Yaml& Yaml::At(std::string_view key, std::string_view owner) const {
  const Yaml* value = Find(key);
  if (value == nullptr) Fail(Cat(owner, " needs the key '", key, "'"));
  return *value;
}

void Yaml::AllowKeys(std::initializer_list<std::string_view> keys, std::string_view owner) const {
  for (const Entry& entry : Entries()) {
    const std::string& key = entry.key.Text();
    if (std::ranges::find(keys, key) != keys.end()) continue;
    const std::string advice = key.find(':') != std::string::npos
                                   ? " (put a space after the colon)"
                                   : Suggest(key, {keys.begin(), keys.end()});
    entry.key.Fail(Cat(owner, " has no key '", key, "'", advice));
  }
}

void Yaml::Fail(const std::string& message) const {
  throw LocatedError(where().ToString() + ": " + message + LookAlikeIn(data_->text()));
}

void Yaml::FailExpecting(std::string_view wanted) const {
  constexpr std::array<const char*, 4> kKinds = {"nothing", "", "a list", "a mapping"};
  constexpr size_t kLongest = 60;
  const std::string found = IsScalar() ? Cat("'", data_->text().substr(0, kLongest), "'")
                                       : kKinds[static_cast<size_t>(kind())];
  Fail(Cat("expected ", wanted, ", but found ", found, NumberAdvice(data_->text())));
}

}  // namespace oprig
