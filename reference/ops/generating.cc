// The ops that make a tensor from attributes, parameters or another tensor's shape.
#include <algorithm>

#include "core/elements.h"
#include "reference/moves.h"
#include "reference/progression.h"

namespace oprig::reference {
namespace {

const std::vector<Attr>& ConstantAttrs() {
  static const std::vector<Attr> kAttrs = {Attr("value", AttrType::kTensor),
                                           Attr("sparse_value", AttrType::kTensor),
                                           Attr("value_float", AttrType::kFloat).Since(12),
                                           Attr("value_floats", AttrType::kFloatList).Since(12),
                                           Attr("value_int", AttrType::kInt).Since(12),
                                           Attr("value_ints", AttrType::kIntList).Since(12),
                                           Attr("value_string", AttrType::kString).Since(12),
                                           Attr("value_strings", AttrType::kStringList).Since(12)};
  return kAttrs;
}

Tensor ConstantValue(Call& call) {
  const auto given = [&](const Attr& attr) { return call.Has(attr.name); };
  Require(std::ranges::count_if(ConstantAttrs(), given) == 1,
          "Constant takes exactly one of its attributes");
  const Attr& attr = *std::ranges::find_if(ConstantAttrs(), given);
  switch (attr.type) {
    case AttrType::kTensor:
      return call.TensorAttr(attr.name);
    case AttrType::kFloat:
      return FromDoubles(DType::kFloat32, {}, std::array{call.Float(attr.name)});
    case AttrType::kInt:
      return FromInts(DType::kInt64, {}, std::array{call.Int(attr.name)});
    case AttrType::kFloatList: {
      const std::vector<double> list = call.FloatList(attr.name);
      return FromDoubles(DType::kFloat32, {std::ssize(list)}, list);
    }
    case AttrType::kIntList:
      return IndexList(call.IntList(attr.name)).value;
    default:
      throw Unsupported("strings are out of scope");
  }
}

// 1 is in every type, and so is 2 in every float.
Tensor DrawTensor(Draft& draft, DType dtype, const Shape& shape) {
  std::vector<double> values(ElementCount(shape));
  for (double& value : values) {
    value = IsFloat(dtype) ? draft.Pick({0.5, 1.0, 2.0, 4.0}) : draft.Pick({0.0, 1.0, 1.0});
  }
  return FromDoubles(dtype, shape, values);
}

void DrawConstant(Draft& draft) {
  if (!draft.HasAttr("value_int") || draft.Chance(0.6)) {
    return draft.Set("value", DrawTensor(draft, draft.Type("T"), draft.Dims(0, 3)));
  }
  Ints ints(draft.Length());
  for (int64_t& number : ints) number = static_cast<int64_t>(draft.Next()) >> draft.Below(64);
  const Floats floats(ints.begin(), ints.end());
  const std::array<std::pair<std::string_view, Attribute>, 4> forms = {{{"value_int", ints[0]},
                                                                        {"value_ints", ints},
                                                                        {"value_float", floats[0]},
                                                                        {"value_floats", floats}}};
  const auto& [name, value] = forms[draft.Below(forms.size())];
  draft.Set(name, value);
}

Outputs ConstantOfShape(Call& call) {
  const Shape shape = call.IntList("input");
  ElementCount(shape);
  const Estimate fill = call.Has("value") ? Exactly(call.TensorAttr("value"))
                                          : Zero(call.arithmetic(), DType::kFloat32);
  Require(fill.size() == 1, "'value' must have one element, but has ", fill.size());
  return {Broadcast(Reshaped(fill, {}), shape)};
}

void DrawConstantOfShape(Draft& draft) {
  draft.List("input", draft.Dims(0, 4));
  draft.Maybe("value", DrawTensor(draft, draft.Type("T2"), {1}));
}

Outputs ShapeOf(Call& call) {
  const Shape& shape = call.Input("data").shape();
  const int64_t rank = std::ssize(shape);
  const auto bound = [&](std::string_view name, int64_t fallback) {
    const int64_t given = call.Has(name) ? call.Int(name) : fallback;
    return std::clamp<int64_t>(given < 0 ? given + rank : given, 0, rank);
  };
  const int64_t start = bound("start", 0);
  const int64_t end = std::max(start, bound("end", rank));
  call.Resolve("start", start);
  call.Resolve("end", end);
  return {IndexList({shape.begin() + start, shape.begin() + end})};
}

Outputs Size(Call& call) { return {Reshaped(IndexList({call.Input("data").size()}), {})}; }

void DrawMeasured(Draft& draft) {
  draft.Input("data", draft.Dims(0, 5));
  draft.Maybe("start", draft.Between(-6, 3));
  draft.Maybe("end", draft.Between(-3, 6));
}

void DrawRange(Draft& draft) {
  const bool floats = IsFloat(draft.Type("T"));
  const double delta = floats ? draft.Pick({1.0, 0.25, -0.5, 0.1, -0.3, 3.0})
                              : draft.Pick({1.0, 1.0, -1.0, 2.0, -3.0, 7.0});
  const double start = floats && draft.Chance(0.5) ? 0.7 : draft.Pick({0.0, 1.0, -5.0, 100.0});
  const double steps = draft.Chance(0.1) ? -2 : static_cast<double>(draft.Dim());
  // Halfway between two elements, no rounding changes their number.
  const double short_of = floats ? delta / 2 : (draft.Chance(0.5) ? std::trunc(delta / 2) : 0);
  draft.Input("start", {}, {start});
  draft.Input("limit", {}, {start + steps * delta - short_of});
  draft.Input("delta", {}, {delta});
}

}  // namespace

Ops GeneratingOps() {
  const auto scalar = [](std::string_view name) { return Port(name, "T").MaxRank(1).Parameter(); };
  return {
      {.name = "Constant",
       .versions = {11, 12, 13, 19, 21, 23, 24, 25},
       .types = AllAndSmallTypes(13, 19),
       .outputs = {{"output", "T"}},
       .attrs = ConstantAttrs(),
       .draw = DrawConstant,
       .formula = [](Call& call) { return Outputs{Exactly(ConstantValue(call))}; }},
      {.name = "ConstantOfShape",
       .versions = {9, 20, 21, 23, 24, 25},
       .types = AllAndSmallTypes(20, 20, "T2"),
       .inputs = {Port("input", "int64").Rank(1).Parameter()},
       .outputs = {{"output", "T2"}},
       .attrs = {{"value", AttrType::kTensor}},
       .draw = DrawConstantOfShape,
       .formula = ConstantOfShape},
      {.name = "Shape",
       .versions = {1, 13, 15, 19, 21, 23, 24, 25},
       .types = AllAndSmallTypes(13, 19),
       .inputs = {{"data", "T"}},
       .outputs = {{"shape", "int64"}},
       .attrs = {Attr("start", 0).Since(15), Attr("end", AttrType::kInt).Since(15)},
       .draw = DrawMeasured,
       .domain = MovedDomain,
       .formula = ShapeOf},
      {.name = "Size",
       .versions = {1, 13, 19, 21, 23, 24, 25},
       .types = AllAndSmallTypes(13, 19),
       .inputs = {{"data", "T"}},
       .outputs = {{"size", "int64"}},
       .draw = DrawMeasured,
       .domain = MovedDomain,
       .formula = Size},
      {.name = "Range",
       .versions = {11},
       .types = {{"T", kIndexTypes | TypeSet{DType::kFloat32, DType::kFloat64, DType::kInt16}}},
       .inputs = {scalar("start"), scalar("limit"), scalar("delta")},
       .outputs = {{"output", "T"}},
       .draw = DrawRange,
       .formula = [](Call& call) { return Outputs{Progression(call)}; }},
  };
}

}  // namespace oprig::reference
