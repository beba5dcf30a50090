// Reading and writing a tensor's elements as numbers, whatever their type.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/tensor.h"

namespace oprig {

// Elements from `first` on. Exact, except for integers above 2^53.
void ReadElements(const Tensor& tensor, int64_t first, std::span<double> out);
// For integer types and bool.
void ReadElements(const Tensor& tensor, int64_t first, std::span<WideInt> out);

// Floats round to nearest. For an integer type, the values must be whole and in range.
void WriteElements(std::span<const double> values, int64_t first, Tensor& tensor);
// For integer types and bool; keeps the low bits.
void WriteElements(std::span<const WideInt> values, int64_t first, Tensor& tensor);

std::vector<double> ToDoubles(const Tensor& tensor);
Ints ToInts(const Tensor& tensor);
Tensor FromDoubles(DType dtype, Shape shape, std::span<const double> values);
Tensor FromInts(DType dtype, Shape shape, std::span<const int64_t> values);

// One element in the fewest digits that read back as the same float32, float64 or integer.
std::string ElementText(const Tensor& tensor, int64_t index);
std::string NumberText(double value, DType dtype);

}  // namespace oprig
