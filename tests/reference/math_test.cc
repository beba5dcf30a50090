// Choices on inexact inputs, running sums, and the precision that a stash_type sets.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/reference/one_op.h"

namespace oprig {
namespace {

using reference::Estimate;
using testing::ElementsAre;

Estimate Inexact(const std::vector<double>& values, const std::vector<double>& radii,
                 DType dtype = DType::kFloat32) {
  return {dtype, Given(values, {}, DType::kFloat64).value, Given(radii, {}, DType::kFloat64).value};
}

// T, F, or ? for an element in doubt.
std::string Truths(const Estimate& y) {
  std::string text;
  const std::vector<double> values = ToDoubles(y.value);
  for (int64_t i = 0; i < y.size(); ++i) {
    text += y.radius && y.radius->data<double>()[i] > 0 ? '?' : "FT"[values[i] != 0 ? 1 : 0];
  }
  return text;
}

TEST(Comparisons, OfFloatsAreInDoubtOnlyWhereTheRangesOverlap) {
  const Estimate x = Inexact({0.5, 0.9, 1, 1.1, 1.5, 7}, {0.25, 0.25, 0, 0.25, 0.25, kInf});
  EXPECT_EQ(Truths(Expect("Less", {x, Given({1})})), "T?F?F?");
  EXPECT_EQ(Truths(Expect("GreaterOrEqual", {x, Given({1})})), "F?T?T?");
  EXPECT_EQ(Truths(Expect("Equal", {x, Given({1})})), "F?T?F?");
  EXPECT_EQ(Truths(Expect("IsNaN", {x})), "FFFFF?");
}

TEST(Comparisons, OfIntegersTakeEveryWholeNumberInTheRange) {
  const Estimate x = Inexact({3, 4, 5, 6, 5.25}, {1, 1, 1, 1, 0.5}, DType::kInt32);
  const Estimate five = Given({5}, {}, DType::kInt32);
  EXPECT_EQ(Truths(Expect("Less", {x, five})), "T??FF");
  EXPECT_EQ(Truths(Expect("LessOrEqual", {x, five})), "TT??T");
  EXPECT_EQ(Truths(Expect("Equal", {x, five})), "F???T");
}

TEST(Comparisons, InDoubtDoNotSpreadPastWhatDecides) {
  const Estimate doubt = Inexact({1}, {kInf}, DType::kBool);
  const Estimate both = Given({0, 1}, {}, DType::kBool);
  EXPECT_EQ(Truths(Expect("And", {doubt, both})), "F?");
  EXPECT_EQ(Truths(Expect("Or", {doubt, both})), "?T");
  EXPECT_EQ(Truths(Expect("Not", {doubt})), "?");
}

TEST(Hardmax, DoubtsOnlyTheRivals) {
  EXPECT_EQ(Truths(Expect("Hardmax", {Inexact({2, 1, 2.125}, {0.25, 0.25, 0})})), "?F?");
}

TEST(Mod, OfARangeThatSpansAStepAdmitsBothSides) {
  const Estimate y =
      Expect("Mod", {Inexact({6.0625, 7}, {0.125, 0.125}), Given({3})}, {{"fmod", int64_t{1}}});
  EXPECT_EQ(Judged(y, {2.95, 1.1}).wrong, 0);
  EXPECT_EQ(Judged(y, {0.1, 1.2}).wrong, 1);
}

TEST(Asin, IsOpenWhereTheRangeLeavesItsDomain) {
  const Estimate y = Expect("Asin", {Inexact({0.99, 0.5}, {0.02, 0.02})});
  EXPECT_EQ(Judged(y, {kNaN, 0.53}).wrong, 0);
  EXPECT_EQ(Judged(y, {kNaN, kNaN}).wrong, 1);
}

// Each pass joins the results that lie `reach` apart.
std::vector<double> ParallelScan(std::vector<double> x, double (*join)(double, double)) {
  for (size_t reach = 1; reach < x.size(); reach *= 2) {
    for (size_t i = x.size() - 1; i >= reach; --i)
      x[i] = kFloat32Format.Round(join(x[i - reach], x[i]));
  }
  return x;
}

std::vector<double> SerialScan(std::vector<double> x, double (*join)(double, double),
                               const FloatFormat& format) {
  for (size_t i = 1; i < x.size(); ++i) x[i] = format.Round(join(x[i - 1], x[i]));
  return x;
}

TEST(Scans, AdmitAnyBracketingAndNoNarrowAccumulator) {
  const auto check = [](const char* op, double (*join)(double, double), const Estimate& x) {
    const Estimate y = Expect(op, {x, Given({0}, {}, DType::kInt64)});
    const std::vector<double> terms = ToDoubles(x.value);
    EXPECT_EQ(Judged(y, ParallelScan(terms, join)).wrong, 0) << op;
    EXPECT_EQ(Judged(y, SerialScan(terms, join, kFloat32Format)).wrong, 0) << op;
    EXPECT_GT(Judged(y, SerialScan(terms, join, kTf32Format)).wrong, x.size() / 2) << op;
  };
  const auto add = [](double a, double b) { return a + b; };
  check("CumSum", add, Drawn({50'000}, {}, 1));
  check("CumSum", add, Drawn({50'000}, {.low = 0, .small = 0x1p-14}, 2));
  check("CumSum", add, Given(std::vector<double>(5000, 0.1)));
  check(
      "CumProd", [](double a, double b) { return a * b; },
      Drawn({2000}, {.low = 0.75, .high = 1.28, .run = 0}, 3));
}

TEST(StashType, SetsThePrecisionOfTheFirstStage) {
  const std::vector inputs = {Given({1, 2, 4}, {}, DType::kFloat64),
                              Given({1}, {}, DType::kFloat64)};
  const auto wrong = [&](DType stash, const FloatFormat& used) {
    const Estimate y =
        Expect("RMSNormalization", inputs, {{"stash_type", static_cast<int64_t>(stash)}});
    std::vector<double> rounded = ToDoubles(y.value);
    for (double& v : rounded) v = used.Round(v);
    return Judged(y, rounded).wrong;
  };
  EXPECT_THAT(
      (std::vector{wrong(DType::kFloat64, kFloat32Format), wrong(DType::kFloat32, kFloat32Format),
                   wrong(DType::kFloat32, kBFloat16Format),
                   wrong(DType::kBFloat16, kBFloat16Format)}),
      ElementsAre(3, 0, 3, 0));
}

TEST(Dropout, InTrainingIsOutOfScopeUnlessTheRatioIsZero) {
  const auto train = [](double ratio) {
    const auto scalar = [](double v, DType dtype) { return Reshaped(Given({v}, {}, dtype), {}); };
    return Expect("Dropout",
                  {Given({1, 2}), scalar(ratio, DType::kFloat32), scalar(1, DType::kBool)});
  };
  EXPECT_THAT(ToDoubles(train(0).value), ElementsAre(1, 2));
  EXPECT_THROW(train(0.5), Unsupported);
  EXPECT_THROW(train(1), InvalidInput);
}

}  // namespace
}  // namespace oprig
