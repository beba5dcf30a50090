#include "reference/indexing/scatter.h"

#include <map>
#include <set>

#include "reference/bounded/elementwise.h"
#include "reference/bounded/reductions.h"
#include "reference/integers.h"
#include "reference/moves.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

using enum Combination;

Estimate OpenedWhereInDoubt(const Arithmetic& arithmetic, const Estimate& y, const Picks& picks) {
  std::set<std::array<int64_t, 3>> runs;
  for (const Picks::Doubt& doubt : picks.doubts) {
    runs.insert({doubt.first, doubt.stride, doubt.count});
  }
  Ints rows;
  for (const auto& [first, stride, count] : runs) {
    for (int64_t i = 0; i < count; ++i) rows.push_back(first + i * stride);
  }
  return Opened(arithmetic, y, 0, rows, kIndexInDoubt);
}

Whole CombinedWholes(Wholes terms, DType dtype, Combination how) {
  if (how == kAdd) return Sum(terms, dtype);
  Whole result = terms.front();
  for (const Whole& term : terms.subspan(1)) {
    result = how == kMul ? result * term : (how == kMax ? Max(result, term) : Min(result, term));
  }
  return result;
}

// The formula stores into the output after every update, so partial results have its type.
Numerics StoringEachStep(const Arithmetic& arithmetic, DType dtype) {
  Numerics numerics = arithmetic.declared;
  numerics.compute = arithmetic.compute;
  if (!FormatOf(dtype).Holds(arithmetic.accumulate)) {
    numerics.accumulate = FormatOf(dtype);
    // Of float16 and bfloat16 neither holds the other, so this takes the worse of each.
    numerics.accumulate->unit = std::max(FormatOf(dtype).unit, arithmetic.accumulate.unit);
    numerics.accumulate->max = std::min(FormatOf(dtype).max, arithmetic.accumulate.max);
    numerics.accumulate->min_normal =
        std::max(FormatOf(dtype).min_normal, arithmetic.accumulate.min_normal);
  }
  if (numerics.store == Rounding::kTruncate) numerics.rounding = Rounding::kTruncate;
  return numerics;
}

// Reduces axis 1 of three. One update makes one operation, which is right to the bit.
Estimate Reduced(const Arithmetic& arithmetic, const Estimate& terms, Combination how) {
  const DType dtype = terms.dtype;
  if (!IsFloat(dtype)) {
    return ReduceWholes(arithmetic, terms, {1}, dtype,
                        [&](Wholes row) { return CombinedWholes(row, dtype, how); });
  }
  if (terms.dim(1) == 2 && (how == kAdd || how == kMul)) {
    return Map(arithmetic, {Taken(terms, 1, {0}), Taken(terms, 1, {1})}, dtype,
               [&](Slices in) { return how == kAdd ? in[0] + in[1] : in[0] * in[1]; });
  }
  const Arithmetic stepwise(StoringEachStep(arithmetic, dtype), false);
  Estimate y = MapAlong(stepwise, terms, {1}, {dtype, true}, [&](const Bounded& rows) {
    if (how == kAdd) return Sum(rows);
    return how == kMul ? Product(rows) : (how == kMax ? Max(rows) : Min(rows));
  });
  for (const std::string_view reason : stepwise.open_reasons()) arithmetic.NoteOpen(reason);
  return y;
}

// For each number of terms, the rows that have so many, one after another: the row itself, and
// then its updates, which are numbered from `rows` on.
std::map<int64_t, Ints> TermsByCount(int64_t rows, const Ints& targets) {
  Ints counts(rows);
  for (const int64_t row : targets) ++counts[row];
  std::map<int64_t, Ints> groups;
  Ints next(rows);
  for (int64_t row = 0; row < rows; ++row) {
    if (counts[row] == 0) continue;
    Ints& group = groups[counts[row] + 1];
    group.push_back(row);
    next[row] = std::ssize(group);
    group.resize(group.size() + counts[row]);
  }
  for (int64_t i = 0; i < std::ssize(targets); ++i) {
    groups[counts[targets[i]] + 1][next[targets[i]]++] = rows + i;
  }
  return groups;
}

}  // namespace

Estimate Overwritten(const Arithmetic& arithmetic, const Estimate& data, const Estimate& updates,
                     const Picks& picks) {
  std::vector<bool> named(data.dim(0));
  Ints repeated;
  for (const int64_t row : picks.at) {
    if (named[row]) repeated.push_back(row);
    named[row] = true;
  }
  Estimate y = Replaced(data, updates, picks.at);
  if (repeated.empty() && picks.doubts.empty()) return y;
  y = Opened(arithmetic, y, 0, repeated, "two updates name one position, and have no reduction");
  return Passed(arithmetic, OpenedWhereInDoubt(arithmetic, y, picks));
}

Estimate Combined(const Arithmetic& arithmetic, const Estimate& data, const Estimate& updates,
                  const Picks& picks, Combination how) {
  if (updates.size() == 0) return data;
  const int64_t width = data.dim(1);
  const Estimate all = Concatenated(std::array{data, updates}, 0);
  std::vector<Estimate> results;
  Ints targets;
  for (const auto& [count, terms] : TermsByCount(data.dim(0), picks.at)) {
    const int64_t rows = std::ssize(terms) / count;
    const Estimate group = Reshaped(Taken(all, 0, terms), {rows, count, width});
    results.push_back(Reshaped(Reduced(arithmetic, group, how), {rows, width}));
    for (int64_t row = 0; row < rows; ++row) targets.push_back(terms[row * count]);
  }
  const Estimate y = Replaced(Passed(arithmetic, data), Concatenated(results, 0), targets);
  return OpenedWhereInDoubt(arithmetic, y, picks);
}

}  // namespace oprig::reference
