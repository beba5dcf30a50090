// The results of one op, device and type, taken together.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "harness/history/entry.h"
#include "harness/history/pieces.h"

namespace oprig::history {

using Counts = std::array<int64_t, kOutcomeNames.size()>;

struct Cell {
  std::string op, device, dtype;
  Counts counts{};
  // Of the `measured` results that have effective bits: their mean, and the least.
  int64_t measured = 0;
  std::optional<double> bits, least_bits;
  // The median and the largest of the results' largest errors.
  std::optional<double> ulp, most_ulp;
  // The median over the `timed` results.
  int64_t timed = 0;
  std::optional<double> seconds;
  // The first failure: its case, and the first line of its diagnosis.
  std::string example, note;
};

// As an item of a piece, after the number of its run if that is given.
void AddCell(Piece& piece, const Cell& cell, std::optional<int64_t> run = std::nullopt);

// Keeps up to 16 bytes of each result, for the medians.
class CellTotals {
 public:
  // Returns the place of the entry's cell in what Finish returns.
  size_t Add(const Entry& entry);
  // Also adds each cell's errors by input and by length of sum to `curves`.
  std::vector<Cell> Finish(Piece& curves);

 private:
  struct Samples {
    Cell cell;
    std::vector<float> bits, ulps, seconds;
    std::vector<double> by_input;
    // Relative errors, by the length of the sum.
    std::map<int64_t, std::vector<float>> by_terms;
  };

  std::map<std::string, size_t> places_;
  std::vector<Samples> samples_;
  std::string key_;
};

}  // namespace oprig::history
