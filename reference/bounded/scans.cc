#include "reference/bounded/scans.h"

#include "reference/bounded/kernel.h"
#include "reference/bounded/summation.h"

namespace oprig::reference {
namespace {

double FiniteSize(double v) { return IsFinite(v) ? std::abs(v) : 0; }

// Gives each prefix the bound that Sum gives a row.
class PrefixSums {
 public:
  PrefixSums(const Bounded& x, std::span<const double> row)
      : arithmetic_(*x.arithmetic),
        origin_(x.origin),
        exact_limit_(ExactSumLimit(arithmetic_)),
        overflow_limit_(OverflowLimit(arithmetic_)) {
    if (origin_ != Origin::kDrawn) return;
    // No prefix absorbs a term that the magnitude of the whole row would not.
    for (const double v : row) absorbs_below_ += FiniteSize(v);
    absorbs_below_ *= 2 * arithmetic_.Unit(arithmetic_.accumulate);
  }

  Ball Next(Ball term) {
    const double size = FiniteSize(term.v);
    total_ += term.v;
    carried_ += term.r;
    magnitude_ += size;
    squares_ += size * size;
    absorbed_ += size < absorbs_below_ ? size : 0;
    whole_ &= size == std::floor(size);
    const SumError error(arithmetic_, ++count_);
    double own = error.Worst(magnitude_ + carried_);
    if (origin_ != Origin::kGiven) {
      own = std::min(own, error.Likely(total_, std::sqrt(squares_) + carried_) + absorbed_);
    }
    // A first term that the accumulator holds is copied.
    const bool copied = count_ == 1 && arithmetic_.accumulate.Holds(arithmetic_.compute);
    if (copied || (whole_ && carried_ == 0 && magnitude_ <= exact_limit_)) own = 0;
    const bool overflows = carried_ < kInf && magnitude_ + carried_ > overflow_limit_;
    if (overflows) arithmetic_.NoteOpen(kOverflow);
    return {total_, Checked(total_, carried_ + own, overflows || carried_ == kInf)};
  }

 private:
  const Arithmetic& arithmetic_;
  Origin origin_;
  double exact_limit_;
  double overflow_limit_;
  double absorbs_below_ = 0;
  double count_ = 0;
  double total_ = 0;
  double carried_ = 0;
  double magnitude_ = 0;
  double squares_ = 0;
  double absorbed_ = 0;
  bool whole_ = true;
};

// Each factor adds one rounding. Any bracketing multiplies only neighbours, so a prefix is in range
// if the product of every stretch of it is.
class PrefixProducts {
 public:
  PrefixProducts(const Bounded& x, std::span<const double>)
      : arithmetic_(*x.arithmetic),
        unit_(arithmetic_.Unit(arithmetic_.accumulate)),
        least_(std::max(arithmetic_.accumulate.min_normal, arithmetic_.compute.min_normal)) {}

  Ball Next(Ball factor) {
    product_ *= factor.v;
    open_ |= SignInDoubt(factor);
    if (const double size = FiniteSize(factor.v); size > 0) {
      peak_ = std::max(peak_, 1.0) * size;
      trough_ = std::min(trough_, 1.0) * size;
      // Kept apart from the 1, which would swallow float64's unit.
      const double step = factor.r / size * (1 + unit_) + unit_;
      growth_ += step * (1 + growth_);
      exact_ &= factor.r == 0 && size == std::floor(size) && peak_ <= ExactSumLimit(arithmetic_);
    }
    if (!open_ && (peak_ * (1 + growth_) > OverflowLimit(arithmetic_) || trough_ < least_)) {
      arithmetic_.NoteOpen("an intermediate result overflows or underflows");
      open_ = true;
    }
    return {product_, Checked(product_, exact_ ? 0 : std::abs(product_) * growth_, open_)};
  }

 private:
  const Arithmetic& arithmetic_;
  double unit_;
  double least_;
  double product_ = 1;
  // The greatest and least magnitude of a stretch that ends here.
  double peak_ = 1;
  double trough_ = 1;
  double growth_ = 0;
  bool exact_ = true;
  bool open_ = false;
};

template <typename Prefixes>
Bounded Scan(const Bounded& operand) {
  const Bounded x = Settled(operand);
  const Bounded y{x.arithmetic, x.rows, x.cols, NewPlane(x.size()), NewPlane(x.size())};
  for (int64_t first = 0; first < x.size(); first += x.cols) {
    Prefixes prefixes(x, {x.value.get() + first, static_cast<size_t>(x.cols)});
    for (int64_t i = first; i < first + x.cols; ++i) {
      const Ball ball = prefixes.Next({x.value[i], x.RadiusAt(i)});
      y.value[i] = ball.v;
      y.radius[i] = ball.r;
    }
  }
  return Unrounded(y);
}

}  // namespace

Bounded RunningSum(const Bounded& x) { return Scan<PrefixSums>(x); }

Bounded RunningProduct(const Bounded& x) { return Scan<PrefixProducts>(x); }

}  // namespace oprig::reference
