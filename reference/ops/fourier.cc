// DFT and STFT.
#include "reference/bounded/fourier.h"

#include <algorithm>

#include "reference/bounded/elementwise.h"
#include "reference/definition/op.h"
#include "reference/scalar_inputs.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

constexpr int64_t kSliceSize = 4096;

FourierKind CheckedKind(const Estimate& x, int64_t length, bool inverse, bool onesided) {
  const int64_t parts = x.shape().back();
  Require(parts == 1 || parts == 2, "the last dimension is ", parts,
          ", but must be 1 for a real signal or 2 for a complex one");
  Require(!onesided || parts == (inverse ? 2 : 1), "'onesided' needs a ",
          inverse ? "complex" : "real", " input");
  Require(length >= (onesided ? 1 : 0), "the signal is too short for a one-sided transform");
  return {length, parts, inverse, onesided};
}

// Transforms the last two axes of a view of `x`, each row first multiplied by `window` if there is
// one. Frames that overlap are not independent of each other, but the terms within each still are.
Estimate Transformed(const Arithmetic& arithmetic, const Estimate& x, const View& view,
                     const FourierKind& kind, const Estimate* window) {
  const int64_t rank = std::ssize(view.shape);
  Shape shape = view.shape;
  shape[rank - 2] = kind.OutputLength();
  shape[rank - 1] = kind.OutputParts();
  Collector y(x.dtype, shape);
  if (ElementCount(shape) == 0) return std::move(y).Finish();
  const Estimate signals = Viewed(x, view);
  const int64_t rows = ElementCount(shape, 0, rank - 2);
  const int64_t cols = view.shape[rank - 2] * kind.parts;
  std::optional<Bounded> weights;
  if (window != nullptr) {
    const Bounded column = Load(arithmetic, *window, 0, kind.length, 1);
    weights = Reshaped(Expanded(column, kind.length, kind.parts), 1, cols);
  }
  Fourier fourier(kind);
  for (int64_t row = 0, step = CeilDiv(kSliceSize, kind.length); row < rows; row += step) {
    Bounded slice = Load(arithmetic, signals, row * cols, std::min(step, rows - row), cols);
    if (weights) slice = slice * *weights;
    slice.origin = x.origin;
    y.Put(fourier.Transform(slice), row * kind.OutputLength() * kind.OutputParts());
  }
  return std::move(y).Finish();
}

int64_t SignalAxis(Call& call) {
  const int64_t rank = call.Input("input").rank();
  int64_t given = -2;
  if (call.Has("axis")) given = call.version() < 20 ? call.Int("axis") : IntScalar(call, "axis");
  const int64_t axis = CheckedAxis(given, rank, "axis");
  Require(axis < rank - 1, "'axis' is the last, which holds the real and imaginary parts");
  call.Resolve("axis", axis);
  return axis;
}

Outputs Dft(Call& call) {
  const Estimate& x = call.Input("input");
  const int64_t axis = SignalAxis(call);
  const bool inverse = call.Flag("inverse");
  const bool onesided = call.Flag("onesided");
  const int64_t natural = inverse && onesided ? 2 * (x.dim(axis) - 1) : x.dim(axis);
  const int64_t length = call.Has("dft_length") ? IntScalar(call, "dft_length", 1) : natural;
  const FourierKind kind = CheckedKind(x, length, inverse, onesided);
  const Ints order = AxesLast(x.rank(), {axis, x.rank() - 1});
  View view = PermutedView(x.shape(), order);
  view.shape[x.rank() - 2] = std::min(x.dim(axis), kind.InputLength());
  return {Transposed(Transformed(call.arithmetic(), x, view, kind, nullptr), Inverse(order))};
}

int64_t FrameLength(Call& call) {
  if (call.Has("frame_length")) {
    const int64_t length = IntScalar(call, "frame_length", 1);
    Require(!call.Has("window") || call.Input("window").dim(0) == length,
            "'window' needs 'frame_length' elements");
    return length;
  }
  if (call.Has("window")) return call.Input("window").dim(0);
  call.LeaveOpen("neither a window nor a frame's length is given");
  return call.Input("signal").dim(1);
}

Outputs Stft(Call& call) {
  const Estimate& x = call.Input("signal");
  const int64_t length = FrameLength(call);
  Require(length >= 1 && length <= x.dim(1), "a frame has ", length,
          " samples, but needs from 1 to the signal's ", x.dim(1));
  const int64_t step = std::min(IntScalar(call, "frame_step", 1), x.dim(1));
  const FourierKind kind = CheckedKind(x, length, false, call.Flag("onesided"));
  const View frames{{x.dim(0), (x.dim(1) - length) / step + 1, length, kind.parts},
                    {x.dim(1) * kind.parts, step * kind.parts, kind.parts, 1}};
  const Estimate* window = call.Has("window") ? &call.Input("window") : nullptr;
  return {Transformed(call.arithmetic(), x, frames, kind, window)};
}

// Twiddles make every term inexact, so the exact probe need not be thinned out.
Domain SignalDomain(int64_t terms) {
  return {.run = 0, .terms = terms, .factors = 2, .exact_partner = 0};
}

void DrawDft(Draft& draft) {
  const bool inverse = draft.MaybeFlag("inverse");
  const bool onesided = draft.MaybeFlag("onesided");
  Shape shape = draft.Dims(1, 3);
  const int64_t rank = std::ssize(shape) + 1;
  const int64_t axis = draft.Between(0, rank - 2);
  shape[axis] =
      draft.Pick<int64_t>({1, 2, 3, 4, 5, 8, 12, 16, 17, 37, 64}) + (inverse && onesided ? 1 : 0);
  shape.push_back(onesided ? (inverse ? 2 : 1) : draft.Between(1, 2));
  draft.Input("input", shape);
  if (draft.Chance(0.4)) {
    draft.Input("dft_length", {}, {static_cast<double>(draft.Between(1, 2 * shape[axis]))});
  }
  if (axis == (draft.HasAttr("axis") ? 1 : rank - 2) && draft.Chance(0.5)) return;
  const int64_t given = draft.EitherSign(axis, rank);
  if (draft.HasAttr("axis")) return draft.Set("axis", given);
  draft.Input("axis", {}, {static_cast<double>(given)});
}

void DrawStft(Draft& draft) {
  const int64_t length = draft.Length();
  const int64_t parts = draft.MaybeFlag("onesided") ? 1 : draft.Between(1, 2);
  const int64_t batch = draft.Chance(0.02) ? 0 : draft.Between(1, 3);
  draft.Input("signal", {batch, length + draft.Between(0, 40), parts});
  draft.Input("frame_step", {}, {static_cast<double>(draft.Between(1, length + 2))});
  const bool windowed = draft.Chance(0.6);
  if (windowed) draft.Input("window", {length});
  if (!windowed || draft.Chance(0.5))
    draft.Input("frame_length", {}, {static_cast<double>(length)});
}

}  // namespace

Ops FourierOps() {
  const std::vector<TypeRule> types = {{"T1", kFloats}, {"T2", kIndexTypes}};
  return {{.name = "DFT",
           .versions = {17, 20},
           .types = types,
           .inputs = {Port("input", "T1").MinRank(2), ScalarPort("dft_length", "T2").Optional(),
                      ScalarPort("axis", "int64").Optional().Since(20)},
           .outputs = {{"output", "T1"}},
           .attrs = {Attr("axis", 1).Until(20), Attr::Flag("inverse"), Attr::Flag("onesided")},
           .draw = DrawDft,
           .domain = [](Call& call,
                        size_t) { return SignalDomain(call.Input("input").dim(SignalAxis(call))); },
           .formula = Dft},
          {.name = "STFT",
           .versions = {17},
           .types = types,
           .inputs = {Port("signal", "T1").Rank(3), ScalarPort("frame_step", "T2"),
                      Port("window", "T1").Rank(1).Optional(),
                      ScalarPort("frame_length", "T2").Optional()},
           .outputs = {{"output", "T1"}},
           .attrs = {Attr::Flag("onesided", true)},
           .draw = DrawStft,
           .domain =
               [](Call& call, size_t input) {
                 return input == 0 ? SignalDomain(std::min(FrameLength(call), kMaxElements))
                                   : Domain::Tame(0, 1);
               },
           .formula = Stft}};
}

}  // namespace oprig::reference
