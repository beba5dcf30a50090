#include "core/dtype.h"

#include <array>

#include "core/error.h"

namespace oprig {
namespace {

struct Traits {
  DType dtype;
  std::string_view name;
  size_t bytes;
  bool is_signed;
  const FloatFormat* format;
  std::array<std::string_view, 3> aliases;
};

constexpr std::array<Traits, 13> kTraits = {{
    {DType::kFloat32, "float32", 4, true, &kFloat32Format, {"f32", "fp32", "float"}},
    {DType::kFloat16, "float16", 2, true, &kFloat16Format, {"f16", "fp16", "half"}},
    {DType::kBFloat16, "bfloat16", 2, true, &kBFloat16Format, {"bf16"}},
    {DType::kFloat64, "float64", 8, true, &kFloat64Format, {"f64", "fp64", "double"}},
    {DType::kInt64, "int64", 8, true, nullptr, {"i64", "s64"}},
    {DType::kInt32, "int32", 4, true, nullptr, {"i32", "s32"}},
    {DType::kInt16, "int16", 2, true, nullptr, {"i16", "s16"}},
    {DType::kInt8, "int8", 1, true, nullptr, {"i8", "s8"}},
    {DType::kUInt64, "uint64", 8, false, nullptr, {"u64"}},
    {DType::kUInt32, "uint32", 4, false, nullptr, {"u32"}},
    {DType::kUInt16, "uint16", 2, false, nullptr, {"u16"}},
    {DType::kUInt8, "uint8", 1, false, nullptr, {"u8"}},
    {DType::kBool, "bool", 1, false, nullptr, {"boolean"}},
}};

constexpr auto kByCode = [] {
  std::array<const Traits*, 32> table{};
  for (const Traits& traits : kTraits) table[static_cast<size_t>(traits.dtype)] = &traits;
  return table;
}();

constexpr auto kAll = [] {
  std::array<DType, kTraits.size()> all{};
  for (size_t i = 0; i < all.size(); ++i) all[i] = kTraits[i].dtype;
  return all;
}();

const Traits& Of(DType dtype) { return *kByCode[static_cast<size_t>(dtype)]; }

}  // namespace

std::span<const DType> AllDTypes() { return kAll; }
std::string_view Name(DType dtype) { return Of(dtype).name; }
size_t ByteSize(DType dtype) { return Of(dtype).bytes; }
bool IsFloat(DType dtype) { return Of(dtype).format != nullptr; }

const FloatFormat& FormatOf(DType dtype) {
  if (!IsFloat(dtype)) throw std::logic_error(Cat(dtype, " is not a float type"));
  return *Of(dtype).format;
}

WideInt Lowest(DType dtype) { return Of(dtype).is_signed ? -Highest(dtype) - 1 : 0; }

WideInt Highest(DType dtype) {
  if (dtype == DType::kBool) return 1;
  return (WideInt{1} << (8 * Of(dtype).bytes - (Of(dtype).is_signed ? 1 : 0))) - 1;
}

DType ParseDType(std::string_view name) {
  for (const Traits& traits : kTraits) {
    const bool alias = !name.empty() && std::ranges::count(traits.aliases, name) > 0;
    if (traits.name == name || alias) return traits.dtype;
  }
  std::vector<std::string> names;
  for (const DType dtype : kAll) names.emplace_back(Name(dtype));
  throw InvalidInput(Cat("unknown element type '", name, "'", Suggest(name, names)));
}

std::optional<DType> DTypeFromOnnx(int64_t code) {
  if (code < 0 || code >= std::ssize(kByCode) || kByCode[code] == nullptr) return std::nullopt;
  return kByCode[code]->dtype;
}

std::ostream& operator<<(std::ostream& out, DType dtype) { return out << Name(dtype); }

}  // namespace oprig
