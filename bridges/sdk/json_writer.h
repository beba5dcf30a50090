// Writes JSON text as it goes. Messages and results are written once per case, and building a
// document tree for each costs more than running a small case does.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace oprig::sdk {

class JsonWriter {
 public:
  // `body` writes the members or the items.
  template <typename Body>
  void Object(const Body& body) {
    Nest('{', body, '}');
  }
  template <typename Body>
  void Array(const Body& body) {
    Nest('[', body, ']');
  }

  JsonWriter& Key(std::string_view key);

  // Bytes that are not UTF-8 become U+FFFD.
  void Write(std::string_view text);
  // JSON has no NaN or infinity; they become the strings "nan", "inf" and "-inf".
  void Write(double number);
  void Write(std::integral auto number) {
    if constexpr (std::same_as<decltype(number), bool>) {
      Raw(number ? "true" : "false");
    } else {
      Raw(std::to_string(number));
    }
  }

  template <typename Range>
  void List(const Range& items) {
    Array([&] {
      for (const auto& item : items) Write(item);
    });
  }

  template <typename T>
  void Member(std::string_view key, const T& value) {
    Key(key).Write(value);
  }

  // A value that is JSON already.
  void Raw(std::string_view json);

  const std::string& text() const { return text_; }

 private:
  template <typename Body>
  void Nest(char open, const Body& body, char close) {
    Raw({&open, 1});
    first_ = true;
    body();
    text_ += close;
    first_ = false;
  }

  std::string text_;
  bool first_ = true;
};

}  // namespace oprig::sdk
