// Between whole tensors and the bounded matrices that formulas work on: what a device does when it
// loads and stores, and the cutting into slices that stay in the cache.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "reference/estimate.h"

namespace oprig::reference {

// rows * cols elements from `first` on, as the device holds them once loaded.
Bounded Load(const Arithmetic& arithmetic, const Estimate& x, int64_t first, int64_t rows,
             int64_t cols);

// Builds an output from slices, as the device stores them. Every element must be put once.
class Collector {
 public:
  Collector(DType dtype, Shape shape);

  // Row i goes to the elements from `first + i * row_stride` on.
  void Put(const Bounded& slice, int64_t first, int64_t row_stride);
  void Put(const Bounded& slice, int64_t first) { Put(slice, first, slice.cols); }

  Estimate Finish() && { return std::move(estimate_); }

 private:
  Estimate estimate_;
  bool started_ = false;
};

using Slices = std::span<const Bounded>;

// Applies `formula` element by element to inputs that broadcast.
Estimate Map(const Arithmetic& arithmetic, const std::vector<Estimate>& inputs, DType dtype,
             const std::function<Bounded(Slices)>& formula);

// An output of MapRows: shaped like the first input, or with each row reduced to one element.
struct RowOutput {
  DType dtype;
  bool reduced = false;
};

// Applies `formula` to the rows that dimensions `axis` and later of the first input make up. The
// other inputs broadcast to the first.
std::vector<Estimate> MapRows(const Arithmetic& arithmetic, const std::vector<Estimate>& inputs,
                              int64_t axis, const std::vector<RowOutput>& outputs,
                              const std::function<std::vector<Bounded>(Slices)>& formula);

// The order of axes that puts `axes` last, and the one that undoes an order.
Ints AxesLast(int64_t rank, const Ints& axes);
Ints Inverse(const Ints& order);

// Applies `formula` to the rows that lie along `axes`. A reduced output keeps them, at length 1.
Estimate MapAlong(const Arithmetic& arithmetic, const Estimate& x, const Ints& axes,
                  RowOutput output, const std::function<Bounded(const Bounded&)>& formula);

}  // namespace oprig::reference
