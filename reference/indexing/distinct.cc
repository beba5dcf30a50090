#include "reference/indexing/distinct.h"

#include <algorithm>

#include "reference/indexing/keys.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// Whether the first column in which two rows may differ surely has row `a` below row `b`, or there
// is none. It is transitive, so it needs to hold only between neighbours in order.
bool SurelyInOrder(const Keys& keys, int64_t a, int64_t b, int64_t width) {
  for (int64_t col = 0; col < width; ++col) {
    const int64_t i = a * width + col;
    const int64_t j = b * width + col;
    if (keys.high()[i] < keys.low()[j]) return true;
    if (keys.low()[i] != keys.high()[j] || keys.high()[i] != keys.low()[j]) return false;
  }
  return true;
}

void RenumberByOccurrence(Distinct& distinct) {
  Ints order = AxisRange(0, std::ssize(distinct.firsts));
  std::ranges::sort(order, {}, [&](int64_t kind) { return distinct.firsts[kind]; });
  const Ints renumbered = Inverse(order);
  for (int64_t& kind : distinct.kinds) kind = renumbered[kind];
  std::ranges::sort(distinct.firsts);
}

}  // namespace

Distinct DistinctRows(Call& call, const Estimate& x, bool sorted) {
  const Keys keys(call.arithmetic(), x);
  const int64_t width = x.dim(1);
  const auto row = [&](int64_t i) { return std::span(keys.value()).subspan(i * width, width); };
  Ints order = AxisRange(0, x.dim(0));
  std::ranges::stable_sort(order, std::ranges::lexicographical_compare, row);
  Distinct distinct{.kinds = Ints(order.size())};
  bool sure = true;
  for (size_t i = 0; i < order.size(); ++i) {
    if (i == 0 || !std::ranges::equal(row(order[i - 1]), row(order[i]))) {
      distinct.firsts.push_back(order[i]);
    }
    distinct.kinds[order[i]] = std::ssize(distinct.firsts) - 1;
    sure &= i == 0 || keys.sure() || SurelyInOrder(keys, order[i - 1], order[i], width);
  }
  if (!sure) call.LeaveOpen("rounding may change which elements are equal");
  if (x.dim(0) > 1 && width > 0 && std::isnan(keys.Number(std::ranges::max(keys.high())))) {
    call.LeaveOpen(std::string(kNanInOrdering));
  }
  if (!sorted) RenumberByOccurrence(distinct);
  distinct.counts.resize(distinct.firsts.size());
  for (const int64_t kind : distinct.kinds) ++distinct.counts[kind];
  return distinct;
}

}  // namespace oprig::reference
