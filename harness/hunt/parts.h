// Reading and changing the parts of a case that has one data set.
#pragma once

#include <optional>

#include "harness/cases/trial.h"
#include "reference/definition/signature.h"

namespace oprig::hunt {

// Holds every value of every element type.
using Number = long double;
using Numbers = std::vector<Number>;

Numbers NumbersOf(const Tensor& tensor);
// Integers are rounded toward 0, and saturate.
Tensor FromNumbers(DType dtype, const Shape& shape, const Numbers& numbers);

inline std::vector<InputSource>& Sources(Case& c) { return c.data_sets.front().inputs; }
inline const std::vector<InputSource>& Sources(const Case& c) { return c.data_sets.front().inputs; }

const reference::Signature& SignatureOf(const Case& c, const Node& node);
// Where an input is first read.
const reference::Port& PortOf(const Case& c, size_t input);
// What people call an input: that port's name, or its own in a custom op.
std::string LabelOf(const Case& c, size_t input);
// The inputs that are no parameters.
std::vector<size_t> DataInputs(const Case& c);
// Parameters too.
int64_t InputElements(const Case& c);

void SetValues(Case& c, size_t input, Tensor values);
// Keeps these positions along an axis of an input, with their values and scales.
void Take(Case& c, size_t input, size_t axis, const Ints& kept);
// Keeps the first position.
void DropAxis(Case& c, size_t input, size_t axis);
// Removes what no node reads or gives any longer, and all that the case says of its outputs.
void Tidy(Case& c);

// With the trial's data and scales in place of all that `c` leaves open.
Case Frozen(Case c, const Trial& trial);

// A number or a list that says what a node is to do: an integer attribute or a parameter.
struct Setting {
  size_t node;
  std::string name;
  // Absent for an attribute.
  std::optional<size_t> input;
  bool list;
  bool whole;
  Numbers numbers;

  // Whether its numbers name axes.
  bool axial() const { return name == "axis" || name == "axes" || name == "perm"; }
};
std::vector<Setting> SettingsOf(const Case& c);
void Set(Case& c, const Setting& setting, const Numbers& numbers);

// The reference's view of a case's first trial.
struct Inspection {
  // Its graph has all types and shapes.
  Trial trial;
  reference::Evaluation expected;

  // Whether the specification settles every element, and ONNX's checker takes the graph.
  bool defined() const;
};
// Nothing if the case breaks a rule, or is beyond the reference.
std::optional<Inspection> Inspect(const Case& c, uint64_t seed = 0, Probe probe = Probe::kRandom);

}  // namespace oprig::hunt
