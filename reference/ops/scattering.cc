// The ops that write updates into a copy of a tensor.
#include <algorithm>
#include <map>

#include "core/elements.h"
#include "reference/indexing/scatter.h"
#include "reference/moves.h"

namespace oprig::reference {
namespace {

std::optional<Combination> Reduction(const Call& call) {
  using enum Combination;
  static const std::map<std::string_view, std::optional<Combination>> kByName = {
      {"none", std::nullopt}, {"add", kAdd}, {"mul", kMul}, {"max", kMax}, {"min", kMin}};
  return kByName.at(call.Has("reduction") ? call.Text("reduction") : "none");
}

// The picks name rows of the first input, which are made of its axes from `axis` on.
Outputs Scattered(const Call& call, const Estimate& updates, const Picks& picks, int64_t axis) {
  const Estimate& x = call.Input(0);
  if (x.size() == 0) return {x};
  const int64_t width = ElementCount(x.shape(), axis, x.rank());
  const Estimate data = Reshaped(x, {x.size() / width, width});
  const Estimate rows = Reshaped(updates, {std::ssize(picks.at), width});
  const std::optional<Combination> how = Reduction(call);
  return {Reshaped(how ? Combined(call.arithmetic(), data, rows, picks, *how)
                       : Overwritten(call.arithmetic(), data, rows, picks),
                   x.shape())};
}

// Data and updates. Most positions get at most twice the mean number of updates, and two more.
Domain UpdatedDomain(const Call& call) {
  const std::optional<Combination> how = Reduction(call);
  if (!how) return kMovedData;
  const int64_t size = std::max<int64_t>(call.Input("data").size(), 1);
  const int64_t terms = 2 * CeilDiv(call.Input("updates").size(), size) + 3;
  if (how == Combination::kAdd) return {.terms = terms};
  if (how != Combination::kMul)
    return {.terms = terms, .factors = 0, .exact_max = 127, .exact_partner = 0};
  return {.run = 0,
          .terms = terms,
          .factors = static_cast<int>(std::min<int64_t>(terms, 64)),
          .exact_max = 2,
          .exact_partner = 0};
}

Outputs ScatterElements(Call& call) {
  const Estimate& x = call.Input("data");
  const Estimate& indices = call.Input("indices");
  const Estimate& updates = call.Input("updates");
  const int64_t axis = call.Axis("axis", x.rank());
  Require(indices.shape() == updates.shape(), "'indices' of ", ToString(indices.shape()),
          " and 'updates' of ", ToString(updates.shape()), " must have one shape");
  return Scattered(call, updates, ElementPicks(call.arithmetic(), indices, x.shape(), axis),
                   x.rank());
}

Domain ElementsDomain(Call& call, size_t input) {
  if (input != 1) return UpdatedDomain(call);
  const Estimate& x = call.Input("data");
  const int64_t length = x.dim(call.Axis("axis", x.rank()));
  return Domain::Indices(-length, length - 1);
}

// Version 9 does not say that an index may be negative.
std::optional<Tensor> DistinctElements(Call& call, size_t input, Random& random) {
  if (input != 1 || Reduction(call)) return std::nullopt;
  const Estimate& x = call.Input("data");
  const int64_t axis = call.Axis("axis", x.rank());
  CheckElementIndices(call.Input("indices").shape(), x.shape(), axis);
  return DrawDistinctAlong(call.Input("indices"), axis, x.dim(axis), call.version() > 9, random);
}

bool DrawReduction(Draft& draft) {
  return draft.HasAttr("reduction") && draft.MaybeChoice("reduction") != "none";
}

void DrawElements(Draft& draft) {
  Shape shape = draft.Dims(1, 3);
  const int64_t axis = draft.Between(0, std::ssize(shape) - 1);
  draft.Input("data", shape);
  if (axis > 0 || draft.Chance(0.5)) draft.Set("axis", draft.EitherSign(axis, std::ssize(shape)));
  if (DrawReduction(draft)) shape[axis] *= 2;
  for (int64_t& dim : shape) {
    if (dim > 0 && draft.Chance(0.4)) dim = draft.Between(draft.Chance(0.05) ? 0 : 1, dim);
  }
  draft.Input("indices", shape);
  draft.Input("updates", shape);
}

// The dimensions of `data` that the tuples index.
Shape Indexed(const Call& call) {
  const Shape& data = call.Input("data").shape();
  const int64_t length = call.Input("indices").shape().back();
  Require(length <= std::ssize(data), "the tuples in 'indices' have ", length,
          " numbers, but 'data' has rank ", data.size());
  return {data.begin(), data.begin() + length};
}

Outputs ScatterND(Call& call) {
  const Shape& data = call.Input("data").shape();
  const Estimate& indices = call.Input("indices");
  const Estimate& updates = call.Input("updates");
  const Shape indexed = Indexed(call);
  Shape shape(indices.shape().begin(), indices.shape().end() - 1);
  const int64_t count = ElementCount(shape);
  shape.insert(shape.end(), data.begin() + std::ssize(indexed), data.end());
  Require(updates.shape() == shape, "'updates' must have shape ", ToString(shape), ", but has ",
          ToString(updates.shape()));
  return Scattered(call, updates, TuplePicks(call.arithmetic(), indices, count, indexed),
                   std::ssize(indexed));
}

std::optional<Tensor> Tuples(Call& call, size_t input, Random& random) {
  if (input != 1) return std::nullopt;
  return DrawTuples(call.Input("indices").shape(), Indexed(call),
                    Reduction(call) ? Repeats::kAllowed : Repeats::kAvoided, random);
}

void DrawScatterND(Draft& draft) {
  const Shape data = draft.Dims(1, 4);
  const int64_t length = draft.Between(1, std::ssize(data));
  const int64_t most = ElementCount(data, 0, length) * (DrawReduction(draft) ? 2 : 1);
  Shape shape = {std::min(draft.Dim(), most)};
  if (2 * shape[0] <= most && draft.Chance(0.3)) shape.push_back(2);
  if (most > 0 && draft.Chance(0.1)) shape.clear();
  Shape indices = shape;
  indices.push_back(length);
  shape.insert(shape.end(), data.begin() + length, data.end());
  draft.Input("data", data);
  draft.Input("indices", indices);
  draft.Input("updates", shape);
}

int64_t SequenceAxis(Call& call) {
  const Shape& cache = call.Input("past_cache").shape();
  const int64_t axis = call.Axis("axis", std::ssize(cache));
  Require(axis > 0, "'axis' cannot be the batch axis");
  Shape update = call.Input("update").shape();
  if (update.size() == cache.size()) update[axis] = std::max(update[axis], cache[axis]);
  Require(update == cache, "'update' of ", ToString(call.Input("update").shape()),
          " must have the shape of 'past_cache', ", ToString(cache), ", or be shorter along axis ",
          axis);
  return axis;
}

// In circular mode only the position in the sequence wraps, as the text says. The pseudocode would
// wrap the batch and the heads at the sequence's length too.
Outputs TensorScatter(Call& call) {
  const Estimate& cache = call.Input("past_cache");
  const Estimate& update = call.Input("update");
  const int64_t axis = SequenceAxis(call);
  const int64_t length = cache.dim(axis);
  const int64_t written = update.dim(axis);
  Ints starts = call.Has("write_indices")
                    ? ToInts(Steering(call.Input("write_indices"), "write_indices"))
                    : Ints(cache.size() > 0 ? cache.dim(0) : 0);
  Require(!call.Has("write_indices") || std::ssize(starts) == cache.dim(0), "'write_indices' has ",
          starts.size(), " numbers for a batch of ", cache.dim(0));
  const bool circular = call.Text("mode") == "circular";
  for (int64_t& start : starts) {
    Require(circular || (start >= 0 && start <= length - written), "'write_indices' has ", start,
            ", but ", written, " positions from there must lie within ", length);
    if (length > 0) start = (start % length + length) % length;
  }
  if (update.size() == 0) return {cache};
  const int64_t lines = ElementCount(cache.shape(), 0, axis);
  Picks picks;
  for (int64_t line = 0; line < lines; ++line) {
    const int64_t start = starts[line / (lines / cache.dim(0))];
    for (int64_t i = 0; i < written; ++i) picks.at.push_back(line * length + (start + i) % length);
  }
  return Scattered(call, update, picks, axis + 1);
}

Domain CacheDomain(Call& call, size_t input) {
  if (input < 2) return kMovedData;
  const int64_t axis = SequenceAxis(call);
  const int64_t length = call.Input("past_cache").dim(axis);
  const bool circular = call.Text("mode") == "circular";
  return Domain::Indices(0, circular ? 3 * length : length - call.Input("update").dim(axis));
}

void DrawTensorScatter(Draft& draft) {
  Shape shape = draft.Dims(2, 4);
  const int64_t rank = std::ssize(shape);
  const int64_t axis = draft.Between(1, rank - 1);
  draft.Input("past_cache", shape);
  shape[axis] = draft.Between(std::min<int64_t>(shape[axis], 1), shape[axis]);
  draft.Input("update", shape);
  if (draft.Chance(0.8)) draft.Input("write_indices", {shape[0]});
  if (axis != rank - 2 || draft.Chance(0.5)) draft.Set("axis", draft.EitherSign(axis, rank));
  draft.MaybeChoice("mode");
}

}  // namespace

Ops ScatteringOps() {
  const std::vector<Attr> reductions = {
      Attr::Choice("reduction", {"none", "add", "mul"}).Since(16).Until(18),
      Attr::Choice("reduction", {"none", "add", "mul", "max", "min"}).Since(18)};
  const Op scatter{.name = "Scatter",
                   .versions = {9, 11},
                   .types = {{"T", kClassicTypes}, {"T", kBFloat, 13}, {"Tind", kIndexTypes}},
                   .inputs = {Port("data", "T").MinRank(1), {"indices", "Tind"}, {"updates", "T"}},
                   .outputs = {{"output", "T"}},
                   .attrs = {{"axis", 0}},
                   .draw = DrawElements,
                   .domain = ElementsDomain,
                   .data = DistinctElements,
                   .formula = ScatterElements};
  Op elements = scatter;
  elements.name = "ScatterElements";
  elements.versions = {11, 13, 16, 18};
  elements.attrs.insert(elements.attrs.end(), reductions.begin(), reductions.end());
  return {
      scatter,
      elements,
      {.name = "ScatterND",
       .versions = elements.versions,
       .types = AllTypes(13),
       .inputs = {Port("data", "T").MinRank(1),
                  Port("indices", "int64").MinRank(1),
                  {"updates", "T"}},
       .outputs = {{"output", "T"}},
       .attrs = reductions,
       .draw = DrawScatterND,
       .domain = [](Call& call, size_t) { return UpdatedDomain(call); },
       .data = Tuples,
       .formula = ScatterND},
      {.name = "TensorScatter",
       .versions = {24},
       .types = AllAndSmallTypes(24, 24),
       .inputs = {Port("past_cache", "T").MinRank(2), Port("update", "T"),
                  Port("write_indices", "int64").Rank(1).Optional()},
       .outputs = {{"present_cache", "T"}},
       .attrs = {{"axis", -2}, Attr::Choice("mode", {"linear", "circular"})},
       .draw = DrawTensorScatter,
       .domain = CacheDomain,
       .formula = TensorScatter},
  };
}

}  // namespace oprig::reference
