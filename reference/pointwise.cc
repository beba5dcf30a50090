#include "reference/pointwise.h"

#include "reference/slices.h"

namespace oprig::reference {
namespace {

Op Define(const Unary& unary) {
  const char* input = unary.long_names ? "input" : "X";
  // bfloat16 came with the second version of each, or with the only one.
  const int bfloat_since = unary.versions[unary.versions.size() > 1 ? 1 : 0];
  Op op{.name = unary.name,
        .versions = unary.versions,
        .types = unary.float_types.empty() ? FloatTypes(bfloat_since) : unary.float_types,
        .inputs = {{input, "T"}},
        .outputs = {{unary.long_names ? "output" : "Y", "T"}},
        .attrs = unary.attrs,
        .limits = unary.limits};
  op.types.push_back(unary.integer_types);
  op.draw = [input, attrs = unary.attrs](Draft& draft) {
    draft.Input(input, draft.Dims(0, 4));
    for (const Attr& attr : attrs) {
      if (attr.type == AttrType::kFloat)
        draft.Maybe(attr.name, draft.Pick({0.125F, 0.3F, 1.5F, 2.0F}));
      if (attr.type == AttrType::kString) draft.MaybeChoice(attr.name);
    }
  };
  op.domain = [domain = unary.domain](Call&, size_t) { return domain; };
  op.formula = [floats = unary.floats, integers = unary.integers](Call& call) -> Outputs {
    const Estimate& x = call.Input(0);
    if (!IsFloat(x.dtype)) {
      return {MapWholes(call.arithmetic(), {x}, x.dtype,
                        [&](Wholes in) { return integers(call, in[0]); })};
    }
    return {Map(call.arithmetic(), {x}, x.dtype, [&](Slices in) { return floats(call, in[0]); })};
  };
  return op;
}

}  // namespace

Ops DefineUnary(const std::vector<Unary>& table) {
  Ops ops;
  for (const Unary& unary : table) ops.push_back(Define(unary));
  return ops;
}

Unary::Formula Plain(Bounded (*function)(const Bounded&)) {
  return [function](const Call&, const Bounded& x) { return function(x); };
}

std::function<void(Draft&)> DrawOperands(std::vector<std::string_view> ports) {
  return [ports = std::move(ports)](Draft& draft) {
    const Shape shape = draft.Dims(0, 5);
    for (const std::string_view port : ports) draft.Input(port, draft.BroadcastableTo(shape));
  };
}

}  // namespace oprig::reference
