#include "reference/definition/domain.h"

#include <algorithm>
#include <cmath>

namespace oprig::reference {

// The exact probe keeps the data dense, and thins out the weights instead.
Domain Domain::Data(int64_t terms, int64_t run) {
  return {.run = run,
          .small = 1.0 / 8,
          .large = 4,
          .terms = terms,
          .factors = 2,
          .exact_max = 3,
          .exact_partner = 0};
}

// Uniform in +-sqrt(3 / terms) has variance 1 / terms, so that sums keep the data's scale. The
// mean magnitude of the data's -3 to 3 is 12 / 7.
Domain Domain::Weights(int64_t terms) {
  const double limit = std::sqrt(3 / static_cast<double>(std::max<int64_t>(terms, 1)));
  return {.low = -limit,
          .high = limit,
          .run = 0,
          .terms = terms,
          .factors = 2,
          .exact_partner = 12.0 / 7};
}

}  // namespace oprig::reference
