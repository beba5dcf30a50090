#include "harness/import/inventory.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/file.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

using Json = nlohmann::ordered_json;
using Rows = std::vector<std::vector<std::string>>;

std::string ByOp(const Inventory& inventory) {
  struct Total {
    std::string op;
    size_t cases = 0;
    size_t layers = 0;
    double operations = 0;
  };
  std::vector<Total> totals;
  for (const ImportedCase& c : inventory.cases) {
    auto total = std::ranges::find(totals, c.op, &Total::op);
    if (total == totals.end()) total = totals.insert(total, {c.op});
    *total = {c.op, total->cases + 1, total->layers + c.layers.size(),
              total->operations + c.operations};
  }
  std::ranges::stable_sort(totals, std::greater(), &Total::operations);
  Rows rows = {{"op", "cases", "layers", "work"}};
  for (const Total& total : totals) {
    rows.push_back({total.op, Cat(total.cases), Cat(total.layers),
                    ShareText(total.operations, inventory.Operations())});
  }
  return Table(rows);
}

std::string Skipped(const Inventory& inventory) {
  constexpr size_t kMostRows = 20;
  if (inventory.skipped.empty()) return "";
  Rows rows = {{"skipped", "nodes", "first", "why"}};
  for (const SkippedNodes& nodes : inventory.skipped) {
    if (rows.size() > kMostRows) break;
    rows.push_back({nodes.op, Cat(nodes.layers.size()), nodes.layers.front(), nodes.reason});
  }
  const bool more = inventory.skipped.size() > kMostRows;
  return "\n" + Table(rows) + (more ? Cat("and more, in ", kInventoryFile, "\n") : "");
}

}  // namespace

double Inventory::Operations() const {
  double all = 0;
  for (const ImportedCase& c : cases) all += c.operations;
  return all;
}

size_t Inventory::SkippedCount() const {
  size_t count = 0;
  for (const SkippedNodes& nodes : skipped) count += nodes.layers.size();
  return count;
}

std::string InventoryJson(const Inventory& inventory) {
  const double all = inventory.Operations();
  Json json = {{"model", inventory.model},
               {"operations", all},
               {"folded", inventory.folded},
               {"cases", Json::array()},
               {"skipped", Json::array()}};
  for (const ImportedCase& c : inventory.cases) {
    json["cases"].push_back({{"case", c.id},
                             {"op", c.op},
                             {"count", c.layers.size()},
                             {"operations", c.operations},
                             {"share", all > 0 ? c.operations / all : 0},
                             {"layers", c.layers}});
  }
  for (const SkippedNodes& nodes : inventory.skipped)
    json["skipped"].push_back(
        {{"op", nodes.op}, {"reason", nodes.reason}, {"layers", nodes.layers}});
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Inventory ReadInventory(const std::filesystem::path& file) {
  try {
    const Json json = Json::parse(ReadFile(file));
    Inventory inventory{json.at("model"), json.at("folded")};
    for (const Json& c : json.at("cases"))
      inventory.cases.push_back({c.at("case"), c.at("op"), c.at("layers"), c.at("operations")});
    for (const Json& nodes : json.at("skipped"))
      inventory.skipped.push_back({nodes.at("op"), nodes.at("reason"), nodes.at("layers")});
    return inventory;
  } catch (const Json::exception& error) {
    throw InvalidInput(Cat(file.native(), " is not what `oprig import` writes: ", error.what()));
  }
}

std::string InventorySummary(const Inventory& inventory) {
  double work = inventory.Operations();
  std::string_view prefix;
  for (const std::string_view larger : {"k", "M", "G", "T", "P"}) {
    if (work < 999.5) break;
    work /= 1000;
    prefix = larger;
  }
  size_t layers = 0;
  for (const ImportedCase& c : inventory.cases) layers += c.layers.size();
  return fmt::format("{}: {} for {}, with {:.3g} {}FLOP; {} folded, {} skipped\n\n{}{}",
                     inventory.model, Counted(inventory.cases.size(), "case"),
                     Counted(layers, "layer"), work, prefix, Counted(inventory.folded, "node"),
                     inventory.SkippedCount(), layers == 0 ? "" : ByOp(inventory),
                     Skipped(inventory));
}

std::string ShareText(double part, double whole) {
  const double percent = whole > 0 ? 100 * part / whole : 0;
  if (percent > 0 && percent < 0.05) return "<0.1%";
  return percent >= 99.95 && part < whole * (1 - 1e-12) ? ">99.9%"
                                                        : fmt::format("{:.1f}%", percent);
}

}  // namespace oprig
