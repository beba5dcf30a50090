#include "harness/judge/diagnosis.h"

#include <fmt/format.h>

#include <numeric>

#include "core/elements.h"
#include "core/poison.h"
#include "harness/judge/comparison.h"

namespace oprig {
namespace {

using reference::Estimate;

// How far outside its range an element is, in widths of that range.
double Badness(const Element& e) {
  const double distance = std::max(e.low - e.actual, e.actual - e.high);
  const double width = e.high - e.low + 0x1p-24 * std::abs(e.value) + 0x1p-149;
  return std::isnan(distance / width) ? kInf : distance / width;
}

std::string ExpectedText(const Estimate& expected, const Element& e) {
  if (expected.value.dtype() == expected.dtype && e.low == e.high)
    return ElementText(expected.value, e.index);
  if (!(e.low < e.high)) return NumberText(e.low, expected.dtype);
  return fmt::format("{} (from {} to {})", NumberText(e.value, expected.dtype),
                     NumberText(e.low, expected.dtype), NumberText(e.high, expected.dtype));
}

// For an elementwise op this is all that it takes to try the fault by hand.
std::string InputsAt(const Question& question, const Shape& shape, int64_t index) {
  std::vector<std::string> parts;
  const Ints at = Coordinates(index, shape);
  for (size_t i = 0; i < question.inputs.size(); ++i) {
    const Tensor& input = question.inputs[i].value;
    if (!BroadcastsTo(input.shape(), shape)) return "";
    const Ints strides = BroadcastView(input.shape(), shape).strides;
    const int64_t offset = std::inner_product(at.begin(), at.end(), strides.begin(), int64_t{0});
    parts.push_back(question.graph.inputs[i].name + " = " + ElementText(input, offset));
  }
  return parts.empty() ? "" : "; there, " + Join(parts);
}

}  // namespace

std::vector<std::string> Diagnose(const Question& question, size_t position,
                                  const Estimate& expected, const Tensor& actual) {
  int64_t wrong = 0;
  int64_t unwritten = 0;
  int64_t zeros = 0;
  int64_t nans = 0;
  Element worst{};
  ForEachWrong(expected, actual, [&](const Element& element) {
    if (wrong++ == 0 || Badness(element) > Badness(worst)) worst = element;
    unwritten += IsPoison(actual, element.index, question.poison) ? 1 : 0;
    zeros += element.actual == 0 ? 1 : 0;
    nans += std::isnan(element.actual) ? 1 : 0;
  });
  const std::string& name = question.graph.outputs[position].name;
  std::string count = fmt::format("{} of {} elements of {} wrong", wrong, actual.size(), name);
  // An integer can equal the poison by chance.
  if (unwritten == wrong) {
    count += "; all were left unwritten";
  } else if (unwritten > 0 && IsFloat(actual.dtype())) {
    count += fmt::format("; {} were left unwritten", unwritten);
  } else if (wrong > 1 && (zeros == wrong || nans == wrong)) {
    count += zeros == wrong ? "; all are 0" : "; all are NaN";
  }
  return {count, fmt::format("worst {}[{}] = {}, expected {}{}", name,
                             Join(Coordinates(worst.index, actual.shape()), ","),
                             ElementText(actual, worst.index), ExpectedText(expected, worst),
                             InputsAt(question, actual.shape(), worst.index))};
}

}  // namespace oprig
