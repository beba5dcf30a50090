// NonMaxSuppression. Its rows are in the order of batch, class and falling score.
#include <algorithm>

#include "core/elements.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/suppression.h"
#include "reference/definition/op.h"
#include "reference/scalar_inputs.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

SuppressionRule ReadRule(Call& call) {
  const auto threshold = [&](std::string_view name, double fallback) {
    return call.Has(name) ? FloatScalar(call, name) : fallback;
  };
  const bool any = call.Has("max_output_boxes_per_class");
  const SuppressionRule rule{any ? IntScalar(call, "max_output_boxes_per_class", 0) : 0,
                             threshold("iou_threshold", 0), threshold("score_threshold", -kInf)};
  Require(rule.overlap >= 0 && rule.overlap <= 1, "'iou_threshold' is ", rule.overlap,
          ", but goes from 0 to 1");
  Require(!std::isnan(rule.least_score), "'score_threshold' is NaN");
  return rule;
}

// Overlaps do not depend on which axis is called x.
Boxes LoadBoxes(Call& call, int64_t batch) {
  const Estimate& boxes = call.Input("boxes");
  const int64_t count = boxes.dim(1);
  const Bounded rows = Load(call.arithmetic(), boxes, batch * count * 4, count, 4);
  const auto column = [&](int32_t index) { return GatherColumns(rows, {&index, 1}, 0); };
  const auto [a, b, c, d] = std::array{column(0), column(1), column(2), column(3)};
  if (!call.Flag("center_point_box")) return {Min(a, c), Min(b, d), Max(a, c), Max(b, d)};
  for (int64_t i = 0; i < count; ++i) {
    if (c.value[i] < 0 || d.value[i] < 0) call.LeaveOpen("a box has a negative size");
  }
  return {Settled(a - c * 0.5), Settled(b - d * 0.5), Settled(a + c * 0.5), Settled(b + d * 0.5)};
}

Outputs NonMaxSuppression(Call& call) {
  const Estimate& scores = call.Input("scores");
  const int64_t classes = scores.dim(1);
  const int64_t count = scores.dim(2);
  const Shape wanted = {scores.dim(0), count, 4};
  Require(call.Input("boxes").shape() == wanted, "'boxes' is ",
          ToString(call.Input("boxes").shape()), ", but 'scores' calls for ", ToString(wanted));
  const SuppressionRule rule = ReadRule(call);
  std::vector<double> rows;
  std::vector<double> radii;
  for (int64_t batch = 0; batch < scores.dim(0) && scores.size() > 0 && rule.most > 0; ++batch) {
    const Boxes boxes = LoadBoxes(call, batch);
    for (int64_t kind = 0; kind < classes; ++kind) {
      const Bounded row =
          Load(call.arithmetic(), scores, (batch * classes + kind) * count, 1, count);
      const Survivors kept = Suppress(boxes, Settled(row), rule);
      if (!kept.doubt.empty()) call.LeaveOpen(std::string(kept.doubt));
      for (const auto& [first, last] : kept.indices) {
        rows.insert(rows.end(), {static_cast<double>(batch), static_cast<double>(kind),
                                 static_cast<double>(first + last) / 2});
        radii.insert(radii.end(), {0, 0, static_cast<double>(last - first) / 2});
      }
    }
  }
  const Shape shape = {std::ssize(rows) / 3, 3};
  if (std::ranges::all_of(radii, [](double radius) { return radius == 0; })) {
    return {Exactly(FromDoubles(DType::kInt64, shape, rows))};
  }
  return {{DType::kInt64, FromDoubles(DType::kFloat64, shape, rows),
           FromDoubles(DType::kFloat64, shape, radii)}};
}

// Boxes 1 to 3 wide with their centres in a square of 4, so that many overlap. Their edges are
// sixteenths, so that areas are exact. A quarter of the corner pairs are the other way round.
void FillBoxes(std::vector<double>& values, bool centred, Random& random) {
  for (size_t box = 0; box + 4 <= values.size(); box += 4) {
    for (const size_t at : {box, box + 1}) {
      const double centre = static_cast<double>(random.Between(-32, 32)) / 16;
      const double size = static_cast<double>(random.Between(8, 24)) / 8;
      const double half = random.Chance(0.25) ? -size / 2 : size / 2;
      values[at] = centred ? centre : centre - half;
      values[at + 2] = centred ? size : centre + half;
    }
  }
}

// Each row has one score in each of its equal parts of (0, 1), so that none tie.
void FillScores(std::vector<double>& values, size_t count, Random& random) {
  for (size_t i = 0; i < values.size(); ++i) {
    const size_t place = i % count;
    values[i] =
        (static_cast<double>(place) + 0.25 + random.Unit() / 2) / static_cast<double>(count);
    std::swap(values[i], values[i - random.Below(place + 1)]);
  }
}

std::optional<Tensor> DetectionData(Call& call, size_t input, Random& random) {
  const Estimate& x = call.Input(input);
  std::vector<double> values(x.size());
  if (input == 0) {
    FillBoxes(values, call.Flag("center_point_box"), random);
  } else {
    FillScores(values, x.dim(2), random);
  }
  return FromDoubles(x.dtype, x.shape(), values);
}

void DrawSuppression(Draft& draft) {
  const int64_t batch = draft.Between(1, 3);
  const int64_t count = draft.Dim();
  draft.Input("boxes", {batch, count, 4});
  draft.Input("scores", {batch, draft.Dim(), count});
  const auto maybe = [&](std::string_view port, double value) {
    if (draft.Chance(0.85)) draft.Input(port, draft.Chance(0.5) ? Shape{} : Shape{1}, {value});
  };
  maybe("max_output_boxes_per_class", draft.Pick<double>({0, 1, 2, 5, 100, 0x1p40}));
  maybe("iou_threshold", draft.Pick<double>({0, 0.25, 0.3, 0.5, 0.6, 1}));
  maybe("score_threshold", draft.Pick<double>({-1, 0, 0.3, 0.7}));
  draft.MaybeFlag("center_point_box");
}

}  // namespace

Ops NonMaxSuppressionOps() {
  return {{.name = "NonMaxSuppression",
           .versions = {11},
           .inputs = {Port("boxes", "float32").Rank(3), Port("scores", "float32").Rank(3),
                      ScalarPort("max_output_boxes_per_class", "int64").Optional(),
                      ScalarPort("iou_threshold", "float32").Optional(),
                      ScalarPort("score_threshold", "float32").Optional()},
           .outputs = {{"selected_indices", "int64"}},
           .attrs = {Attr::Flag("center_point_box")},
           .draw = DrawSuppression,
           .domain = [](Call&, size_t) { return Domain::Tame(0, 1); },
           .data = DetectionData,
           .formula = NonMaxSuppression}};
}

}  // namespace oprig::reference
