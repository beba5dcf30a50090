#include "reference/bounded/gemm.h"

#include <Eigen/Core>

namespace oprig::reference {
namespace {

template <typename T>
void Multiply(int64_t rows, int64_t depth, int64_t cols, const T* a, const T* b, T* product) {
  using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  Eigen::Map<Matrix>(product, rows, cols).noalias() =
      Eigen::Map<const Matrix>(a, rows, depth) * Eigen::Map<const Matrix>(b, depth, cols);
}

}  // namespace

void PlainProduct(int64_t rows, int64_t depth, int64_t cols, const double* a, const double* b,
                  double* product) {
  Multiply(rows, depth, cols, a, b, product);
}

void PlainProduct(int64_t rows, int64_t depth, int64_t cols, const float* a, const float* b,
                  float* product) {
  Multiply(rows, depth, cols, a, b, product);
}

}  // namespace oprig::reference
