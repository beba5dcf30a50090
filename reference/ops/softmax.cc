// Softmax, LogSoftmax and Hardmax.
#include "reference/bounded/softmax.h"

#include "reference/bounded/comparisons.h"
#include "reference/bounded/reductions.h"
#include "reference/definition/op.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// Before opset 13 the input is taken as a matrix, split at the axis.
Ints AxesOf(Call& call) {
  const int64_t rank = call.Input(0).rank();
  const int64_t axis = call.Axis("axis", rank);
  Ints axes = AxisRange(axis, call.version() < 13 ? rank : axis + 1);
  call.Resolve("axes", axes);
  return axes;
}

Op Normaliser(std::string_view name, Bounded (*formula)(const Bounded&), Limits limits) {
  return {.name = name,
          .versions = {11, 13},
          .types = FloatTypes(13),
          .inputs = {Port("input", "T").MinRank(1)},
          .outputs = {{"output", "T"}},
          .attrs = {Attr("axis", 1).Until(13), Attr("axis", -1).Since(13)},
          .draw =
              [](Draft& draft) {
                const Shape shape = draft.Dims(2, 4);
                draft.Input("input", shape);
                draft.Maybe("axis", draft.Between(-std::ssize(shape), std::ssize(shape) - 1));
              },
          .domain =
              [](Call& call, size_t) {
                const Estimate& x = call.Input(0);
                const Ints axes = AxesOf(call);
                return Domain{.low = -4,
                              .high = 4,
                              .run = ElementCount(x.shape(), axes.front(), x.rank()),
                              .small = 1.0 / 8,
                              .large = 4,
                              .terms = ElementCount(x.shape(), axes.front(), axes.back() + 1),
                              .exact_partner = 0,
                              .shifted = true};
              },
          .formula = [formula](Call& call) -> Outputs {
            const Estimate& x = call.Input(0);
            return {MapAlong(call.arithmetic(), x, AxesOf(call), {x.dtype}, formula)};
          },
          .limits = limits};
}

}  // namespace

Ops SoftmaxOps() {
  return {Normaliser("Softmax", Softmax, {0, 1}), Normaliser("LogSoftmax", LogSoftmax, {-kInf, 0}),
          Normaliser("Hardmax", FirstMax, {})};
}

}  // namespace oprig::reference
