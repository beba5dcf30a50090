// Ops on the bits of integers, in two's complement.
#include "reference/moves.h"
#include "reference/pointwise.h"

namespace oprig::reference {
namespace {

Op Bitwise(std::string_view name, WideInt (*combine)(WideInt, WideInt)) {
  return {
      .name = name,
      .versions = {18},
      .types = {{"T", kIntegers}},
      .inputs = {{"A", "T"}, {"B", "T"}},
      .outputs = {{"C", "T"}},
      .draw = DrawOperands({"A", "B"}),
      .domain = MovedDomain,
      .formula = [combine](Call& call) -> Outputs {
        return {MapWholes(call.arithmetic(), call.Inputs(), call.Input(0).dtype, [&](Wholes in) {
          return in[0].With(combine(in[0].value(), in[1].value()), in[1].defined());
        })};
      }};
}

// Flipping every bit mirrors the type's range.
Outputs BitwiseNot(Call& call) {
  const DType dtype = call.Input(0).dtype;
  const WideInt ones = Lowest(dtype) + Highest(dtype);
  return {MapWholes(call.arithmetic(), call.Inputs(), dtype,
                    [&](Wholes in) { return in[0].With(ones - in[0].value()); })};
}

int64_t WidthOf(const Call& call) {
  return 8 * static_cast<int64_t>(ByteSize(call.Input(0).dtype));
}

// Bits that leave the word are dropped. A shift by the width or more is undefined in C, processors
// differ on it, and the specification is silent.
Outputs BitShift(Call& call) {
  const DType dtype = call.Input(0).dtype;
  const bool left = call.Text("direction") == "LEFT";
  const int64_t width = WidthOf(call);
  const WideInt ones = Highest(dtype);
  return {MapWholes(call.arithmetic(), call.Inputs(), dtype, [&](Wholes in) {
    if (!in[1].defined() || in[1].value() >= width) return in[0].With(0, false);
    const auto bits = static_cast<uint64_t>(in[0].value());
    const auto amount = static_cast<int>(in[1].value());
    return in[0].With(ones & (left ? bits << amount : bits >> amount));
  })};
}

Attr Direction() {
  Attr direction = Attr::Choice("direction", {"LEFT", "RIGHT"}).Required();
  direction.fallback.reset();
  return direction;
}

}  // namespace

Ops BitwiseOps() {
  return {
      Bitwise("BitwiseAnd", [](WideInt a, WideInt b) { return a & b; }),
      Bitwise("BitwiseOr", [](WideInt a, WideInt b) { return a | b; }),
      Bitwise("BitwiseXor", [](WideInt a, WideInt b) { return a ^ b; }),
      {.name = "BitwiseNot",
       .versions = {18},
       .types = {{"T", kIntegers}},
       .inputs = {{"X", "T"}},
       .outputs = {{"Y", "T"}},
       .draw = DrawOperands({"X"}),
       .domain = MovedDomain,
       .formula = BitwiseNot},
      {.name = "BitShift",
       .versions = {11},
       .types = {{"T", {DType::kUInt8, DType::kUInt16, DType::kUInt32, DType::kUInt64}}},
       .inputs = {{"X", "T"}, {"Y", "T"}},
       .outputs = {{"Z", "T"}},
       .attrs = {Direction()},
       .draw =
           [](Draft& draft) {
             DrawOperands({"X", "Y"})(draft);
             draft.Set("direction", std::string(draft.Pick({"LEFT", "RIGHT"})));
           },
       .domain =
           [](Call& call, size_t input) {
             return input == 0 ? kMovedData : Domain::Indices(0, WidthOf(call) - 1);
           },
       .formula = BitShift},
  };
}

}  // namespace oprig::reference
