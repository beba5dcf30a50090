#include "reference/indexing/top.h"

#include <algorithm>

#include "core/elements.h"
#include "reference/indexing/keys.h"
#include "reference/moves.h"

namespace oprig::reference {
namespace {

// A key, inverted if the largest are wanted, and its column. The least entry ranks first.
using Entry = std::pair<int64_t, int64_t>;

// What may stand at a place of the result that is not known exactly.
struct Span {
  int64_t place;
  double low;
  double high;
};

class Ranker {
 public:
  Ranker(const Arithmetic& arithmetic, const Estimate& x, const Ranking& ranking)
      : keys_(arithmetic, x),
        ranking_(ranking),
        cols_(x.dim(1)),
        flip_(ranking.largest ? -1 : 0),
        best_(ranking.largest ? keys_.high() : keys_.low()),
        worst_(ranking.largest ? keys_.low() : keys_.high()) {}

  void AddRow(int64_t row) {
    first_ = row * cols_;
    const int64_t place = std::ssize(columns);
    Rank(keys_.value(), order_);
    for (int64_t j = 0; j < ranking_.count; ++j) columns.push_back(order_[j].second);
    const auto high = std::span(keys_.high()).subspan(first_, cols_);
    if (cols_ > 1 && std::isnan(keys_.Number(std::ranges::max(high)))) {
      for (int64_t j = 0; j < ranking_.count; ++j) with_nan.push_back(place + j);
      return;
    }
    const bool any_order = !ranking_.sorted && ranking_.count > 1;
    if (keys_.sure() && !any_order) return;
    AddSpans(place, any_order);
    if (!keys_.sure()) return AddDoubts(place, any_order);
    const auto [least, greatest] = std::ranges::minmax(std::span(columns).subspan(place));
    for (int64_t j = 0; j < ranking_.count; ++j) {
      column_spans.push_back(
          {place + j, static_cast<double>(least), static_cast<double>(greatest)});
    }
  }

  Ints columns;
  // These are places in the result.
  Ints with_nan;
  Ints in_doubt;
  std::vector<Span> spans;
  std::vector<Span> column_spans;

 private:
  Entry At(const Ints& keys, int64_t col) const { return {keys[first_ + col] ^ flip_, col}; }

  // The row's entries, with the first `count` in order.
  void Rank(const Ints& keys, std::vector<Entry>& entries) const {
    entries.resize(cols_);
    for (int64_t col = 0; col < cols_; ++col) entries[col] = At(keys, col);
    std::ranges::partial_sort(entries, entries.begin() + ranking_.count);
  }

  // The j-th in order is monotonic in every element, so it lies between the j-th of the best ends
  // and the j-th of the worst.
  void AddSpans(int64_t place, bool any_order) {
    Rank(best_, by_best_);
    Rank(worst_, by_worst_);
    for (int64_t j = 0; j < ranking_.count; ++j) {
      const int64_t best = by_best_[any_order ? 0 : j].first ^ flip_;
      const int64_t worst = by_worst_[any_order ? ranking_.count - 1 : j].first ^ flip_;
      if (best == worst) continue;
      spans.push_back(
          {place + j, keys_.Number(std::min(best, worst)), keys_.Number(std::max(best, worst))});
    }
  }

  // A column is sure if it ranks after all before it and before all after it, at either end.
  void AddDoubts(int64_t place, bool any_order) {
    std::vector<bool> sure(ranking_.count, !any_order);
    Entry rival = {INT64_MAX, INT64_MAX};
    for (int64_t j = cols_ - 1; j >= 0; --j) {
      if (j < ranking_.count && rival < At(worst_, order_[j].second)) sure[j] = false;
      rival = std::min(rival, At(best_, order_[j].second));
    }
    rival = {INT64_MIN, -1};
    for (int64_t j = 0; j < ranking_.count; ++j) {
      if (!sure[j] || At(best_, order_[j].second) < rival) in_doubt.push_back(place + j);
      rival = std::max(rival, At(worst_, order_[j].second));
    }
  }

  Keys keys_;
  Ranking ranking_;
  int64_t cols_;
  int64_t flip_;
  const Ints& best_;
  const Ints& worst_;
  int64_t first_ = 0;
  std::vector<Entry> order_, by_best_, by_worst_;
};

// `x` with each span's middle and half its width at its place.
Estimate Spanned(const Estimate& x, const std::vector<Span>& spans) {
  // The conversion of an end, the middle, the width and the end of the range each round by 2^-53
  // of |low| + |high| at most.
  constexpr double kOwnRounding = 0x1p-51;
  Ints places;
  std::vector<double> values;
  std::vector<double> radii;
  for (const auto& [place, low, high] : spans) {
    const double radius = high / 2 - low / 2 + kOwnRounding * std::abs(low) +
                          kOwnRounding * std::abs(high) + kFloat64Format.min_subnormal();
    places.push_back(place);
    values.push_back(IsFinite(radius) ? low / 2 + high / 2 : 0);
    radii.push_back(IsFinite(radius) ? radius : kInf);
  }
  const Shape shape = {std::ssize(places)};
  const Estimate middles{x.dtype, FromDoubles(DType::kFloat64, shape, values),
                         FromDoubles(DType::kFloat64, shape, radii)};
  return Replaced(x, middles, places);
}

}  // namespace

Top TopOfRows(const Arithmetic& arithmetic, const Estimate& x, const Ranking& ranking) {
  constexpr std::string_view kOrder = "rounding may change the order";
  Ranker ranker(arithmetic, x, ranking);
  for (int64_t row = 0; row < x.dim(0) && ranking.count > 0; ++row) ranker.AddRow(row);
  Ints cells = ranker.columns;
  for (int64_t i = 0; i < std::ssize(cells); ++i) cells[i] += i / ranking.count * x.dim(1);
  Estimate values = Taken(Reshaped(x, {x.size()}), 0, cells);
  if (!ranker.spans.empty() || !ranker.with_nan.empty()) values = Passed(arithmetic, values);
  values = Spanned(values, ranker.spans);
  values = Opened(arithmetic, values, 0, ranker.with_nan, kNanInOrdering);
  Estimate columns = Spanned(IndexList(ranker.columns), ranker.column_spans);
  columns = Opened(arithmetic, columns, 0, ranker.in_doubt, kOrder);
  columns = Opened(arithmetic, columns, 0, ranker.with_nan, kNanInOrdering);
  const Shape shape = {x.dim(0), ranking.count};
  return {Reshaped(values, shape), Reshaped(columns, shape)};
}

}  // namespace oprig::reference
