#include "harness/history/source.h"

#include <fmt/chrono.h>
#include <xxhash.h>

#include "core/error.h"

namespace oprig::history {
namespace {

std::string Digest(std::string_view text) {
  return fmt::format("{:08x}", XXH3_64bits(text.data(), text.size()) >> 32);
}

std::string SuiteOf(const ReportHead& head) {
  const RunRecord& run = head.run;
  // No plan of cases was made. A failed set-up is like that too, but has paths and no results.
  if (run.digests.empty() && (head.summary.total() > 0 || run.paths.empty())) return "";
  sdk::JsonWriter json;
  json.Array([&] {
    json.List(run.paths);
    for (const auto& [option, values] : run.selection) {
      json.Write(option);
      json.List(values);
    }
    if (run.shard) json.List(std::array{run.shard->index, run.shard->count});
    if (run.budget) json.Write("budget");
    json.Write(run.command);
  });
  return Digest(json.text());
}

}  // namespace

RunOutline OutlineOf(const ReportReader& report) {
  const RunRecord& run = report.head().run;
  const std::tm started = fmt::gmtime(std::chrono::system_clock::to_time_t(run.started));
  sdk::JsonWriter labels;
  labels.Object([&] {
    for (const auto& [name, value] : run.labels) labels.Member(name, value);
  });
  // The key names a folder, so it has none of the report's own text.
  RunOutline outline{.key = fmt::format("{:%Y%m%d-%H%M%S}-{}", started, Digest(run.id)),
                     .started = fmt::format("{:%FT%TZ}", started),
                     .labels = labels.text(),
                     .suite = SuiteOf(report.head()),
                     .sample = run.budget && !run.interrupted};
  for (const std::string& name : report.DeviceNames()) outline.Device(name);
  return outline;
}

void ForEachEntry(const ReportReader& report, const std::function<void(const Entry&)>& visit) {
  report.ForEachText([&](std::string_view json, TextPlace place) {
    std::optional<Entry> entry;
    try {
      entry.emplace(json);
    } catch (const InvalidInput& error) {
      report.Fail(Cat("the result at byte ", place.offset, " is damaged: ", error.what()));
    }
    visit(entry.value());
  });
}

}  // namespace oprig::history
