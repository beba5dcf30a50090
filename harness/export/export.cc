#include "harness/export/export.h"

#include "harness/cases/globs.h"
#include "harness/cases/new_folder.h"
#include "harness/explain/revisit.h"
#include "harness/export/bug_report.h"
#include "harness/export/data_files.h"
#include "harness/export/script.h"
#include "harness/launch/installation.h"
#include "harness/report/report_reader.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostFolders = 1000;

struct Item {
  const CaseEntry* entry;
  // Both may be null.
  const StoredResult* result;
  const DeviceFacts* device;

  std::string Title() const { return entry->id + (result ? " on " + result->device : ""); }
  std::string FolderName() const {
    return PlainName(entry->id + (result ? "-" + result->device : ""));
  }
};

void WriteExhibit(const Exhibit& exhibit, const ExportOptions& options, const FileSink& write) {
  const std::string_view runtime = options.runtime.empty() ? RuntimeFor(exhibit) : options.runtime;
  WriteTestData(exhibit, write);
  WriteManifest(exhibit, write);
  WriteCaseFile(exhibit, write);
  write("reproduce.py", ScriptFor(exhibit, runtime));
  write("README.md", BugReport(exhibit, runtime));
}

// `nested` gives each its own folder, even if there is one.
std::string WriteItems(const std::vector<Item>& items, bool nested, const DataOptions& data,
                       const ExportOptions& options) {
  Require(items.size() <= kMostFolders, "that makes ", items.size(),
          " folders, above the limit of ", kMostFolders, " (choose with --filter)");
  fs::path out = options.out;
  if (out.empty()) out = nested ? "exported" : items.front().FolderName();
  NewFolder folder(out);
  std::set<std::string> names;
  Strings lines;
  Strings refusals;
  for (const Item& item : items) {
    PreparedCase prepared(*item.entry, data);
    Exhibit exhibit;
    try {
      exhibit = MakeExhibit(prepared, item.result);
    } catch (const InvalidInput& error) {
      throw InvalidInput(Cat(item.Title(), ": ", error.what()));
    } catch (const Unsupported& gap) {
      refusals.push_back(Cat(item.Title(), " cannot be exported: ", gap.what(), "\n"));
      continue;
    }
    exhibit.device = item.device;
    std::string name = item.FolderName();
    for (int n = 2; !names.insert(name).second; ++n) name = Cat(item.FolderName(), "-", n);
    const fs::path within = nested ? name : "";
    WriteExhibit(exhibit, options, [&](const std::string& file, std::string_view bytes) {
      folder.Write(within / file, bytes);
    });
    lines.push_back(Cat("Wrote ", (nested ? out / name : out).native(), ": ", item.Title(),
                        item.result ? " (" + item.result->status + ")" : "", "\n"));
  }
  Require(!lines.empty(), Join(refusals, ""));
  folder.Keep();
  return Cat(Join(lines, ""), Join(refusals, ""),
             "README.md is the report to paste, and reproduce.py runs the case without oprig.\n");
}

bool Takes(const Selection& selection, const std::string& id) {
  const auto matches = [&](const std::string& pattern) { return MatchesGlob(pattern, id); };
  return (selection.filters.empty() || std::ranges::any_of(selection.filters, matches)) &&
         std::ranges::none_of(selection.exclusions, matches);
}

StoredCase ReadNamed(const fs::path& report, const std::set<std::string>& ids,
                     const std::string& device) {
  StoredCase stored =
      ReadStoredResults(report, [&](const std::string& id, bool) { return ids.contains(id); });
  std::map<std::string, std::vector<StoredResult>> by_case;
  for (StoredResult& result : std::exchange(stored.results, {}))
    by_case[result.case_id].push_back(std::move(result));
  for (const std::string& id : ids) {
    // This one says which ids are like it.
    if (!by_case.contains(id)) ReadStoredCase(report, id);
    std::ranges::move(ChooseResults(by_case.at(id), device), std::back_inserter(stored.results));
  }
  return stored;
}

StoredCase ReadFaults(const fs::path& report, const Selection& selection,
                      const ExportOptions& options) {
  const Strings names = ReportReader(report).DeviceNames();
  Require(options.device.empty() || std::ranges::count(names, options.device) > 0,
          "the report has no device '", options.device, "'", Suggest(options.device, names));
  bool selected = false;
  StoredCase stored = ReadStoredResults(report, [&](const std::string& id, bool expected) {
    const bool taken = Takes(selection, id);
    selected |= taken;
    return taken && (options.own_run || !expected);
  });
  Require(selected, "no case of the report is selected (a filter matches the whole id)");
  if (options.own_run && stored.results.size() == 1) return stored;
  std::erase_if(stored.results, [&](const StoredResult& r) {
    return !IsFault(r) || (!options.device.empty() && r.device != options.device);
  });
  return stored;
}

// Those of the board that it ran on, if the device is a pool. Null if it never started.
const DeviceFacts* FactsOf(const StoredResult& result, const ReportHead& head) {
  const auto device = std::ranges::find(head.devices, result.device, &DeviceRecord::name);
  if (device == head.devices.end()) return nullptr;
  const auto unit = std::ranges::find(device->units, result.unit, &UnitRecord::name);
  const std::optional<DeviceFacts>& facts =
      unit != device->units.end() ? unit->facts : device->facts;
  return facts ? &*facts : nullptr;
}

}  // namespace

void CheckDestination(const ExportOptions& options) {
  if (!options.out.empty()) const NewFolder checked(options.out);
}

std::string ExportReport(const fs::path& report, const Strings& ids, const Selection& selection,
                         const ExportOptions& options) {
  Require(ids.empty() || (selection.filters.empty() && selection.exclusions.empty()),
          "give either ids, or --filter and --exclude");
  const StoredCase stored = ids.empty()
                                ? ReadFaults(report, selection, options)
                                : ReadNamed(report, {ids.begin(), ids.end()}, options.device);
  if (stored.results.empty()) return "No device failed unexpectedly, so nothing is exported.\n";
  std::set<std::string> wanted;
  for (const StoredResult& result : stored.results) wanted.insert(result.case_id);
  const std::map<std::string, CaseEntry> entries = FindAgain(stored.paths, wanted);
  const ReportHead head = ReportReader(report).head();
  std::vector<Item> items;
  items.reserve(stored.results.size());
  for (const StoredResult& result : stored.results) {
    items.push_back({&entries.at(result.case_id), stored.validation ? nullptr : &result,
                     FactsOf(result, head)});
  }
  const bool of_all_failures = ids.empty() && !options.own_run;
  return WriteItems(items, of_all_failures || items.size() > 1, stored.options, options);
}

std::string ExportCases(const Strings& paths, const Selection& selection, const DataOptions& data,
                        const ExportOptions& options) {
  const std::vector<CaseEntry> entries = FindCases(paths, selection, ShareFolder() / "cases").All();
  std::vector<Item> items;
  items.reserve(entries.size());
  for (const CaseEntry& entry : entries) items.push_back({&entry, nullptr, nullptr});
  return WriteItems(items, items.size() > 1, data, options);
}

}  // namespace oprig
