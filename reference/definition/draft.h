// What an op's `draw` function fills in: a random, valid use of the op.
#pragma once

#include <initializer_list>
#include <map>

#include "reference/definition/signature.h"
#include "reference/random.h"

namespace oprig::reference {

class Draft : public Random {
 public:
  // Draws a type for each type variable.
  Draft(const Signature& signature, uint64_t seed);

  int version() const { return signature_.version; }
  bool HasAttr(std::string_view name) const { return signature_.HasAttr(name); }
  bool HasInput(std::string_view name) const { return signature_.HasInput(name); }
  // The type that was drawn for an input's or an output's type variable.
  DType Type(std::string_view variable) const { return types_.at(variable); }

  template <typename T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }
  // A small length, often beside a vector width. Dim is now and then 0, and Length never.
  int64_t Dim();
  int64_t Length();
  // A shape of Dims with a rank in the range, of a few thousand elements at most.
  Shape Dims(int64_t min_rank, int64_t max_rank);
  // Sets some dimensions to 1, and drops some leading ones.
  Shape BroadcastableTo(const Shape& shape);
  // `axis` as it is, or counted from the end.
  int64_t EitherSign(int64_t axis, int64_t rank);
  // Distinct non-negative axes in any order, perhaps none.
  Ints SomeAxes(int64_t rank);

  // An input whose data the probes draw. On a variadic port, each call adds one.
  void Input(std::string_view port, Shape shape);
  // An input with these values, in the type that was drawn for it.
  void Input(std::string_view port, Shape shape, const std::vector<double>& values);
  // Sets a list of integers as an attribute or an input, whichever this version has.
  void List(std::string_view name, const Ints& values);
  void Set(std::string_view attr, Attribute value);
  // Half the time, and if this version has the attribute, sets it to `value`.
  void Maybe(std::string_view attr, Attribute value);
  // The same with any value of a Choice or a Flag. Returns what is then in force.
  std::string MaybeChoice(std::string_view attr);
  bool MaybeFlag(std::string_view attr);
  void Outputs(size_t count) { output_count_ = count; }

  // Inputs with values are constants. Outputs have their names alone.
  Graph Finish() const;

 private:
  Value& Add(std::string_view port, Shape shape);

  const Signature& signature_;
  std::map<std::string_view, DType> types_;
  std::map<size_t, Value> inputs_;
  Attributes attrs_;
  size_t output_count_ = 1;
};

// A valid graph of one node, the same for the same seed.
Graph Draw(const Signature& signature, uint64_t seed);

}  // namespace oprig::reference
