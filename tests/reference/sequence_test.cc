// The ranges of Attention, LSTM, Einsum and Det against plain float32 loops: the right ones must
// fit, and those with a small fault must not.
#include <gtest/gtest.h>

#include "tests/reference/one_op.h"

namespace oprig {
namespace {

using reference::Domain;
using reference::Estimate;

std::vector<float> FloatsOf(const Estimate& x) {
  return {x.value.data<float>(), x.value.data<float>() + x.size()};
}

float Inner(const float* a, const float* b, int64_t count, float sum = 0) {
  for (int64_t i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

float Half(float x) { return static_cast<float>(kFloat16Format.Round(x)); }

// One head, a key at a time, rescaling whenever the maximum rises.
std::vector<double> OnlineAttention(const std::vector<Estimate>& in, bool half_weights) {
  const std::vector<float> q = FloatsOf(in[0]);
  const std::vector<float> k = FloatsOf(in[1]);
  const std::vector<float> v = FloatsOf(in[2]);
  const int64_t size = in[0].dim(3);
  std::vector<double> y;
  for (int64_t i = 0; i < in[0].dim(2); ++i) {
    std::vector<float> sums(size);
    float top = -std::numeric_limits<float>::infinity();
    float total = 0;
    for (int64_t j = 0; j < in[1].dim(2); ++j) {
      const float score =
          Inner(&q[i * size], &k[j * size], size) / std::sqrt(static_cast<float>(size));
      const float rescale = std::exp(top - std::max(top, score));
      top = std::max(top, score);
      const float weight = half_weights ? Half(std::exp(score - top)) : std::exp(score - top);
      total = total * rescale + weight;
      for (int64_t e = 0; e < size; ++e) sums[e] = sums[e] * rescale + weight * v[j * size + e];
    }
    for (const float sum : sums) y.push_back(sum / total);
  }
  return y;
}

TEST(Attention, AdmitsAnOnlineSoftmaxButNotHalfPrecisionWeights) {
  const std::vector in = {Drawn({1, 1, 70, 24}, Domain::Data(24, 24), 1),
                          Drawn({1, 1, 200, 24}, {.low = -1, .high = 1, .run = 0}, 2),
                          Drawn({1, 1, 200, 24}, Domain::Data(200, 0), 3)};
  const Estimate y = Expect("Attention", in);
  EXPECT_EQ(Judged(y, OnlineAttention(in, false)).wrong, 0);
  EXPECT_GT(Judged(y, OnlineAttention(in, true)).wrong, 0);
}

TEST(Attention, AdmitsAMaximumThatRisesAtEveryKey) {
  std::vector<double> keys(3000);
  for (size_t j = 0; j < keys.size(); ++j) keys[j] = static_cast<double>(j) / 8192;
  const std::vector in = {Given({0.7}, {1, 1, 1, 1}), Given(keys, {1, 1, 3000, 1}),
                          Given(keys, {1, 1, 3000, 1})};
  EXPECT_EQ(Judged(Expect("Attention", in), OnlineAttention(in, false)).wrong, 0);
}

// One sequence. From step `half_from` on, H is kept in float16.
std::vector<double> PlainLstm(const std::vector<Estimate>& in, int64_t half_from) {
  const std::vector<float> x = FloatsOf(in[0]);
  const std::vector<float> w = FloatsOf(in[1]);
  const std::vector<float> r = FloatsOf(in[2]);
  const int64_t width = in[0].dim(2);
  const int64_t units = in[2].dim(2);
  const auto sigmoid = [](float v) { return (1 + std::tanh(v / 2)) / 2; };
  std::vector<float> h(units);
  std::vector<float> c(units);
  std::vector<float> gates(4 * units);
  std::vector<double> y;
  for (int64_t step = 0; step < in[0].dim(0); ++step) {
    for (int64_t g = 0; g < 4 * units; ++g) {
      gates[g] =
          Inner(&x[step * width], &w[g * width], width, Inner(h.data(), &r[g * units], units));
    }
    for (int64_t j = 0; j < units; ++j) {
      c[j] = sigmoid(gates[2 * units + j]) * c[j] +
             sigmoid(gates[j]) * std::tanh(gates[3 * units + j]);
      h[j] = sigmoid(gates[units + j]) * std::tanh(c[j]);
      y.push_back(h[j]);
      if (step >= half_from) h[j] = Half(h[j]);
    }
  }
  return y;
}

TEST(Lstm, IsSoundAndSharpAfterAHundredSteps) {
  for (const int64_t units : {3, 16, 48}) {
    const std::vector in = {Drawn({100, 1, 8}, Domain::Data(8, 8), units),
                            Drawn({1, 4 * units, 8}, Domain::Weights(8), units + 1),
                            Drawn({1, 4 * units, units}, Domain::Weights(3 * units), units + 2)};
    const Estimate y = Expect("LSTM", in);
    const Figures right = Judged(y, PlainLstm(in, 100));
    EXPECT_EQ(right.wrong + right.open, 0) << units;
    EXPECT_GT(Judged(y, PlainLstm(in, 90)).wrong, 0) << units;
  }
}

TEST(Einsum, AdmitsEveryOrderOfThreeOperands) {
  constexpr int64_t kSize = 24;
  const Shape shape = {kSize, kSize};
  const std::vector in = {Drawn(shape, Domain::Data(kSize, 0), 1),
                          Drawn(shape, Domain::Weights(kSize), 2),
                          Drawn(shape, Domain::Weights(kSize), 3)};
  const Estimate y = Expect("Einsum", in, {{"equation", std::string("ij,jk,kl->il")}});
  const auto times = [](const std::vector<float>& p, const std::vector<float>& q) {
    std::vector<float> product(kSize * kSize);
    for (int64_t at = 0; at < kSize * kSize * kSize; ++at) {
      const int64_t cell = at / kSize;
      product[cell] += p[cell / kSize * kSize + at % kSize] * q[at % kSize * kSize + cell % kSize];
    }
    return product;
  };
  const auto wrong = [&](const std::vector<float>& got) {
    return Judged(y, {got.begin(), got.end()}).wrong;
  };
  const std::vector<float> a = FloatsOf(in[0]);
  const std::vector<float> b = FloatsOf(in[1]);
  const std::vector<float> c = FloatsOf(in[2]);
  EXPECT_EQ(wrong(times(times(a, b), c)), 0);
  EXPECT_EQ(wrong(times(a, times(b, c))), 0);
  std::vector<float> coarse = times(a, b);
  std::ranges::transform(coarse, coarse.begin(), Half);
  EXPECT_GT(wrong(times(coarse, c)), 0);
}

// By minors along the first of the rows that are left; `used` has a bit for each column taken.
float Expansion(const float* rows, int64_t order, unsigned used = 0) {
  if (std::popcount(used) == order) return 1;
  float sum = 0;
  float sign = 1;
  for (int64_t j = 0; j < order; ++j) {
    if ((used >> j & 1) != 0) continue;
    sum += sign * rows[j] * Expansion(rows + order, order, used | 1U << j);
    sign = -sign;
  }
  return sum;
}

TEST(Det, AgreesWithExpansionByMinors) {
  for (const int64_t order : {2, 3, 4}) {
    for (const Probe probe : {Probe::kRandom, Probe::kExact}) {
      const Estimate x = Drawn({500, order, order}, {.exact_max = 2}, order, probe);
      const std::vector<float> matrices = FloatsOf(x);
      std::vector<double> y(500);
      for (size_t i = 0; i < y.size(); ++i) y[i] = Expansion(&matrices[i * order * order], order);
      const Estimate expected = Expect("Det", {x});
      EXPECT_EQ(Judged(expected, y).wrong, 0) << order;
      for (double& value : y) value *= 1.001;
      EXPECT_GT(Judged(expected, y).wrong, 250) << order;
    }
  }
}

TEST(Rnn, SoftplusIsOpenOnlyWhereItsExponentialOverflows) {
  const Estimate y =
      Expect("RNN", {Given({50, 100}, {1, 2, 1}), Given({1}, {1, 1, 1}), Given({0}, {1, 1, 1})},
             {{"hidden_size", int64_t{1}}, {"activations", Strings{"Softplus"}}});
  const double inf = std::numeric_limits<double>::infinity();
  EXPECT_EQ(Judged(y, {50, inf}).wrong, 0);
  EXPECT_EQ(Judged(y, {inf, inf}).wrong, 1);
}

}  // namespace
}  // namespace oprig
