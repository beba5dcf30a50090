#include "reference/bounded/comparisons.h"

#include "reference/bounded/elementwise.h"
#include "reference/bounded/kernel.h"

namespace oprig::reference {
namespace {

// `flips(gap, slack)` is whether `holds` goes both ways while b - a is within `slack` of `gap`.
template <typename Holds, typename Flips>
Bounded Compare(const Bounded& a, const Bounded& b, const Holds holds, const Flips flips) {
  Bounded truth = ZipSettled(a, b, [=](Balls x, Balls y) {
                    const Lanes slack = x.r + y.r;
                    const Lanes doubt = (slack > 0) & flips(y.v - x.v, slack) ? Splat(1) : 0;
                    return Balls{holds(x.v, y.v) ? Splat(1) : 0, slack == kInf ? kInf : doubt};
                  }).result;
  truth.origin = Origin::kGiven;
  return truth;
}

// Returns false if the row has no order. The marks and their radii start as 0.
bool MarkFirstMax(int64_t size, const double* value, const double* radius, double* mark,
                  double* doubt) {
  int64_t best = 0;
  for (int64_t i = 0; i < size; ++i) {
    if (std::isnan(value[i]) || radius[i] == kInf) return false;
    if (value[i] > value[best]) best = i;
  }
  mark[best] = 1;
  for (int64_t i = 0; i < size; ++i) {
    const double slack = radius[i] + radius[best];
    if (i != best && slack > 0 && value[best] - value[i] <= slack) doubt[i] = doubt[best] = 1;
  }
  return true;
}

}  // namespace

Bounded Less(const Bounded& a, const Bounded& b) {
  return Compare(a, b, std::less(),
                 [](Lanes gap, Lanes slack) { return (gap > -slack) & (gap <= slack); });
}

Bounded LessOrEqual(const Bounded& a, const Bounded& b) {
  return Compare(a, b, std::less_equal(),
                 [](Lanes gap, Lanes slack) { return (gap >= -slack) & (gap < slack); });
}

Bounded Equal(const Bounded& a, const Bounded& b) {
  return Compare(a, b, std::equal_to(),
                 [](Lanes gap, Lanes slack) { return Magnitude(gap) <= slack; });
}

Bounded IsNan(const Bounded& x) {
  return Compare(x, x, std::not_equal_to(), [](Lanes, Lanes) { return Mask{}; });
}

Bounded Where(const Bounded& truth, const Bounded& chosen, const Bounded& otherwise) {
  return BySign(0.5 - truth, chosen, otherwise);
}

Bounded FirstMax(const Bounded& x) {
  const Bounded rows = WithRadius(Settled(x));
  Bounded marks = WithRadius({x.arithmetic, x.rows, x.cols, NewPlane(x.size())});
  std::fill_n(marks.value.get(), x.size(), 0.0);
  for (int64_t first = 0; first < x.size(); first += x.cols) {
    double* doubt = marks.radius.get() + first;
    if (!MarkFirstMax(x.cols, rows.value.get() + first, rows.radius.get() + first,
                      marks.value.get() + first, doubt)) {
      x.arithmetic->NoteOpen(kNanInOrdering);
      std::fill_n(doubt, x.cols, kInf);
    }
  }
  return marks;
}

}  // namespace oprig::reference
