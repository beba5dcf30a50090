// A YAML value that knows where it was written, so that every complaint can point there.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/dtype.h"
#include "core/error.h"
#include "core/shape.h"

namespace oprig {

// The most that a file, or a value with its $names replaced, may weigh.
inline constexpr int64_t kMaxYamlValues = 20'000'000;

// InvalidInput whose message begins with file:line:column.
class LocatedError : public InvalidInput {
 public:
  using InvalidInput::InvalidInput;
};

struct Location {
  std::shared_ptr<const std::filesystem::path> file;
  int line = 1;
  int column = 1;

  // "file:line:column".
  std::string ToString() const;
};

// Cheap to copy. Each accessor throws LocatedError if the value is of another kind.
class Yaml {
 public:
  enum class Kind : uint8_t { kNull, kScalar, kList, kMap };
  struct Entry;

  Yaml() : Yaml(Location{}) {}
  explicit Yaml(Location where);
  Yaml(Location where, std::string text, bool quoted);
  Yaml(Location where, std::vector<Yaml> items);
  Yaml(Location where, std::vector<Entry> entries);

  Kind kind() const;
  bool IsNull() const { return kind() == Kind::kNull; }
  bool IsScalar() const { return kind() == Kind::kScalar; }
  bool IsList() const { return kind() == Kind::kList; }
  bool IsMap() const { return kind() == Kind::kMap; }
  const Location& where() const;
  bool quoted() const;
  // Whether a scalar in it starts with '$'.
  bool has_variables() const;
  // The values in it, with aliases written out and a long text as several, and how deep they nest.
  int64_t weight() const;
  int depth() const;

  const std::string& Text() const;
  // Decimal even with leading zeros, or 0x; also a whole float, true and false.
  std::optional<WideInt> TryInteger() const;
  std::optional<double> TryNumber() const;
  std::optional<bool> TryBool() const;
  int64_t Int() const;
  double Number() const;
  bool Bool() const;
  // By any of its names, in any case.
  DType Type() const;
  Ints IntList() const;
  std::span<const Yaml> Items() const;
  // The items of a list, or else the value alone.
  std::span<const Yaml> OneOrMore() const;
  // The same where they are words. `a, b` without brackets or quotes is refused.
  std::span<const Yaml> Words() const;
  std::span<const Entry> Entries() const;

  // The value of a key; null if it is absent or its value is null.
  const Yaml* Find(std::string_view key) const;
  const Yaml& At(std::string_view key, std::string_view owner) const;
  // Any other key is an error. `owner` is "a case", for example.
  void AllowKeys(std::initializer_list<std::string_view> keys, std::string_view owner) const;

  // Adds a remark if this is a word with a character that only looks like a plain one.
  [[noreturn]] void Fail(const std::string& message) const;

  // Runs `step`, and puts this value's place on any complaint that has none yet.
  template <typename Step>
  decltype(auto) Blame(const Step& step) const {
    try {
      return step();
    } catch (const LocatedError&) {
      throw;
    } catch (const InvalidInput& error) {
      Fail(error.what());
    } catch (const Unsupported& error) {
      Fail(error.what());
    }
  }

 private:
  struct Data;

  [[noreturn]] void FailExpecting(std::string_view wanted) const;

  std::shared_ptr<const Data> data_;
};

struct Yaml::Entry {
  Yaml key;
  Yaml value;
};

// None for null.
inline std::span<const Yaml::Entry> EntriesOf(const Yaml& named) {
  return named.IsNull() ? std::span<const Yaml::Entry>() : named.Entries();
}

}  // namespace oprig
