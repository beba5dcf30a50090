// The ops that pick, place and order elements: against plain loops, and on inputs in doubt.
#include <gtest/gtest.h>

#include <numeric>

#include "tests/reference/one_op.h"

namespace oprig {
namespace {

using reference::Estimate;
using reference::Evaluation;
using Numbers = std::vector<double>;

Estimate Int64s(const Numbers& values, const Shape& shape = {}) {
  return Given(values, shape, DType::kInt64);
}

// What an earlier node might have given.
Estimate Within(const Numbers& values, const Numbers& radii, DType dtype, const Shape& shape = {}) {
  return {dtype, Given(values, shape, DType::kFloat64).value,
          Given(radii, shape, DType::kFloat64).value};
}

Evaluation AllOutputs(const std::string& op, const std::vector<Estimate>& inputs, int outputs,
                      const Attributes& attrs = {}) {
  Graph graph{.opset = 24, .nodes = {{.op = op, .attrs = attrs}}};
  for (const Estimate& input : inputs) {
    graph.inputs.push_back({Cat("x", graph.inputs.size()), input.dtype, input.shape()});
    graph.nodes[0].inputs.push_back(graph.inputs.back().name);
  }
  for (int i = 0; i < outputs; ++i) {
    graph.outputs.push_back({Cat("y", i)});
    graph.nodes[0].outputs.push_back(graph.outputs.back().name);
  }
  return reference::Evaluate(graph, inputs, {});
}

Numbers WholesUpTo(int64_t count, int64_t greatest, reference::Random& random) {
  Numbers values(count);
  for (double& value : values) value = static_cast<double>(random.Between(0, greatest));
  return values;
}

TEST(InDoubt, WhereAdmitsEitherSideThereAlone) {
  const Estimate condition = Within({1, 0, 1, 0}, {0, 0, 1, kInf}, DType::kBool);
  const Estimate y = Expect("Where", {condition, Given({1, 2, 3, 4}), Given({5, 6, 7, 8})});
  EXPECT_EQ(Judged(y, {1, 6, 3, 4}).wrong, 0);
  EXPECT_EQ(Judged(y, {1, 6, 7, 8}).wrong, 0);
  EXPECT_EQ(Judged(y, {5, 2, 30, 40}).wrong, 4);
}

TEST(InDoubt, GatherAdmitsTwoNeighboursAndOpensMore) {
  const Estimate indices = Within({1, -0.5, 2}, {0, 0.5, kInf}, DType::kInt64);
  const Estimate y = Expect("Gather", {Given({10, 20, 30, 11}), indices});
  EXPECT_EQ(Judged(y, {20, 10, 99}).wrong, 0);
  EXPECT_EQ(Judged(y, {20, 11, 99}).wrong, 0);
  EXPECT_EQ(Judged(y, {30, 20, 99}).wrong, 2);
  EXPECT_THROW(Expect("Gather", {Given({1, 2}), Within({5}, {1}, DType::kInt64)}), InvalidInput);
}

TEST(InDoubt, ScatterOpensOnlyWhatMayBeWritten) {
  const Estimate indices = Within({0, 2, 1}, {0, kInf, 0}, DType::kInt64, {3, 1});
  const Estimate y =
      Expect("ScatterElements", {Given(Numbers(9), {3, 3}), indices, Given({1, 2, 3}, {3, 1})},
             {{"axis", int64_t{1}}});
  const Figures figures = Judged(y, {1, 0, 0, 9, 9, 9, 0, 3, 0});
  EXPECT_EQ(figures.wrong, 0);
  EXPECT_EQ(figures.open, 3);
}

TEST(InDoubt, OneHotAdmitsEachIndexThatMayBeMeant) {
  const Estimate y =
      Expect("OneHot", {Within({1}, {1e-3}, DType::kFloat32), Int64s({3}), Given({0, 1})});
  EXPECT_EQ(Judged(y, {1, 0, 0}).wrong, 0);
  EXPECT_EQ(Judged(y, {0, 1, 0}).wrong, 0);
  EXPECT_EQ(Judged(y, {0, 0, 1}).wrong, 1);
}

TEST(InDoubt, AShapeThatDependsOnRoundingIsOpen) {
  const auto open = [](const std::string& op, const Numbers& values) {
    return !AllOutputs(op, {Within(values, {0.1, 0.1}, DType::kFloat32)}, 1).open.empty();
  };
  EXPECT_TRUE(open("NonZero", {0.05, 1}));
  EXPECT_FALSE(open("NonZero", {0.5, 1}));
  EXPECT_TRUE(open("Unique", {1.05, 1}));
  EXPECT_FALSE(open("Unique", {0.5, 1}));
  // In float32 the quotient rounds to 10, but 0.7f is below 0.7.
  EXPECT_FALSE(AllOutputs("Range", {Given({0}), Given({7}), Given({0.7})}, 1).open.empty());
}

TEST(TopK, AdmitsAPlainSortOfAnyRowWithinTheRanges) {
  constexpr int64_t kLength = 12;
  constexpr int64_t kCount = 5;
  reference::Random random({1, 2});
  int64_t open = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Numbers values = WholesUpTo(kLength, 30, random);
    Numbers radii(kLength);
    Numbers seen = values;
    for (int64_t i = 0; i < kLength; ++i) {
      radii[i] = random.Chance(0.2) ? 2 : 0;
      seen[i] += radii[i] * static_cast<double>(random.Between(-2, 2)) / 2;
    }
    const int64_t largest = trial % 2;
    const Evaluation top =
        AllOutputs("TopK", {Within(values, radii, DType::kFloat32), Int64s({kCount})}, 2,
                   {{"largest", largest}});
    Numbers columns(kLength);
    std::iota(columns.begin(), columns.end(), 0);
    const auto at = [&](double column) { return seen[static_cast<size_t>(column)]; };
    std::ranges::stable_sort(columns, {}, [&](double c) { return largest != 0 ? -at(c) : at(c); });
    columns.resize(kCount);
    Numbers sorted(kCount);
    std::ranges::transform(columns, sorted.begin(), at);
    EXPECT_EQ(Judged(top.outputs[0], sorted).wrong, 0) << trial;
    EXPECT_EQ(Judged(top.outputs[1], columns).wrong, 0) << trial;
    open += Judged(top.outputs[1], columns).open;
    for (double& value : sorted) value += 5;
    EXPECT_EQ(Judged(top.outputs[0], sorted).wrong, kCount) << trial;
  }
  EXPECT_LT(open, 200 * kCount / 2);
}

TEST(TopK, UnsortedAdmitsAnyOrderOfTheRightElements) {
  const Evaluation top =
      AllOutputs("TopK", {Given({1, 9, 8, 7, 2}), Int64s({3})}, 2, {{"sorted", int64_t{0}}});
  EXPECT_EQ(Judged(top.outputs[0], {7, 9, 8}).wrong, 0);
  EXPECT_EQ(Judged(top.outputs[1], {3, 1, 2}).wrong, 0);
  EXPECT_EQ(Judged(top.outputs[0], {2, 10, 8}).wrong, 2);
  EXPECT_EQ(Judged(top.outputs[1], {0, 4, 2}).wrong, 2);
}

TEST(TopK, OpensOnlyTheRowsWithANan) {
  const Evaluation top =
      AllOutputs("TopK", {Given({1, kNaN, 3, 4, kInf, 6}, {2, 3}), Int64s({2})}, 2);
  EXPECT_EQ(Judged(top.outputs[0], {0, 0, kInf, 6}).wrong, 0);
  EXPECT_EQ(Judged(top.outputs[0], {0, 0, 6, 4}).wrong, 2);
  EXPECT_EQ(Judged(top.outputs[1], {9, 9, 1, 2}).open, 2);
}

TEST(Scatter, OpensAPositionThatIsNamedTwice) {
  const Estimate y =
      Expect("ScatterElements", {Given({1, 2, 3}), Int64s({0, 2, -1}), Given({4, 5, 6})});
  EXPECT_EQ(Judged(y, {4, 2, 0}).wrong, 0);
  EXPECT_EQ(Judged(y, {4, 2, 0}).open, 1);
}

TEST(Scatter, AdmitsAPlainLoopThatRoundsEverySum) {
  constexpr int64_t kWidth = 3;
  reference::Random random({3, 4});
  const Numbers rows = WholesUpTo(60, 18, random);
  const Estimate data = Given(WholesUpTo(20 * kWidth, 999, random), {20, kWidth}, DType::kFloat16);
  const Estimate updates =
      Given(WholesUpTo(60 * kWidth, 1999, random), {60, kWidth}, DType::kFloat16);
  const Numbers terms = ToDoubles(updates.value);
  Numbers exact = ToDoubles(data.value);
  Numbers rounded = exact;
  for (size_t i = 0; i < terms.size(); ++i) {
    const size_t at = static_cast<size_t>(rows[i / kWidth]) * kWidth + i % kWidth;
    exact[at] += terms[i];
    rounded[at] = kFloat16Format.Round(rounded[at] + terms[i]);
  }
  const Estimate y = Expect("ScatterND", {data, Int64s(rows, {60, 1}), updates},
                            {{"reduction", std::string("add")}});
  EXPECT_EQ(ToDoubles(y.value), exact);
  EXPECT_EQ(Judged(y, rounded).wrong, 0);
  EXPECT_EQ(Judged(y, rounded).open, 0);
}

TEST(Range, AdmitsRepeatedAdditionAndIsExactWhereThatIs) {
  Numbers added = {0};
  while (added.size() < 1000) added.push_back(static_cast<float>(added.back()) + 0.1F);
  const Estimate tenths = Expect("Range", {Given({0}), Given({99.95}), Given({0.1})});
  EXPECT_EQ(Judged(tenths, added).wrong, 0);
  added.back() += 0.01;
  EXPECT_EQ(Judged(tenths, added).wrong, 1);
  EXPECT_FALSE(Expect("Range", {Given({0.5}), Given({999}), Given({0.25})}).radius);
}

TEST(IndexOps, NameTheRuleThatIsBroken) {
  const Estimate matrix = Given({1, 2, 3, 4}, {2, 2});
  const std::vector<std::tuple<std::string, std::vector<Estimate>, std::string>> cases = {
      {"Constant", {}, "exactly one"},
      {"ConstantOfShape", {Int64s({2, -1})}, "negative dimension"},
      {"Range", {Int64s({0}), Int64s({5}), Int64s({0})}, "'delta' cannot be 0"},
      {"Range", {Given({0}), Given({1e30}), Given({1})}, "above the limit"},
      {"Range", {Given({kNaN}), Given({1}), Given({1})}, "must be finite"},
      {"OneHot", {Int64s({0}), Given({kNaN}), Given({0, 1})}, "'depth'"},
      {"Compress", {Given({1}), Given({0, 1}, {}, DType::kBool)}, "selects past"},
      {"GatherND", {matrix, Int64s({0, 2})}, "outside an axis"},
      {"GatherND", {matrix, Int64s({0, 0, 0})}, "from 1 to 2 numbers"},
      {"ScatterND", {matrix, Int64s({0}), Given({1})}, "'updates' must have shape [2]"},
      {"ScatterElements", {Given({1}), Int64s({-2}), Given({1})}, "outside an axis"},
      {"TensorScatter", {matrix, matrix}, "batch axis"},
      {"ReverseSequence", {matrix, Int64s({1, 3})}, "from 0 to 2"},
      {"CenterCropPad", {matrix, Int64s({1})}, "each of the 2 axes"},
      {"Upsample", {matrix, Given({1, 0.5})}, "1 or more"}};
  for (const auto& [op, inputs, rule] : cases) {
    try {
      AllOutputs(op, inputs, 1);
      ADD_FAILURE() << op << " took what breaks: " << rule;
    } catch (const InvalidInput& error) {
      EXPECT_NE(std::string(error.what()).find(rule), std::string::npos) << error.what();
    }
  }
}

}  // namespace
}  // namespace oprig
