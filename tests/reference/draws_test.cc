// What each op draws for itself.
#include <gtest/gtest.h>

#include "harness/cases/trial.h"
#include "reference/registry.h"
#include "tests/reference/one_op.h"

namespace oprig {
namespace {

using reference::Estimate;
using reference::Signature;

Trial DrawTrial(const Signature& signature, uint64_t seed, Probe probe) {
  return TrialOf(reference::Draw(signature, seed), seed, probe);
}

TEST(Draws, AreValidAndMostlyJudgedOnEveryVersionOfEveryOp) {
  constexpr int kSeeds = 60;
  for (const Signature& signature : reference::AllSignatures()) {
    int sharp = 0;
    for (int seed = 0; seed < kSeeds; ++seed) {
      SCOPED_TRACE(Cat(signature.op->name, "-", signature.version, ", seed ", seed));
      for (const Probe probe : {Probe::kRandom, Probe::kExact, Probe::kSpecial}) {
        Trial trial = DrawTrial(signature, seed, probe);
        const reference::Evaluation result = reference::Evaluate(trial.graph, trial.inputs, {});
        const Estimate& y = result.outputs.at(0);
        const bool all_open =
            y.size() > 0 && y.radius && std::ranges::min(ToDoubles(*y.radius)) == kInf;
        sharp += probe == Probe::kRandom && result.open.empty() && !all_open && !IsLoose(y) ? 1 : 0;
      }
    }
    // Erf-9 is mostly drawn on integers, where its rounding is not stated.
    const bool mostly_open = signature.op->name == "Erf" && signature.version == 9;
    EXPECT_GE(sharp, mostly_open ? kSeeds / 2 : kSeeds * 2 / 3)
        << signature.op->name << "-" << signature.version;
  }
}

// Either op, as one loop over every pair of a tap and a position of the smaller side.
std::vector<double> PlainConvolution(const Trial& trial, bool transposed) {
  const Node& node = trial.graph.nodes[0];
  const Shape& in = trial.inputs[0].shape();
  const Shape& out = trial.graph.outputs[0].shape;
  const Shape& kernel = trial.inputs[1].shape();
  const std::vector<double> x = ToDoubles(trial.inputs[0].value);
  const std::vector<double> w = ToDoubles(trial.inputs[1].value);
  std::vector<double> y(ElementCount(out));
  for (int64_t i = 0; i < std::ssize(y) && node.HasInput(2); ++i) {
    y[i] = ToDoubles(trial.inputs[2].value)[Coordinates(i, out)[1]];
  }
  const Shape& near = transposed ? in : out;
  const Shape& far = transposed ? out : in;
  const int64_t per_group = near[1] / node.Resolved<int64_t>("group");
  const int64_t taps = ElementCount(kernel) / kernel[0];
  const auto& strides = node.Resolved<Ints>("strides");
  const auto& dilations = node.Resolved<Ints>("dilations");
  const auto& pads = node.Resolved<Ints>("pads");
  for (int64_t i = 0; i < ElementCount(near); ++i) {
    const Ints at = Coordinates(i, near);
    for (int64_t t = at[1] * taps; t < (at[1] + 1) * taps; ++t) {
      const Ints tap = Coordinates(t, kernel);
      int64_t j = at[0] * far[1] + at[1] / per_group * kernel[1] + tap[1];
      for (size_t axis = 2; axis < at.size() && j >= 0; ++axis) {
        const int64_t c =
            at[axis] * strides[axis - 2] + tap[axis] * dilations[axis - 2] - pads[axis - 2];
        j = c >= 0 && c < far[axis] ? j * far[axis] + c : -1;
      }
      if (j >= 0) y[transposed ? j : i] += w[t] * x[transposed ? i : j];
    }
  }
  return y;
}

TEST(Draws, ConvolutionsAgreeWithAPlainLoop) {
  for (const bool transposed : {false, true}) {
    for (int seed = 0; seed < 40; ++seed) {
      Trial trial = DrawTrial(reference::FindSignature(transposed ? "ConvTranspose" : "Conv", 22),
                              seed, Probe::kExact);
      const Estimate y = reference::Evaluate(trial.graph, trial.inputs, {}).outputs[0];
      EXPECT_EQ(ToDoubles(y.value), PlainConvolution(trial, transposed)) << seed;
    }
  }
}

TEST(Probes, TheSpecialOneReachesBodyAndTail) {
  const std::vector<double> x = ToDoubles(Drawn({512}, {}, 1, Probe::kSpecial).value);
  for (const double wanted : {kInf, -kInf, 0.0, 0x1p-149, kFloat32Format.max, 0.5}) {
    EXPECT_GT(std::ranges::count(x, wanted), 0) << wanted;
  }
  const std::vector<double> sparse =
      ToDoubles(Drawn({512}, {.terms = 128}, 1, Probe::kSpecial).value);
  const std::vector<double> plain = ToDoubles(Drawn({512}, {.terms = 128}, 1).value);
  int changed = 0;
  for (size_t i = 0; i < plain.size(); ++i) changed += sparse[i] != plain[i] ? 1 : 0;
  EXPECT_EQ(changed, 3);
  EXPECT_NE(sparse.back(), plain.back());
}

// The first words of Philox 4x64-10 for a zero key and counter, as its authors publish them.
TEST(Probes, DrawFromPhilox) {
  reference::Random random({0, 0});
  EXPECT_EQ(random.Next(), 0x16554d9eca36314cU);
  EXPECT_EQ(random.Next(), 0xdb20fe9d672d0fdcU);
}

TEST(Probes, NormalDataHasItsMomentsAndItsTails) {
  const Distribution normal{Distribution::Kind::kNormal, 3, 2};
  const Estimate drawn =
      Generate({"x", DType::kFloat64, {200'000}}, normal, reference::Random({5, 6}));
  double sum = 0;
  double squares = 0;
  int beyond_three = 0;
  for (const double x : ToDoubles(drawn.value)) {
    sum += x;
    squares += (x - 3) * (x - 3);
    beyond_three += std::abs(x - 3) > 6 ? 1 : 0;
  }
  EXPECT_NEAR(sum / 200'000, 3, 0.02);
  EXPECT_NEAR(squares / 200'000, 4, 0.05);
  EXPECT_NEAR(beyond_three, 540, 100);
}

}  // namespace
}  // namespace oprig
