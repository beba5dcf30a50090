// Attention.
#include "reference/attention/attend.h"
#include "reference/definition/op.h"
#include "reference/heads.h"
#include "reference/moves.h"

namespace oprig::reference {
namespace {

enum Position : uint8_t { kQ, kK, kV, kMask, kPastKey, kPastValue, kLengths };

Estimate HeadsOf(Call& call, std::string_view input, std::string_view count) {
  const Shape shape = HeadShape(call, input, count);
  Require(!call.Has(count) || call.Int(count) == shape[1], "'", count, "' is not the ", shape[1],
          " heads that ", input, " has");
  call.Resolve(count, shape[1]);
  return SplitHeads(call.Input(input), shape);
}

Estimate WithPast(const Call& call, std::string_view name, const Estimate& fresh) {
  if (!call.Has(name)) return fresh;
  const Estimate& past = call.Input(name);
  Shape shape = fresh.shape();
  shape[2] = call.Input("past_key").dim(2);
  Require(past.shape() == shape, "'", name, "' must have shape ", ToString(shape), ", but has ",
          ToString(past.shape()));
  Estimate present = Concatenated(std::array{past, fresh}, 2);
  present.origin = std::min(past.origin, fresh.origin);
  return present;
}

void CheckHeads(const Estimate& q, const Estimate& k, const Estimate& v) {
  Require(q.dim(0) == k.dim(0) && q.dim(3) == k.dim(3),
          "Q and K must have one batch size and one head size, but their heads are ",
          ToString(q.shape()), " and ", ToString(k.shape()));
  Require(std::equal(k.shape().begin(), k.shape().end() - 1, v.shape().begin()),
          "K and V may differ only in head size, but their heads are ", ToString(k.shape()),
          " and ", ToString(v.shape()));
  Require(k.dim(1) == 0 ? q.dim(1) == 0 : q.dim(1) % k.dim(1) == 0, "Q's ", q.dim(1),
          " heads must be a multiple of K's ", k.dim(1));
  Require(q.dim(1) >= k.dim(1), "Q has no heads, but K has ", k.dim(1));
}

Outputs Attention(Call& call) {
  const int64_t rank = call.Input("Q").rank();
  Require(call.Input("K").rank() == rank && call.Input("V").rank() == rank,
          "Q, K and V must have one rank");
  Require(call.Has("past_key") == call.Has("past_value"), "past_key and past_value go together");
  Require(!call.Has("nonpad_kv_seqlen") ||
              !(call.Has("past_key") || call.HasOutput(1) || call.HasOutput(2)),
          "nonpad_kv_seqlen does not go with past or present keys and values");
  const Estimate q = HeadsOf(call, "Q", "q_num_heads");
  const Estimate k = HeadsOf(call, "K", "kv_num_heads");
  const Estimate v = HeadsOf(call, "V", "kv_num_heads");
  CheckHeads(q, k, v);
  const Estimate keys = WithPast(call, "past_key", k);
  const Estimate values = WithPast(call, "past_value", v);
  const Outputs results = Attend(call, q, keys, values, keys.dim(2) - k.dim(2));
  return {MergedHeads(results.front(), rank), keys, values, results.back()};
}

// At the default scale, the queries take turns at scores with deviations of 2/3, 1/6 and 8/3: from
// nearly even weights to a few keys that have them all.
Domain AttentionDomain(Call& call, size_t input) {
  const int64_t size = HeadShape(call, "Q", "q_num_heads")[3];
  const int64_t fresh = call.Input("K").dim(call.Input("K").rank() - 2);
  const int64_t keys = fresh + (call.Has("past_key") ? call.Input("past_key").dim(2) : 0);
  switch (input) {
    case kQ: {
      Domain domain = Domain::Data(size, size);
      domain.small = 1.0 / 4;
      domain.exact_max = 2;
      return domain;
    }
    case kK:
    case kPastKey:
      return {.low = -1,
              .high = 1,
              .run = 0,
              .terms = size * keys,
              .factors = 2,
              .exact_max = 1,
              .exact_partner = 0};
    case kMask:
      return {.run = 0, .terms = keys, .spare_bits = 64, .exact_max = 3, .exact_partner = 0};
    case kLengths: {
      const Shape mask = call.Has("attn_mask") ? call.Input("attn_mask").shape() : Shape();
      const int64_t limit = mask.empty() ? keys : std::min(keys, mask.back());
      return Domain::Indices(std::min<int64_t>(limit, 1), limit);
    }
    default:
      return Domain::Data(keys, 0);
  }
}

void DrawMask(Draft& draft, const Shape& scores) {
  Shape shape = draft.BroadcastableTo(scores);
  if (draft.version() >= 24 && !shape.empty()) {
    shape.back() = scores[3] > 2 && draft.Chance(0.3) ? draft.Between(2, scores[3]) : scores[3];
  }
  draft.Input("attn_mask", shape);
}

void DrawAttention(Draft& draft) {
  const int64_t batch = std::min<int64_t>(draft.Dim(), 2);
  const int64_t shared = draft.Between(1, 3);
  const int64_t heads = shared * draft.Pick({1, 1, 2, 3});
  const int64_t queries = draft.Dim();
  const int64_t fresh = draft.Dim();
  const int64_t size = draft.Length();
  const int64_t value_size = draft.Chance(0.5) ? size : draft.Dim();
  const int64_t rank = draft.Between(3, 4);
  draft.Input("Q", MergedShape({batch, heads, queries, size}, rank));
  draft.Input("K", MergedShape({batch, shared, fresh, size}, rank));
  draft.Input("V", MergedShape({batch, shared, fresh, value_size}, rank));
  if (rank == 3) {
    draft.Set("q_num_heads", heads);
    draft.Set("kv_num_heads", shared);
  }
  int64_t past = 0;
  if (draft.HasInput("nonpad_kv_seqlen") && draft.Chance(0.25)) {
    draft.Input("nonpad_kv_seqlen", {batch});
  } else if (draft.Chance(0.5)) {
    past = draft.Dim();
    draft.Input("past_key", {batch, shared, past, size});
    draft.Input("past_value", {batch, shared, past, value_size});
    draft.Outputs(draft.Between(3, 4));
  } else {
    draft.Outputs(draft.Pick({1, 1, 4}));
  }
  if (draft.Chance(0.5)) DrawMask(draft, {batch, heads, queries, past + fresh});
  draft.MaybeFlag("is_causal");
  draft.Maybe("qk_matmul_output_mode", draft.Between(0, 3));
  draft.Maybe("scale", draft.Pick({0.05F, 0.25F, 1.0F}));
  if (draft.Chance(0.3)) draft.Set("softcap", draft.Pick({2.0F, 10.0F, 50.0F}));
  if (draft.Chance(0.3)) {
    const DType precision = draft.Pick(
        {DType::kFloat32, DType::kFloat32, DType::kFloat64, DType::kFloat16, DType::kBFloat16});
    draft.Set("softmax_precision", static_cast<int64_t>(precision));
  }
}

}  // namespace

Ops AttentionOps() {
  const auto headed = [](std::string_view name, std::string_view type) {
    return Port(name, type).MinRank(3).MaxRank(4);
  };
  return {{.name = "Attention",
           .versions = {23, 24},
           .types = {{"T1", kFloats}, {"T2", kFloats}, {"U", kFloats | kIntegers | kBoolType}},
           .inputs = {headed("Q", "T1"), headed("K", "T1"), headed("V", "T2"),
                      Port("attn_mask", "U").MaxRank(4).Optional(),
                      Port("past_key", "T1").Rank(4).Optional(),
                      Port("past_value", "T2").Rank(4).Optional(),
                      Port("nonpad_kv_seqlen", "int64").Rank(1).Optional().Since(24)},
           .outputs = {{"Y", "T1"},
                       Port("present_key", "T1").Optional(),
                       Port("present_value", "T2").Optional(),
                       Port("qk_matmul_output", "T1").Optional()},
           .attrs = {Attr::Flag("is_causal"),
                     {"kv_num_heads", AttrType::kInt},
                     {"q_num_heads", AttrType::kInt},
                     {"qk_matmul_output_mode", 0},
                     {"scale", AttrType::kFloat},
                     {"softcap", 0.0F},
                     {"softmax_precision", AttrType::kDType}},
           .draw = DrawAttention,
           .domain = AttentionDomain,
           .formula = Attention}};
}

}  // namespace oprig::reference
