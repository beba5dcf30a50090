#include "reference/bounded/determinant.h"

#include <array>
#include <vector>

#include "reference/bounded/kernel.h"
#include "reference/bounded/summation.h"

namespace oprig::reference {
namespace {

constexpr int64_t kLargestExpanded = 4;

// One matrix of a batch, as it is or transposed.
struct Square {
  const Bounded& x;
  int64_t first;
  int64_t order;
  bool transposed;

  Ball At(int64_t i, int64_t j) const {
    const int64_t at = first + (transposed ? j * order + i : i * order + j);
    return {x.value[at], x.RadiusAt(at)};
  }
};

// Gaussian elimination with partial pivoting, on the matrix beside an identity.
class Elimination {
 public:
  explicit Elimination(const Square& a) : n_(a.order), cells_(2 * n_ * n_) {
    for (int64_t i = 0; i < n_; ++i) {
      for (int64_t j = 0; j < n_; ++j) Row(i)[j] = a.At(i, j).v;
      Row(i)[n_ + i] = 1;
    }
    for (int64_t k = 0; k < n_; ++k) ClearBelow(k);
    for (int64_t k = n_ - 1; k >= 0; --k) Substitute(k);
  }

  double sign() const { return sign_; }
  double Upper(int64_t i, int64_t j) const { return cells_[2 * n_ * i + j]; }
  // Not finite if the matrix is singular.
  double Inverse(int64_t i, int64_t j) const { return Upper(i, n_ + j); }

 private:
  double* Row(int64_t i) { return cells_.data() + 2 * n_ * i; }

  void Subtract(double* __restrict row, double factor, const double* other, int64_t first) const {
    for (int64_t j = first, end = 2 * n_; j < end; ++j) row[j] -= factor * other[j];
  }

  void ClearBelow(int64_t k) {
    int64_t pivot = k;
    for (int64_t i = k + 1; i < n_; ++i) {
      if (std::abs(Upper(i, k)) > std::abs(Upper(pivot, k))) pivot = i;
    }
    if (Upper(pivot, k) == 0) return;
    if (pivot != k) {
      std::swap_ranges(Row(k), Row(k + 1), Row(pivot));
      sign_ = -sign_;
    }
    for (int64_t i = k + 1; i < n_; ++i) Subtract(Row(i), Upper(i, k) / Upper(k, k), Row(k), k + 1);
  }

  void Substitute(int64_t k) {
    for (int64_t j = n_; j < 2 * n_; ++j) Row(k)[j] /= Upper(k, k);
    for (int64_t i = 0; i < k; ++i) Subtract(Row(i), Upper(i, k), Row(k), n_);
  }

  int64_t n_;
  std::vector<double> cells_;
  double sign_ = 1;
};

// Elimination gives the exact pivots of A + E. No multiplier is above 1, so an element of E is the
// error of a sum whose terms are at most a column of U. All but `volume` are for the matrix B,
// which is A with its columns scaled to length 1.
struct Perturbation {
  // The product of the lengths.
  double volume = 1;
  // The Frobenius norm of B's inverse.
  double inverse = 0;
  // The greatest error of an element, on any data and on drawn data.
  double worst = 0;
  double likely = 0;
  // The Frobenius norm of the radii that A comes with.
  double carried = 0;
  bool overflows = false;
};

Perturbation PerturbationOf(const Square& a, const Elimination& factors) {
  const Arithmetic& arithmetic = *a.x.arithmetic;
  // A multiplier may be a product with a rounded reciprocal: two more roundings.
  const SumError error(arithmetic, static_cast<double>(a.order + 2));
  Perturbation p;
  for (int64_t j = 0; j < a.order; ++j) {
    double length = 0;
    double radii = 0;
    double magnitude = 0;
    double norm = 0;
    double inverse = 0;
    for (int64_t i = 0; i < a.order; ++i) {
      const double upper = i <= j ? std::abs(factors.Upper(i, j)) : 0;
      length = std::hypot(length, std::abs(a.At(i, j).v) + a.At(i, j).r);
      radii = std::hypot(radii, a.At(i, j).r);
      magnitude += upper;
      norm = std::hypot(norm, upper);
      inverse = std::hypot(inverse, factors.Inverse(j, i));
    }
    p.volume *= length;
    p.inverse = std::hypot(p.inverse, inverse * length);
    p.overflows |= !(magnitude + length <= OverflowLimit(arithmetic));
    if (length == 0) continue;
    p.worst = std::max(p.worst, error.Worst(magnitude) / length);
    p.likely = std::max(p.likely, error.Likely(norm, norm) / length);
    p.carried = std::hypot(p.carried, radii / length);
  }
  return p;
}

// The product of the pivots. Variant: the exponential of the sum of their logarithms, where each
// logarithm is off by 6u of itself, and the exponential by 6u and 2u of its argument.
Ball PivotProduct(const Square& a, const Elimination& factors) {
  const Arithmetic& arithmetic = *a.x.arithmetic;
  double product = factors.sign();
  double large = 1;
  double logs = 0;
  bool tiny_pivot = false;
  for (int64_t k = 0; k < a.order; ++k) {
    const double size = std::abs(factors.Upper(k, k));
    product *= factors.Upper(k, k);
    large *= std::max(size, 1.0);
    logs += size > 0 ? std::abs(std::log(size)) : 0;
    tiny_pivot |= size > 0 && size < arithmetic.compute.min_normal;
  }
  // The reciprocal of a subnormal pivot overflows.
  if (tiny_pivot || !(large <= OverflowLimit(arithmetic))) return {product, kInf};
  const auto order = static_cast<double>(a.order);
  const double relative = SumError(arithmetic, order + 8).Worst(1 + logs);
  return {product, std::abs(product) * relative + order * arithmetic.compute.min_normal * large};
}

// det(B + E) = det(B) det(I + F) with F = inv(B) E, and |det(I + F) - 1| <= exp(t) - 1, where t is
// F's nuclear norm: at most the product of the Frobenius norms. Of independent errors only the
// trace counts, which adds in quadrature. Near a singular matrix, Hadamard's inequality does
// better.
Ball ByElimination(const Square& a) {
  const Elimination factors(a);
  const Perturbation p = PerturbationOf(a, factors);
  const Ball product = PivotProduct(a, factors);
  if (p.overflows) return {product.v, kInf};
  const auto order = static_cast<double>(a.order);
  const double worst = order * p.worst;
  const double own = a.x.origin == Origin::kGiven ? worst : std::min(worst, p.likely);
  const double by_inverse = std::abs(product.v) * std::expm1(p.inverse * (own + p.carried));
  const double by_volume = p.volume * std::expm1(std::sqrt(order) * (worst + p.carried));
  return {product.v, product.r + std::fmin(by_inverse, by_volume)};
}

// The sum over all permutations of the products of magnitudes, each raised to `least`.
double Permanent(const Square& a, double least) {
  std::array<int64_t, kLargestExpanded> columns = {0, 1, 2, 3};
  double sum = 0;
  do {
    double product = 1;
    for (int64_t i = 0; i < a.order; ++i) {
      product *= std::max(std::abs(a.At(i, columns[i]).v), least);
    }
    sum += product;
  } while (std::next_permutation(columns.begin(), columns.begin() + a.order));
  return sum;
}

// Each of the n! products takes n - 1 roundings, and goes through fewer than n! additions. An
// underflow is multiplied by the remaining factors.
double ExpansionError(const Square& a) {
  constexpr std::array<double, kLargestExpanded + 1> kRoundings = {0, 0, 2, 7, 26};
  const Arithmetic& arithmetic = *a.x.arithmetic;
  const double ceiling = Permanent(a, 1);
  if (!(ceiling <= OverflowLimit(arithmetic))) return kInf;
  const SumError error(arithmetic, kRoundings[a.order]);
  return error.Worst(Permanent(a, 0)) + error.Worst(0.0) * ceiling;
}

}  // namespace

Bounded Determinant(const Bounded& x, int64_t order) {
  if (order == 0) return Expanded(Constant(*x.arithmetic, 1), x.rows, 1);
  if (order == 1) return x;
  const Bounded matrices = Settled(x);
  Bounded y{x.arithmetic, x.rows, 1, NewPlane(x.rows), NewPlane(x.rows)};
  for (int64_t i = 0; i < x.rows; ++i) {
    const Square a{matrices, i * x.cols, order, false};
    const Ball by_rows = ByElimination(a);
    const Ball by_columns = ByElimination({matrices, a.first, order, true});
    const double expansion = order <= kLargestExpanded ? ExpansionError(a) : 0;
    const bool open = !IsFinite(by_rows.r + by_columns.r + expansion);
    if (open) x.arithmetic->NoteOpen("elimination meets an overflow, a NaN or an Inf");
    y.value[i] = by_rows.v;
    y.radius[i] = open ? kInf : std::max(by_rows.r, by_columns.r) + expansion;
  }
  return Unrounded(y);
}

}  // namespace oprig::reference
