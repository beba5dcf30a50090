#include "core/tensor.h"

#include <bit>

#include "core/error.h"
#include "core/huge_pages.h"

namespace oprig {

static_assert(std::endian::native == std::endian::little);

Tensor::Tensor(DType dtype, Shape shape) : Tensor(dtype, std::move(shape), nullptr) {
  data_.reset(static_cast<std::byte*>(::operator new(size_* ByteSize(dtype))),
              [](std::byte* data) { ::operator delete(data); });
  PreferHugePages(data_.get(), bytes().size());
}

Tensor::Tensor(DType dtype, Shape shape, std::shared_ptr<std::byte> data)
    : dtype_(dtype),
      shape_(std::move(shape)),
      size_(ElementCount(shape_)),
      data_(std::move(data)) {}

Tensor Tensor::Reshaped(Shape shape) const {
  Tensor view(dtype_, std::move(shape), data_);
  if (view.size_ != size_) {
    throw InvalidInput(Cat("cannot reshape ", ToString(shape_), " to ", ToString(view.shape_)));
  }
  return view;
}

Tensor Tensor::Part(int64_t first, Shape shape) const {
  Tensor view(dtype_, std::move(shape), {data_, data_.get() + first * ByteSize(dtype_)});
  if (first < 0 || first + view.size_ > size_) throw std::logic_error("part outside its tensor");
  return view;
}

std::string Describe(DType dtype, const Shape& shape) {
  return std::string(Name(dtype)) + ToString(shape);
}

}  // namespace oprig
