// The worst elements of an output, and a map of the wrong ones.
#include "core/elements.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/explain/views.h"
#include "harness/judge/block.h"
#include "harness/judge/diagnosis/diagnosis.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

// Some positions of an axis to a cell, so that it fits a terminal.
struct Scale {
  Scale(int64_t axis_length, int64_t axis_stride, int64_t most)
      : length(axis_length),
        stride(axis_stride),
        each(CeilDiv(length, most)),
        cells(CeilDiv(length, each)) {}

  int64_t CellOf(int64_t index) const { return index / stride % length / each; }
  std::string Legend() const {
    return each == 1 ? Cat(length, " long") : Cat(length, " long, ", each, " to a cell");
  }

  int64_t length, stride, each, cells;
};

struct Cell {
  int64_t judged = 0;
  int64_t wrong = 0;

  char Mark() const {
    if (wrong == 0) return judged == 0 ? '?' : '.';
    return wrong == judged ? '#' : (2 * wrong >= judged ? '+' : '-');
  }
};

std::vector<std::string> Draw(const reference::Estimate& expected, const Tensor& actual,
                              const Scale& down, const Scale& across) {
  std::vector<Cell> cells(down.cells * across.cells);
  ForEachBlock(expected, actual, [&](const Block& block) {
    for (int64_t i = 0; i < block.size; ++i) {
      Cell& cell =
          cells[down.CellOf(block.first + i) * across.cells + across.CellOf(block.first + i)];
      cell.judged += block.radius[i] < kInf ? 1 : 0;
      cell.wrong += block.wrong[i] != 0 ? 1 : 0;
    }
  });
  std::vector<std::string> rows(down.cells);
  for (size_t i = 0; i < cells.size(); ++i) rows[i / across.cells] += cells[i].Mark();
  return rows;
}

}  // namespace

WorstElements ShowWorst(const std::string& name, const reference::Estimate& expected,
                        const Tensor& actual) {
  constexpr size_t kShown = 8;
  struct Ranked {
    // Wrong ones come first.
    std::pair<bool, double> rank;
    Element element;
  };
  std::vector<Ranked> worst;
  ForEachBlock(expected, actual, [&](const Block& block) {
    for (int64_t i = 0; i < block.size; ++i) {
      const Element e{block.first + i, block.got[i], block.value[i], block.low[i], block.high[i]};
      const bool wrong = block.wrong[i] != 0;
      const double share = std::abs(e.actual - e.value) / block.radius[i];
      const std::pair rank(wrong, wrong ? Badness(e) : (share < kInf ? share : 0));
      const auto place = std::ranges::upper_bound(worst, rank, std::greater(), &Ranked::rank);
      if (place - worst.begin() == kShown) continue;
      worst.insert(place, {rank, e});
      if (worst.size() > kShown) worst.pop_back();
    }
  });
  const DType dtype = expected.dtype;
  std::vector<std::vector<std::string>> rows = {
      {"  element", "got", "reference", "from", "to", "error", "ulps", "verdict"}};
  for (const auto& [rank, e] : worst) {
    const double error = e.actual - e.value;
    const double ulps = std::abs(error) / (IsFloat(dtype) ? FormatOf(dtype).Ulp(e.value) : 1);
    // Integers above 2^53 have digits that a double lacks.
    const auto text = [&, index = e.index](const std::string& otherwise) {
      return expected.exact() ? ElementText(expected.value, index) : otherwise;
    };
    const char* verdict =
        rank.first ? "wrong" : (e.low == -kInf && e.high == kInf ? "open" : "right");
    rows.push_back({"  " + ElementName(name, actual.shape(), e.index), ElementText(actual, e.index),
                    text(fmt::format("{:.9g}", e.value)), text(NumberText(e.low, dtype)),
                    text(NumberText(e.high, dtype)),
                    std::isnan(error) ? "" : fmt::format("{:+.3g}", error),
                    std::isnan(ulps) ? "" : fmt::format("{:.3g}", ulps), verdict});
  }
  return {worst.at(0).element.index, Table(rows)};
}

std::string ShowMap(const reference::Estimate& expected, const Tensor& actual) {
  constexpr int64_t kWidth = 64;
  constexpr int64_t kHeight = 24;
  const Shape& shape = actual.shape();
  const Ints strides = Strides(shape);
  std::vector<std::vector<std::string>> strips;
  std::vector<size_t> axes;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    axes.push_back(axis);
    const Scale scale(shape[axis], strides[axis], kWidth);
    strips.push_back({Cat("  axis ", axis), Draw(expected, actual, Scale(1, 1, 1), scale).front(),
                      scale.Legend()});
  }
  std::string text = Table(strips);
  if (axes.size() < 2) return text;
  const size_t down = axes[axes.size() - 2];
  const size_t across = axes.back();
  const Scale rows(shape[down], strides[down], kHeight);
  text += fmt::format("\n  axis {} down ({}), axis {} across:\n", down, rows.Legend(), across);
  for (const std::string& row :
       Draw(expected, actual, rows, Scale(shape[across], strides[across], kWidth)))
    text += "    " + row + "\n";
  return text;
}

}  // namespace oprig
