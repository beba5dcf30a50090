#include "reference/bounded/suppression.h"

#include <algorithm>

#include "reference/bounded/kernel.h"

namespace oprig::reference {
namespace {

enum class Answer : uint8_t { kNo, kInDoubt, kYes };

Ball At(const Bounded& x, int64_t index) { return {x.value[index], x.RadiusAt(index)}; }

class Overlaps {
 public:
  Overlaps(const Boxes& boxes, double threshold)
      : boxes_(boxes),
        format_(boxes.top.arithmetic->compute),
        unit_(boxes.top.arithmetic->Unit(format_)),
        tiny_(boxes.top.arithmetic->Tiny(format_)),
        threshold_(threshold) {}

  // Rounding keeps order, so a ratio of exact areas that is not above the threshold stays so. On
  // the other side, and for inexact areas, a division by way of the reciprocal has two roundings.
  Answer Exceed(int64_t a, int64_t b) const {
    if (!Finite(a) || !Finite(b)) return Answer::kInDoubt;
    const Ball height = Shared(boxes_.top, boxes_.bottom, a, b);
    if (height.v + height.r <= 0) return Answer::kNo;
    const Ball width = Shared(boxes_.left, boxes_.right, a, b);
    if (width.v + width.r <= 0) return Answer::kNo;
    const Ball both = Area(height, width);
    const Ball first = AreaOf(a);
    const Ball second = AreaOf(b);
    const Ball sum = Rounded({first.v + second.v, first.r + second.r});
    const Ball either = Rounded({sum.v - both.v, sum.r + both.r});
    if (!(either.v > either.r)) return Answer::kInDoubt;
    const double slack = both.r == 0 && either.r == 0 ? 0 : 2 * unit_;
    if ((both.v + both.r) * (1 + slack) <= threshold_ * (either.v - either.r)) return Answer::kNo;
    const double least = (both.v - both.r) / (either.v + either.r) * (1 - 2 * unit_) - tiny_;
    return least > threshold_ ? Answer::kYes : Answer::kInDoubt;
  }

  bool Equal(int64_t a, int64_t b) const {
    return std::ranges::all_of(Edges(), [&](const Bounded* edge) {
      return edge->value[a] == edge->value[b] && edge->RadiusAt(a) == edge->RadiusAt(b);
    });
  }

 private:
  std::array<const Bounded*, 4> Edges() const {
    return {&boxes_.top, &boxes_.left, &boxes_.bottom, &boxes_.right};
  }

  bool Finite(int64_t box) const {
    return std::ranges::all_of(Edges(), [&](const Bounded* edge) {
      return IsFinite(edge->value[box] + edge->RadiusAt(box));
    });
  }

  Ball Rounded(Ball x) const {
    const double size = std::abs(x.v);
    if (size + x.r > format_.max) return {x.v, kInf};
    const bool held = x.r == 0 && format_.Round(size) == size && (size >= tiny_ || size == 0);
    return {x.v, held ? 0 : x.r + unit_ * (size + x.r) + tiny_};
  }

  // The length that two boxes have in common along one axis; negative if they lie apart.
  Ball Shared(const Bounded& low, const Bounded& high, int64_t a, int64_t b) const {
    return Rounded({std::min(high.value[a], high.value[b]) - std::max(low.value[a], low.value[b]),
                    std::max(high.RadiusAt(a), high.RadiusAt(b)) +
                        std::max(low.RadiusAt(a), low.RadiusAt(b))});
  }

  Ball Area(Ball height, Ball width) const {
    const double h = std::max(height.v, 0.0);
    const double w = std::max(width.v, 0.0);
    return Rounded({h * w, h * width.r + w * height.r + height.r * width.r});
  }

  Ball AreaOf(int64_t box) const {
    return Area(Shared(boxes_.top, boxes_.bottom, box, box),
                Shared(boxes_.left, boxes_.right, box, box));
  }

  const Boxes& boxes_;
  FloatFormat format_;
  double unit_;
  double tiny_;
  double threshold_;
};

class Selection {
 public:
  Selection(const Boxes& boxes, const Bounded& scores, const SuppressionRule& rule)
      : overlaps_(boxes, rule.overlap), scores_(scores), rule_(rule) {}

  Survivors Run() && {
    if (rule_.most > 0) Rank();
    for (size_t place = 0; place < order_.size() && std::ssize(kept_.indices) < rule_.most;
         ++place) {
      const int64_t box = order_[place];
      const Answer covered = Covered(box);
      if (covered == Answer::kYes) continue;
      if (covered == Answer::kInDoubt)
        kept_.doubt = "rounding may decide whether two boxes overlap";
      const Ball score = At(scores_, box);
      if (score.v - score.r < rule_.least_score)
        kept_.doubt = "rounding may decide whether a score counts";
      kept_.indices.push_back({box, LastTwin(place)});
    }
    return std::move(kept_);
  }

 private:
  void Rank() {
    for (int64_t box = 0; box < scores_.size(); ++box) {
      const Ball score = At(scores_, box);
      if (std::isnan(score.v) || score.r == kInf) {
        kept_.doubt = kNanInOrdering;
      } else if (score.v + score.r >= rule_.least_score) {
        order_.push_back(box);
        widest_ = std::max(widest_, score.r);
      }
    }
    std::ranges::stable_sort(order_, std::greater(),
                             [&](int64_t box) { return scores_.value[box]; });
  }

  Answer Covered(int64_t box) const {
    Answer answer = Answer::kNo;
    for (size_t i = 0; i < kept_.indices.size() && answer != Answer::kYes; ++i) {
      answer = std::max(answer, overlaps_.Exceed(kept_.indices[i].first, box));
    }
    return answer;
  }

  // No order is stated among equal scores, so any box that is left and ties may come first.
  int64_t LastTwin(size_t place) {
    const int64_t box = order_[place];
    const double low = scores_.value[box] - scores_.RadiusAt(box);
    int64_t last = box;
    for (size_t i = place + 1; i < order_.size() && kept_.doubt.empty(); ++i) {
      const int64_t rival = order_[i];
      const Ball score = At(scores_, rival);
      if (score.v + widest_ < low) break;
      if (score.v + score.r < low || Covered(rival) == Answer::kYes) continue;
      if (rival > box && overlaps_.Equal(box, rival) &&
          overlaps_.Exceed(box, rival) == Answer::kYes) {
        last = std::max(last, rival);
      } else {
        kept_.doubt = "no order is stated among boxes with equal scores";
      }
    }
    return last;
  }

  Overlaps overlaps_;
  const Bounded& scores_;
  SuppressionRule rule_;
  std::vector<int64_t> order_;
  double widest_ = 0;
  Survivors kept_;
};

}  // namespace

Survivors Suppress(const Boxes& boxes, const Bounded& scores, const SuppressionRule& rule) {
  return Selection(boxes, scores, rule).Run();
}

}  // namespace oprig::reference
