// An op's signature as data: its versions, ports, types and attributes.
#pragma once

#include <climits>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "core/graph.h"

namespace oprig::reference {

class TypeSet {
 public:
  constexpr TypeSet() = default;
  constexpr TypeSet(std::initializer_list<DType> dtypes) {
    for (const DType dtype : dtypes) bits_ |= uint32_t{1} << static_cast<int>(dtype);
  }
  constexpr bool Has(DType dtype) const { return (bits_ & TypeSet{dtype}.bits_) != 0; }
  constexpr TypeSet operator|(TypeSet other) const {
    other.bits_ |= bits_;
    return other;
  }
  std::vector<DType> List() const;

 private:
  uint32_t bits_ = 0;
};

inline constexpr TypeSet kIeeeFloats = {DType::kFloat32, DType::kFloat16, DType::kFloat64};
inline constexpr TypeSet kBFloat = {DType::kBFloat16};
inline constexpr TypeSet kFloats = kIeeeFloats | kBFloat;
inline constexpr TypeSet kIndexTypes = {DType::kInt32, DType::kInt64};
inline constexpr TypeSet kWideIntegers = kIndexTypes | TypeSet{DType::kUInt32, DType::kUInt64};
inline constexpr TypeSet kBytes = {DType::kInt8, DType::kUInt8};
inline constexpr TypeSet kSignedIntegers = kIndexTypes | TypeSet{DType::kInt8, DType::kInt16};
inline constexpr TypeSet kIntegers =
    kWideIntegers | kBytes | TypeSet{DType::kInt16, DType::kUInt16};
inline constexpr TypeSet kBoolType = {DType::kBool};
inline constexpr TypeSet kFloat8s = {DType::kFloat8E4M3FN, DType::kFloat8E4M3FNUZ,
                                     DType::kFloat8E5M2, DType::kFloat8E5M2FNUZ};
inline constexpr TypeSet kInt4s = {DType::kInt4, DType::kUInt4};
inline constexpr TypeSet kInt2s = {DType::kInt2, DType::kUInt2};
inline constexpr TypeSet kFloat4 = {DType::kFloat4E2M1};
inline constexpr TypeSet kE8M0 = {DType::kFloat8E8M0};

// The types that a type variable takes in op versions [since, until). Entries add up.
struct TypeRule {
  std::string_view variable;
  TypeSet types;
  int since = 0;
  int until = INT_MAX;
};

// A part of a signature that is in op versions [since, until).
template <typename Self>
struct Versioned {
  Self Since(int version) const { return With(&Self::since, version); }
  Self Until(int version) const { return With(&Self::until, version); }

  int since = 0;
  int until = INT_MAX;

 private:
  friend Self;
  Versioned() = default;

  template <typename Field, typename Owner>
  Self With(Field Owner::*field, Field value) const {
    Self copy = static_cast<const Self&>(*this);
    copy.*field = std::move(value);
    return copy;
  }
};

struct Port : Versioned<Port> {
  // `type` is a type variable, or the name of an element type.
  Port(std::string_view port_name, std::string_view port_type) : name(port_name), type(port_type) {}

  Port Optional() const { return With(&Port::optional, true); }
  // One or more, as the last port.
  Port Variadic() const { return With(&Port::variadic, true); }
  // An input that says what to do, such as `axes`. A case must give its values, and it is a
  // constant of the graph unless the case says otherwise.
  Port Parameter() const { return With(&Port::parameter, true); }
  Port Rank(int rank) const { return MinRank(rank).MaxRank(rank); }
  Port MinRank(int rank) const { return With(&Port::min_rank, rank); }
  Port MaxRank(int rank) const { return With(&Port::max_rank, rank); }

  std::string_view name;
  std::string_view type;
  bool optional = false;
  bool variadic = false;
  bool parameter = false;
  int min_rank = 0;
  int max_rank = kMaxRank;
  // What `type` allows; filled in for each version.
  TypeSet types;
};

// In the order of Attribute's alternatives, then one that is stored as an integer.
enum class AttrType : uint8_t {
  kInt,
  kFloat,
  kString,
  kIntList,
  kFloatList,
  kStringList,
  kTensor,
  kDType
};

struct Attr : Versioned<Attr> {
  // Without a default.
  Attr(std::string_view attr_name, AttrType attr_type) : name(attr_name), type(attr_type) {}
  // With one.
  Attr(std::string_view attr_name, int value) : Attr(attr_name, Attribute(int64_t{value})) {}
  Attr(std::string_view attr_name, float value) : Attr(attr_name, Attribute(value)) {}
  Attr(std::string_view attr_name, DType value) : Attr(attr_name, static_cast<int>(value)) {
    type = AttrType::kDType;
  }
  Attr(std::string_view attr_name, const Attribute& value)
      : name(attr_name), type(static_cast<AttrType>(value.index())), fallback(value) {}

  // A string whose default is the first of its `choices`.
  static Attr Choice(std::string_view name, std::vector<std::string> choices);
  // An integer that is 0 or 1.
  static Attr Flag(std::string_view name, bool fallback = false);

  Attr Required() const { return With(&Attr::required, true); }

  // Throws InvalidInput unless `value` has this attribute's type and is one of its choices.
  void Check(const Attribute& value) const;

  std::string_view name;
  AttrType type;
  std::optional<Attribute> fallback;
  std::vector<std::string> choices;
  bool flag = false;
  bool required = false;
};

struct Op;

// One version of an op.
struct Signature {
  const Op* op = nullptr;
  int version = 0;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  std::vector<Attr> attrs;

  // These throw InvalidInput with a suggestion.
  size_t InputIndex(std::string_view name) const;
  size_t OutputIndex(std::string_view name) const;
  const Attr& FindAttr(std::string_view name) const;
  // The port that takes a position; the last ones may share a variadic port.
  const Port& InputAt(size_t position) const;
  const Port& OutputAt(size_t position) const;

  bool HasInput(std::string_view name) const;
  bool HasAttr(std::string_view name) const;

  // Throws InvalidInput unless each attribute fits, and none that is required is missing.
  void CheckAttrs(const Attributes& given) const;
  // Throws InvalidInput unless the port takes this type and rank.
  void CheckInput(const Port& port, const Value& value) const;
  // Throws InvalidInput unless the node's attributes and ports fit. `values` is by position, with
  // null for one left out.
  void Check(const Node& node, std::span<const Value* const> values) const;
};

}  // namespace oprig::reference
