// TfIdfVectorizer, on integers.
#include <algorithm>
#include <set>

#include "core/elements.h"
#include "reference/bounded/elementwise.h"
#include "reference/indexing/ngrams.h"
#include "reference/indexing/scatter.h"
#include "reference/moves.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

NgramPool ReadPool(Call& call) {
  Require(call.Has("pool_int64s") != call.Has("pool_strings"),
          "TfIdfVectorizer takes either 'pool_int64s' or 'pool_strings'");
  SupportedIf(call.Has("pool_int64s"), "strings are out of scope");
  return {call.IntList("pool_int64s"), call.IntList("ngram_counts")};
}

NgramPool::Search ReadSearch(const Call& call) {
  const NgramPool::Search search{call.Int("min_gram_length"), call.Int("max_gram_length"),
                                 call.Int("max_skip_count")};
  Require(search.min_length >= 1 && search.min_length <= search.max_length,
          "'min_gram_length' must be from 1 to 'max_gram_length'");
  Require(search.max_skip >= 0, "'max_skip_count' cannot be negative");
  return search;
}

// With a row for each sequence, and a column for each n-gram of the pool.
Estimate Counts(const Call& call, const NgramPool& pool, int64_t rows) {
  const NgramPool::Search search = ReadSearch(call);
  const Ints items = ToInts(Steering(call.Input("X"), "X"));
  const int64_t length = call.Input("X").shape().back();
  const bool once = call.Text("mode") == "IDF";
  Tensor counts(DType::kFloat64, {rows, std::ssize(pool.grams())});
  auto* to = counts.mutable_data<double>();
  for (int64_t row = 0; row < rows; ++row) {
    for (const int64_t count : pool.Count(std::span(items).subspan(row * length, length), search)) {
      *to++ = static_cast<double>(once ? std::min<int64_t>(count, 1) : count);
    }
  }
  return {DType::kFloat32, counts};
}

// Also admits adding the weight once for each occurrence. Of those sums the first two are exact,
// and each other one is off by u times the result at most.
Estimate Weighted(Call& call, const Estimate& counts) {
  if (!call.Has("weights")) return counts;
  const std::vector<double> weights = call.FloatList("weights");
  Require(std::ssize(weights) == counts.dim(1), "'weights' has ", weights.size(), " numbers for ",
          counts.dim(1), " n-grams");
  if (call.Text("mode") == "TF") return counts;
  const Arithmetic& arithmetic = call.arithmetic();
  const Estimate row = Exactly(FromDoubles(DType::kFloat32, {counts.dim(1)}, weights));
  return Map(arithmetic, {counts, row}, DType::kFloat32, [&](Slices in) {
    const Bounded y = in[0] * in[1];
    const Bounded share = Max(ValuesOf(in[0]) - 2, 0) * arithmetic.Unit(arithmetic.accumulate);
    return OpenWhere(
        Widened(y, share * ValuesOf(y)), y, [](double v) { return std::isnan(v); }, kZeroTimesNan);
  });
}

Outputs TfIdfVectorizer(Call& call) {
  const NgramPool pool = ReadPool(call);
  const Ints places = call.IntList("ngram_indexes");
  Require(!places.empty() && places.size() == pool.grams().size(), "'ngram_indexes' has ",
          places.size(), " numbers for ", pool.grams().size(), " n-grams, and needs at least one");
  const auto [least, greatest] = std::ranges::minmax(places);
  Require(least >= 0 && greatest < kMaxElements, "'ngram_indexes' must be from 0 to ",
          kMaxElements - 1);
  if (call.Int("max_gram_length") > std::ssize(call.IntList("ngram_counts")))
    call.LeaveOpen("the pool has no section for n-grams of 'max_gram_length'");
  if (std::set(pool.grams().begin(), pool.grams().end()).size() < places.size())
    call.LeaveOpen("an n-gram is in the pool twice");
  Shape shape = call.Input("X").shape();
  shape.back() = greatest + 1;
  if (ElementCount(shape) == 0) {
    ReadSearch(call);
    return {Exactly(Tensor(DType::kFloat32, shape))};
  }
  const int64_t rows = shape.size() == 2 ? shape.front() : 1;
  const Arithmetic& arithmetic = call.arithmetic();
  const Estimate found = Transposed(Weighted(call, Counts(call, pool, rows)), {1, 0});
  const Estimate zeros = Broadcast(Zero(arithmetic, DType::kFloat32), {shape.back(), rows});
  return {Reshaped(Transposed(Overwritten(arithmetic, zeros, found, {places}), {1, 0}), shape)};
}

// Single items of the pool and a few others, with whole n-grams planted at every skip and one more.
std::optional<Tensor> Sequences(Call& call, size_t, Random& random) {
  const NgramPool pool = ReadPool(call);
  const std::vector<Ints>& grams = pool.grams();
  if (grams.empty()) return std::nullopt;
  const Estimate& x = call.Input("X");
  Ints items(x.size());
  for (int64_t& item : items) {
    const Ints& gram = grams[random.Below(grams.size())];
    item = random.Chance(0.8) ? gram[random.Below(gram.size())] : random.Between(-9, 9);
  }
  const int64_t max_skip = std::min(ReadSearch(call).max_skip, x.size());
  for (int64_t left = x.size() / 3; left > 0; --left) {
    int64_t at = random.Between(0, x.size() - 1);
    const int64_t step = random.Between(1, max_skip + 2);
    for (const int64_t item : grams[random.Below(grams.size())]) {
      if (at >= x.size()) break;
      items[at] = item;
      at += step;
    }
  }
  return FromInts(x.dtype, x.shape(), items);
}

// Returns the number of n-grams.
int64_t DrawPool(Draft& draft, int64_t longest) {
  Ints items;
  Ints starts;
  int64_t count = 0;
  for (int64_t n = 1; n <= longest; ++n) {
    starts.push_back(std::ssize(items));
    std::set<Ints> grams;
    for (int64_t left = draft.Between(n == longest ? 1 : 0, 5); left > 0; --left) {
      Ints gram(n);
      for (int64_t& item : gram) item = draft.Between(-1, 4);
      if (grams.insert(gram).second) items.insert(items.end(), gram.begin(), gram.end());
    }
    count += std::ssize(grams);
  }
  draft.Set("pool_int64s", items);
  draft.Set("ngram_counts", starts);
  return count;
}

void DrawTfIdf(Draft& draft) {
  draft.Input("X", draft.Dims(1, 2));
  const int64_t longest = draft.Between(1, 3);
  const int64_t count = DrawPool(draft, longest);
  const int64_t min_length = draft.Between(1, longest);
  draft.Set("min_gram_length", min_length);
  draft.Set("max_gram_length", draft.Between(min_length, longest));
  draft.Set("max_skip_count", draft.Pick<int64_t>({0, 0, 1, 2, 5}));
  draft.Set("mode", std::string(draft.Pick({"TF", "IDF", "TFIDF"})));
  Ints places = AxisRange(0, count);
  if (draft.Chance(0.3)) std::ranges::reverse(places);
  if (draft.Chance(0.2)) places[draft.Below(count)] = count + 1;
  draft.Set("ngram_indexes", places);
  Floats weights(count);
  for (float& weight : weights) weight = static_cast<float>(4 * draft.Unit());
  draft.Maybe("weights", weights);
}

}  // namespace

Ops TfIdfOps() {
  using enum AttrType;
  Attr mode = Attr::Choice("mode", {"TF", "IDF", "TFIDF"}).Required();
  mode.fallback.reset();
  return {
      {.name = "TfIdfVectorizer",
       .versions = {9},
       .types = {{"T", kIndexTypes}},
       .inputs = {Port("X", "T").MinRank(1).MaxRank(2)},
       .outputs = {{"Y", "float32"}},
       .attrs = {mode, Attr("min_gram_length", kInt).Required(),
                 Attr("max_gram_length", kInt).Required(), Attr("max_skip_count", kInt).Required(),
                 Attr("ngram_counts", kIntList).Required(),
                 Attr("ngram_indexes", kIntList).Required(), Attr("pool_int64s", kIntList),
                 Attr("pool_strings", kStringList), Attr("weights", kFloatList)},
       .draw = DrawTfIdf,
       .data = Sequences,
       .formula = TfIdfVectorizer}};
}

}  // namespace oprig::reference
