#include "harness/history/outline.h"

#include <algorithm>
#include <chrono>
#include <set>

#include "harness/diff/change.h"

namespace oprig::history {
namespace {

using sdk::JsonWriter;

void WriteDevice(JsonWriter& json, const DeviceOutline& device) {
  json.Member("name", device.name);
  json.Key("counts").List(device.counts);
  json.Member("ran", device.ran());
  WriteValue(json.Key("baseline"), device.baseline);
  json.Key("changes").Raw(device.changes);
  json.Member("settings", device.settings);
  json.Member("gaps", device.gaps);
}

void WriteRun(JsonWriter& json, const RunOutline& run) {
  json.Member("key", run.key);
  json.Member("number", run.number);
  json.Member("started", run.started);
  json.Key("labels").Raw(run.labels);
  json.Member("suite", run.suite);
  json.Member("sample", run.sample);
  json.Member("shards", run.shards);
  json.Key("devices").Array([&] {
    for (const DeviceOutline& device : run.devices) json.Object([&] { WriteDevice(json, device); });
  });
}

}  // namespace

bool DeviceOutline::ran() const {
  return std::ranges::any_of(std::span(counts).first(static_cast<size_t>(Outcome::kNotRun)),
                             [](int64_t count) { return count > 0; });
}

DeviceOutline& RunOutline::Device(std::string_view name) {
  const auto found = std::ranges::find(devices, name, &DeviceOutline::name);
  return found != devices.end() ? *found : devices.emplace_back(DeviceOutline{std::string(name)});
}

void WriteOutline(const std::filesystem::path& data_folder, std::span<const RunOutline> runs,
                  bool history) {
  std::set<int64_t> blocks;
  for (const RunOutline& run : runs) blocks.insert(run.number / kRunsInBlock);
  JsonWriter json;
  json.Object([&] {
    json.Member("version", OPRIG_VERSION);
    // The page adds it to the address of each piece, so that no cache serves an older one.
    json.Member("revision",
                std::to_string(std::chrono::system_clock::now().time_since_epoch().count()));
    json.Member("history", history);
    json.Key("statuses").List(kStatusNames);
    json.Key("kinds").Array([&] {
      for (const ChangeKindName& kind : kChangeKinds) json.List(std::array{kind.key, kind.heading});
    });
    json.Member("shards", kNightShards);
    json.Key("blocks").List(blocks);
    json.Key("runs").Array([&] {
      for (const RunOutline& run : runs) json.Object([&] { WriteRun(json, run); });
    });
  });
  Piece piece(data_folder, "site");
  piece.Add(json.text());
  piece.Close();
}

}  // namespace oprig::history
