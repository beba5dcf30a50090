// The quantisation ops: against plain loops, at ties, and on what they draw.
#include <gtest/gtest.h>

#include <set>

#include "harness/cases/trial.h"
#include "tests/reference/one_op.h"

namespace oprig {
namespace {

using reference::Estimate;
using Bounds = std::vector<std::pair<double, double>>;

Bounds BoundsOf(const Estimate& y) {
  std::vector<double> value(y.size());
  std::vector<double> low(y.size());
  std::vector<double> high(y.size());
  reference::ReadRanges(y, 0, {value, low, high});
  Bounds bounds;
  for (size_t i = 0; i < low.size(); ++i) bounds.emplace_back(low[i], high[i]);
  return bounds;
}

Estimate Scalar(double value, DType dtype = DType::kFloat32) {
  return Reshaped(Given({value}, {}, dtype), {});
}

Bounds Quantise(const Estimate& x, double scale, const Numerics& numerics = {}) {
  return BoundsOf(
      Expect("QuantizeLinear", {x, Scalar(scale), Scalar(1, DType::kInt8)}, {}, numerics));
}

TEST(QuantizeLinear, SettlesATieOnlyWhereTheQuotientIsExact) {
  EXPECT_EQ(Quantise(Given({1, 3, -5}), 2), (Bounds{{1, 1}, {3, 3}, {-1, -1}}));
  EXPECT_EQ(Quantise(Given({1.5, 1.501, -7.5}), 3), (Bounds{{1, 2}, {2, 2}, {-2, -1}}));
}

TEST(QuantizeLinear, FollowsTheDeclaredRequantisation) {
  const Estimate x = Given({0.2, 0.3, -1.75});
  EXPECT_EQ(Quantise(x, 1), (Bounds{{1, 1}, {1, 1}, {-1, -1}}));
  EXPECT_EQ(Quantise(x, 1, {.requantise = Requantise::kTruncate}),
            (Bounds{{1, 1}, {1, 1}, {-1, 0}}));
  EXPECT_EQ(Quantise(Given({0.2, 0.3}), 1, {.requantise = Requantise::kTwice}),
            (Bounds{{1, 1}, {1, 2}}));
}

TEST(QuantizeLinear, CarriesRangesAndOpensNan) {
  Estimate x = Given({2.4, 300, kNaN, 1}, {}, DType::kFloat64);
  x.dtype = DType::kFloat32;
  x.radius = Given({0.2, 1, 0, kInf}, {}, DType::kFloat64).value;
  EXPECT_EQ(Quantise(x, 1), (Bounds{{3, 4}, {127, 127}, {-kInf, kInf}, {-kInf, kInf}}));
}

TEST(QuantizeLinear, AdmitsADivisionInTheStatedPrecisionAlone) {
  // bfloat16 holds 100.5 and 101, and nothing between them.
  const std::vector<Estimate> inputs = {Given({100.6}), Scalar(1)};
  EXPECT_EQ(BoundsOf(Expect("QuantizeLinear", inputs)), (Bounds{{101, 101}}));
  const Attributes narrow = {{"precision", static_cast<int64_t>(DType::kBFloat16)}};
  EXPECT_LE(BoundsOf(Expect("QuantizeLinear", inputs, narrow))[0].first, 100);
}

TEST(QuantisationOps, NameTheRuleThatIsBroken) {
  const Estimate x = Given({1, 2, 3, 4, 5, 6}, {2, 3});
  const Estimate q = Given({1, 2, 3, 4, 5, 6}, {2, 3}, DType::kInt8);
  const Estimate two = Given({1, 2});
  const Estimate bytes = Given({1, 2}, {}, DType::kInt8);
  const auto type = [](DType dtype) { return static_cast<int64_t>(dtype); };
  const std::vector<std::tuple<std::string, std::vector<Estimate>, Attributes, std::string>> uses =
      {
          {"QuantizeLinear", {x, two}, {}, "have shape [3]"},
          {"QuantizeLinear", {x, two}, {{"axis", INT64_MIN}}, "no axis"},
          {"QuantizeLinear", {x, Scalar(1), bytes}, {}, "shape of its scale"},
          {"QuantizeLinear", {x, x}, {{"block_size", INT64_MAX}}, "have shape [2, 1]"},
          {"QuantizeLinear", {x, x}, {{"block_size", int64_t{-1}}}, "negative"},
          {"QuantizeLinear", {x, Scalar(1)}, {{"output_dtype", type(DType::kInt64)}}, "one of"},
          {"QuantizeLinear", {x, two, bytes}, {{"output_dtype", type(DType::kUInt8)}}, "type of"},
          {"DequantizeLinear", {q, Scalar(1)}, {{"output_dtype", type(DType::kInt8)}}, "float32"},
          {"MatMulInteger", {q, q}, {}, "3 columns"},
          {"MatMulInteger", {Reshaped(q, {3, 2}), q, bytes}, {}, "each row"},
          {"ConvInteger", {Reshaped(q, {1, 2, 3}), Reshaped(q, {1, 2, 3}), bytes}, {}, "scalar"},
      };
  for (const auto& [op, inputs, attrs, words] : uses) {
    std::string message;
    try {
      Expect(op, inputs, attrs);
    } catch (const InvalidInput& error) {
      message = error.what();
    }
    EXPECT_NE(message.find(words), std::string::npos) << words << ": " << message;
  }
}

TEST(MatMulInteger, IsExactUntilASumLeavesInt32) {
  constexpr int64_t kDepth = 33'026;
  std::vector<double> a(2 * kDepth, 255);
  a[0] = 0;
  const Estimate y = Expect("MatMulInteger",
                            {Given(a, {2, kDepth}, DType::kUInt8),
                             Given(std::vector<double>(kDepth, 255), {}, DType::kUInt8)},
                            {}, {.compute = kFloat16Format});
  EXPECT_EQ(BoundsOf(y), (Bounds{{2'147'450'625, 2'147'450'625}, {-kInf, kInf}}));
}

// A product of [9, 70] and [70, 11] with a scale for each row and column, all of it drawn.
Trial DrawnProduct(DType dtype, uint64_t seed, Probe probe) {
  Case product{
      "product",
      {.opset = 21, .nodes = {{.op = "QLinearMatMul", .outputs = {"y"}}}, .outputs = {{"y"}}}};
  const DType real = DType::kFloat32;
  product.graph.inputs = {{"a", dtype, {9, 70}},  {"sa", real, {9}},  {"za", dtype, {9}},
                          {"b", dtype, {70, 11}}, {"sb", real, {11}}, {"zb", dtype, {11}},
                          {"sy", real},           {"zy", dtype}};
  for (const Value& input : product.graph.inputs)
    product.graph.nodes[0].inputs.push_back(input.name);
  DataSet data;
  data.inputs.resize(product.graph.inputs.size());
  return MakeTrial(product, {&data, probe}, seed);
}

std::vector<double> PlainProduct(const Trial& trial, DType dtype) {
  std::vector<std::vector<double>> in;
  in.reserve(trial.inputs.size());
  for (const Estimate& input : trial.inputs) in.push_back(ToDoubles(input.value));
  std::vector<double> y;
  for (int i = 0; i < 9; ++i) {
    for (int j = 0; j < 11; ++j) {
      double sum = 0;
      for (int k = 0; k < 70; ++k)
        sum += (in[0][i * 70 + k] - in[2][i]) * (in[3][k * 11 + j] - in[5][j]);
      y.push_back(std::clamp(std::nearbyint(sum * in[1][i] * in[4][j] / in[6][0]) + in[7][0],
                             static_cast<double>(Lowest(dtype)),
                             static_cast<double>(Highest(dtype))));
    }
  }
  return y;
}

TEST(QLinearMatMul, AgreesWithAPlainLoopAndNeitherSaturatesNorCollapses) {
  for (int seed = 0; seed < 30; ++seed) {
    const DType dtype = seed % 2 == 0 ? DType::kInt8 : DType::kUInt8;
    Trial trial = DrawnProduct(dtype, seed, static_cast<Probe>(seed % 3));
    const Estimate y = reference::Evaluate(trial.graph, trial.inputs, {}).outputs[0];
    const std::vector<double> plain = PlainProduct(trial, dtype);
    EXPECT_EQ(Judged(y, plain).wrong, 0) << seed;
    EXPECT_LE(std::ranges::count_if(BoundsOf(y), [](auto b) { return b.first != b.second; }), 2)
        << seed;
    EXPECT_GE(std::set(plain.begin(), plain.end()).size(), 30) << seed;
    const auto at_an_end = [&](double v) {
      return v == static_cast<double>(Lowest(dtype)) || v == static_cast<double>(Highest(dtype));
    };
    EXPECT_LE(std::ranges::count_if(plain, at_an_end), 10) << seed;
  }
}

TEST(Cast, OpensWhatItsTablesLeaveOut) {
  const auto cast = [](const std::vector<double>& x, DType to) {
    return BoundsOf(Expect("Cast", {Given(x)}, {{"to", static_cast<int64_t>(to)}}));
  };
  EXPECT_EQ(cast({kNaN, 7}, DType::kFloat4E2M1), (Bounds{{-kInf, kInf}, {6, 6}}));
  EXPECT_EQ(cast({1.25, -1.75, 2.5, 8}, DType::kInt4),
            (Bounds{{1, 1}, {-2, -1}, {2, 2}, {-kInf, kInf}}));
}

}  // namespace
}  // namespace oprig
