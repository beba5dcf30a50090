// The data that makes sense for one input of an op. The probes draw from it.
#pragma once

#include <cstdint>

namespace oprig::reference {

struct Domain {
  // The random probe is uniform in this range. If it is not below zero, no probe's ordinary
  // values are.
  double low = -2;
  double high = 2;
  // Runs of this many elements take turns at three scales: 1, `small` and `large`. 0 keeps all
  // at scale 1.
  int64_t run = 1;
  double small = 1.0 / 64;
  double large = 8;
  // How many of these elements meet in one output. Special values are thinned out by it, and so
  // are exact ones and integers, so that their sums fit.
  int64_t terms = 1;
  // Random integers are kept small enough that this many can be multiplied in a term, with some
  // bits to spare. With no factors, nothing is added up, and they take their type's whole range.
  int factors = 1;
  int spare_bits = 0;
  // The exact probe's greatest magnitude, and the mean magnitude of what it is multiplied by; with
  // 0 there, it is never thinned out.
  int64_t exact_max = 8;
  double exact_partner = 1;
  // Leaves out the integers that trap as divisors: 0, and -1 too on the special probe.
  bool divisor = false;
  // Whether the special probe may put NaN, Inf and extremes here.
  bool special = true;
  // Whether the special probe moves two runs in three beyond the range of exp, one to each side.
  bool shifted = false;
  // If not 0, the exact probe gives every other run this sign, so that an ordering which starts
  // from 0 shows.
  int lean = 0;
  // Whole numbers from `low` to `high` on every probe.
  bool indices = false;

  static Domain Indices(int64_t first, int64_t last) {
    return {.low = static_cast<double>(first), .high = static_cast<double>(last), .indices = true};
  }
  // A coefficient that stays near a range. Integers go from -3 to 3 at most.
  static Domain Tame(double least, double greatest) {
    return {.low = least,
            .high = greatest,
            .run = 0,
            .spare_bits = 64,
            .exact_max = 3,
            .special = false};
  }
  // The two factors of a sum of `terms` products. `run` elements of the data share a scale.
  static Domain Data(int64_t terms, int64_t run);
  static Domain Weights(int64_t terms);
};

}  // namespace oprig::reference
