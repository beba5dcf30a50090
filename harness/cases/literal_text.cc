#include "harness/cases/literal_text.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "core/elements.h"
#include "harness/yaml/text.h"

namespace oprig {
namespace {

bool IsPlain(std::string_view word) {
  const auto fits = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-./=+").find(static_cast<char>(c)) != std::string::npos;
  };
  if (word.empty() || std::isalpha(static_cast<unsigned char>(word[0])) == 0) return false;
  if (word == "null" || word == "Null" || word == "NULL") return false;
  const Yaml scalar({}, std::string(word), false);
  return std::ranges::all_of(word, fits) && !scalar.TryNumber() && !scalar.TryBool();
}

}  // namespace

std::string WordText(std::string_view word) {
  if (IsPlain(word)) return std::string(word);
  constexpr std::string_view kDigits = "0123456789abcdef";
  const bool utf8 = IsUtf8(word);
  std::string text = "\"";
  for (const char c : word) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::iscntrl(byte) != 0 || (byte > 0x7F && !utf8)) {
      text += {'\\', 'x', kDigits[byte >> 4], kDigits[byte & 15]};
      continue;
    }
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return text + "\"";
}

std::string FloatText(double value, DType dtype) {
  if (std::isnan(value)) return std::signbit(value) ? "-.nan" : ".nan";
  if (std::isinf(value)) return value < 0 ? "-.inf" : ".inf";
  std::string text = NumberText(value, dtype);
  // The reader goes through a double, and so rounds twice. That moves 7.038531e-26.
  double read = 0;
  std::from_chars(text.data(), text.data() + text.size(), read);
  if (FormatOf(dtype).Round(read) != value) text = NumberText(value, DType::kFloat64);
  // YAML 1.1, which other programs read, takes a float only with its point.
  if (text.find('.') == std::string::npos) text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

std::string ValuesText(const Tensor& tensor) {
  Strings items;
  if (IsFloat(tensor.dtype())) {
    for (const double value : ToDoubles(tensor)) items.push_back(FloatText(value, tensor.dtype()));
  } else {
    for (int64_t i = 0; i < tensor.size(); ++i) items.push_back(ElementText(tensor, i));
  }
  return tensor.rank() == 0 ? items.front() : ListText(items);
}

bool HasNanPayload(const Tensor& tensor) {
  if (!IsFloat(tensor.dtype())) return false;
  std::vector<double> values = ToDoubles(tensor);
  for (double& value : values) value = std::isnan(value) ? std::copysign(kNaN, value) : value;
  return !std::ranges::equal(FromDoubles(tensor.dtype(), tensor.shape(), values).bytes(),
                             tensor.bytes());
}

}  // namespace oprig
