// CumSum and CumProd.
#include "reference/along_axes.h"
#include "reference/bounded/scans.h"
#include "reference/integers.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

struct Scan {
  std::string_view name;
  std::vector<int> versions;
  int identity;
  Bounded (*floats)(const Bounded&);
  // Replaces each element by the result up to and with it.
  void (*integers)(std::span<Whole>, DType);
  Domain domain;
};

// A prefix is undefined if it overflows in any order.
void RunningIntegerSum(std::span<Whole> row, DType dtype) {
  WholeSum sum(dtype);
  for (Whole& term : row) {
    sum.Add(term);
    term = sum.Total();
  }
}

void RunningIntegerProduct(std::span<Whole> row, DType) {
  for (size_t i = 1; i < row.size(); ++i) row[i] = row[i - 1] * row[i];
}

int64_t AxisOf(Call& call) {
  const Ints axis = call.IntList("axis");
  Require(axis.size() == 1, "'axis' must be a scalar");
  return CheckedAxis(axis[0], call.Input("x").rank(), "axis");
}

// Every mode is a forward, inclusive scan between two moves.
struct Walk {
  Walk(const Call& call, int32_t length) : source(length), step(length) {
    const bool reverse = call.Flag("reverse");
    const bool exclusive = call.Flag("exclusive");
    for (int32_t i = 0; i < length; ++i) step[i] = reverse ? length - 1 - i : i;
    for (int32_t i = 0; i < length; ++i)
      source[i] = !exclusive ? step[i] : (i > 0 ? step[i - 1] : -1);
  }

  // The position that each step takes in; -1 for the identity.
  std::vector<int32_t> source;
  // The step whose result each position gets.
  std::vector<int32_t> step;
};

Estimate ScanWholes(const Call& call, const Scan& scan, const Walk& walk, int64_t axis) {
  const Ints order = AxesLast(call.Input("x").rank(), {axis});
  const Estimate x = Transposed(call.Input("x"), order);
  const int64_t length = x.shape().back();
  const Whole identity(scan.identity, x.dtype);
  std::vector<Whole> results(length);
  const Estimate y = CollectWholes(call.arithmetic(), x.dtype, x.shape(), [&](int64_t index) {
    if (index % length == 0) {
      const std::vector<Whole> row = LoadWholes(x, index, length);
      for (int64_t i = 0; i < length; ++i)
        results[i] = walk.source[i] < 0 ? identity : row[walk.source[i]];
      scan.integers(results, x.dtype);
    }
    return results[walk.step[index % length]];
  });
  return Transposed(y, Inverse(order));
}

Outputs Cumulative(Call& call, const Scan& scan) {
  const Estimate& x = call.Input("x");
  const int64_t axis = AxisOf(call);
  if (x.size() == 0) return {x};
  const Walk walk(call, static_cast<int32_t>(x.dim(axis)));
  if (!IsFloat(x.dtype)) return {ScanWholes(call, scan, walk, axis)};
  return {MapAlong(call.arithmetic(), x, {axis}, {x.dtype}, [&](const Bounded& rows) {
    return GatherColumns(scan.floats(GatherColumns(rows, walk.source, scan.identity)), walk.step,
                         0);
  })};
}

void DrawScan(Draft& draft) {
  const Shape shape = draft.Dims(1, 4);
  draft.Input("x", shape);
  draft.Input("axis", {},
              {static_cast<double>(draft.Between(-std::ssize(shape), std::ssize(shape) - 1))});
  draft.MaybeFlag("exclusive");
  draft.MaybeFlag("reverse");
}

Op Define(const Scan& scan) {
  return {.name = scan.name,
          .versions = scan.versions,
          .types = {{"T", kWideIntegers | TypeSet{DType::kFloat32, DType::kFloat64}},
                    {"T", kFloats, 14},
                    {"T2", kIndexTypes}},
          .inputs = {Port("x", "T").MinRank(1), Port("axis", "T2").MaxRank(1).Parameter()},
          .outputs = {{"y", "T"}},
          .attrs = {Attr::Flag("exclusive"), Attr::Flag("reverse")},
          .draw = DrawScan,
          .domain = [domain = scan.domain](
                        Call& call,
                        size_t) { return AlongAxes(domain, call.Input("x"), {AxisOf(call)}); },
          .formula = [scan](Call& call) { return Cumulative(call, scan); }};
}

}  // namespace

Ops CumulativeOps() {
  return {Define({"CumSum", {11, 14}, 0, RunningSum, RunningIntegerSum}),
          Define({"CumProd", {26}, 1, RunningProduct, RunningIntegerProduct, kFactorsNearOne})};
}

}  // namespace oprig::reference
