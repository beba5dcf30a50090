#include "harness/cases/quant_reader.h"

#include "core/elements.h"
#include "harness/cases/tensor_spec.h"

namespace oprig {
namespace {

bool IsWord(const Yaml* value, std::string_view word) {
  return value != nullptr && value->IsScalar() && value->Text() == word;
}

const Yaml* SameAs(const Yaml* quant) {
  return quant != nullptr && quant->IsMap() ? quant->Find("same_as") : nullptr;
}

Floats ReadScales(const Yaml& given) {
  const Tensor scales = ReadLiteral(given, DType::kFloat32, std::nullopt);
  Floats list(scales.data<float>(), scales.data<float>() + scales.size());
  if (list.empty()) given.Fail("'scale' is empty (write auto to have it chosen)");
  for (const float scale : list) {
    if (!(scale > 0 && scale < kInf)) given.Fail("a scale must be above 0 and finite");
  }
  return list;
}

Quantisation ReadParameters(const Yaml& given, DType dtype) {
  given.AllowKeys({"scale", "zero_point", "axis", "block_size", "same_as"}, "'quant'");
  Quantisation quant;
  const Yaml* scale = given.Find("scale");
  if (scale != nullptr && !IsWord(scale, "auto")) quant.scale = ReadScales(*scale);
  if (const Yaml* zero = given.Find("zero_point"); zero == nullptr) {
    // With 0, an unsigned type whose scale is chosen would have no negative values.
    if (Lowest(dtype) < 0 || !quant.scale.empty()) quant.zero_point = {0};
  } else if (!IsWord(zero, "auto")) {
    quant.zero_point = ToInts(ReadLiteral(*zero, dtype, std::nullopt));
  }
  if (const Yaml* axis = given.Find("axis")) quant.axis = axis->Int();
  if (const Yaml* block = given.Find("block_size")) {
    quant.block_size = block->Int();
    if (quant.block_size < 1 || !quant.axis)
      block->Fail("'block_size' is 1 or more, and needs an 'axis'");
  }
  if (!quant.axis && std::max(quant.scale.size(), quant.zero_point.size()) > 1) {
    given.Fail("more than one scale or zero point needs an 'axis'");
  }
  return quant;
}

}  // namespace

std::optional<DType> ImpliedType(const Yaml& spec, const Case& c) {
  if (IsWord(spec.Find("quant"), "bias")) return DType::kInt32;
  const Yaml* other = SameAs(spec.Find("quant"));
  if (other == nullptr) return std::nullopt;
  const Value* value = other->Blame([&] { return &c.graph.Find(other->Text()); });
  if (!value->quant) other->Fail(Cat("'", value->name, "' has no 'quant'"));
  return value->dtype;
}

void ReadQuant(const Yaml& spec, Value& value, Case& c) {
  const Yaml* given = spec.Find("quant");
  if (given == nullptr) return;
  const DType dtype = value.dtype;
  if (IsFloat(dtype) || dtype == DType::kBool || (BitSize(dtype) > 16 && dtype != DType::kInt32)) {
    given->Fail(Cat("'quant' needs a 'dtype' of up to 16 integer bits, or int32, not ", dtype));
  }
  Quantisation& quant = value.quant.emplace();
  if (IsWord(given, "bias")) {
    if (dtype != DType::kInt32) given->Fail("a bias is int32");
    c.scale_rules[value.name].bias = true;
  } else if (const Yaml* other = SameAs(given)) {
    given->AllowKeys({"same_as"}, "'quant' with 'same_as'");
    c.scale_rules[value.name].same_as = other->Text();
  } else if (given->IsMap()) {
    quant = ReadParameters(*given, dtype);
  } else if (!IsWord(given, "auto")) {
    given->Fail("'quant' is auto, bias, {same_as: NAME} or {scale: ..., zero_point: ...}");
  }
  if (dtype != DType::kInt32) return;
  if (std::ranges::any_of(quant.zero_point, [](int64_t zero) { return zero != 0; })) {
    given->Fail("the zero point of an int32 is 0");
  }
  if (!c.scale_rules.contains(value.name)) quant.zero_point = {0};
}

}  // namespace oprig
