// Making the values of a case's inputs plainer.
#include <algorithm>
#include <set>

#include "core/elements.h"
#include "harness/hunt/shrink/passes.h"

namespace oprig::hunt {
namespace {

// Up to this many values are tried one by one.
constexpr size_t kFew = 32;

bool IsSame(Number a, Number b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

// The inputs that are no parameters, and have values.
std::vector<size_t> GivenInputs(const Case& c) {
  std::vector<size_t> inputs = DataInputs(c);
  std::erase_if(
      inputs, [&](size_t i) { return !Sources(c)[i].values || Sources(c)[i].values->size() == 0; });
  return inputs;
}

Numbers NumbersAt(const Case& c, size_t input) {
  return NumbersOf(Sources(c)[input].values.value());
}

void Store(Case& c, size_t input, const Numbers& numbers) {
  const Value& value = c.graph.inputs[input];
  SetValues(c, input, FromNumbers(value.dtype, value.shape, numbers));
}

// Lower is plainer: finite, of few digits, near 1, positive.
auto Cost(Number x, DType dtype) {
  std::string digits = ElementText(FromNumbers(dtype, {}, {std::abs(x)}), 0);
  digits.resize(std::min(digits.find('e'), digits.size()));
  std::erase(digits, '.');
  digits.erase(0, digits.find_first_not_of('0'));
  digits.resize(digits.find_last_not_of('0') + 1);
  const Number size = std::abs(x);
  const Number reach = size == 0 || std::isnan(x) ? 0 : std::max(size, 1.5L / size);
  const int kind = std::isnan(x) ? 3 : (std::isinf(x) ? 2 : (reach >= 0x1p15 ? 1 : 0));
  return std::tuple(kind, digits.size(), reach, std::signbit(x));
}

Number Rounded(Number x, int digits) {
  const Number unit = std::pow(Number{10}, std::floor(std::log10(std::abs(x))) + 1 - digits);
  return std::round(x / unit) * unit;
}

Numbers PlainerThan(Number x, DType dtype) {
  Numbers others = {0, 1, -1, 2, std::abs(x)};
  if (std::isinf(x)) {
    for (const Number size : {1e3L, 1e10L}) others.push_back(std::copysign(size, x));
  } else if (std::isfinite(x) && x != 0) {
    const Number third = std::pow(Number{10}, std::trunc(std::log10(std::abs(x)) * 2 / 3));
    others.insert(others.end(), {std::copysign(third, x), Rounded(x, 1), Rounded(x, 2),
                                 Rounded(x, 4), std::trunc(x), std::abs(x) > 1 ? x / 10 : x * 10});
  }
  others = NumbersOf(FromNumbers(dtype, {std::ssize(others)}, others));
  std::erase_if(others, [&, own = Cost(x, dtype)](Number y) { return !(Cost(y, dtype) < own); });
  return others;
}

// Sets ever shorter runs to 0, or else to 1.
void ClearRuns(Search& search, size_t input) {
  const size_t size = NumbersAt(search.best(), input).size();
  for (size_t run = size; run > 0 && run * kFew >= size; run = run == 1 ? 0 : (run + 1) / 2) {
    for (size_t first = 0; first < size; first += run) {
      for (const Number plain : {0, 1}) {
        Numbers numbers = NumbersAt(search.best(), input);
        const std::span<Number> part =
            std::span(numbers).subspan(first, std::min(run, size - first));
        if (std::ranges::all_of(part, [&](Number x) { return IsSame(x, 0) || IsSame(x, plain); }))
          break;
        std::ranges::fill(part, plain);
        if (search.TakesEdit([&](Case& c) { Store(c, input, numbers); })) break;
      }
    }
  }
}

Numbers Distinct(const Numbers& numbers, size_t most) {
  Numbers distinct;
  for (const Number x : numbers) {
    if (distinct.size() == most) break;
    if (std::ranges::none_of(distinct, [&](Number y) { return IsSame(x, y); }))
      distinct.push_back(x);
  }
  return distinct;
}

// Equal elements stay equal, since that may be what matters.
void SimplifyEach(Search& search, size_t input) {
  const DType dtype = search.best().graph.inputs[input].dtype;
  const Numbers distinct = Distinct(NumbersAt(search.best(), input), kFew + 1);
  for (Number x : distinct.size() <= kFew ? distinct : Numbers()) {
    const auto replace = [&](Number y) {
      Numbers numbers = NumbersAt(search.best(), input);
      std::ranges::replace_if(
          numbers, [&](Number own) { return IsSame(own, x); }, y);
      if (!search.TakesEdit([&](Case& c) { Store(c, input, numbers); })) return false;
      x = y;
      return true;
    };
    while (std::ranges::any_of(PlainerThan(x, dtype), replace)) {
    }
  }
}

}  // namespace

Case WithPlainData(Case c, std::optional<size_t> input) {
  for (const size_t i : GivenInputs(c)) {
    const Value& value = c.graph.inputs[i];
    const bool indices = !IsFloat(value.dtype) && value.dtype != c.graph.inputs[0].dtype;
    if (input ? i != *input : indices) continue;
    // In no order, and never 0, so that a wrong place, count or weight changes the result.
    Numbers numbers(ElementCount(value.shape));
    for (size_t at = 0; at < numbers.size(); ++at)
      numbers[at] = indices ? 0 : (at * 4 + i * 2) % 11 + 1;
    Store(c, i, numbers);
  }
  return c;
}

void UsePlainData(Search& search) {
  // A wrong index is one fault, whether it moves a number, a NaN or an Inf.
  search.Takes(WithPlainData(search.best()), Search::Leeway::kFault);
  for (const size_t input : GivenInputs(search.best()))
    search.Takes(WithPlainData(search.best(), input));
}

void SpreadValues(Search& search) {
  constexpr size_t kTried = 4;
  for (const size_t input : GivenInputs(search.best())) {
    Numbers numbers = NumbersAt(search.best(), input);
    if (numbers.size() <= 2) continue;
    const auto oddness = [](Number x) { return std::isnan(x) ? Number{kInf} : std::abs(x); };
    std::ranges::stable_sort(numbers, std::greater(), oddness);
    for (const Number x : Distinct(numbers, kTried)) {
      if (search.TakesEdit([&](Case& c) { Store(c, input, Numbers(numbers.size(), x)); })) break;
    }
  }
}

void SimplifyValues(Search& search) {
  for (const size_t input : GivenInputs(search.best())) {
    ClearRuns(search, input);
    SimplifyEach(search, input);
  }
}

}  // namespace oprig::hunt
