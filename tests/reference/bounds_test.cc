// Correct kernels, however they round, must land inside the ranges, and faulty ones outside.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "tests/reference/one_op.h"

namespace oprig {
namespace {

using reference::Domain;
using reference::Estimate;
using Row = std::span<const double>;
using Kernel = std::function<double(Row, Row)>;

double Single(double x) { return kFloat32Format.Round(x); }
double Half(double x) { return kFloat16Format.Round(x); }
double Chopped(double x) { return std::trunc(x / kFloat32Format.Ulp(x)) * kFloat32Format.Ulp(x); }

// With `lanes` running sums, each rounded by `round`.
Kernel Lanes(size_t lanes, double (*round)(double), bool fused) {
  return [=](Row a, Row b) {
    std::vector<double> sums(lanes);
    for (size_t i = 0; i < a.size(); ++i) {
      sums[i % lanes] = round(sums[i % lanes] + (fused ? a[i] * b[i] : round(a[i] * b[i])));
    }
    for (size_t i = 1; i < lanes; ++i) sums[0] = round(sums[0] + sums[i]);
    return sums[0];
  };
}

double Pairwise(Row a, Row b) {
  if (a.size() == 1) return Single(a[0] * b[0]);
  const size_t half = a.size() / 2;
  return Single(Pairwise(a.first(half), b.first(half)) +
                Pairwise(a.subspan(half), b.subspan(half)));
}

double HalfOperands(Row a, Row b) {
  double sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum = Single(sum + Half(a[i]) * Half(b[i]));
  return sum;
}

// A times the transpose of B.
Figures Product(const Estimate& a, const Estimate& b, const Kernel& kernel,
                const Numerics& numerics = {}) {
  const std::vector<double> left = ToDoubles(a.value);
  const std::vector<double> right = ToDoubles(b.value);
  const int64_t depth = a.dim(1);
  std::vector<double> y;
  for (int64_t i = 0; i < a.dim(0); ++i) {
    for (int64_t j = 0; j < b.dim(0); ++j) {
      y.push_back(
          kernel(Row(left).subspan(i * depth, depth), Row(right).subspan(j * depth, depth)));
    }
  }
  return Judged(Expect("Gemm", {a, b}, {{"transB", int64_t{1}}}, numerics), y);
}

class Depth : public testing::TestWithParam<int64_t> {
 protected:
  static Estimate Data(Probe probe = Probe::kRandom) {
    return Drawn({24, GetParam()}, Domain::Data(GetParam(), GetParam()), 1, probe);
  }
  static Estimate Weights(Probe probe = Probe::kRandom) {
    return Drawn({24, GetParam()}, Domain::Weights(GetParam()), 2, probe);
  }
};
INSTANTIATE_TEST_SUITE_P(Bounds, Depth, testing::Values(2, 9, 300, 4608));

TEST_P(Depth, EveryOrderOfSummationUsesUnderHalfTheBound) {
  for (const Kernel& kernel : {Lanes(1, Single, false), Lanes(1, Single, true),
                               Lanes(16, Single, true), Kernel(Pairwise)}) {
    const Figures figures = Product(Data(), Weights(), kernel);
    EXPECT_EQ(figures.wrong, 0);
    EXPECT_LT(figures.bound_used, 0.5);
  }
}

TEST_P(Depth, SmallFaultsAreCaught) {
  const Kernel scaled = [](Row a, Row b) { return 1.0001 * Pairwise(a, b); };
  const Kernel short_by_one = [](Row a, Row b) { return Pairwise(a.subspan(1), b.subspan(1)); };
  for (const Kernel& kernel : {scaled, short_by_one, Kernel(HalfOperands), Lanes(1, Half, true)}) {
    EXPECT_GT(Product(Data(), Weights(), kernel).wrong, 100);
  }
}

TEST_P(Depth, DeclaredNumericsAreAdmitted) {
  EXPECT_EQ(Product(Data(), Weights(), HalfOperands, {.operands = kFloat16Format}).wrong, 0);
  EXPECT_EQ(Product(Data(), Weights(), Lanes(1, Half, false), {.accumulate = kFloat16Format}).wrong,
            0);
  EXPECT_EQ(
      Product(Data(), Weights(), Lanes(1, Chopped, true), {.rounding = Rounding::kTruncate}).wrong,
      0);
}

TEST_P(Depth, TheExactProbeIsSharpEvenWithAHalfAccumulator) {
  const Estimate a = Data(Probe::kExact);
  const Estimate b = Weights(Probe::kExact);
  const Numerics half{.compute = kFloat16Format};
  EXPECT_EQ(Product(a, b, Lanes(8, Half, false), half).max_abs, 0);
  const Kernel off_by_one = [](Row x, Row y) { return Pairwise(x, y) + 1; };
  EXPECT_EQ(Product(a, b, off_by_one, half).wrong, 24 * 24);
}

TEST_P(Depth, ConstantAndSortedDataGetTheWorstCase) {
  const int64_t depth = GetParam();
  const Estimate tenths = Given(std::vector(depth, 0.1), {1, depth});
  std::vector<double> sorted = ToDoubles(Data().value);
  sorted.resize(depth);
  std::ranges::sort(sorted);
  for (const Estimate& a : {tenths, Given(sorted, {1, depth})}) {
    EXPECT_EQ(Product(a, tenths, Lanes(1, Single, false)).wrong, 0);
  }
}

TEST(Bounds, ASerialSoftmaxOverAVocabularyPassesAndAScaledOneDoesNot) {
  constexpr int64_t kClasses = 150'000;
  const Estimate x = Drawn({kClasses}, {.low = -8, .high = 8, .run = 0}, 3);
  std::vector<double> y = ToDoubles(x.value);
  const double greatest = std::ranges::max(y);
  double sum = 0;
  for (double& v : y) sum = Single(sum + (v = Single(std::exp(Single(v - greatest)))));
  for (double& v : y) v /= sum;
  const Estimate expected = Expect("Softmax", {x});
  EXPECT_EQ(Judged(expected, y).wrong, 0);
  for (double& v : y) v *= 1.005;
  EXPECT_EQ(Judged(expected, y).wrong, kClasses);
}

TEST(Bounds, AdditionIsRightToTheBit) {
  const Estimate sum = Expect("Add", {Given({1, 1}), Given({0x1.8p-24, 0x1p-24})});
  EXPECT_EQ(Judged(sum, {1 + 0x1p-23, 1}).wrong, 0);
  EXPECT_EQ(Judged(sum, {1, 1 + 0x1p-23}).wrong, 2);
  const Numerics chopping{.store = Rounding::kTruncate};
  EXPECT_EQ(Judged(Expect("Add", {Given({1}), Given({0x1.8p-24})}, {}, chopping), {1}).wrong, 0);
}

TEST(Bounds, SpecialValuesAreHeldToIeee) {
  const Estimate y = Expect("Exp", {Given({100, 1e4, -kInf, kNaN, 1})});
  EXPECT_EQ(Judged(y, {kInf, kInf, 0, kNaN, std::exp(1)}).wrong, 0);
  EXPECT_EQ(Judged(y, {kFloat32Format.max, kNaN, 1e-30, 1, kNaN}).wrong, 5);
}

TEST(Bounds, DeclarationsOpenOnlyWhatTheyName) {
  const std::vector<Estimate> inputs = {Given({kNaN, 0x1p-140, 2}), Given({1, 1, 1})};
  EXPECT_EQ(Judged(Expect("Mul", inputs), {0, 0, 0}).wrong, 3);
  EXPECT_EQ(Judged(Expect("Mul", inputs, {}, {.nan = false}), {0, 0, 0}).wrong, 2);
  EXPECT_EQ(Judged(Expect("Mul", inputs, {}, {.flush_subnormals = true}), {0, 0, 0}).wrong, 2);
}

TEST(Bounds, FlushingMakesSubnormalsTieWithZero) {
  constexpr double kSubnormal = -0x1p-140;
  const std::vector<Estimate> inputs = {Given({kSubnormal, 0})};
  const Numerics flushing{.flush_subnormals = true};
  EXPECT_EQ(Judged(Expect("Relu", inputs), {kSubnormal, 0}).wrong, 1);
  EXPECT_EQ(Judged(Expect("Relu", inputs, {}, flushing), {kSubnormal, 0}).wrong, 0);
  EXPECT_EQ(Judged(Expect("Relu", inputs, {}, flushing), {0, kSubnormal}).wrong, 1);
  EXPECT_EQ(Judged(Expect("ReduceMax", inputs), {kSubnormal}).wrong, 1);
  EXPECT_EQ(Judged(Expect("ReduceMax", inputs, {}, flushing), {kSubnormal}).wrong, 0);
  EXPECT_EQ(Judged(Expect("ReduceMax", inputs, {}, flushing), {2 * kSubnormal}).wrong, 1);
}

TEST(Bounds, WhatTheSpecificationLeavesOpenIsNotJudged) {
  const auto open = [](const std::string& op, const std::vector<Estimate>& inputs) {
    const Estimate y = Expect(op, inputs);
    return Judged(y, std::vector<double>(y.size(), 7)).open;
  };
  EXPECT_EQ(open("Relu", {Given({kNaN, 1})}), 1);
  EXPECT_EQ(open("Softplus", {Given({100, 1e4, 1})}), 2);
  EXPECT_EQ(open("Softmax", {Given({kInf, 1, -kInf, 1}, {2, 2})}), 2);
  EXPECT_EQ(open("MatMul", {Given({kNaN}, {1, 1}), Given({0, 1}, {1, 2})}), 1);
  EXPECT_EQ(open("ReduceSum", {Given({3e38, 3e38, -3e38})}), 1);
  EXPECT_EQ(open("Add", {Given({127, 126}, {}, DType::kInt8), Given({1}, {}, DType::kInt8)}), 1);
  EXPECT_EQ(open("Div", {Given({INT32_MIN, 4, 4}, {}, DType::kInt32),
                         Given({-1, 0, 2}, {}, DType::kInt32)}),
            2);
}

TEST(Bounds, IntegersDoNotPassThroughADouble) {
  const auto whole = [](int64_t v) { return FromInts(DType::kInt64, {1}, Ints{v}); };
  constexpr int64_t kLarge = int64_t{1} << 60;
  const Estimate sum =
      Expect("Add", {reference::Exactly(whole(kLarge)), reference::Exactly(whole(1))});
  EXPECT_EQ(Compare(sum, whole(kLarge + 1)).wrong, 0);
  EXPECT_EQ(Compare(sum, whole(kLarge)).wrong, 1);
}

TEST(Bounds, ALongHalfSumShowsLittle) {
  const Estimate x = Given(std::vector(8000, 0.1));
  EXPECT_FALSE(IsLoose(Expect("ReduceSum", {x})));
  EXPECT_TRUE(IsLoose(Expect("ReduceSum", {x}, {}, {.accumulate = kFloat16Format})));
}

}  // namespace
}  // namespace oprig
