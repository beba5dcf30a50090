#include "harness/convert/merge.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>
#include <set>

#include "core/error.h"
#include "harness/diff/output.h"
#include "harness/history/page.h"
#include "harness/report/report_writer.h"
#include "harness/report/tally.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

// The shards of one run, or a report that is no shard.
struct Group {
  std::vector<const ReportReader*> parts;
  // Added to the places of its results, so that they come after those of the groups before it.
  size_t shift = 0;
};

const RunRecord& RunOf(const ReportReader* report) { return report->head().run; }

void RequireAgreement(const ReportReader& first, const ReportReader& other, bool digests) {
  std::string why = Disagreement(first.head().run, other.head().run, digests);
  if (why.empty()) why = OtherLabel(first.head().run, other.head().run);
  Require(why.empty(), other.path().native(), " does not go with ", first.path().native(), ": ",
          why);
}

std::vector<Group> Grouped(const std::deque<ReportReader>& reports) {
  std::vector<Group> groups;
  for (const ReportReader& report : reports) {
    const RunRecord& run = report.head().run;
    Require(!run.digests.empty(), report.path().native(),
            " is of a run that could not be set up: ", run.error);
    RequireAgreement(reports.front(), report, false);
    const auto same = std::ranges::find_if(groups, [&](const Group& group) {
      return run.shard && RunOf(group.parts[0]).shard &&
             group.parts[0]->DeviceNames() == report.DeviceNames();
    });
    if (same == groups.end()) {
      groups.push_back({{&report}});
      continue;
    }
    RequireAgreement(*same->parts[0], report, true);
    for (const ReportReader* part : same->parts) {
      Require(RunOf(part).shard != run.shard, "shard ", run.shard.value().index, "/",
              run.shard.value().count, " is given twice: ", part->path().native(), " and ",
              report.path().native());
    }
    same->parts.push_back(&report);
  }
  return groups;
}

// Empty if none is.
std::string MissingShards(const std::vector<Group>& groups) {
  constexpr size_t kMostNamed = 20;
  std::vector<std::string> missing;
  for (const Group& group : groups) {
    const int count = RunOf(group.parts[0]).shard.value_or(Shard()).count;
    std::set<int> present;
    for (const ReportReader* part : group.parts)
      present.insert(RunOf(part).shard.value_or(Shard()).index);
    for (int index = 1; index <= count && missing.size() <= kMostNamed; ++index) {
      if (!present.contains(index))
        missing.push_back(missing.size() < kMostNamed ? Cat(index, "/", count) : "more");
    }
  }
  if (missing.empty()) return "";
  return missing.size() == 1 ? Cat("shard ", missing[0], " is missing")
                             : Cat("shards ", Join(missing), " are missing");
}

// Reads every result, so that nothing is written if one is damaged or doubled. Sets the shifts.
void CheckResults(std::vector<Group>& groups) {
  struct Key {
    uint64_t key;
    TextPlace place;
    const ReportReader* report;
  };
  std::deque<Key> keys;
  size_t end = 0;
  for (Group& group : groups) {
    group.shift = end;
    for (const ReportReader* part : group.parts) {
      part->ForEach([&](const Recorded& result, TextPlace place) {
        keys.push_back({KeyOf(result.case_id, result.device), place, part});
        end = std::max(end, group.shift + result.order + 1);
      });
    }
  }
  std::ranges::sort(keys, {}, &Key::key);
  const auto twice = std::ranges::adjacent_find(keys, {}, &Key::key);
  if (twice == keys.end()) return;
  const Recorded result = twice->report->At(twice->place);
  throw InvalidInput(Cat(result.case_id, " on ", result.device, " is in both ",
                         twice[0].report->path().native(), " and ",
                         twice[1].report->path().native()));
}

void AddOnce(std::vector<std::string>& all, const std::vector<std::string>& more) {
  for (const std::string& item : more) {
    if (std::ranges::count(all, item) == 0) all.push_back(item);
  }
}

void AddDevice(ReportHead& whole, const DeviceRecord& device, const ReportReader& from) {
  const auto same = std::ranges::find(whole.devices, device.name, &DeviceRecord::name);
  if (same == whole.devices.end()) return whole.devices.push_back(device);
  if (same->facts && device.facts && same->facts->version != device.facts->version) {
    whole.run.error +=
        Cat(whole.run.error.empty() ? "" : "; ", device.name, " is version ", device.facts->version,
            " in ", from.path().native(), ", and ", same->facts->version, " before it");
  }
  same->Absorb(device);
}

ReportHead WholeOf(const std::deque<ReportReader>& reports, std::string missing) {
  ReportHead whole{reports.front().head().run};
  RunRecord& run = whole.run;
  // The same parts make the same run, so that a dashboard does not get a resumed night twice.
  uint64_t id = 0;
  for (const ReportReader& report : reports) id += KeyOf(report.head().run.id, "");
  run.id = fmt::format("{:016x}", id);
  run.shard.reset();
  run.digests = {{"merged", run.id}};
  run.error = std::move(missing);
  run.jobs = run.resumed = 0;
  run.regressions = 0;
  std::vector<std::string> hosts;
  double end = 0;
  for (const ReportReader& report : reports)
    run.started = std::min(run.started, report.head().run.started);
  for (const ReportReader& report : reports) {
    const RunRecord& part = report.head().run;
    run.labels.insert(part.labels.begin(), part.labels.end());
    AddOnce(run.paths, part.paths);
    AddOnce(hosts, {part.host});
    if (part.selection != run.selection) run.selection.clear();
    run.jobs += part.jobs;
    run.resumed += part.resumed;
    run.regressions += part.regressions;
    run.interrupted |= part.interrupted;
    if (run.error.empty()) run.error = part.error;
    end = std::max(
        end, std::chrono::duration<double>(part.started - run.started).count() + part.seconds);
    for (const DeviceRecord& device : report.head().devices) AddDevice(whole, device, report);
  }
  run.host = Join(hosts);
  run.seconds = end;
  return whole;
}

std::string Shifted(std::string_view json, size_t order) {
  auto result = nlohmann::ordered_json::parse(json);
  result["index"] = order;
  if (result.contains("request")) result["request"] = RequestFile(order);
  for (size_t i = 0; result.contains("outputs") && i < result["outputs"].size(); ++i)
    result["outputs"][i] = OutputFile(order, i);
  return result.dump();
}

// The names are made anew, so that a report cannot point at any other file.
void CopyEvidence(const Recorded& result, size_t shift, const fs::path& from, const fs::path& to) {
  const auto copy = [&](const std::string& source, const std::string& target) {
    if (!fs::is_regular_file(fs::symlink_status(from / source))) return;
    fs::create_directories((to / target).parent_path());
    fs::copy_file(from / source, to / target, fs::copy_options::overwrite_existing);
  };
  if (!result.request_file.empty())
    copy(RequestFile(result.order), RequestFile(result.order + shift));
  for (size_t i = 0; i < result.output_files.size(); ++i)
    copy(OutputFile(result.order, i), OutputFile(result.order + shift, i));
}

}  // namespace

ExitCode Merge(const std::vector<std::string>& paths, const fs::path& out) {
  const std::deque<ReportReader> reports(paths.begin(), paths.end());
  for (const ReportReader& report : reports) {
    std::error_code absent;
    Require(!fs::equivalent(fs::absolute(report.path()).parent_path(), out, absent),
            report.path().native(),
            " is in the folder for the merged report (choose another --out)");
  }
  std::vector<Group> groups = Grouped(reports);
  CheckResults(groups);
  ReportHead whole = WholeOf(reports, MissingShards(groups));

  std::optional<ResultIndex> baseline;
  std::error_code absent;
  if (const std::string path = whole.run.Locate(whole.run.baseline);
      groups.size() == 1 && !whole.run.baseline.empty() && fs::exists(path, absent)) {
    baseline.emplace(path);
  }

  ReportWriter writer(out);
  writer.Begin();
  std::vector<std::string> devices;
  for (const ReportReader& report : reports) AddOnce(devices, report.DeviceNames());
  Tally tally(devices);
  for (const Group& group : groups) {
    for (const ReportReader* part : group.parts) {
      part->ForEachText([&](std::string_view json, TextPlace) {
        Recorded result = ParseResult(json);
        CopyEvidence(result, group.shift, part->path().parent_path(), writer.folder());
        result.order += group.shift;
        writer.Add(result, group.shift == 0 ? OnOneLine(json) : Shifted(json, result.order));
        tally.Add(result);
      });
    }
  }
  RunRecord& run = whole.run;
  if (baseline) {
    // No shard can tell that a case has vanished.
    const ReportReader results(writer.folder(), {run, whole.devices, writer.summary()});
    run.regressions = PrintChanges(*baseline, results);
  }
  run.exit_code =
      ExitCodeOf(writer.summary(), !run.interrupted && run.error.empty(), run.regressions);
  const fs::path report = writer.Finish(run, whole.devices);
  std::cout << tally.Text(whole.devices) << Counted(tally.all().total(), "result") << " from "
            << Counted(std::ssize(reports), "report") << "\nReport: " << Printable(report.native())
            << '\n';
  history::LeavePage(report);
  if (!run.error.empty()) std::cerr << Printable("The report is incomplete: " + run.error) << '\n';
  return run.exit_code;
}

}  // namespace oprig
