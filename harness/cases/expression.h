// The integer expressions of `let` and `where`.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "harness/yaml/yaml.h"

namespace mu {
class Parser;
}

namespace oprig {

// Numbers for words such as float16, so that they can be compared.
class Words {
 public:
  double CodeOf(const std::string& word);
  bool Has(const std::string& word) const { return codes_.contains(word); }

 private:
  std::map<std::string, double> codes_;
};

class Expression {
 public:
  // Throws LocatedError, as does Evaluate.
  explicit Expression(Yaml source);
  Expression(Expression&& other) noexcept;
  ~Expression();

  // `value_of` gives each name's value, or throws InvalidInput.
  int64_t Evaluate(const std::function<double(const std::string&)>& value_of) const;

 private:
  Yaml source_;
  std::unique_ptr<mu::Parser> parser_;
  // The parser points at these values.
  std::unique_ptr<std::map<std::string, double>> variables_;
};

}  // namespace oprig
