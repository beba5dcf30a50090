#include "bridges/sdk/json_writer.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "core/elements.h"

namespace oprig::sdk {

JsonWriter& JsonWriter::Key(std::string_view key) {
  Write(key);
  text_ += ':';
  first_ = true;
  return *this;
}

void JsonWriter::Write(std::string_view text) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, plain)) {
    Raw("\"");
    text_.append(text) += '"';
  } else {
    Raw(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
}

void JsonWriter::Write(double number) {
  std::string text = NumberText(number, DType::kFloat64);
  if (!std::isfinite(number)) return Write(text);
  // Readers take a number without a point or an exponent for an integer.
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  Raw(text);
}

void JsonWriter::Raw(std::string_view json) {
  if (!first_) text_ += ',';
  first_ = false;
  text_ += json;
}

}  // namespace oprig::sdk
