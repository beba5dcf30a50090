#include "harness/cases/expression.h"

#include <muParser.h>

#include <array>
#include <cmath>

namespace oprig {
namespace {

// muParser's own integer parser has 32 bits and traps on a division by zero. Doubles are exact up
// to here, and words are coded far above.
constexpr double kLargest = 0x1p53;

double Number(double x) {
  Require(std::abs(x) <= kLargest,
          "this is a word, or a number above 2^53; neither can be calculated with");
  return x;
}

double Divisor(double x) {
  Require(x != 0, "this divides by zero");
  return Number(x);
}

double Remainder(double a, double b) {
  const double remainder = std::fmod(Number(a), Divisor(b));
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

double Truth(bool holds) { return holds ? 1 : 0; }

struct Operator {
  const char* symbol;
  unsigned precedence;
  double (*apply)(double, double);
};

constexpr std::array<Operator, 13> kOperators = {{
    {"||", mu::prLOR, [](double a, double b) { return Truth(a != 0 || b != 0); }},
    {"&&", mu::prLAND, [](double a, double b) { return Truth(a != 0 && b != 0); }},
    {"==", mu::prCMP, [](double a, double b) { return Truth(a == b); }},
    {"!=", mu::prCMP, [](double a, double b) { return Truth(a != b); }},
    {"<=", mu::prCMP, [](double a, double b) { return Truth(Number(a) <= Number(b)); }},
    {">=", mu::prCMP, [](double a, double b) { return Truth(Number(a) >= Number(b)); }},
    {"<", mu::prCMP, [](double a, double b) { return Truth(Number(a) < Number(b)); }},
    {">", mu::prCMP, [](double a, double b) { return Truth(Number(a) > Number(b)); }},
    {"+", mu::prADD_SUB, [](double a, double b) { return Number(a) + Number(b); }},
    {"-", mu::prADD_SUB, [](double a, double b) { return Number(a) - Number(b); }},
    {"*", mu::prMUL_DIV, [](double a, double b) { return Number(a) * Number(b); }},
    {"/", mu::prMUL_DIV, [](double a, double b) { return (a - Remainder(a, b)) / b; }},
    {"%", mu::prMUL_DIV, Remainder},
}};

template <typename Step>
auto Explained(const Yaml& source, const Step& step) {
  try {
    return source.Blame(step);
  } catch (const mu::ParserError& error) {
    source.Fail(Cat("cannot read the expression '", source.Text(), "': ", error.GetMsg(),
                    " (it may use + - * / %, comparisons, && ||, ?:, min, max and abs)"));
  }
}

}  // namespace

double Words::CodeOf(const std::string& word) {
  return codes_.emplace(word, 0x1p60 + 0x1p20 * static_cast<double>(codes_.size())).first->second;
}

Expression::Expression(Yaml source)
    : source_(std::move(source)),
      parser_(std::make_unique<mu::Parser>()),
      variables_(std::make_unique<std::map<std::string, double>>()) {
  Explained(source_, [&] {
    parser_->EnableBuiltInOprt(false);
    parser_->EnableOptimizer(false);
    parser_->ClearConst();
    parser_->ClearFun();
    for (const Operator& op : kOperators) parser_->DefineOprt(op.symbol, op.apply, op.precedence);
    parser_->DefineFun(
        "min", +[](double a, double b) { return std::min(Number(a), Number(b)); });
    parser_->DefineFun(
        "max", +[](double a, double b) { return std::max(Number(a), Number(b)); });
    parser_->DefineFun(
        "abs", +[](double a) { return std::abs(a); });
    // Names may be written as they are elsewhere in a case, and words in quotes.
    std::string text = source_.Text();
    std::erase_if(text, [](char c) { return c == '$' || c == '"' || c == '\''; });
    parser_->SetExpr(text);
    for (const auto& [name, address] : parser_->GetUsedVar()) (*variables_)[name] = 0;
    for (auto& [name, value] : *variables_) parser_->DefineVar(name, &value);
  });
}

Expression::Expression(Expression&& other) noexcept = default;
Expression::~Expression() = default;

int64_t Expression::Evaluate(const std::function<double(const std::string&)>& value_of) const {
  return Explained(source_, [&] {
    for (auto& [name, value] : *variables_) value = value_of(name);
    const double result = Number(parser_->Eval());
    Require(parser_->GetNumResults() == 1, "this is several expressions; join conditions with &&");
    Require(result == std::floor(result), "this comes to ", result,
            ", which is not a whole number");
    return static_cast<int64_t>(result);
  });
}

}  // namespace oprig
