#include "reference/bounded/winograd.h"

#include <vector>

#include "reference/bounded/kernel.h"
#include "reference/bounded/summation.h"

namespace oprig::reference {
namespace {

// For the usual points 0, 1, -1, 2, -2, 1/2, -1/2 and infinity, in one dimension: the greatest over
// the tile of sum_i (A_i |G_i| |B_i|)^2 with the rows' 2-norms, and of the plain sum with 1-norms.
struct Gains {
  double typical;
  double worst;
};
constexpr std::array<Gains, 3> kGains = {{{5, 8}, {94.4, 48}, {138.8, 67.7}}};

// The three transforms, each in two dimensions, round about this often along any one path.
constexpr double kTransformRoundings = 24;

// The RMS or the greatest magnitude of each run of `length`; Inf if it has a NaN or an Inf.
std::vector<double> Sizes(const Bounded& x, int64_t runs, int64_t length, bool typical) {
  std::vector<double> sizes(runs);
  for (int64_t run = 0; run < runs; ++run) {
    double total = 0;
    for (int64_t i = run * length; i < (run + 1) * length; ++i) {
      const double size = IsFinite(x.value[i]) ? std::abs(x.value[i]) + x.RadiusAt(i) : kInf;
      total = typical ? total + size * size : std::max(total, size);
    }
    sizes[run] =
        typical ? std::sqrt(total / static_cast<double>(std::max<int64_t>(length, 1))) : total;
  }
  return sizes;
}

}  // namespace

Bounded AdmittingWinograd(const Bounded& y, const Bounded& weights, const Bounded& channels) {
  const Arithmetic& arithmetic = *y.arithmetic;
  const Gains gains = kGains.at(arithmetic.declared.winograd / 2 - 1);
  const bool drawn = weights.origin == Origin::kZeroMean && channels.origin == Origin::kZeroMean;
  const int64_t depth = channels.rows;
  const std::vector<double> filters = Sizes(weights, weights.rows * depth, 9, drawn);
  const std::vector<double> data = Sizes(channels, depth, channels.cols, drawn);
  const SumError sums(arithmetic, static_cast<double>(depth) + kTransformRoundings);
  const double operand = arithmetic.Unit(arithmetic.declared.operands.value_or(arithmetic.compute));
  const double narrow = std::max(operand, arithmetic.Unit(arithmetic.compute));
  Bounded extra{&arithmetic, y.rows, 1, NewPlane(y.rows)};
  for (int64_t filter = 0; filter < y.rows; ++filter) {
    double total = 0;
    for (int64_t c = 0; c < depth; ++c) {
      const double term = filters[filter * depth + c] * data[c];
      total += drawn ? term * term : term;
    }
    // Of the terms of all the transformed sums that meet in one output.
    const double size =
        drawn ? gains.typical * std::sqrt(total) : gains.worst * gains.worst * total;
    // A rounding has a deviation of 0.43 u, so 16 u is 7.6 deviations of those of the transforms.
    const double error = drawn ? sums.Likely(size, size) + 16 * narrow * size
                               : sums.Worst(size) + kTransformRoundings * narrow * size;
    const bool fits = size <= OverflowLimit(arithmetic);
    if (!fits) arithmetic.NoteOpen("Winograd's transforms spread a NaN, an Inf or an overflow");
    extra.value[filter] = fits ? error : kInf;
  }
  arithmetic.NoteRule("Winograd's transforms for a tile of ", arithmetic.declared.winograd);
  Bounded widened = Zip(y, extra, [](Balls e, Balls more) {
    return Balls{e.v, more.v == kInf ? kInf : Wider(e, more.v).r};
  });
  widened.unrounded = y.unrounded;
  widened.terms = y.terms;
  return widened;
}

}  // namespace oprig::reference
