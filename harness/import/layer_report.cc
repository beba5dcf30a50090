#include "harness/import/layer_report.h"

#include <fmt/format.h>

#include <set>

#include "harness/import/inventory.h"
#include "harness/report/report_reader.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;
using Rows = std::vector<Strings>;

// A case of the model, with its result on one device if it has one.
struct Row {
  const ImportedCase* imported;
  const Recorded* result;

  std::string Status() const {
    return std::string(result != nullptr ? Name(result->status) : "not run");
  }
  // Not float_snr_db, which also counts a ReLU that was folded into the range of a result.
  std::optional<double> Snr() const {
    return result != nullptr && result->figures ? result->figures->snr_db : std::nullopt;
  }
};

std::vector<Inventory> InventoriesOf(const RunRecord& run) {
  std::set<fs::path> files;
  for (const std::string& given : run.paths) {
    const fs::path path = run.Locate(given);
    std::error_code missing;
    const fs::path folder = fs::is_directory(path) ? path : fs::absolute(path).parent_path();
    const fs::path file = fs::canonical(folder / kInventoryFile, missing);
    if (!missing) files.insert(file);
  }
  Require(!files.empty(), "the run was of ", Join(run.paths), ", where there is no ",
          kInventoryFile, " (run a folder that `oprig import` wrote)");
  std::vector<Inventory> inventories(files.size());
  std::ranges::transform(files, inventories.begin(), ReadInventory);
  return inventories;
}

std::string ByStatus(const std::vector<Row>& rows, double all) {
  struct Total {
    size_t cases = 0;
    size_t layers = 0;
    double operations = 0;
  };
  std::map<std::string, Total> totals;
  for (const Row& row : rows) {
    Total& total = totals[row.Status()];
    ++total.cases;
    total.layers += row.imported->layers.size();
    total.operations += row.imported->operations;
  }
  Rows table = {{"status", "cases", "layers", "work"}};
  for (const auto& [status, total] : totals)
    table.push_back(
        {status, Cat(total.cases), Cat(total.layers), ShareText(total.operations, all)});
  return Table(table);
}

std::string Cut(Rows table, size_t top) {
  const size_t rows = table.size() - 1;
  if (rows == 0) return "";
  table.resize(std::min(rows, top) + 1);
  return "\n" + Table(table) + (rows > top ? Cat("and ", rows - top, " more\n") : "");
}

std::string NotPassing(std::vector<Row> rows, double all, size_t top) {
  std::erase_if(rows, [](const Row& row) { return !row.result || row.Status() == "pass"; });
  std::ranges::stable_sort(rows, {}, [](const Row& row) {
    return std::pair(!IsDeviceFault(row.result->status), -row.imported->operations);
  });
  Rows table = {{"not passing", "status", "layers", "work", "why"}};
  for (const auto& [imported, result] : rows) {
    // The last line gives the cause, if one was found. The worst element alone says little.
    std::string why;
    for (const std::string& line : result->diagnosis) {
      if (!line.starts_with("worst ")) why = line;
    }
    table.push_back({imported->id, Cat(Name(result->status), result->known ? " (known)" : ""),
                     Cat(imported->layers.size()), ShareText(imported->operations, all),
                     FirstLine(why)});
  }
  return Cut(std::move(table), top);
}

std::string LeastAccurate(std::vector<Row> rows, size_t top) {
  std::erase_if(rows, [](const Row& row) { return !row.Snr(); });
  std::ranges::stable_sort(rows, {}, &Row::Snr);
  Rows table = {{"least accurate", "SNR", "max_abs", "status"}};
  for (const Row& row : rows) {
    table.push_back({row.imported->id, fmt::format("{:.1f} dB", row.Snr().value()),
                     fmt::format("{:.3g}", row.result->figures.value().max_abs), row.Status()});
  }
  return Cut(std::move(table), top);
}

using Results = std::map<std::string, Recorded>;

std::string OnDevice(const Inventory& model, const std::string& device, const Results& results,
                     size_t top) {
  std::vector<Row> rows;
  size_t layers = 0;
  size_t passing = 0;
  for (const ImportedCase& c : model.cases) {
    const auto found = results.find(c.id);
    rows.push_back({&c, found == results.end() ? nullptr : &found->second});
    layers += c.layers.size();
    passing += rows.back().Status() == "pass" ? c.layers.size() : 0;
  }
  std::string text =
      Cat(model.model, " on ", device, ": ", passing, " of ", layers, " layers pass");
  if (!model.skipped.empty())
    text += Cat("; the import skipped ", Counted(model.SkippedCount(), "node"));
  const double all = model.Operations();
  return Cat(text, "\n\n", ByStatus(rows, all), NotPassing(rows, all, top),
             LeastAccurate(rows, top));
}

}  // namespace

std::string LayerReport(const LayerReportOptions& options) {
  const ReportReader report(options.report);
  const RunRecord& run = report.head().run;
  Require(run.command != "validate", "the report is of a validation, which runs no device");
  const std::vector<Inventory> models = InventoriesOf(run);
  std::map<std::string, Results> by_device;
  report.ForEach([&](const Recorded& result, TextPlace) {
    by_device[result.device][result.case_id] = result;
  });
  Require(!by_device.empty(), "the report has no results");
  Strings names;
  Strings texts;
  for (const auto& [device, results] : by_device) {
    names.push_back(device);
    if (!options.device.empty() && device != options.device) continue;
    for (const Inventory& model : models)
      texts.push_back(OnDevice(model, device, results, options.top));
  }
  Require(!texts.empty(), "the report has no device '", options.device, "'",
          Suggest(options.device, names));
  return Join(texts, "\n");
}

}  // namespace oprig
