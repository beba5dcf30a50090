// MatMul and Gemm.
#include "reference/bounded/elementwise.h"
#include "reference/definition/op.h"
#include "reference/integers.h"
#include "reference/products.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

void RequireSameDepth(int64_t of_a, int64_t of_b) {
  Require(of_a == of_b, "A has ", of_a, " columns, but B has ", of_b, " rows");
}

Outputs MatMul(Call& call) {
  const Estimate& given_a = call.Input("A");
  const Estimate& given_b = call.Input("B");
  const Estimate a = given_a.rank() == 1 ? Reshaped(given_a, {1, given_a.size()}) : given_a;
  const Estimate b = given_b.rank() == 1 ? Reshaped(given_b, {given_b.size(), 1}) : given_b;
  const int64_t m = a.dim(a.rank() - 2);
  const int64_t k = a.shape().back();
  const int64_t n = b.shape().back();
  RequireSameDepth(k, b.dim(b.rank() - 2));
  Shape shape = BroadcastShape({a.shape().begin(), a.shape().end() - 2},
                               {b.shape().begin(), b.shape().end() - 2});
  const int64_t batch = ElementCount(shape);
  const auto stacked = [&](const Estimate& x, int64_t rows, int64_t cols) {
    Shape full = shape;
    full.insert(full.end(), {rows, cols});
    Estimate matrices = Reshaped(Broadcast(x, full), {batch, rows, cols});
    // Whole matrices repeat, so each sum still has independent terms.
    matrices.origin = x.origin;
    return matrices;
  };
  // With one B for the whole batch, it is all one product.
  const bool shared = ElementCount(b.shape(), 0, b.rank() - 2) == 1;
  const Estimate left = shared ? Reshaped(a, {1, batch * m, k}) : stacked(a, m, k);
  const Estimate right = shared ? Reshaped(b, {1, k, n}) : stacked(b, k, n);
  if (given_a.rank() > 1) shape.push_back(m);
  if (given_b.rank() > 1) shape.push_back(n);
  return {Reshaped(Multiply(call.arithmetic(), left, right), shape)};
}

Estimate GemmOfIntegers(Call& call, const Estimate& product) {
  const auto whole = [&](const char* name) {
    const double factor = call.Float(name);
    const bool fits = factor == std::floor(factor) && std::abs(factor) < 0x1p63;
    if (!fits) call.LeaveOpen("how integers are scaled by a fraction is not stated");
    return Whole(fits ? static_cast<WideInt>(factor) : 1, product.dtype);
  };
  std::vector<Estimate> terms = {product};
  if (call.Has("C")) terms.push_back(call.Input("C"));
  const Whole alpha = whole("alpha");
  const Whole beta = call.Has("C") ? whole("beta") : alpha;
  return MapWholes(call.arithmetic(), terms, product.dtype, [&](Wholes in) {
    return in.size() == 1 ? alpha * in[0] : alpha * in[0] + beta * in[1];
  });
}

// a b alpha + c beta, for matrices of floats with a batch of 1.
Estimate ScaledProduct(const Call& call, const Estimate& a, const Estimate& b,
                       const std::optional<Estimate>& given_c) {
  const Arithmetic& arithmetic = call.arithmetic();
  const auto addend = [&](int64_t first, int64_t count) -> std::optional<Bounded> {
    if (!given_c) return std::nullopt;
    const int64_t cols = given_c->dim(1);
    const Bounded c = given_c->dim(0) == 1 ? Load(arithmetic, *given_c, 0, 1, cols)
                                           : Load(arithmetic, *given_c, first * cols, count, cols);
    if (call.Float("beta") != 0) return call.Float("beta") * c;
    return OpenWhere(
        0 * c, c, [](double v) { return !IsFinite(v); }, kZeroTimesNan);
  };
  return Reshaped(MultiplyFloats(arithmetic, a, b, call.Float("alpha"), addend),
                  {a.dim(1), b.dim(2)});
}

Outputs Gemm(Call& call) {
  const bool turn_a = call.Flag("transA");
  const bool turn_b = call.Flag("transB");
  const Estimate& a = call.Input("A");
  const Estimate& b = call.Input("B");
  RequireSameDepth(a.dim(turn_a ? 0 : 1), b.dim(turn_b ? 1 : 0));
  const Shape shape = {a.dim(turn_a ? 1 : 0), b.dim(turn_b ? 0 : 1)};
  std::optional<Estimate> c;
  if (call.Has("C")) {
    const Shape& given = call.Input("C").shape();
    Require(BroadcastsTo(given, shape), "C's ", ToString(given), " does not broadcast to ",
            ToString(shape));
    c = Reshaped(call.Input("C"), PadRank(given, 2));
  }
  const auto matrix = [](const Estimate& x, bool turn) {
    const Estimate turned = turn ? Transposed(x, {1, 0}) : x;
    return Reshaped(turned, PadRank(turned.shape(), 3));
  };
  if (!IsFloat(a.dtype)) {
    const Estimate product = Multiply(call.arithmetic(), matrix(a, turn_a), matrix(b, turn_b));
    return {GemmOfIntegers(call, Reshaped(product, shape))};
  }
  // For a layer's weights and a small batch, the transposed product moves far less.
  if (turn_b && a.size() + ElementCount(shape) < b.size()) {
    if (c) c = Transposed(*c, {1, 0});
    return {Transposed(ScaledProduct(call, matrix(b, false), matrix(a, !turn_a), c), {1, 0})};
  }
  return {ScaledProduct(call, matrix(a, turn_a), matrix(b, turn_b), c)};
}

void DrawMatMul(Draft& draft) {
  const Shape batch = draft.Chance(0.5) ? Shape() : Shape{draft.Between(1, 3), draft.Between(0, 3)};
  const int64_t k = draft.Dim();
  for (const char* port : {"A", "B"}) {
    Shape shape = draft.BroadcastableTo(batch);
    shape.insert(shape.end(), {k, k});
    shape[shape.size() - (*port == 'A' ? 2 : 1)] = draft.Dim();
    draft.Input(port, draft.Chance(0.1) ? Shape{k} : shape);
  }
}

void DrawGemm(Draft& draft) {
  const int64_t m = draft.Dim();
  const int64_t k = draft.Dim();
  const int64_t n = draft.Dim();
  draft.Input("A", draft.MaybeFlag("transA") ? Shape{k, m} : Shape{m, k});
  draft.Input("B", draft.MaybeFlag("transB") ? Shape{n, k} : Shape{k, n});
  if (draft.Chance(0.7)) draft.Input("C", draft.BroadcastableTo({m, n}));
  if (!IsFloat(draft.Type("T"))) return;
  draft.Maybe("alpha", draft.Pick({0.25F, -1.0F, 1.7F}));
  draft.Maybe("beta", draft.Pick({0.0F, 0.35F, 2.0F}));
}

Domain ProductDomain(size_t input, int64_t depth) {
  if (input == 0) return Domain::Data(depth, depth);
  return input == 1 ? Domain::Weights(depth) : Domain::Tame(-1, 1);
}

}  // namespace

Ops MatrixProductOps() {
  const std::vector<TypeRule> types = {{"T", kIeeeFloats | kWideIntegers}, {"T", kBFloat, 13}};
  return {
      {.name = "MatMul",
       .versions = {9, 13},
       .types = types,
       .inputs = {Port("A", "T").MinRank(1), Port("B", "T").MinRank(1)},
       .outputs = {{"Y", "T"}},
       .draw = DrawMatMul,
       .domain = [](Call& call,
                    size_t input) { return ProductDomain(input, call.Input("A").shape().back()); },
       .formula = MatMul},
      {.name = "Gemm",
       .versions = {11, 13},
       .types = types,
       .inputs = {Port("A", "T").Rank(2), Port("B", "T").Rank(2),
                  Port("C", "T").MaxRank(2).Optional()},
       .outputs = {{"Y", "T"}},
       .attrs = {{"alpha", 1.0F}, {"beta", 1.0F}, Attr::Flag("transA"), Attr::Flag("transB")},
       .draw = DrawGemm,
       .domain =
           [](Call& call, size_t input) {
             return ProductDomain(input, call.Input("A").dim(call.Flag("transA") ? 0 : 1));
           },
       .formula = Gemm},
  };
}

}  // namespace oprig::reference
