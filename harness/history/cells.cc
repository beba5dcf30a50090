#include "harness/history/cells.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "harness/judge/curve.h"

namespace oprig::history {
namespace {

using sdk::JsonWriter;

float Narrow(double x) { return static_cast<float>(std::min(x, kFloat32Format.max)); }

std::optional<double> Median(std::vector<float>& values) {
  if (values.empty()) return std::nullopt;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  if (values.size() % 2 == 1) return *middle;
  return (double{*middle} + *std::max_element(values.begin(), middle)) / 2;
}

// To the nearest half octave, so that a sweep of lengths is a line and not a cloud.
int64_t RoundLength(int64_t terms) {
  const double octaves = std::round(2 * std::log2(static_cast<double>(terms))) / 2;
  return std::llround(std::exp2(std::min(octaves, 62.0)));
}

}  // namespace

void AddCell(Piece& piece, const Cell& c, std::optional<int64_t> run) {
  const auto counts = [&](JsonWriter& json) { json.List(c.counts); };
  const auto add = [&](const auto&... first) {
    piece.AddList(first..., c.op, c.device, c.dtype, counts, c.measured, c.bits, c.least_bits,
                  c.ulp, c.most_ulp, c.timed, c.seconds, c.example, c.note);
  };
  run ? add(*run) : add();
}

size_t CellTotals::Add(const Entry& entry) {
  key_.clear();
  for (const std::string* part : {&entry.op, &entry.device, &entry.dtype})
    key_.append(std::to_string(part->size())).append(":").append(*part);
  const auto [place, added] = places_.try_emplace(key_, samples_.size());
  if (added) {
    samples_.push_back({{entry.op, entry.device, entry.dtype}});
  }
  Samples& samples = samples_[place->second];
  Cell& cell = samples.cell;
  if (++cell.counts[static_cast<size_t>(entry.outcome)] == 1 && entry.outcome == Outcome::kFail) {
    cell.example = entry.case_id;
    cell.note = entry.note();
  }
  if (entry.bits) samples.bits.push_back(Narrow(*entry.bits));
  if (entry.max_ulp) samples.ulps.push_back(Narrow(*entry.max_ulp));
  if (entry.seconds) samples.seconds.push_back(Narrow(*entry.seconds));
  if (entry.terms > 0 && entry.figures && entry.figures->snr_db) {
    samples.by_terms[RoundLength(entry.terms)].push_back(
        Narrow(std::pow(10, -*entry.figures->snr_db / 20)));
  }
  if (!entry.curve.empty()) samples.by_input.resize(ErrorCurve().ulps.size());
  for (size_t i = 0; i < std::min(entry.curve.size(), samples.by_input.size()); ++i)
    samples.by_input[i] = std::max(samples.by_input[i], entry.curve[i]);
  return place->second;
}

std::vector<Cell> CellTotals::Finish(Piece& curves) {
  std::vector<Cell> cells;
  cells.reserve(samples_.size());
  for (Samples& samples : samples_) {
    Cell& cell = samples.cell;
    cell.measured = std::ssize(samples.bits);
    if (cell.measured > 0) {
      cell.bits = std::accumulate(samples.bits.begin(), samples.bits.end(), 0.0) /
                  static_cast<double>(cell.measured);
      cell.least_bits = std::ranges::min(samples.bits);
    }
    cell.ulp = Median(samples.ulps);
    if (cell.ulp) cell.most_ulp = std::ranges::max(samples.ulps);
    cell.timed = std::ssize(samples.seconds);
    cell.seconds = Median(samples.seconds);
    const auto by_input = [&](JsonWriter& json) {
      json.Array([&] {
        for (const double ulps : samples.by_input) WriteValue(json, ulps);
      });
    };
    const auto by_terms = [&](JsonWriter& json) {
      json.Array([&] {
        for (auto& [terms, errors] : samples.by_terms) WriteList(json, terms, Median(errors));
      });
    };
    if (!samples.by_input.empty() || !samples.by_terms.empty())
      curves.AddList(cells.size(), by_input, by_terms);
    cells.push_back(std::move(cell));
  }
  return cells;
}

}  // namespace oprig::history
