// The sampling, detection and signal ops: fast paths against plain loops, doubts, and broken rules.
#include <gtest/gtest.h>

#include <complex>
#include <numbers>

#include "core/error.h"
#include "tests/reference/one_op.h"

namespace oprig {
namespace {

using reference::Estimate;

Estimate Wholes(const std::vector<double>& values, const Shape& shape = {}) {
  return Given(values, shape, DType::kInt64);
}

template <typename Real>
std::vector<double> DirectDft(const Estimate& signal) {
  const std::vector<double> x = ToDoubles(signal.value);
  const size_t n = x.size() / 2;
  std::vector<double> y;
  for (size_t k = 0; k < n; ++k) {
    std::complex<Real> sum = 0;
    for (size_t j = 0; j < n; ++j) {
      const Real angle =
          -2 * std::numbers::pi_v<Real> * static_cast<Real>(j * k) / static_cast<Real>(n);
      sum += std::polar<Real>(1, angle) * std::complex<Real>(x[2 * j], x[2 * j + 1]);
    }
    y.insert(y.end(), {static_cast<double>(sum.real()), static_cast<double>(sum.imag())});
  }
  return y;
}

TEST(Dft, AgreesWithTheDirectSumOnSmoothAndPrimeLengths) {
  for (const int64_t n : {1, 2, 7, 31, 37, 64, 74, 210, 257}) {
    const Estimate x = Drawn({1, n, 2}, {.run = 0}, n);
    const std::vector<double> fast = ToDoubles(Expect("DFT", {x}).value);
    const std::vector<double> plain = DirectDft<long double>(x);
    for (size_t i = 0; i < plain.size(); ++i) ASSERT_NEAR(fast[i], plain[i], 1e-12) << n;
  }
}

TEST(Dft, AdmitsTheDirectSumInFloat32ButNotAnErrorOfOnePercent) {
  for (const int64_t n : {5, 64, 401}) {
    for (const Estimate& x :
         {Drawn({1, n, 2}, {.run = 0}, n), Given(std::vector(2 * n, 0.1), {1, n, 2})}) {
      const Estimate expected = Expect("DFT", {x});
      std::vector<double> y = DirectDft<float>(x);
      EXPECT_EQ(Judged(expected, y).wrong, 0) << n;
      for (double& value : y) value *= 1.01;
      EXPECT_GT(Judged(expected, y).wrong, 0) << n;
    }
  }
}

TEST(GridSample, AdmitsEitherCellOnlyWhereRoundingMayCrossATie) {
  const Estimate x = Given({10, 20, 30}, {1, 1, 3});
  const auto wrong = [&](double at, double y) {
    const Attributes nearest = {{"mode", std::string("nearest")}};
    return Judged(Expect("GridSample", {x, Given({at}, {1, 1, 1})}, nearest), {y}).wrong;
  };
  EXPECT_EQ(wrong(1.0 / 3, 20), 0);
  EXPECT_EQ(wrong(1.0 / 3, 30), 0);
  EXPECT_EQ(wrong(0.33333, 30), 1);
  EXPECT_EQ(wrong(0.33334, 20), 1);
}

TEST(GridSample, AdmitsATinyCellBesideALargeOneAtATie) {
  const Estimate y =
      Expect("GridSample", {Given({0, 0x1p-149, -16}, {1, 1, 3}), Given({1.0 / 3}, {1, 1, 1})},
             {{"mode", std::string("nearest")}});
  EXPECT_EQ(Judged(y, {0x1p-149}).wrong, 0);
  EXPECT_EQ(Judged(y, {1e-6}).wrong, 1);
}

TEST(GridSample, AdmitsSubnormalProductsThatRoundUpTwice) {
  // Both weights are 0.6, so 0.36 of the least subnormal may come out as all of it.
  const Estimate y = Expect(
      "GridSample", {Given({0x1p-149, 0, 0, 0}, {1, 1, 2, 2}), Given({-0.1, -0.1}, {1, 1, 1, 2})});
  EXPECT_EQ(Judged(y, {0x1p-149}).wrong, 0);
  EXPECT_EQ(Judged(y, {0x1p-140}).wrong, 1);
}

TEST(GridSample, AdmitsBothReadingsOfACubicBeyondTheBorder) {
  // At -0.75, a clamped tap at a distance of 1.75 has the weight -9/256.
  const Estimate y =
      Expect("GridSample", {Given({0, 256, 0, 0}, {1, 1, 4}), Given({-1.125}, {1, 1, 1})},
             {{"mode", std::string("cubic")}, {"padding_mode", std::string("border")}});
  EXPECT_EQ(Judged(y, {0}).wrong, 0);
  EXPECT_EQ(Judged(y, {-9}).wrong, 0);
  EXPECT_EQ(Judged(y, {-10}).wrong, 1);
}

TEST(GridSample, SurvivesAnyCoordinate) {
  const Estimate grid = Given({kNaN, kInf, -3e38, 1e30, -1e9}, {1, 5, 1});
  for (const char* mode : {"linear", "nearest", "cubic"}) {
    for (const std::string padding : {"zeros", "border", "reflection"}) {
      const Estimate y = Expect("GridSample", {Given({5, 6, 7}, {1, 1, 3}), grid},
                                {{"mode", std::string(mode)}, {"padding_mode", padding}});
      const double border = padding == "border" ? 1 : 0;
      const Figures figures = Judged(y, {0, 0, 0, 7 * border, 5 * border});
      EXPECT_EQ(figures.wrong, 0);
      EXPECT_EQ(figures.open, padding == "reflection" ? 5 : 3) << mode << padding;
    }
  }
}

TEST(DeformConv, WithoutOffsetsIsConv) {
  const Estimate x = Drawn({2, 4, 13, 14}, reference::Domain::Data(12, 1), 1, Probe::kExact);
  const Estimate w = Drawn({6, 2, 3, 2}, reference::Domain::Weights(12), 2, Probe::kExact);
  const Attributes attrs = {
      {"group", int64_t{2}}, {"pads", Ints{1, 0, 2, 1}}, {"dilations", Ints{1, 2}}};
  const Shape shape = {2, 12, 14, 13};
  const Estimate y =
      Expect("DeformConv", {x, w, Given(std::vector<double>(ElementCount(shape)), shape)}, attrs);
  EXPECT_EQ(ToDoubles(y.value), ToDoubles(Expect("Conv", {x, w}, attrs).value));
  EXPECT_FALSE(y.radius);
}

TEST(MaxUnpool, OpensOnlyAPlaceThatDifferentValuesClaim) {
  const Estimate y =
      Expect("MaxUnpool", {Given({1, 1, 2, 3}, {1, 1, 4}), Wholes({1, 1, 3, 3}, {1, 1, 4})},
             {{"kernel_shape", Ints{2}}});
  const Figures figures = Judged(y, {0, 1, 0, 9, 0});
  EXPECT_EQ(figures.wrong, 0);
  EXPECT_EQ(figures.open, 1);
}

TEST(VisionRules, AreNamedWhenBroken) {
  const Estimate image = Given({1, 2, 3, 4}, {1, 1, 2, 2});
  const Estimate signal = Given({1, 2, 3, 4}, {1, 4, 1});
  const Estimate huge = Wholes({0x1p62});
  const auto refuses = [](const std::string& op, const std::vector<Estimate>& inputs,
                          const Attributes& attrs, std::string_view rule) {
    try {
      Expect(op, inputs, attrs);
      ADD_FAILURE() << op << " took what breaks " << rule;
    } catch (const InvalidInput& error) {
      EXPECT_NE(std::string_view(error.what()).find(rule), std::string_view::npos) << error.what();
    }
  };
  refuses("GridSample", {image, Given({0}, {1, 1, 1, 1})}, {}, "coordinates last");
  refuses("AffineGrid", {signal, Wholes({1, 1, 2, 2})}, {}, "'theta'");
  refuses("RoiAlign", {image, Given({0, 0, 1, 1}, {1, 4}), Wholes({1})}, {}, "'batch_indices'");
  refuses("RoiAlign", {image, Given({0, 0, 1e6, 1e6}, {1, 4}), Wholes({0})}, {}, "limit");
  refuses("MaxRoiPool", {image, Given({kNaN, 0, 0, 1, 1}, {1, 5})}, {{"pooled_shape", Ints{1, 1}}},
          "batch index");
  refuses("NonMaxSuppression", {signal, signal}, {}, "'boxes'");
  refuses("DeformConv", {image, image, image}, {}, "'offset'");
  refuses("Col2Im", {signal, Wholes({3, 3}), Wholes({2, 2})}, {}, "blocks");
  refuses("MaxUnpool", {image, Wholes({0, 1, 2, 9}, {1, 1, 2, 2})}, {{"kernel_shape", Ints{2, 2}}},
          "'I'");
  refuses("GlobalLpPool", {image}, {{"p", int64_t{0}}}, "'p'");
  refuses("DFT", {signal, huge}, {}, "limit");
  refuses("DFT", {image}, {{"onesided", int64_t{1}}}, "real input");
  refuses("STFT", {signal, Wholes({0})}, {}, "'frame_step'");
  refuses("HannWindow", {huge}, {}, "limit");
  refuses("MelWeightMatrix", {huge, huge, huge, Given({0}), Given({1})}, {}, "limit");
}

}  // namespace
}  // namespace oprig
