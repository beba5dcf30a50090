// Each quick way against the plain one that it stands for.
#include <gtest/gtest.h>

#include "harness/judge/survey.h"
#include "harness/judge/tame_stretch.h"
#include "reference/fast_elements.h"
#include "reference/normal.h"
#include "reference/pieces.h"
#include "tests/reference/one_op.h"

namespace oprig {
namespace {

using reference::Estimate;

bool SameBytes(const Tensor& a, const Tensor& b) {
  return std::ranges::equal(a.bytes(), b.bytes());
}

// Every value of 16 bits, each tie between two, and the doubles next to those.
TEST(FastElements, AgreeWithThePlainOnesToTheBit) {
  for (const DType dtype : {DType::kFloat16, DType::kBFloat16}) {
    Tensor all(dtype, {1 << 16});
    for (int i = 0; i < all.size(); ++i) all.mutable_data<uint16_t>()[i] = i;
    std::vector<double> read(all.size());
    reference::ReadFast(all, 0, read);
    std::vector<double> values = {kNaN, kInf, -kInf, 1e300, -1e-300, 0x1p-140};
    for (int i = 0; const double x : ToDoubles(all)) {
      ASSERT_TRUE(std::isnan(x) ? std::isnan(read[i])
                                : std::bit_cast<uint64_t>(x) == std::bit_cast<uint64_t>(read[i]))
          << i;
      ++i;
      if (!std::isfinite(x)) continue;
      const double tie = x + std::copysign(FormatOf(dtype).Ulp(x) / 2, x);
      values.insert(values.end(), {x, tie, std::nextafter(tie, kInf), std::nextafter(tie, -kInf)});
    }
    Tensor written(dtype, {std::ssize(values)});
    reference::WriteFast(values, 0, written);
    EXPECT_TRUE(SameBytes(written, FromDoubles(dtype, written.shape(), values)));
  }
  for (const DType dtype : {DType::kInt8, DType::kUInt8, DType::kInt4, DType::kUInt4}) {
    std::vector<double> values;
    for (WideInt v = Lowest(dtype); v <= Highest(dtype); ++v)
      values.push_back(static_cast<double>(v));
    Tensor written(dtype, {std::ssize(values)});
    reference::WriteFast(values, 0, written);
    EXPECT_TRUE(SameBytes(written, FromDoubles(dtype, written.shape(), values)));
  }
}

// The figure is from Random123's own Philox4x64, one counter at a time.
TEST(Random, HasTheSameStreamOnEveryInstructionSet) {
  reference::Random random({1, 2}, {3, 4});
  uint64_t folded = 0;
  for (int i = 0; i < 100; ++i) folded = folded * 31 + random.Next();
  EXPECT_EQ(folded, 0x9ce79a07feb7a56eU);
}

TEST(Random, NormalsDoNotDependOnHowManyAreDrawnAtOnce) {
  reference::Random together({1, 2});
  reference::Random apart({1, 2});
  std::vector<double> many(600);
  reference::DrawNormals(together, many);
  for (const double x : many) {
    double one = 0;
    reference::DrawNormals(apart, {&one, 1});
    ASSERT_EQ(one, x);
  }
}

Estimate PartOf(Estimate y, int64_t first, int64_t size) {
  y.value = y.value.Part(first, {size});
  if (y.radius) y.radius = y.radius->Part(first, {size});
  return y;
}

// A single element is no whole vector, so it goes the plain way.
Survey OneByOne(const Estimate& y, const Tensor& actual) {
  Survey all;
  for (int64_t i = 0; i < y.size(); ++i)
    all.Merge(TakeSurvey(PartOf(y, i, 1), actual.Part(i, {1}), HasScatter(y)));
  return all;
}

std::vector<double> NumbersOf(const Survey& survey) {
  const Figures& f = survey.figures;
  const ErrorMoments& z = survey.moments;
  return {f.max_abs,      f.max_rel,     f.max_ulp,     f.bound_used,       f.power.count,
          f.power.signal, f.power.noise, f.power.cross, f.subnormal_signal, survey.widest,
          z.count,        z.sum,         z.outward,     z.squares,          z.common};
}

void ExpectSame(const Survey& quick, const Survey& plain) {
  const std::vector<double> got = NumbersOf(quick);
  const std::vector<double> wanted = NumbersOf(plain);
  for (size_t i = 0; i < got.size(); ++i)
    EXPECT_NEAR(got[i], wanted[i], 1e-11 * std::abs(wanted[i])) << i;
}

TEST(Survey, TameStretchesGiveThePlainFiguresAndMissNoFault) {
  constexpr int64_t kSize = 32;
  reference::Random random({5, 6});
  for (const DType dtype : {DType::kFloat32, DType::kFloat16, DType::kBFloat16}) {
    const FloatFormat& format = FormatOf(dtype);
    for (const double share : {0.0, 0.1, 1.0}) {
      // Subnormals, ties, and values on both sides of powers of two.
      std::vector<double> values(kSize);
      std::vector<double> radii(kSize);
      for (int64_t i = 0; i < kSize; ++i) {
        const double near =
            (i % 3 == 0 ? -1 : 1) * (i < 8 ? format.min_normal : std::ldexp(1, i % 5));
        values[i] = near + format.Ulp(near) * static_cast<double>(random.Between(-8, 8)) / 4;
        radii[i] = format.Ulp(near) * static_cast<double>(random.Between(1, 8)) / 4;
      }
      Estimate y{dtype, FromDoubles(DType::kFloat64, {kSize}, values)};
      if (share > 0) {
        y.radius = FromDoubles(DType::kFloat64, {kSize}, radii);
        y.scatter = {share, 1e-3};
      }
      std::vector<double> low(kSize);
      std::vector<double> high(kSize);
      ReadRanges(y, 0, {values, low, high});
      for (const double side : {-1, 1}) {
        const std::vector<double>& ends = side < 0 ? low : high;
        const Tensor right = FromDoubles(dtype, {kSize}, ends);
        const std::optional<Survey> quick = SurveyIfTame(y, right, 0, kSize, HasScatter(y), 0);
        ASSERT_TRUE(quick);
        ExpectSame(quick.value_or(Survey{}), OneByOne(y, right));
        for (int64_t i = 0; i < kSize; ++i) {
          const double next = ends[i] + side * format.Ulp(std::nextafter(ends[i], side * kInf));
          for (const double fault : {next, kNaN, side * kInf}) {
            std::vector<double> got = ends;
            got[i] = fault;
            EXPECT_EQ(Judged(y, got).wrong, 1) << dtype << " " << fault << " for " << values[i];
          }
        }
      }
    }
  }
}

// Most stretches of a sum's output are settled by their scatter alone.
TEST(Survey, LaterStretchesOfASumMissNeitherAFaultNorALargerError) {
  const Estimate y = Reshaped(Expect("MatMul", {Drawn({64, 32}, {}, 1), Drawn({32, 96}, {}, 2)}),
                              {3 * kStretchSize});
  ASSERT_TRUE(HasScatter(y));
  const std::vector<double> radii = CopyRadii(y);
  for (const double share : {0.1, 0.7, 1.5}) {
    std::vector<double> got = ToDoubles(y.value);
    got.front() += radii.front() / 2;
    got.back() += radii.back() * share;
    const Tensor actual = FromDoubles(y.dtype, y.shape(), got);
    const Survey survey = TakeSurvey(y, actual, true);
    EXPECT_EQ(survey.figures.wrong, share > 1 ? 1 : 0);
    ExpectSame(survey, OneByOne(y, actual));
  }
}

// A wide right factor goes in strips, and its columns alone do not.
TEST(Products, StripsMakeUpTheWhole) {
  constexpr int64_t kDepth = 2048;
  constexpr int64_t kCols = 530;
  for (const Probe probe : {Probe::kRandom, Probe::kExact}) {
    const Estimate a = Drawn({2, kDepth}, reference::Domain::Data(kDepth, kDepth), 1, probe);
    const Estimate b = Drawn({kDepth, kCols}, reference::Domain::Weights(kDepth), 2, probe);
    const Estimate c = Drawn({2, kCols}, {}, 3, probe);
    const Estimate y = Expect("Gemm", {a, b, c});
    for (const int64_t col : {0, 239, 240, 529}) {
      const auto column = [&](const Estimate& x) {
        return Viewed(x, {{x.dim(0), 1}, {kCols, 1}, col});
      };
      const Estimate alone = Expect("Gemm", {a, column(b), column(c)});
      for (const int64_t row : {0, 1}) {
        EXPECT_NEAR(ToDoubles(column(y).value)[row], ToDoubles(alone.value)[row], 1e-12);
        EXPECT_NEAR(CopyRadii(column(y))[row], CopyRadii(alone)[row], 1e-15);
      }
    }
  }
}

TEST(Pieces, MakeUpTheWhole) {
  const std::vector<std::pair<Shape, Shape>> pairs = {
      {{3, 5, 7}, {3, 5, 7}},  {{1, 101}, {}},      {{3, 5, 7}, {5, 1}},
      {{3, 1, 40}, {1, 2, 1}}, {{7}, {1, 9, 2, 7}}, {{4, 1, 16}, {4, 3, 16}}};
  for (const auto& [a, b] : pairs) {
    const std::vector<Estimate> inputs = {Drawn(a, {}, 1), Drawn(b, {}, 2)};
    const Graph graph = GraphOf("Sub", inputs, {});
    const Estimate whole = Expect("Sub", inputs);
    EXPECT_FALSE(reference::Pieces::Of(graph, inputs, whole.size(), 16));
    const reference::Pieces pieces = reference::Pieces::Of(graph, inputs, 16, 16).value();
    EXPECT_EQ(pieces.shape(), whole.shape());
    int64_t next = 0;
    for (int64_t i = 0; i < pieces.count(); ++i) {
      reference::Pieces::Piece piece = pieces.At(i);
      const Estimate y = reference::Evaluate(piece.graph, piece.inputs, {}).outputs.at(0);
      ASSERT_EQ(piece.first, next);
      EXPECT_EQ(piece.shape, y.shape());
      EXPECT_TRUE(y.size() >= 8 && y.size() < 32) << y.size();
      EXPECT_TRUE(SameBytes(y.value, whole.value.Part(next, y.shape())));
      next += y.size();
    }
    EXPECT_EQ(next, whole.size());
  }
  const std::vector<Estimate> rows = {Drawn({10, 10}, {}, 1)};
  EXPECT_FALSE(reference::Pieces::Of(GraphOf("Softmax", rows, {}), rows, 16, 16));
}

TEST(Pieces, TakeClipOnlyWithScalarBounds) {
  for (const Shape& bound : {Shape{}, Shape{10, 1}, Shape{1, 1, 1}}) {
    const std::vector<Estimate> inputs = {Drawn({10, 10}, {}, 1), Drawn(bound, {}, 2)};
    const Graph graph = GraphOf("Clip", inputs, {});
    EXPECT_EQ(reference::Pieces::Of(graph, inputs, 16, 16).has_value(), bound.empty());
  }
}

}  // namespace
}  // namespace oprig
