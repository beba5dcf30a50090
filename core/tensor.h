// A dense, row-major, little-endian tensor.
#pragma once

#include <memory>
#include <span>

#include "core/dtype.h"
#include "core/shape.h"

namespace oprig {

// Copies share their bytes, so write only to a tensor that you have just made.
class Tensor {
 public:
  // An empty float32 vector.
  Tensor() = default;
  // The elements are not initialised.
  Tensor(DType dtype, Shape shape);
  // Over memory that `data` keeps alive.
  Tensor(DType dtype, Shape shape, std::shared_ptr<std::byte> data);

  DType dtype() const { return dtype_; }
  const Shape& shape() const { return shape_; }
  int64_t rank() const { return std::ssize(shape_); }
  int64_t size() const { return size_; }

  std::span<const std::byte> bytes() const { return {data_.get(), size_ * ByteSize(dtype_)}; }
  std::span<std::byte> mutable_bytes() { return {data_.get(), size_ * ByteSize(dtype_)}; }

  template <typename T = void>
  const T* data() const {
    return reinterpret_cast<const T*>(data_.get());
  }
  template <typename T = void>
  T* mutable_data() {
    return reinterpret_cast<T*>(data_.get());
  }

  // The same bytes under another shape of the same size.
  Tensor Reshaped(Shape shape) const;
  // Elements from `first` on, sharing their bytes.
  Tensor Part(int64_t first, Shape shape) const;

 private:
  DType dtype_ = DType::kFloat32;
  Shape shape_ = {0};
  int64_t size_ = 0;
  std::shared_ptr<std::byte> data_;
};

// "float32[1, 3, 7]".
std::string Describe(DType dtype, const Shape& shape);

}  // namespace oprig
