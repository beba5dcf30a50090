// Dropout, where it drops nothing.
#include <array>

#include "core/elements.h"
#include "reference/moves.h"

namespace oprig::reference {
namespace {

double ScalarOr(const Call& call, std::string_view name, double fallback) {
  return call.Has(name) ? ToDoubles(Steering(call.Input(name), name)).at(0) : fallback;
}

Estimate FullMask(const Call& call, const Shape& shape) {
  Estimate mask = Exactly(FromInts(DType::kBool, {}, Ints{1}));
  if (call.version() < 12) {
    call.arithmetic().NoteOpen("before opset 12, the mask of a test run is not stated");
    mask.radius = FromDoubles(DType::kFloat64, {}, std::array{kInf});
  }
  return Broadcast(mask, shape);
}

Outputs Dropout(Call& call) {
  if (ScalarOr(call, "training_mode", 0) != 0) {
    const double ratio = ScalarOr(call, "ratio", 0.5);
    Require(ratio >= 0 && ratio < 1, "'ratio' must be at least 0 and below 1, not ", ratio);
    SupportedIf(ratio == 0, "Dropout in training: random ops are out of scope");
  }
  if (call.version() >= 12 && call.Has("ratio") && call.Input("ratio").exact()) {
    const double ratio = ScalarOr(call, "ratio", 0);
    if (!(ratio >= 0 && ratio < 1))
      call.LeaveOpen("a ratio outside [0, 1) may be ignored or refused");
  }
  const Estimate& x = call.Input("data");
  if (!call.HasOutput(1)) return {x};
  return {x, FullMask(call, x.shape())};
}

void DrawDropout(Draft& draft) {
  draft.Input("data", draft.Dims(0, 4));
  draft.Maybe("ratio", 0.25F);
  draft.Maybe("seed", draft.Between(0, 99));
  draft.Outputs(draft.Between(1, 2));
  if (!draft.HasInput("ratio")) return;
  const bool training = draft.Chance(0.3);
  if (training || draft.Chance(0.5)) draft.Input("ratio", {}, {training ? 0 : 0.25});
  if (training || draft.Chance(0.5)) draft.Input("training_mode", {}, {training ? 1.0 : 0.0});
}

Port Setting(std::string_view name, std::string_view type) {
  return Port(name, type).Rank(0).Parameter().Optional().Since(12);
}

}  // namespace

Ops DropoutOps() {
  return {{.name = "Dropout",
           .versions = {10, 12, 13, 22},
           .types = {{"T", kIeeeFloats},
                     {"T", kBFloat, 13},
                     {"T", kFloat8s, 22},
                     {"T1", kIeeeFloats},
                     {"T1", kBFloat | kFloat8s, 22}},
           .inputs = {{"data", "T"}, Setting("ratio", "T1"), Setting("training_mode", "bool")},
           .outputs = {{"output", "T"}, Port("mask", "bool").Optional()},
           .attrs = {Attr("ratio", 0.5F).Until(12), Attr("seed", AttrType::kInt).Since(12)},
           .draw = DrawDropout,
           .domain = MovedDomain,
           .formula = Dropout}};
}

}  // namespace oprig::reference
