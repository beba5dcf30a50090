// HannWindow, HammingWindow, BlackmanWindow and MelWeightMatrix: weights made from a few numbers.
#include <algorithm>
#include <numbers>

#include "reference/bounded/conversion.h"
#include "reference/definition/op.h"
#include "reference/scalar_inputs.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

constexpr int64_t kSliceSize = 2048;

struct Weight {
  double value;
  double radius;
};

// Nothing ties the arithmetic to the output's type, and the windows' function bodies use float32.
double UnitOf(const Call& call) {
  return std::max(call.arithmetic().Unit(call.arithmetic().compute), kFloat32Format.unit);
}

Outputs Tabulated(const Call& call, const Shape& shape,
                  const std::function<Weight(int64_t)>& weight) {
  const DType dtype = call.Type("output_datatype");
  Collector y(dtype, shape);
  for (int64_t first = 0, size = ElementCount(shape); first < size; first += kSliceSize) {
    const int64_t count = std::min(kSliceSize, size - first);
    const Bounded slice{&call.arithmetic(), 1, count, NewPlane(count), NewPlane(count)};
    for (int64_t i = 0; i < count; ++i) {
      const Weight element = weight(first + i);
      slice.value[i] = element.value;
      slice.radius[i] = element.radius;
    }
    y.Put(ConvertedTo(slice, dtype), first);
  }
  return {std::move(y).Finish()};
}

// a0 - a1 cos t + a2 cos 2t, with the coefficients of the function bodies.
//
// The angle has five roundings: 2 pi, the period, a division by way of the reciprocal, and the
// product. The coefficients add up to 1, so a cosine's 4 ulps make 8u; their own roundings, the
// products and the two sums make 4u.
Outputs CosineWindow(Call& call, double a0, double a1, double a2) {
  const int64_t size = IntScalar(call, "size", 0);
  const auto period = static_cast<double>(size - (call.Flag("periodic") ? 0 : 1));
  const double unit = UnitOf(call);
  const Numerics& declared = call.arithmetic().declared;
  const double ulps = declared.function_ulps > 0 ? declared.function_ulps : 4;
  const double own = (2 * ulps + 4) * unit + declared.function_error;
  return Tabulated(call, {size}, [&](int64_t n) -> Weight {
    if (period == 0) {
      call.arithmetic().NoteOpen("a symmetric window of one point divides by zero");
      return {1, kInf};
    }
    const double angle = 2 * std::numbers::pi * static_cast<double>(n) / period;
    const double moved = 5 * unit * angle;
    const double slope = a1 * (std::abs(std::sin(angle)) + moved) +
                         2 * a2 * (std::abs(std::sin(2 * angle)) + 2 * moved);
    return {a0 - a1 * std::cos(angle) + a2 * std::cos(2 * angle), slope * moved + own};
  });
}

// The bin of the spectrum in which a triangle has a corner, and the range that rounding allows.
struct Corner {
  double bin;
  double low;
  double high;
};

// The text does not place the triangles. ONNX's own test does: n + 2 corners at steps of 1 / (n +
// 2) of the range in mel, each moved down to the bin (dft_length + 1) hertz / sample_rate.
//
// Mel is a multiple of t = log(1 + hertz / 700). An error in t is a relative one in 700 + hertz:
// 2u for the logarithm's argument, 32u for pow's 16 ulps and 6u for the steps after it; and of the
// greatest t, 6u for the logarithm's 3 ulps and 10u for the steps between the two.
std::vector<Corner> MelCorners(Call& call, int64_t bands, int64_t length) {
  const double lower = FloatScalar(call, "lower_edge_hertz");
  const double upper = FloatScalar(call, "upper_edge_hertz");
  const auto rate = static_cast<double>(IntScalar(call, "sample_rate", 1));
  Require(lower >= 0 && lower <= upper && upper < kInf,
          "the edges must be finite, with 0 <= 'lower_edge_hertz' <= 'upper_edge_hertz'");
  if (upper > rate / 2) call.LeaveOpen("the bands reach beyond the spectrum");
  const double first = std::log1p(lower / 700);
  const double last = std::log1p(upper / 700);
  const double per_hertz = static_cast<double>(length + 1) / rate;
  const double relative = (40 + 16 * last) * UnitOf(call);
  std::vector<Corner> corners;
  for (int64_t i = 0; i < bands + 2; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(bands + 2);
    const double hertz = 700 * std::expm1(first + share * (last - first));
    const double error = hertz == 0 ? 0 : relative * (700 + hertz);
    corners.push_back({std::floor(hertz * per_hertz), std::floor((hertz - error) * per_hertz),
                       std::floor((hertz + error) * per_hertz)});
  }
  return corners;
}

double Triangle(double bin, double left, double peak, double right) {
  if (bin == peak) return 1;
  if (bin <= left || bin >= right) return 0;
  return bin < peak ? (bin - left) / (peak - left) : (right - bin) / (right - peak);
}

// A slope's weight is a quotient, perhaps by way of the reciprocal. Where a corner is in doubt,
// the weights of either bin are admitted.
Weight MelWeight(double bin, const Corner& left, const Corner& peak, const Corner& right,
                 double unit) {
  if (bin < left.low || bin > right.high) return {0, 0};
  const double value = Triangle(bin, left.bin, peak.bin, right.bin);
  double radius = 0;
  for (const double from : {left.low, left.high}) {
    for (const double top : {peak.low, std::clamp(bin, peak.low, peak.high), peak.high}) {
      for (const double to : {right.low, right.high}) {
        const double other = Triangle(bin, from, top, to);
        radius = std::max(radius, std::abs(other - value) + (other < 1 ? 2 * unit * other : 0));
      }
    }
  }
  return {value, radius};
}

Outputs MelWeightMatrix(Call& call) {
  const int64_t bands = IntScalar(call, "num_mel_bins", 0);
  const int64_t length = IntScalar(call, "dft_length", 1);
  const Shape shape = {length / 2 + 1, bands};
  ElementCount(shape);
  const std::vector<Corner> corners = MelCorners(call, bands, length);
  const double unit = UnitOf(call);
  return Tabulated(call, shape, [&](int64_t index) {
    const int64_t bin = index / bands;
    const int64_t band = index % bands;
    return MelWeight(static_cast<double>(bin), corners[band], corners[band + 1], corners[band + 2],
                     unit);
  });
}

void DrawOutputType(Draft& draft, std::string_view variable) {
  const DType dtype = draft.Type(variable);
  if (dtype != DType::kFloat32 || draft.Chance(0.5))
    draft.Set("output_datatype", static_cast<int64_t>(dtype));
}

void DrawMel(Draft& draft) {
  const auto rate = draft.Pick<double>({8000, 16000, 22050, 44100});
  draft.Input("num_mel_bins", {}, {static_cast<double>(draft.Dim())});
  draft.Input("dft_length", {}, {draft.Pick<double>({1, 8, 15, 64, 255, 400})});
  draft.Input("sample_rate", {}, {rate});
  draft.Input("lower_edge_hertz", {}, {draft.Pick<double>({0, 0, 20, 125, 300})});
  draft.Input("upper_edge_hertz", {}, {rate * draft.Pick({0.2, 0.45, 0.49})});
  DrawOutputType(draft, "T3");
}

Op WindowOp(std::string_view name, double a0, double a1, double a2) {
  return {.name = name,
          .versions = {17},
          .types = {{"T1", kIndexTypes}, {"T2", kFloats | kIntegers}},
          .inputs = {ScalarPort("size", "T1")},
          .outputs = {{"output", "T2"}},
          .attrs = {{"output_datatype", DType::kFloat32}, Attr::Flag("periodic", true)},
          .draw =
              [](Draft& draft) {
                draft.Input("size", {}, {static_cast<double>(draft.Dim() * draft.Between(1, 9))});
                draft.MaybeFlag("periodic");
                DrawOutputType(draft, "T2");
              },
          .formula = [=](Call& call) { return CosineWindow(call, a0, a1, a2); }};
}

}  // namespace

Ops SignalWeightsOps() {
  return {WindowOp("HannWindow", 0.5, 0.5, 0),
          WindowOp("HammingWindow", 25.0 / 46, 21.0 / 46, 0),
          WindowOp("BlackmanWindow", 0.42, 0.5, 0.08),
          {.name = "MelWeightMatrix",
           .versions = {17},
           .types = {{"T1", kIndexTypes}, {"T2", kFloats}, {"T3", kFloats | kIntegers}},
           .inputs = {ScalarPort("num_mel_bins", "T1"), ScalarPort("dft_length", "T1"),
                      ScalarPort("sample_rate", "T1"), ScalarPort("lower_edge_hertz", "T2"),
                      ScalarPort("upper_edge_hertz", "T2")},
           .outputs = {{"output", "T3"}},
           .attrs = {{"output_datatype", DType::kFloat32}},
           .draw = DrawMel,
           .formula = MelWeightMatrix}};
}

}  // namespace oprig::reference
