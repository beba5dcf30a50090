// The types of 8 bits and fewer, on every bit pattern.
#include <gtest/gtest.h>

#include "core/elements.h"
#include "core/packing.h"
#include "core/small_floats.h"

namespace oprig {
namespace {

// A signed format as it is defined: its fields, and the patterns that are no finite number.
struct Layout {
  DType dtype;
  int exponent_bits;
  int mantissa_bits;
  int bias;
  std::vector<int> nans;
  std::vector<int> infinities;

  int sign() const { return 1 << (exponent_bits + mantissa_bits); }

  double ValueOf(int code) const {
    if (std::ranges::count(nans, code) > 0) return kNaN;
    const int exponent = (code & (sign() - 1)) >> mantissa_bits;
    const double fraction = std::ldexp(code & ((1 << mantissa_bits) - 1), -mantissa_bits);
    const double size =
        exponent == 0 ? std::ldexp(fraction, 1 - bias) : std::ldexp(1 + fraction, exponent - bias);
    return (code >= sign() ? -1 : 1) * (std::ranges::count(infinities, code) > 0 ? kInf : size);
  }
};

std::vector<Layout> Layouts() {
  return {{DType::kFloat8E4M3FN, 4, 3, 7, {0x7F, 0xFF}},
          {DType::kFloat8E4M3FNUZ, 4, 3, 8, {0x80}},
          {DType::kFloat8E5M2, 5, 2, 15, {0x7D, 0x7E, 0x7F, 0xFD, 0xFE, 0xFF}, {0x7C, 0xFC}},
          {DType::kFloat8E5M2FNUZ, 5, 2, 16, {0x80}},
          {DType::kFloat4E2M1, 2, 1, 1}};
}

TEST(SmallFloats, EveryPatternHasItsValueAndComesBack) {
  for (const Layout& layout : Layouts()) {
    for (int code = 0; code < 2 * layout.sign(); ++code) {
      SCOPED_TRACE(testing::Message() << layout.dtype << " " << code);
      const double value = SmallFloatValues(layout.dtype)[code];
      const int back = EncodeSmallFloat(value, layout.dtype);
      if (std::isnan(layout.ValueOf(code))) {
        EXPECT_TRUE(std::isnan(value) && std::isnan(layout.ValueOf(back)));
        continue;
      }
      EXPECT_EQ(std::bit_cast<uint64_t>(value), std::bit_cast<uint64_t>(layout.ValueOf(code)));
      EXPECT_EQ(back, code);
    }
  }
}

TEST(SmallFloats, EveryTieGoesToTheEvenPattern) {
  for (const Layout& layout : Layouts()) {
    for (int code = 0; code + 1 < layout.sign() && std::isfinite(layout.ValueOf(code + 1));
         ++code) {
      SCOPED_TRACE(testing::Message() << layout.dtype << " " << code);
      const double tie = (layout.ValueOf(code) + layout.ValueOf(code + 1)) / 2;
      for (const auto& [x, wanted] :
           {std::pair(std::nextafter(tie, 0), code), std::pair(tie, code + code % 2),
            std::pair(std::nextafter(tie, kInf), code + 1)}) {
        EXPECT_EQ(EncodeSmallFloat(x, layout.dtype), wanted);
        const bool no_such_zero = std::isnan(layout.ValueOf(layout.sign() + wanted));
        EXPECT_EQ(EncodeSmallFloat(-x, layout.dtype), no_such_zero ? 0 : layout.sign() + wanted);
      }
    }
  }
}

TEST(SmallFloats, OverflowToWhatTheTypeHas) {
  // The greatest value, the tie above it, and Inf. Only in e4m3fn is the greatest pattern even.
  const std::vector<std::tuple<DType, double, int>> cases = {
      {DType::kFloat8E4M3FN, 464, 0x7E},     {DType::kFloat8E4M3FN, 465, 0x7F},
      {DType::kFloat8E4M3FN, -kInf, 0xFF},   {DType::kFloat8E4M3FNUZ, 247, 0x7F},
      {DType::kFloat8E4M3FNUZ, 248, 0x80},   {DType::kFloat8E5M2, 61439, 0x7B},
      {DType::kFloat8E5M2, -61440, 0xFC},    {DType::kFloat8E5M2FNUZ, -61439, 0xFF},
      {DType::kFloat8E5M2FNUZ, 61440, 0x80}, {DType::kFloat4E2M1, 1e300, 0x7},
      {DType::kFloat4E2M1, -kInf, 0xF},      {DType::kFloat8E8M0, 0x1.7p127, 0xFE},
      {DType::kFloat8E8M0, 0x1.8p127, 0xFF}, {DType::kFloat8E8M0, 0, 0}};
  for (const auto& [dtype, x, code] : cases)
    EXPECT_EQ(EncodeSmallFloat(x, dtype), code) << dtype << " " << x;
}

TEST(SmallFloats, E8M0IsEveryPowerOfTwo) {
  constexpr DType kType = DType::kFloat8E8M0;
  double power = 0x1p-127;
  for (int code = 0; code < 255; ++code, power *= 2) {
    EXPECT_EQ(SmallFloatValues(kType)[code], power);
    EXPECT_EQ(EncodeSmallFloat(power, kType), code);
    EXPECT_EQ(EncodeSmallFloat(std::nextafter(1.5 * power, 0), kType), code);
    EXPECT_EQ(EncodeSmallFloat(1.5 * power, kType), code + 1);
  }
  EXPECT_TRUE(std::isnan(SmallFloatValues(kType)[0xFF]));
  EXPECT_EQ(EncodeSmallFloat(kNaN, kType), 0xFF);
}

TEST(SubByteIntegers, AreTheLowBitsInTwosComplement) {
  for (const auto& [dtype, lowest, count] :
       {std::tuple(DType::kInt4, -8, 16), std::tuple(DType::kUInt4, 0, 16),
        std::tuple(DType::kInt2, -2, 4), std::tuple(DType::kUInt2, 0, 4)}) {
    EXPECT_TRUE(Lowest(dtype) == lowest && Highest(dtype) == lowest + count - 1) << dtype;
    for (int byte = 0; byte < 256; ++byte) {
      Tensor x(dtype, {});
      *x.mutable_data<uint8_t>() = byte;
      const int value = byte % count < lowest + count ? byte % count : byte % count - count;
      EXPECT_EQ(ToInts(x)[0], value);
      EXPECT_EQ(ToDoubles(x)[0], value);
      EXPECT_EQ(*FromInts(dtype, {}, Ints{byte - 256}).data<uint8_t>(), byte % count);
      EXPECT_EQ(*FromDoubles(dtype, {}, ToDoubles(x)).data<uint8_t>(), byte % count);
    }
  }
}

TEST(Packing, PutsTheFirstElementInTheLowBitsAndPadsWithZeros) {
  for (const DType dtype : {DType::kInt4, DType::kFloat4E2M1, DType::kUInt2}) {
    const int bits = BitSize(dtype);
    for (int count = 0; count * bits <= 16; ++count) {
      for (int word = 0; word < 1 << (count * bits); ++word) {
        std::vector<std::byte> bytes = {static_cast<std::byte>(word),
                                        static_cast<std::byte>(word >> 8)};
        bytes.resize((count * bits + 7) / 8);
        ASSERT_EQ(PackedSize(dtype, count), bytes.size());
        Tensor x(dtype, {count});
        Unpack(bytes, x);
        for (int i = 0; i < count; ++i) {
          ASSERT_EQ(x.data<uint8_t>()[i], (word >> (i * bits)) % (1 << bits));
          // What lies above an element must not reach its neighbour.
          x.mutable_data<uint8_t>()[i] |= 0xF0;
        }
        std::vector<std::byte> again(bytes.size(), std::byte{0xFF});
        Pack(x, again);
        ASSERT_EQ(again, bytes) << dtype << " " << word;
      }
    }
  }
}

TEST(Packing, CopiesWiderTypes) {
  const Tensor x = FromInts(DType::kInt16, {3}, Ints{1, -2, 300});
  std::vector<std::byte> packed(PackedSize(x.dtype(), x.size()));
  Pack(x, packed);
  EXPECT_TRUE(std::ranges::equal(packed, x.bytes()));
  Tensor back(x.dtype(), x.shape());
  Unpack(packed, back);
  EXPECT_EQ(ToInts(back), ToInts(x));
}

}  // namespace
}  // namespace oprig
