#include "reference/bounded/dot.h"

#include <functional>
#include <vector>

#include "reference/bounded/gemm.h"
#include "reference/bounded/kernel.h"
#include "reference/bounded/summation.h"

namespace oprig::reference {
namespace {

// `left` and `right` are planes laid out like `a` and `b`.
Plane Multiply(const Bounded& a, const Plane& left, const Bounded& b, const Plane& right) {
  Plane product = NewPlane(a.rows * b.cols);
  PlainProduct(a.rows, a.cols, b.cols, left.get(), right.get(), product.get());
  return product;
}

template <typename Function>
Plane Transformed(const Bounded& x, const Function& function) {
  Plane plane = NewPlane(x.size());
  const double* value = x.value.get();
  const double* radius = x.radius.get();
  double* __restrict out = plane.get();
  for (int64_t i = 0, size = x.size(); i < size; ++i)
    out[i] = function(Ball{value[i], radius != nullptr ? radius[i] : 0});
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

bool AllFinite(const Bounded& x) {
  return All(x.value, x.size(), [](double v) { return IsFinite(v); });
}

std::unique_ptr<float[]> MagnitudesOf(const Bounded& x) {
  auto sizes = std::make_unique_for_overwrite<float[]>(x.size());
  std::transform(x.value.get(), x.value.get() + x.size(), sizes.get(),
                 [](double v) { return static_cast<float>(std::abs(v)); });
  return sizes;
}

// At least the sums of the terms' magnitudes, from a product in float32, which takes half the
// time. Its K + 2 roundings make it small by less than twice (K + 2) u. Null if it cannot be used.
Plane QuickMagnitudes(const Bounded& a, const Bounded& b) {
  constexpr int64_t kDeepest = 1 << 16;
  if (a.cols > kDeepest || !IsTame(a) || !IsTame(b)) return nullptr;
  const auto left = MagnitudesOf(a);
  const auto right = MagnitudesOf(b);
  const int64_t size = a.rows * b.cols;
  const auto sums = std::make_unique_for_overwrite<float[]>(size);
  PlainProduct(a.rows, a.cols, b.cols, left.get(), right.get(), sums.get());
  const double margin = 1 + 2 * static_cast<double>(a.cols + 2) * kFloat32Format.unit;
  Plane plane = NewPlane(size);
  std::transform(sums.get(), sums.get() + size, plane.get(),
                 [=](float sum) { return sum * margin; });
  return plane;
}

bool IsWhole(const Bounded& x) {
  return !x.radius && All(x.value, x.size(), [](double v) { return v - std::floor(v) == 0; });
}

// The 4-norms of a's rows or of b's columns. By Cauchy and Schwarz their product is at least the
// root of the terms' sum of squares, and for uniform data 1.34 times it: no second GEMM is needed.
std::vector<double> Norms(const Bounded& x, const Plane& plane, bool of_rows) {
  std::vector<double> norms(of_rows ? x.rows : x.cols);
  const auto fourth = [](auto v) { return (v * v) * (v * v); };
  // Four vectors at a time, as one sum would wait for each addition.
  const int64_t cols = x.cols;
  const int64_t body = cols - cols % (4 * kLanes);
  for (int64_t i = 0; i < x.rows && plane; ++i) {
    const double* row = plane.get() + i * cols;
    if (of_rows) {
      Lanes sums{};
      for (int64_t j = 0; j < body; j += 4 * kLanes) {
        const auto at = [&](int64_t k) { return fourth(LoadLanes(row + j + k * kLanes)); };
        sums += (at(0) + at(1)) + (at(2) + at(3));
      }
      for (int64_t lane = 0; lane < kLanes; ++lane) norms[i] += sums[lane];
      for (int64_t j = body; j < cols; ++j) norms[i] += fourth(row[j]);
    } else {
      for (int64_t j = 0; j < cols; ++j) norms[j] += fourth(row[j]);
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
        signed_scale_(scale),
        scale_(std::abs(scale)),
        // One rounding for each term, and one each for the addend and the scale.
        error_(arithmetic_, static_cast<double>(a.cols) + (addend ? 1 : 0) + (scale != 1 ? 1 : 0)),
        result_{&arithmetic_, a.rows, b.cols, Multiply(a_, a_.value, b_, b_.value)} {
    result_.unrounded = true;
    result_.terms = a.cols;
  }

  Bounded Bound(bool tame_elsewhere) && {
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
        if (whole) {
          Complete([](const Stretch&, Lanes, Balls) { return Lanes{}; });
          result_.radius = nullptr;
          arithmetic_.NoteRule("sums of K = ", a_.cols,
                               " products of small whole numbers are exact in any order");
        } else {
          BoundDrawn(rows, cols);
        }
        return std::move(result_);
      }
    }
    if (scale_ != 0 && scale_ != 1) {
      a_ = ScaledFirst(a_);
      b_ = ScaledFirst(b_);
    }
    BoundGiven(whole, tame_elsewhere);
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

  // Up to a vector of a row of the result.
  struct Stretch {
    int64_t row;
    int64_t col;
    int64_t count;

    Lanes Of(const double* from) const {
      return count == kLanes ? LoadLanes(from) : LoadLanes(from, count);
    }
  };

  // Scales the sums and adds the addend, with `radius_of(stretch, value, addend)` as their radii.
  template <typename RadiusOf>
  [[gnu::flatten]] void Complete(const RadiusOf radius_of) {
    const int64_t cols = result_.cols;
    const double scale = signed_scale_;
    const Bounded c = WithRadius(addend_);
    result_.radius = NewPlane(result_.size());
    for (int64_t i = 0; i < result_.rows && cols > 0; ++i) {
      const int64_t first = c.rows == 1 ? 0 : i * c.cols;
      const double* c_value = c.value.get() + first;
      const double* c_radius = c.radius.get() + first;
      const bool shared = c.cols == 1;
      const Balls first_addend{Splat(*c_value), Splat(*c_radius)};
      double* value = result_.value.get() + i * cols;
      double* radius = result_.radius.get() + i * cols;
      const auto step = [&](const Stretch at) {
        const Balls addend =
            shared ? first_addend : Balls{at.Of(c_value + at.col), at.Of(c_radius + at.col)};
        const Lanes v = scale * at.Of(value + at.col) + addend.v;
        StoreLanes(v, value + at.col, at.count);
        StoreLanes(radius_of(at, v, addend), radius + at.col, at.count);
      };
      int64_t j = 0;
      for (; j + kLanes <= cols; j += kLanes) step({i, j, kLanes});
      if (j < cols) step({i, j, cols - j});
    }
  }

  // The terms have independent signs, so what the factors carry adds in quadrature too. An error
  // within its radius r has a deviation of at most 0.58 r, so 4 is 6.9 deviations before the slack
  // of the norms.
  void BoundDrawn(const std::vector<double>& rows, const std::vector<double>& cols) {
    const std::vector<double> row_radii = Norms(a_, a_.radius, true);
    const std::vector<double> col_radii = Norms(b_, b_.radius, false);
    result_.origin = Origin::kDrawn;
    arithmetic_.NoteRule("sums of K = ", a_.cols, " products of drawn factors: ", kLikelyRule);
    if (a_.origin == Origin::kZeroMean && b_.origin == Origin::kZeroMean && !addend_.radius) {
      result_.scatter = error_.scatter();
    }
    if (a_.radius || b_.radius) {
      arithmetic_.NoteRule("what those factors carry adds in quadrature: 4 sqrt(sum (w r)^2)");
      // Errors that fill their radii have a quarter of that as their RMS. Those of one factor are
      // shared by a row or a column of the result, so their mean is common to it.
      result_.scatter.share = std::max(result_.scatter.share, 0.25);
      const std::optional<FloatFormat>& operands = arithmetic_.declared.operands;
      result_.scatter.common += operands ? 2 * arithmetic_.Unit(*operands) : 0;
    }
    Complete([&, error = error_, scale = scale_](const Stretch& at, Lanes value, Balls c) {
      const Lanes col = at.Of(&cols[at.col]);
      const Lanes col_radius = at.Of(&col_radii[at.col]);
      const Lanes carried =
          4 * (row_radii[at.row] * (col + col_radius) + rows[at.row] * col_radius);
      const Lanes norm = scale * rows[at.row] * col + Magnitude(c.v);
      const Lanes r = error.Likely(value, norm) + scale * carried + c.r;
      return r < kInf ? r : kInf;
    });
  }

  void BoundGiven(bool whole, bool tame_elsewhere) {
    arithmetic_.NoteRule("sums of K = ", a_.cols, " products: ", kWorstRule);
    const auto size = [](Ball x) { return IsFinite(x.v) ? std::abs(x.v) : 0.0; };
    const auto reach = [&](Ball x) { return size(x) + x.r; };
    const Plane quick = tame_elsewhere ? QuickMagnitudes(a_, b_) : nullptr;
    const Plane plain = quick ? quick : MultiplyBy(a_, size, b_, size);
    // Carried errors are the growth of the magnitudes. Each product is taken apart from `plain`,
    // since their difference would cancel.
    const auto radius_of = [](Ball x) { return x.r; };
    const Plane from_a = a_.radius ? MultiplyBy(a_, radius_of, b_, reach) : nullptr;
    const Plane from_b = b_.radius ? MultiplyBy(a_, size, b_, radius_of) : nullptr;
    const Plane hazards = quick ? nullptr : ZeroTimesNonFinite();
    const double exact_limit = whole ? ExactSumLimit(arithmetic_) : -1;
    const double overflow_limit = OverflowLimit(arithmetic_);
    Lanes overflowed{};
    Complete([&, error = error_, scale = scale_, cols = result_.cols](const Stretch& at,
                                                                      Lanes value, Balls c) {
      const auto read = [&](const Plane& plane) {
        return plane ? at.Of(&plane[at.row * cols + at.col]) : Lanes{};
      };
      const Lanes sizes = read(plain);
      const Lanes carried = scale * (read(from_a) + read(from_b)) + c.r;
      const Lanes magnitude = scale * sizes + (IsFinite(c.v) ? Magnitude(c.v) : 0) + carried;
      const Lanes own = magnitude <= exact_limit ? 0 : error.Worst(magnitude);
      const Mask overflows = Greater(magnitude, sizes) > overflow_limit;
      overflowed = overflows & (carried < kInf) ? 1 : overflowed;
      return Checked(value, carried + own, overflows | ~(carried < kInf) | (read(hazards) > 0));
    });
    if (Greatest(overflowed) > 0) arithmetic_.NoteOpen(kOverflow);
  }

  // Counts the terms in which a NaN or an Inf meets a factor that may be zero: kernels skip
  // padding and sparse weights, or do not. Null if there is no such value.
  Plane ZeroTimesNonFinite() const {
    if (AllFinite(a_) && AllFinite(b_)) return nullptr;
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
  double signed_scale_;
  double scale_;
  SumError error_;
  Bounded result_;
};

}  // namespace

Bounded Dot(const Bounded& a, const Bounded& b, const std::optional<Bounded>& addend, double scale,
            bool tame_elsewhere) {
  return Product(a, b, addend, scale).Bound(tame_elsewhere);
}

bool IsTame(const Bounded& x) {
  return All(x.value, x.size(), [](double v) {
    return (v == 0) | ((std::abs(v) > 0x1p-60) & (std::abs(v) < 0x1p48));
  });
}

}  // namespace oprig::reference
