#include "reference/random.h"

#include <Random123/philox.h>

#include <algorithm>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace oprig::reference {

#ifdef __AVX2__
namespace {

// The same word of four counters.
using Words [[gnu::vector_size(32)]] = uint64_t;

// The low halves of the products. The vector unit multiplies only 32 bits by 32.
Words Multiply(Words a, uint64_t b, Words& high) {
  constexpr uint64_t kLow = 0xFFFF'FFFF;
  const auto times = [](Words x, uint64_t y) {
    return reinterpret_cast<Words>(_mm256_mul_epu32(reinterpret_cast<__m256i>(x),
                                                    _mm256_set1_epi64x(static_cast<int64_t>(y))));
  };
  const Words least = times(a, b & kLow);
  const Words one = times(a >> 32, b & kLow) + (least >> 32);
  const Words other = times(a, b >> 32) + (one & kLow);
  high = times(a >> 32, b >> 32) + (one >> 32) + (other >> 32);
  return reinterpret_cast<Words>(_mm256_blend_epi32(reinterpret_cast<__m256i>(least),
                                                    reinterpret_cast<__m256i>(other << 32), 0xAA));
}

}  // namespace

// Philox waits for the multiplier. So the vector unit takes four counters while the scalar unit
// takes the other four, with their rounds interleaved so that both are busy.
void Random::Refill() {
  constexpr int kRounds = r123::Philox4x64::rounds;
  static_assert(sizeof block_ == 8 * sizeof(r123::Philox4x64::ctr_type) && kRounds % 2 == 0);
  std::array<r123::Philox4x64::key_type, kRounds> keys{{{{key_[0], key_[1]}}}};
  for (int i = 1; i < kRounds; ++i) keys[i] = _philox4x64bumpkey(keys[i - 1]);
  Words a = Words{0, 1, 2, 3} + counter_;
  Words b{};
  Words c = Words{} + stream_[0];
  Words d = Words{} + stream_[1];
#pragma GCC unroll 2
  for (int half = 0; half < 2; ++half) {
    const uint64_t first = 4 + 2 * half;
    r123::Philox4x64::ctr_type x = {{counter_ + first, 0, stream_[0], stream_[1]}};
    r123::Philox4x64::ctr_type y = {{counter_ + first + 1, 0, stream_[0], stream_[1]}};
#pragma GCC unroll 10
    for (int i = 0; i < kRounds; ++i) {
      x = _philox4x64round(x, keys[i]);
      y = _philox4x64round(y, keys[i]);
      if (i % 2 == 1) continue;
      const r123::Philox4x64::key_type& key = keys[(half * kRounds + i) / 2];
      Words high_a;
      Words high_c;
      const Words low_a = Multiply(a, PHILOX_M4x64_0, high_a);
      const Words low_c = Multiply(c, PHILOX_M4x64_1, high_c);
      a = high_c ^ (b ^ key[0]);
      c = high_a ^ (d ^ key[1]);
      b = low_c;
      d = low_a;
    }
    std::copy(x.begin(), x.end(), &block_[4 * first]);
    std::copy(y.begin(), y.end(), &block_[4 * first + 4]);
  }
  for (size_t i = 0; i < 4; ++i)
    std::ranges::copy(std::array{a[i], b[i], c[i], d[i]}, &block_[4 * i]);
  counter_ += 8;
  used_ = 0;
}

#else

void Random::Refill() {
  for (size_t i = 0; i < block_.size(); i += 4) {
    const auto words =
        r123::Philox4x64()({{counter_++, 0, stream_[0], stream_[1]}}, {{key_[0], key_[1]}});
    std::copy(words.begin(), words.end(), block_.begin() + static_cast<ptrdiff_t>(i));
  }
  used_ = 0;
}

#endif

}  // namespace oprig::reference
