// One node, as an op's formula and domain see it. What breaks a rule throws InvalidInput.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reference/definition/signature.h"
#include "reference/estimate.h"

namespace oprig::reference {

using Outputs = std::vector<Estimate>;

class Call {
 public:
  // `inputs` is by position, with null for one left out. The signature has checked the node.
  Call(const Signature& signature, const Node& node, std::vector<const Estimate*> inputs,
       const Numerics& numerics);

  // `input` must outlive the call.
  void Replace(size_t position, const Estimate& input) { inputs_.at(position) = &input; }

  int version() const { return signature_.version; }
  const Arithmetic& arithmetic() const { return arithmetic_; }

  // Whether there is an input or an attribute of this name. A default counts.
  bool Has(std::string_view name) const;
  const Estimate& Input(std::string_view name) const;
  const Estimate& Input(size_t position) const { return *inputs_.at(position); }
  // All that are present, in order.
  std::vector<Estimate> Inputs() const;

  size_t output_count() const { return node_.outputs.size(); }
  bool HasOutput(size_t position) const { return node_.HasOutput(position); }

  int64_t Int(std::string_view name) const;
  bool Flag(std::string_view name) const { return Int(name) != 0; }
  double Float(std::string_view name) const;
  const std::string& Text(std::string_view name) const;
  const Strings& TextList(std::string_view name) const;
  const Tensor& TensorAttr(std::string_view name) const;
  DType Type(std::string_view name) const;

  // An attribute or a parameter input, whichever this version has. These also resolve it.
  Ints IntList(std::string_view name);
  Ints IntList(std::string_view name, Ints fallback);
  std::vector<double> FloatList(std::string_view name);
  // The same, checked against `rank` and made non-negative. Axes must differ; absent ones are none.
  int64_t Axis(std::string_view name, int64_t rank);
  Ints Axes(std::string_view name, int64_t rank);

  // Tells bridges what an attribute comes to; see Node::resolved.
  void Resolve(std::string_view name, Attribute value);
  Attributes TakeResolved() { return std::move(resolved_); }

  // The specification does not settle this case, not even its shape. The formula still returns one
  // of the permitted answers.
  void LeaveOpen(std::string reason) { open_ = std::move(reason); }
  const std::string& open() const { return open_; }

 private:
  const Estimate* FindInput(std::string_view name) const;
  const Attribute& Get(std::string_view name) const;

  const Signature& signature_;
  const Node& node_;
  std::vector<const Estimate*> inputs_;
  Arithmetic arithmetic_;
  Attributes resolved_;
  std::string open_;
};

// `axis` made non-negative. `what` names it in the error.
int64_t CheckedAxis(int64_t axis, int64_t rank, std::string_view what);

// The axes from `first` up to `last`, which is left out.
Ints AxisRange(int64_t first, int64_t last);

}  // namespace oprig::reference
