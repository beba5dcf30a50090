#include "harness/report/report_json.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "bridges/sdk/messages.h"
#include "core/replace.h"
#include "harness/report/sketch_json.h"

namespace oprig {
namespace {

using sdk::JsonWriter;

void WriteFigures(JsonWriter& json, const std::optional<Figures>& figures) {
  if (!figures) return;
  json.Key("figures").Object([&] {
    json.Member("elements", figures->elements);
    json.Member("wrong", figures->wrong);
    json.Member("open", figures->open);
    json.Member("max_abs", figures->max_abs);
    json.Member("max_rel", figures->max_rel);
    json.Member("max_ulp", figures->max_ulp);
    json.Member("bound_used", figures->bound_used);
    const auto write = [&](std::string_view key, std::optional<double> figure) {
      if (figure) json.Member(key, *figure);
    };
    write("bits", figures->bits());
    write("snr_db", figures->power.snr_db());
    write("cosine", figures->power.cosine());
    write("float_snr_db", figures->against_float.snr_db());
  });
}

void WriteIfAny(JsonWriter& json, std::string_view key, const std::string& text) {
  if (!text.empty()) json.Member(key, text);
}

void WriteHash(JsonWriter& json, std::optional<uint64_t> hash) {
  if (hash) json.Member("hash", fmt::format("{:016x}", *hash));
}

void WriteTiming(JsonWriter& json, const Timing& timing) {
  const auto write = [&](std::string_view key, const Measured& measured) {
    json.Key(key).Object([&] {
      json.Member("median", measured.median);
      json.Member("spread", measured.spread);
    });
  };
  json.Member("runs", timing.runs);
  json.Member("build", timing.build);
  write("transfer", timing.transfer);
  write("run", timing.run);
  if (timing.device) write("device", *timing.device);
}

void WriteKnown(JsonWriter& json, const Known& known) {
  json.Member("reason", known.reason);
  WriteIfAny(json, "link", known.link);
  json.Member("source", known.source);
  json.Member("fixed", known.fixed);
  if (known.baseline) json.Member("baseline", true);
}

void WriteTexts(JsonWriter& json, std::string_view key,
                const std::map<std::string, std::string>& texts) {
  json.Key(key).Object([&] {
    for (const auto& [name, text] : texts) json.Member(name, text);
  });
}

void WriteRun(JsonWriter& json, const RunRecord& run) {
  json.Member("oprig", OPRIG_VERSION);
  json.Member("command", run.command);
  json.Member("id", run.id);
  WriteTexts(json, "labels", run.labels);
  json.Key("paths").List(run.paths);
  json.Key("selection").Object([&] {
    for (const auto& [name, values] : run.selection) json.Key(name).List(values);
  });
  WriteIfAny(json, "device_file", run.device_file);
  if (const std::optional<Shard>& shard = run.shard) {
    json.Key("shard").Object([&] {
      json.Member("index", shard->index);
      json.Member("count", shard->count);
    });
  }
  WriteTexts(json, "digests", run.digests);
  json.Member("seed", run.seed);
  json.Member("jobs", run.jobs);
  json.Key("probes").List(run.probes);
  json.Member("strict", run.strict);
  if (run.budget) json.Member("budget", *run.budget);
  if (const std::optional<Tolerance>& fixed = run.tolerance) {
    json.Key("tolerance").Object([&] {
      json.Member("rtol", fixed->relative);
      json.Member("atol", fixed->absolute);
    });
  }
  json.Member("repeat", run.repeat);
  json.Member("retry", run.retry);
  json.Member("timed", run.timed);
  WriteIfAny(json, "baseline", run.baseline);
  if (!run.baseline.empty()) json.Member("regressions", run.regressions);
  json.Member("directory", run.directory.native());
  json.Member("host", run.host);
  json.Member(
      "started",
      fmt::format("{:%FT%TZ}", fmt::gmtime(std::chrono::system_clock::to_time_t(run.started))));
  json.Member("seconds", run.seconds);
  if (run.resumed > 0) json.Member("resumed", run.resumed);
  json.Member("interrupted", run.interrupted);
  WriteIfAny(json, "error", run.error);
  json.Member("exit_code", static_cast<int>(run.exit_code));
}

void WriteUnit(JsonWriter& json, const UnitRecord& unit) {
  json.Member("name", unit.name);
  if (unit.facts) sdk::WriteFacts(json, *unit.facts);
  WriteIfAny(json, "unavailable", unit.unavailable);
  if (unit.recoveries > 0) json.Member("recoveries", unit.recoveries);
}

void WriteDevice(JsonWriter& json, const DeviceRecord& device) {
  WriteUnit(json, device);
  if (!device.units.empty()) {
    json.Key("units").Array([&] {
      for (const UnitRecord& unit : device.units) json.Object([&] { WriteUnit(json, unit); });
    });
  }
  json.Key("numerics").Array([&] {
    // They were met in an order that depends on threads and shards.
    std::vector<Numerics> all = device.numerics;
    std::ranges::sort(all, {}, NumericsText);
    for (const Numerics& numerics : all) sdk::WriteNumerics(json, numerics);
  });
}

}  // namespace

std::string ResultJson(const Result& result) {
  JsonWriter json;
  json.Object([&] {
    json.Member("case", result.case_id);
    json.Member("op", result.op);
    json.Member("device", result.device);
    json.Member("status", Name(result.status()));
    json.Member("expected", result.expected());
    json.Member("index", result.order);
    WriteIfAny(json, "unit", result.unit);
    if (result.required) json.Member("required", true);
    if (result.known) json.Key("known").Object([&] { WriteKnown(json, *result.known); });
    if (result.dtype) json.Member("dtype", Name(*result.dtype));
    WriteIfAny(json, "probe", result.probe);
    WriteFigures(json, result.verdict.figures);
    WriteHash(json, result.hash);
    json.Key("times").Object([&] {
      json.Member("build", result.build_seconds);
      json.Member("run", result.run_seconds);
      json.Member("reference", result.reference_seconds);
      json.Member("total", result.total_seconds);
    });
    if (result.timing) json.Key("timing").Object([&] { WriteTiming(json, *result.timing); });
    json.Key("diagnosis").List(result.verdict.diagnosis);
    json.Key("causes").List(result.verdict.causes);
    if (!result.after.empty()) json.Key("after").List(result.after);
    if (!result.probe.empty()) json.Member("trial", result.trial);
    if (!result.output_files.empty()) json.Key("outputs").List(result.output_files);
    WriteIfAny(json, "request", result.request_file);
    json.Key("probes").Array([&] {
      for (size_t i = 0; i < result.probes.size(); ++i) {
        const TrialVerdict& probe = result.probes[i];
        json.Object([&] {
          json.Member("probe", probe.name);
          WriteIfAny(json, "sizes", probe.sizes);
          json.Member("status", Name(probe.verdict.status));
          WriteFigures(json, probe.verdict.figures);
          if (i < result.probe_hashes.size()) WriteHash(json, result.probe_hashes[i]);
        });
      }
    });
    if (result.numerics) sdk::WriteNumerics(json.Key("numerics"), *result.numerics);
    WriteIfAny(json, "kernel", result.kernel);
    WriteSketch(json, result.sketch, result.trial);
    WriteIfAny(json, "log", result.log);
    WriteIfAny(json, "rerun", result.rerun);
  });
  return json.text();
}

std::string HeadJson(const ReportHead& head) {
  JsonWriter json;
  json.Object([&] {
    json.Member("schema_version", kReportSchemaVersion);
    json.Key("run").Object([&] { WriteRun(json, head.run); });
    json.Key("devices").Array([&] {
      for (const DeviceRecord& device : head.devices)
        json.Object([&] { WriteDevice(json, device); });
    });
    json.Key("summary").Object([&] {
      for (size_t i = 0; i < kStatusNames.size(); ++i)
        json.Member(kStatusNames[i], head.summary[static_cast<Status>(i)]);
    });
    json.Key("totals").Object([&] {
      json.Member("unexpected", head.summary.unexpected());
      json.Member("known", head.summary.known());
      json.Member("fixed", head.summary.fixed());
    });
  });
  return json.text();
}

std::string NumericsText(const Numerics& numerics) {
  JsonWriter json;
  sdk::WriteNumerics(json, numerics);
  return Replaced(Replaced(Replaced(json.text(), "\"", ""), ":", ": "), ",", ", ");
}

}  // namespace oprig
