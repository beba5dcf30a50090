// RotaryEmbedding.
#include "core/elements.h"
#include "reference/bounded/elementwise.h"
#include "reference/definition/op.h"
#include "reference/heads.h"
#include "reference/moves.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// A cache as [batch, 1, sequence, pairs], where batch and sequence may be 1 and broadcast.
Estimate PerToken(Call& call, std::string_view name, const Shape& heads, int64_t pairs) {
  const Estimate& cache = call.Input(name);
  const bool indexed = call.Has("position_ids");
  Require(cache.rank() == (indexed ? 2 : 3), "'", name,
          "' must have rank 2 with position_ids, and rank 3 without");
  Require(cache.shape().back() == pairs, "the last dimension of '", name, "' must be ", pairs,
          ", half of the rotated size, but is ", cache.shape().back());
  const Shape tokens =
      indexed ? call.Input("position_ids").shape() : Shape{cache.dim(0), cache.dim(1)};
  Require(BroadcastsTo(tokens, {heads[0], heads[2]}), "there are angles for ", ToString(tokens),
          " tokens, but X has ", ToString(Shape{heads[0], heads[2]}));
  if (tokens != Shape{heads[0], heads[2]})
    call.LeaveOpen("the text has angles for each token, and its function body broadcasts them");
  const Shape shape = {tokens[0], 1, tokens[1], pairs};
  if (!indexed) return Reshaped(cache, shape);
  const Ints positions = ToInts(Steering(call.Input("position_ids"), "position_ids"));
  for (const int64_t position : positions) {
    Require(position >= 0 && position < cache.dim(0), "the position ", position, " is outside the ",
            cache.dim(0), " rows of '", name, "'");
  }
  return Reshaped(Taken(cache, 0, positions), shape);
}

// `count` elements of each head, `step` apart.
Estimate Channels(const Estimate& x, int64_t first, int64_t count, int64_t step) {
  View view{x.shape(), Strides(x.shape()), count > 0 && x.size() > 0 ? first : 0};
  view.shape.back() = count;
  view.strides.back() = step;
  return Viewed(x, view);
}

Outputs RotaryEmbedding(Call& call) {
  const Shape heads = HeadShape(call, "X", "num_heads");
  const int64_t size = heads[3];
  const int64_t given = call.Int("rotary_embedding_dim");
  const int64_t rotated = given == 0 ? size : given;
  Require(size % 2 == 0, "the head size must be even, but is ", size);
  Require(rotated >= 0 && rotated <= size && rotated % 2 == 0,
          "'rotary_embedding_dim' must be even and from 0 to the head size, ", size, ", but is ",
          given);
  const int64_t pairs = rotated / 2;
  const Estimate cos = PerToken(call, "cos_cache", heads, pairs);
  const Estimate sin = PerToken(call, "sin_cache", heads, pairs);
  if (call.Input("cos_cache").shape() != call.Input("sin_cache").shape())
    call.LeaveOpen("the text gives the two caches one shape");
  const Estimate x = SplitHeads(call.Input("X"), heads);
  const bool interleaved = call.Flag("interleaved");
  const int64_t step = interleaved ? 2 : 1;
  const std::vector<Estimate> operands = {
      Channels(x, 0, pairs, step), Channels(x, interleaved ? 1 : pairs, pairs, step), cos, sin};
  const auto part = [&](Bounded (*formula)(Slices)) {
    return Reshaped(Map(call.arithmetic(), operands, x.dtype, formula),
                    {heads[0], heads[1], heads[2], pairs, 1});
  };
  const Estimate real = part([](Slices in) { return in[2] * in[0] - in[3] * in[1]; });
  const Estimate imaginary = part([](Slices in) { return in[3] * in[0] + in[2] * in[1]; });
  const Estimate turned = Reshaped(Concatenated(std::array{real, imaginary}, interleaved ? 4 : 3),
                                   {heads[0], heads[1], heads[2], rotated});
  const Estimate rest = Map(call.arithmetic(), {Channels(x, rotated, size - rotated, 1)}, x.dtype,
                            [](Slices in) { return in[0]; });
  return {MergedHeads(Concatenated(std::array{turned, rest}, 3), call.Input("X").rank())};
}

void DrawRotaryEmbedding(Draft& draft) {
  const Shape heads = {std::min<int64_t>(draft.Dim(), 3), draft.Between(1, 3), draft.Dim(),
                       2 * draft.Length()};
  const int64_t rank = draft.Between(3, 4);
  draft.Input("X", MergedShape(heads, rank));
  if (rank == 3) draft.Set("num_heads", heads[1]);
  const int64_t pairs = draft.Chance(0.5) ? heads[3] / 2 : draft.Between(1, heads[3] / 2);
  if (2 * pairs < heads[3] || draft.Chance(0.2)) draft.Set("rotary_embedding_dim", 2 * pairs);
  Shape cache = {heads[0], heads[2], pairs};
  if (draft.Chance(0.5)) {
    draft.Input("position_ids", {heads[0], heads[2]});
    cache = {heads[2] + draft.Length(), pairs};
  }
  draft.Input("cos_cache", cache);
  draft.Input("sin_cache", cache);
  draft.MaybeFlag("interleaved");
}

Domain RotaryDomain(Call& call, size_t input) {
  if (input == 3) return Domain::Indices(0, call.Input("cos_cache").dim(0) - 1);
  return input == 0 ? Domain{.terms = 2, .factors = 2} : Domain::Tame(-1, 1);
}

}  // namespace

Ops RotaryEmbeddingOps() {
  return {{.name = "RotaryEmbedding",
           .versions = {23},
           .types = {{"T", {DType::kFloat32, DType::kFloat16, DType::kBFloat16}},
                     {"M", {DType::kInt64}}},
           .inputs = {Port("X", "T").MinRank(3).MaxRank(4),
                      Port("cos_cache", "T").MinRank(2).MaxRank(3),
                      Port("sin_cache", "T").MinRank(2).MaxRank(3),
                      Port("position_ids", "M").Rank(2).Optional()},
           .outputs = {{"Y", "T"}},
           .attrs = {Attr::Flag("interleaved"),
                     {"num_heads", AttrType::kInt},
                     {"rotary_embedding_dim", 0}},
           .draw = DrawRotaryEmbedding,
           .domain = RotaryDomain,
           .formula = RotaryEmbedding}};
}

}  // namespace oprig::reference
