#include "core/elements.h"

#include <Eigen/Core>

#include <array>
#include <charconv>
#include <type_traits>

#include "core/error.h"
#include "core/small_floats.h"

namespace oprig {
namespace {

// An integer in the low bits of a byte. The other bits are written as 0, and not read.
template <int bits, bool is_signed>
class SubByte {
 public:
  SubByte() = default;
  template <typename Number>
  explicit SubByte(Number value) : byte_(static_cast<int64_t>(value) & kMask) {}

  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for a built-in integer.
  operator int() const { return ((byte_ & kMask) ^ kSign) - kSign; }

 private:
  static constexpr int kMask = (1 << bits) - 1;
  static constexpr int kSign = is_signed ? 1 << (bits - 1) : 0;

  uint8_t byte_ = 0;
};

// Calls `visit` with a value of the C++ type that stores `dtype`. A bool is read as its byte, so
// that a device which writes neither 0 nor 1 is seen.
template <typename Visitor>
void VisitInteger(DType dtype, const Visitor& visit) {
  switch (dtype) {
    case DType::kBool:
    case DType::kUInt8:
      return visit(uint8_t{});
    case DType::kUInt16:
      return visit(uint16_t{});
    case DType::kUInt32:
      return visit(uint32_t{});
    case DType::kUInt64:
      return visit(uint64_t{});
    case DType::kInt8:
      return visit(int8_t{});
    case DType::kInt16:
      return visit(int16_t{});
    case DType::kInt32:
      return visit(int32_t{});
    case DType::kInt64:
      return visit(int64_t{});
    case DType::kInt4:
      return visit(SubByte<4, true>{});
    case DType::kUInt4:
      return visit(SubByte<4, false>{});
    case DType::kInt2:
      return visit(SubByte<2, true>{});
    case DType::kUInt2:
      return visit(SubByte<2, false>{});
    default:
      throw std::logic_error(Cat(dtype, " is not an integer type"));
  }
}

template <typename Visitor>
void Visit(DType dtype, const Visitor& visit) {
  switch (dtype) {
    case DType::kFloat64:
      return visit(double{});
    case DType::kFloat32:
      return visit(float{});
    case DType::kFloat16:
      return visit(Eigen::half{});
    case DType::kBFloat16:
      return visit(Eigen::bfloat16{});
    default:
      return VisitInteger(dtype, visit);
  }
}

// Eigen narrows through float, which would round twice; hence the rounding beforehand.
template <typename T>
T Narrow(double value) {
  if constexpr (std::is_same_v<T, Eigen::half>) {
    return T(static_cast<float>(kFloat16Format.Round(value)));
  } else if constexpr (std::is_same_v<T, Eigen::bfloat16>) {
    return T(static_cast<float>(kBFloat16Format.Round(value)));
  } else {
    return static_cast<T>(value);
  }
}

template <typename T>
std::string Shortest(T value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), value).ptr};
}

}  // namespace

void ReadElements(const Tensor& tensor, int64_t first, std::span<double> out) {
  if (IsSmallFloat(tensor.dtype())) {
    const std::array<double, 256>& values = SmallFloatValues(tensor.dtype());
    for (size_t i = 0; i < out.size(); ++i) out[i] = values[tensor.data<uint8_t>()[first + i]];
    return;
  }
  Visit(tensor.dtype(), [&]<typename T>(T) {
    std::transform(tensor.data<T>() + first, tensor.data<T>() + first + out.size(), out.begin(),
                   [](T element) { return static_cast<double>(element); });
  });
}

void ReadElements(const Tensor& tensor, int64_t first, std::span<WideInt> out) {
  VisitInteger(tensor.dtype(), [&]<typename T>(T) {
    std::copy_n(tensor.data<T>() + first, out.size(), out.begin());
  });
}

void WriteElements(std::span<const double> values, int64_t first, Tensor& tensor) {
  if (IsSmallFloat(tensor.dtype())) {
    std::ranges::transform(values, tensor.mutable_data<uint8_t>() + first,
                           [&](double value) { return EncodeSmallFloat(value, tensor.dtype()); });
    return;
  }
  Visit(tensor.dtype(), [&]<typename T>(T) {
    std::transform(values.begin(), values.end(), tensor.mutable_data<T>() + first,
                   [](double value) { return Narrow<T>(value); });
  });
}

void WriteElements(std::span<const WideInt> values, int64_t first, Tensor& tensor) {
  VisitInteger(tensor.dtype(), [&]<typename T>(T) {
    std::transform(values.begin(), values.end(), tensor.mutable_data<T>() + first,
                   [](WideInt value) { return static_cast<T>(value); });
  });
}

std::vector<double> ToDoubles(const Tensor& tensor) {
  std::vector<double> values(tensor.size());
  ReadElements(tensor, 0, values);
  return values;
}

Ints ToInts(const Tensor& tensor) {
  Ints values(tensor.size());
  VisitInteger(tensor.dtype(), [&]<typename T>(T) {
    std::copy_n(tensor.data<T>(), values.size(), values.begin());
  });
  return values;
}

Tensor FromDoubles(DType dtype, Shape shape, std::span<const double> values) {
  Tensor tensor(dtype, {std::ssize(values)});
  WriteElements(values, 0, tensor);
  return tensor.Reshaped(std::move(shape));
}

Tensor FromInts(DType dtype, Shape shape, std::span<const int64_t> values) {
  Tensor tensor(dtype, {std::ssize(values)});
  WriteElements(std::vector<WideInt>(values.begin(), values.end()), 0, tensor);
  return tensor.Reshaped(std::move(shape));
}

std::string ElementText(const Tensor& tensor, int64_t index) {
  if (IsFloat(tensor.dtype())) {
    double value = 0;
    ReadElements(tensor, index, {&value, 1});
    return NumberText(value, tensor.dtype());
  }
  WideInt value = 0;
  ReadElements(tensor, index, {&value, 1});
  return value < 0 ? Shortest(static_cast<int64_t>(value)) : Shortest(static_cast<uint64_t>(value));
}

std::string NumberText(double value, DType dtype) {
  if (std::isnan(value)) return "nan";
  const bool narrow = IsFloat(dtype) && dtype != DType::kFloat64;
  return narrow ? Shortest(static_cast<float>(kFloat32Format.Round(value))) : Shortest(value);
}

}  // namespace oprig
