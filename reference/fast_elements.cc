#include "reference/fast_elements.h"

#include <algorithm>
#include <bit>

#include "core/elements.h"

#ifdef __F16C__
#include <immintrin.h>
#endif

namespace oprig::reference {
namespace {

template <typename T>
void Read(const Tensor& tensor, int64_t first, std::span<double> out) {
  std::copy_n(tensor.data<T>() + first, out.size(), out.data());
}

template <typename T, typename Narrow>
void Write(std::span<const double> values, int64_t first, Tensor& tensor, const Narrow narrow) {
  T* __restrict out = tensor.mutable_data<T>() + first;
  for (size_t i = 0; i < values.size(); ++i) out[i] = static_cast<T>(narrow(values[i]));
}

int32_t AsWhole(double value) { return static_cast<int32_t>(value); }

// These two return how many elements they have seen to.
#ifdef __F16C__
size_t ReadHalves(const uint16_t* from, std::span<double> out) {
  const size_t body = out.size() - out.size() % 4;
  for (size_t i = 0; i < body; i += 4)
    _mm256_storeu_pd(&out[i], _mm256_cvtps_pd(_mm_cvtph_ps(_mm_loadu_si64(from + i))));
  return body;
}

// Rounding twice does no harm if the first is to odd: the 29 bits that a float lacks are dropped,
// and its last bit is set if any of them was. What is too small for that is 0 in the end.
size_t WriteHalves(std::span<const double> values, uint16_t* to) {
  using Bits [[gnu::vector_size(32)]] = uint64_t;
  constexpr uint64_t kDropped = (1 << 29) - 1;
  const size_t body = values.size() - values.size() % 4;
  for (size_t i = 0; i < body; i += 4) {
    const auto bits = reinterpret_cast<Bits>(_mm256_loadu_pd(&values[i]));
    const Bits odd = (bits | ((bits & kDropped) + kDropped)) & ~kDropped;
    const __m128 floats = _mm256_cvtpd_ps(reinterpret_cast<__m256d>(odd));
    _mm_storeu_si64(to + i, _mm_cvtps_ph(floats, _MM_FROUND_TO_NEAREST_INT));
  }
  return body;
}
#else
size_t ReadHalves(const uint16_t*, std::span<double>) { return 0; }
size_t WriteHalves(std::span<const double>, uint16_t*) { return 0; }
#endif

}  // namespace

void ReadFast(const Tensor& tensor, int64_t first, std::span<double> out) {
  size_t done = 0;
  switch (tensor.dtype()) {
    case DType::kFloat64:
      return Read<double>(tensor, first, out);
    case DType::kFloat32:
      return Read<float>(tensor, first, out);
    case DType::kInt32:
      return Read<int32_t>(tensor, first, out);
    case DType::kInt8:
      return Read<int8_t>(tensor, first, out);
    case DType::kUInt8:
      return Read<uint8_t>(tensor, first, out);
    case DType::kFloat16:
      done = ReadHalves(tensor.data<uint16_t>() + first, out);
      break;
    default:
      break;
  }
  if (done < out.size())
    ReadElements(tensor, first + static_cast<int64_t>(done), out.subspan(done));
}

void WriteFast(std::span<const double> values, int64_t first, Tensor& tensor) {
  size_t done = 0;
  switch (tensor.dtype()) {
    case DType::kFloat32:
      return Write<float>(values, first, tensor, std::identity());
    case DType::kInt8:
    case DType::kUInt8:
      return Write<uint8_t>(values, first, tensor, [](double v) { return AsWhole(v); });
    case DType::kInt4:
    case DType::kUInt4:
      return Write<uint8_t>(values, first, tensor, [](double v) { return AsWhole(v) & 0xF; });
    case DType::kBFloat16:
      return Write<uint16_t>(values, first, tensor, [](double v) {
        return std::bit_cast<uint32_t>(static_cast<float>(kBFloat16Format.Round(v))) >> 16;
      });
    case DType::kFloat16:
      done = WriteHalves(values, tensor.mutable_data<uint16_t>() + first);
      break;
    default:
      break;
  }
  if (done < values.size())
    WriteElements(values.subspan(done), first + static_cast<int64_t>(done), tensor);
}

}  // namespace oprig::reference
