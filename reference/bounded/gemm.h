// Plain matrix products on Eigen, which is slow to compile and so is included here alone.
#pragma once

#include <cstdint>

namespace oprig::reference {

// product = a b, where a is rows x depth and b is depth x cols, all row-major.
void PlainProduct(int64_t rows, int64_t depth, int64_t cols, const double* a, const double* b,
                  double* product);
void PlainProduct(int64_t rows, int64_t depth, int64_t cols, const float* a, const float* b,
                  float* product);

}  // namespace oprig::reference
