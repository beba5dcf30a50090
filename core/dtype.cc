#include "core/dtype.h"

#include <array>

#include "core/error.h"

namespace oprig {
namespace {

struct Traits {
  DType dtype;
  std::string_view name;
  int bits;
  bool is_signed;
  const FloatFormat* format;
  std::array<std::string_view, 3> aliases;
};

constexpr std::array<Traits, 23> kTraits = {{
    {DType::kFloat32, "float32", 32, true, &kFloat32Format, {"f32", "fp32", "float"}},
    {DType::kFloat16, "float16", 16, true, &kFloat16Format, {"f16", "fp16", "half"}},
    {DType::kBFloat16, "bfloat16", 16, true, &kBFloat16Format, {"bf16"}},
    {DType::kFloat64, "float64", 64, true, &kFloat64Format, {"f64", "fp64", "double"}},
    {DType::kInt64, "int64", 64, true, nullptr, {"i64", "s64"}},
    {DType::kInt32, "int32", 32, true, nullptr, {"i32", "s32"}},
    {DType::kInt16, "int16", 16, true, nullptr, {"i16", "s16"}},
    {DType::kInt8, "int8", 8, true, nullptr, {"i8", "s8"}},
    {DType::kUInt64, "uint64", 64, false, nullptr, {"u64"}},
    {DType::kUInt32, "uint32", 32, false, nullptr, {"u32"}},
    {DType::kUInt16, "uint16", 16, false, nullptr, {"u16"}},
    {DType::kUInt8, "uint8", 8, false, nullptr, {"u8"}},
    {DType::kBool, "bool", 8, false, nullptr, {"boolean"}},
    {DType::kFloat8E4M3FN, "float8_e4m3fn", 8, true, &kE4M3FNFormat, {"float8e4m3fn"}},
    {DType::kFloat8E4M3FNUZ, "float8_e4m3fnuz", 8, true, &kE4M3FNUZFormat, {"float8e4m3fnuz"}},
    {DType::kFloat8E5M2, "float8_e5m2", 8, true, &kE5M2Format, {"float8e5m2"}},
    {DType::kFloat8E5M2FNUZ, "float8_e5m2fnuz", 8, true, &kE5M2FNUZFormat, {"float8e5m2fnuz"}},
    {DType::kFloat8E8M0, "float8_e8m0fnu", 8, false, &kE8M0Format, {"float8e8m0", "float8_e8m0"}},
    {DType::kFloat4E2M1, "float4_e2m1fn", 4, true, &kE2M1Format, {"float4e2m1", "float4_e2m1"}},
    {DType::kInt4, "int4", 4, true, nullptr, {"i4", "s4"}},
    {DType::kUInt4, "uint4", 4, false, nullptr, {"u4"}},
    {DType::kInt2, "int2", 2, true, nullptr, {"i2", "s2"}},
    {DType::kUInt2, "uint2", 2, false, nullptr, {"u2"}},
}};

constexpr auto kByCode = [] {
  std::array<const Traits*, 32> table{};
  for (const Traits& traits : kTraits) table[static_cast<size_t>(traits.dtype)] = &traits;
  return table;
}();

constexpr auto kAll = [] {
  std::array<DType, kTraits.size()> all;
  for (size_t i = 0; i < all.size(); ++i) all[i] = kTraits[i].dtype;
  return all;
}();

const Traits& Of(DType dtype) { return *kByCode[static_cast<size_t>(dtype)]; }

}  // namespace

std::span<const DType> AllDTypes() { return kAll; }
std::string_view Name(DType dtype) { return Of(dtype).name; }
size_t ByteSize(DType dtype) { return (Of(dtype).bits + 7) / 8; }
int BitSize(DType dtype) { return Of(dtype).bits; }
bool IsFloat(DType dtype) { return Of(dtype).format != nullptr; }

const FloatFormat& FormatOf(DType dtype) {
  if (!IsFloat(dtype)) throw std::logic_error(Cat(dtype, " is not a float type"));
  return *Of(dtype).format;
}

WideInt Lowest(DType dtype) { return Of(dtype).is_signed ? -Highest(dtype) - 1 : 0; }

WideInt Highest(DType dtype) {
  if (dtype == DType::kBool) return 1;
  return (WideInt{1} << (Of(dtype).bits - (Of(dtype).is_signed ? 1 : 0))) - 1;
}

DType ParseDType(std::string_view name) {
  for (const Traits& traits : kTraits) {
    const bool alias = !name.empty() && std::ranges::count(traits.aliases, name) > 0;
    if (traits.name == name || alias) return traits.dtype;
  }
  std::vector<std::string> names;
  names.reserve(kAll.size());
  for (const DType dtype : kAll) names.emplace_back(Name(dtype));
  throw InvalidInput(Cat("unknown element type '", name, "'", Suggest(name, names)));
}

std::optional<DType> DTypeFromOnnx(int64_t code) {
  if (code < 0 || code >= std::ssize(kByCode) || kByCode[code] == nullptr) return std::nullopt;
  return kByCode[code]->dtype;
}

std::ostream& operator<<(std::ostream& out, DType dtype) { return out << Name(dtype); }

}  // namespace oprig
