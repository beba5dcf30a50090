#include <gtest/gtest.h>

#include "core/elements.h"
#include "core/error.h"
#include "core/strided.h"
#include "reference/random.h"

namespace oprig {
namespace {

TEST(FloatFormat, RoundsAsTheHardwareDoes) {
  reference::Random random({1, 2});
  for (int i = 0; i < 200'000; ++i) {
    // Few bits make ties, and the exponents pass both ends of float32.
    const auto digits = static_cast<double>(random.Between(-(1 << 26), 1 << 26));
    const double x = std::ldexp(digits, static_cast<int>(random.Between(-180, 110)));
    ASSERT_EQ(kFloat32Format.Round(x), static_cast<float>(x)) << x;
  }
  EXPECT_EQ(kFloat16Format.Round(65519.9), 65504);
  EXPECT_EQ(kFloat16Format.Round(65520), kInf);
  EXPECT_EQ(kFloat16Format.Round(-1e300), -kInf);
  EXPECT_TRUE(std::signbit(kFloat16Format.Round(-0x1p-25)));
  EXPECT_TRUE(std::isnan(kBFloat16Format.Round(kNaN)));
  EXPECT_EQ(kFloat64Format.Round(0.1), 0.1);
}

TEST(Elements, NarrowWithOneRounding) {
  // Through float32 this would become a tie, and round down.
  const double just_above_a_tie = 1 + 0x1p-11 + 0x1p-40;
  EXPECT_EQ(ToDoubles(FromDoubles(DType::kFloat16, {}, {&just_above_a_tie, 1}))[0], 1 + 0x1p-10);
}

TEST(Elements, KeepAllSixtyFourBits) {
  EXPECT_EQ(ElementText(FromInts(DType::kInt64, {}, Ints{INT64_MIN + 1}), 0),
            "-9223372036854775807");
  EXPECT_EQ(ElementText(FromInts(DType::kUInt64, {}, Ints{-1}), 0), "18446744073709551615");
}

TEST(Shape, RefusesWhatCannotBeHeld) {
  EXPECT_EQ(ElementCount(Shape{}), 1);
  EXPECT_EQ(ElementCount(Shape{3, 0}), 0);
  EXPECT_THROW(ElementCount(Shape{0, 1 << 20, 1 << 20}), InvalidInput);
  EXPECT_THROW(ElementCount(Shape{INT64_MAX, INT64_MAX}), InvalidInput);
  EXPECT_THROW(BroadcastShape({2, 3}, {4}), InvalidInput);
  EXPECT_EQ(BroadcastShape({1, 0}, {3, 1, 1}), (Shape{3, 1, 0}));
}

TEST(Strided, TransposesBroadcastsAndReverses) {
  const Tensor x = FromInts(DType::kInt16, {2, 3}, Ints{0, 1, 2, 3, 4, 5});
  EXPECT_EQ(ToInts(Materialise(x, PermutedView(x.shape(), {1, 0}))), (Ints{0, 3, 1, 4, 2, 5}));
  EXPECT_EQ(ToInts(Materialise(x.Part(1, {2, 1}), BroadcastView({2, 1}, {2, 2}))),
            (Ints{1, 1, 2, 2}));
  EXPECT_EQ(ToInts(Materialise(x, {{2, 2}, {-3, -2}, 5})), (Ints{5, 3, 2, 0}));
}

}  // namespace
}  // namespace oprig
