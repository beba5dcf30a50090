// The worst elements of an output, and a map of the wrong ones.
#include <fmt/format.h>

#include "harness/explain/views.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

std::string Legend(const AxisScale& scale) {
  return Cat(scale.length, " long", scale.each == 1 ? "" : Cat(", ", scale.each, " to a cell"));
}

char Mark(const ErrorMap::Cell& cell) {
  if (cell.wrong == 0) return cell.judged == 0 ? '?' : '.';
  return cell.wrong == cell.judged ? '#' : (2 * cell.wrong >= cell.judged ? '+' : '-');
}

std::string Marks(std::span<const ErrorMap::Cell> cells) {
  std::string marks;
  for (const ErrorMap::Cell& cell : cells) marks += Mark(cell);
  return marks;
}

}  // namespace

WorstElements ShowWorst(const std::string& name, const reference::Estimate& expected,
                        const Tensor& actual) {
  const std::vector<WorstElement> worst = FindWorst(name, expected, actual);
  std::vector<std::vector<std::string>> rows = {
      {"  element", "got", "reference", "from", "to", "error", "ulps", "verdict"}};
  for (const WorstElement& e : worst)
    rows.push_back({"  " + e.name, e.got, e.reference, e.from, e.to, e.error, e.ulps, e.verdict});
  return {worst.at(0).index, Table(rows)};
}

std::string ShowMap(const reference::Estimate& expected, const Tensor& actual) {
  constexpr int64_t kWidth = 64;
  constexpr int64_t kHeight = 24;
  const ErrorMap map = MapErrors(expected, actual, kWidth, kHeight);
  std::vector<std::vector<std::string>> strips;
  strips.reserve(map.strips.size());
  for (const auto& [scale, cells] : map.strips)
    strips.push_back({Cat("  axis ", scale.axis), Marks(cells), Legend(scale)});
  std::string text = Table(strips);
  if (!map.plane) return text;
  const auto& [down, across, cells] = *map.plane;
  text +=
      fmt::format("\n  axis {} down ({}), axis {} across:\n", down.axis, Legend(down), across.axis);
  for (int64_t row = 0; row < down.cells; ++row)
    text += "    " + Marks(std::span(cells).subspan(row * across.cells, across.cells)) + "\n";
  return text;
}

}  // namespace oprig
