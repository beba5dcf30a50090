#include "reference/bounded/dot.h"

#include <Eigen/Core>

#include <functional>
#include <vector>

#include "reference/bounded/kernel.h"
#include "reference/bounded/summation.h"

namespace oprig::reference {
namespace {

using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// `left` and `right` are planes laid out like `a` and `b`.
Plane Multiply(const Bounded& a, const Plane& left, const Bounded& b, const Plane& right) {
  Plane product = NewPlane(a.rows * b.cols);
  Eigen::Map<Matrix>(product.get(), a.rows, b.cols).noalias() =
      Eigen::Map<const Matrix>(left.get(), a.rows, a.cols) *
      Eigen::Map<const Matrix>(right.get(), b.rows, b.cols);
  return product;
}

template <typename Function>
Plane Transformed(const Bounded& x, const Function& function) {
  Plane plane = NewPlane(x.size());
  for (int64_t i = 0, size = x.size(); i < size; ++i) {
    plane[i] = function(Ball{x.value[i], x.RadiusAt(i)});
  }
  return plane;
}

// The product of `of_a` over `a` and `of_b` over `b`.
template <typename OfA, typename OfB>
Plane MultiplyBy(const Bounded& a, const OfA& of_a, const Bounded& b, const OfB& of_b) {
  return Multiply(a, Transformed(a, of_a), b, Transformed(b, of_b));
}

template <typename Test>
bool All(const Plane& plane, int64_t size, const Test& test) {
  // In blocks, so that the loop vectorises and yet stops early.
  constexpr int64_t kBlock = 512;
  for (int64_t first = 0; first < size; first += kBlock) {
    int64_t failures = 0;
    for (int64_t i = first, end = std::min(size, first + kBlock); i < end; ++i) {
      failures += test(plane[i]) ? 0 : 1;
    }
    if (failures > 0) return false;
  }
  return true;
}

bool IsWhole(const Bounded& x) {
  return !x.radius && All(x.value, x.size(), [](double v) { return v - std::floor(v) == 0; });
}

// The 4-norms of a's rows or of b's columns. By Cauchy and Schwarz their product is at least the
// root of the terms' sum of squares, and for uniform data 1.34 times it: no second GEMM is needed.
std::vector<double> Norms(const Bounded& x, const Plane& plane, bool of_rows) {
  std::vector<double> norms(of_rows ? x.rows : x.cols);
  for (int64_t i = 0; i < x.rows && plane; ++i) {
    const double* row = plane.get() + i * x.cols;
    const int64_t cols = x.cols;
    if (of_rows) {
      double sum = 0;
#pragma omp simd reduction(+ : sum)
      for (int64_t j = 0; j < cols; ++j) sum += (row[j] * row[j]) * (row[j] * row[j]);
      norms[i] = sum;
    } else {
      for (int64_t j = 0; j < cols; ++j) norms[j] += (row[j] * row[j]) * (row[j] * row[j]);
    }
  }
  for (double& norm : norms) norm = std::sqrt(std::sqrt(norm));
  return norms;
}

// NaN if any is.
double Largest(const std::vector<double>& norms) {
  double largest = 0;
  for (const double norm : norms) largest = norm > largest || std::isnan(norm) ? norm : largest;
  return largest;
}

class Product {
 public:
  Product(const Bounded& a, const Bounded& b, const std::optional<Bounded>& addend, double scale)
      : arithmetic_(*a.arithmetic),
        a_(Factor(a)),
        b_(Factor(b)),
        addend_(Settled(addend.value_or(Constant(arithmetic_, 0)))),
        scale_(std::abs(scale)),
        // One rounding for each term, and one each for the addend and the scale.
        error_(arithmetic_, static_cast<double>(a.cols) + (addend ? 1 : 0) + (scale != 1 ? 1 : 0)),
        result_{&arithmetic_, a.rows, b.cols, Multiply(a_, a_.value, b_, b_.value)} {
    result_.unrounded = true;
    result_.terms = a.cols;
    if (addend || scale != 1) {
      ForEach([&, value = result_.value.get()](int64_t at, int64_t, int64_t, Ball c) {
        value[at] = scale * value[at] + c.v;
      });
    }
  }

  Bounded Bound() && {
    const bool whole =
        IsWhole(a_) && IsWhole(b_) && IsWhole(addend_) && scale_ == std::floor(scale_);
    const bool zero_mean = a_.origin == Origin::kZeroMean || b_.origin == Origin::kZeroMean;
    if (whole || zero_mean) {
      const std::vector<double> rows = Norms(a_, a_.value, true);
      const std::vector<double> cols = Norms(b_, b_.value, false);
      // The sum of K magnitudes is at most sqrt(K) times the root of their sum of squares.
      const double terms = std::max(scale_, 1.0) * std::sqrt(static_cast<double>(a_.cols)) *
                           Largest(rows) * Largest(cols);
      const double room = (whole ? ExactSumLimit(arithmetic_) : OverflowLimit(arithmetic_)) - terms;
      if (All(addend_.value, addend_.size(), [&](double c) { return std::abs(c) <= room; })) {
        if (!whole) BoundDrawn(rows, cols);
        return std::move(result_);
      }
    }
    if (scale_ != 0 && scale_ != 1) {
      a_ = ScaledFirst(a_);
      b_ = ScaledFirst(b_);
    }
    BoundGiven(whole);
    return std::move(result_);
  }

 private:
  Bounded Factor(const Bounded& x) const {
    const std::optional<FloatFormat>& format = arithmetic_.declared.operands;
    if (!format) return Settled(x);
    return RoundedTo(Settled(x), *format, arithmetic_.Unit(*format), Overflow::kOpens);
  }

  // Variant: a factor is scaled before the product, and overflows or underflows there.
  Bounded ScaledFirst(const Bounded& x) const {
    const FloatFormat& format = arithmetic_.compute;
    const auto overflows = [&](double v) {
      return IsFinite(v) && scale_ * std::abs(v) > format.max;
    };
    const auto underflows = [&](double v) {
      return v != 0 && scale_ * std::abs(v) < format.min_normal;
    };
    if (All(x.value, x.size(), [&](double v) { return !overflows(v) && !underflows(v); })) return x;
    if (!All(x.value, x.size(), std::not_fn(overflows))) arithmetic_.NoteOpen(kOverflow);
    Bounded widened = x;
    widened.radius = Transformed(x, [&](Ball e) {
      return overflows(e.v) ? kInf
                            : e.r + (underflows(e.v) ? arithmetic_.Tiny(format) / scale_ : 0);
    });
    return widened;
  }

  // Calls `visit(flat index, row, column, addend)` for each element of the result.
  template <typename Visitor>
  void ForEach(const Visitor& visit) const {
    const int64_t cols = result_.cols;
    const Bounded c = WithRadius(addend_);
    for (int64_t i = 0; i < result_.rows; ++i) {
      const int64_t first = c.rows == 1 ? 0 : i * c.cols;
      const double* value = c.value.get() + first;
      const double* radius = c.radius.get() + first;
      if (c.cols == 1) {
        const Ball shared{*value, *radius};
        for (int64_t j = 0; j < cols; ++j) visit(i * cols + j, i, j, shared);
      } else {
        for (int64_t j = 0; j < cols; ++j) visit(i * cols + j, i, j, Ball{value[j], radius[j]});
      }
    }
  }

  // The terms have independent signs, so what the factors carry adds in quadrature too. An error
  // within its radius r has a deviation of at most 0.58 r, so 4 is 6.9 deviations before the slack
  // of the norms.
  void BoundDrawn(const std::vector<double>& rows, const std::vector<double>& cols) {
    const std::vector<double> row_radii = Norms(a_, a_.radius, true);
    const std::vector<double> col_radii = Norms(b_, b_.radius, false);
    result_.origin = Origin::kDrawn;
    result_.radius = NewPlane(result_.size());
    ForEach([&, value = result_.value.get(), radius = result_.radius.get(), error = error_,
             scale = scale_](int64_t at, int64_t i, int64_t j, Ball c) {
      const double carried = 4 * (row_radii[i] * (cols[j] + col_radii[j]) + rows[i] * col_radii[j]);
      const double norm = scale * rows[i] * cols[j] + std::abs(c.v);
      const double r = error.Likely(value[at], norm) + scale * carried + c.r;
      radius[at] = r < kInf ? r : kInf;
    });
  }

  void BoundGiven(bool whole) {
    const auto size = [](Ball x) { return IsFinite(x.v) ? std::abs(x.v) : 0.0; };
    const auto reach = [&](Ball x) { return size(x) + x.r; };
    const Plane plain = MultiplyBy(a_, size, b_, size);
    // Carried errors are the growth of the magnitudes. Each product is taken apart from `plain`,
    // since their difference would cancel.
    const auto radius_of = [](Ball x) { return x.r; };
    const Plane from_a = a_.radius ? MultiplyBy(a_, radius_of, b_, reach) : nullptr;
    const Plane from_b = b_.radius ? MultiplyBy(a_, size, b_, radius_of) : nullptr;
    const Plane hazards = ZeroTimesNonFinite();
    const double exact_limit = whole ? ExactSumLimit(arithmetic_) : -1;
    const double overflow_limit = OverflowLimit(arithmetic_);
    bool any_overflow = false;
    result_.radius = NewPlane(result_.size());
    ForEach([&](int64_t at, int64_t, int64_t, Ball c) {
      const double grown = (from_a ? from_a[at] : 0) + (from_b ? from_b[at] : 0);
      const double carried = scale_ * grown + c.r;
      const double magnitude = scale_ * plain[at] + size(c) + carried;
      const double own = magnitude <= exact_limit ? 0 : error_.Worst(magnitude);
      const bool overflows = std::max(magnitude, plain[at]) > overflow_limit;
      const bool open = overflows || !(carried < kInf) || (hazards && hazards[at] > 0);
      any_overflow |= overflows && carried < kInf;
      result_.radius[at] = Checked(result_.value[at], carried + own, open);
    });
    if (any_overflow) arithmetic_.NoteOpen(kOverflow);
  }

  // Counts the terms in which a NaN or an Inf meets a factor that may be zero: kernels skip
  // padding and sparse weights, or do not. Null if there is no such value.
  Plane ZeroTimesNonFinite() const {
    if (All(a_.value, a_.size(), IsFinite) && All(b_.value, b_.size(), IsFinite)) return nullptr;
    const auto zero = [&](Ball x) { return scale_ == 0 || std::abs(x.v) <= x.r ? 1.0 : 0.0; };
    const auto wild = [](Ball x) { return IsFinite(x.v) ? 0.0 : 1.0; };
    Plane count = MultiplyBy(a_, zero, b_, wild);
    const Plane more = MultiplyBy(a_, wild, b_, zero);
    for (int64_t i = 0; i < result_.size(); ++i) count[i] += more[i];
    if (!All(count, result_.size(), [](double n) { return n == 0; })) {
      arithmetic_.NoteOpen(kZeroTimesNan);
    }
    return count;
  }

  const Arithmetic& arithmetic_;
  Bounded a_;
  Bounded b_;
  Bounded addend_;
  double scale_;
  SumError error_;
  Bounded result_;
};

}  // namespace

Bounded Dot(const Bounded& a, const Bounded& b, const std::optional<Bounded>& addend,
            double scale) {
  return Product(a, b, addend, scale).Bound();
}

}  // namespace oprig::reference
