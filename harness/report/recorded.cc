#include "harness/report/recorded.h"

#include <simdjson.h>

#include <algorithm>
#include <ctime>

#include "bridges/sdk/message_names.h"
#include "core/error.h"

namespace oprig {
namespace {

using simdjson::dom::array;
using simdjson::dom::element;
using simdjson::dom::object;

std::string Text(element value) { return std::string(value.get_string().value()); }

std::vector<std::string> Texts(element list) {
  std::vector<std::string> texts;
  for (const element item : array(list)) texts.push_back(Text(item));
  return texts;
}

std::map<std::string, std::string> TextsByName(element map) {
  std::map<std::string, std::string> texts;
  for (const auto [name, value] : object(map)) texts.emplace(name, Text(value));
  return texts;
}

// What is not finite is written as a word.
double Number(element value) {
  return value.is_string() ? std::strtod(value.get_c_str().value(), nullptr)
                           : value.get_double().value();
}

int64_t Whole(element value) { return value.get_int64(); }
uint64_t Unsigned(element value) { return value.get_uint64(); }
int Small(element value) { return static_cast<int>(Whole(value)); }

template <typename Read>
auto IfAny(element owner, std::string_view key, const Read& read) {
  element value;
  const bool present = object(owner)[key].get(value) == simdjson::SUCCESS;
  return present ? std::optional(read(value)) : std::nullopt;
}

template <typename Read>
auto OrNone(element owner, std::string_view key, const Read& read) {
  return IfAny(owner, key, read).value_or(decltype(read(owner)){});
}

bool Flag(element value) { return value.get_bool(); }

RecordedFigures ReadFigures(element json) {
  return {Whole(json["elements"]),
          Whole(json["wrong"]),
          Whole(json["open"]),
          Number(json["max_abs"]),
          Number(json["max_rel"]),
          Number(json["max_ulp"]),
          Number(json["bound_used"]),
          IfAny(json, "bits", Number),
          IfAny(json, "snr_db", Number),
          IfAny(json, "cosine", Number),
          IfAny(json, "float_snr_db", Number)};
}

Numerics ReadNumerics(element json) {
  Numerics numerics;
  for (const auto [key, value] : object(json))
    numerics.Set(key, value.is_string() ? Text(value) : simdjson::minify(value));
  return numerics;
}

Measured ReadMeasured(element json) { return {Number(json["median"]), Number(json["spread"])}; }

Timing ReadTiming(element json) {
  return {Whole(json["runs"]), Number(json["build"]), ReadMeasured(json["transfer"]),
          ReadMeasured(json["run"]), IfAny(json, "device", ReadMeasured)};
}

Known ReadKnown(element json) {
  return {Text(json["reason"]), OrNone(json, "link", Text), Text(json["source"]),
          Flag(json["fixed"]), OrNone(json, "baseline", Flag)};
}

std::vector<double> ReadCurve(element json) {
  std::vector<double> bins(std::min<size_t>(Unsigned(json["first"]), ErrorCurve().ulps.size()));
  for (const element ulps : array(json["ulps"])) bins.push_back(Number(ulps));
  return bins;
}

Recorded ReadResult(element json) {
  const element times = json["times"];
  Recorded result{.order = Unsigned(json["index"]),
                  .case_id = Text(json["case"]),
                  .op = Text(json["op"]),
                  .dtype = OrNone(json, "dtype", Text),
                  .device = Text(json["device"]),
                  .unit = OrNone(json, "unit", Text),
                  .status = ParseStatus(json["status"]),
                  .expected = Flag(json["expected"]),
                  .required = OrNone(json, "required", Flag),
                  .known = IfAny(json, "known", ReadKnown),
                  .probe = OrNone(json, "probe", Text),
                  .trial = OrNone(json, "trial", Unsigned),
                  .figures = IfAny(json, "figures", ReadFigures),
                  .diagnosis = Texts(json["diagnosis"]),
                  .causes = Texts(json["causes"]),
                  .after = OrNone(json, "after", Texts),
                  .output_files = OrNone(json, "outputs", Texts),
                  .request_file = OrNone(json, "request", Text),
                  .hash = OrNone(json, "hash", Text),
                  .numerics = IfAny(json, "numerics", ReadNumerics),
                  .kernel = OrNone(json, "kernel", Text),
                  .build_seconds = Number(times["build"]),
                  .run_seconds = Number(times["run"]),
                  .total_seconds = Number(times["total"]),
                  .timing = IfAny(json, "timing", ReadTiming),
                  .log = OrNone(json, "log", Text),
                  .rerun = OrNone(json, "rerun", Text),
                  .terms = OrNone(json, "terms", [](element n) { return Whole(n); }),
                  .curve = OrNone(json, "curve", ReadCurve)};
  for (const element probe : array(json["probes"])) {
    result.probes.push_back({Text(probe["probe"]), ParseStatus(probe["status"]),
                             OrNone(probe, "hash", Text), IfAny(probe, "figures", ReadFigures)});
  }
  return result;
}

std::chrono::system_clock::time_point ReadTime(element json) {
  std::tm time{};
  Require(strptime(json.get_c_str().value(), "%Y-%m-%dT%H:%M:%SZ", &time) != nullptr, "'",
          Text(json), "' is not a time");
  return std::chrono::system_clock::from_time_t(timegm(&time));
}

Shard ReadShard(element json) {
  const Shard shard{Small(json["index"]), Small(json["count"])};
  Require(shard.index >= 1 && shard.index <= shard.count, "there is no shard ", shard.index, "/",
          shard.count);
  return shard;
}

RunRecord ReadRun(element json) {
  const auto tolerance = [](element t) { return Tolerance{Number(t["rtol"]), Number(t["atol"])}; };
  RunRecord run{.command = Text(json["command"]),
                .id = Text(json["id"]),
                .labels = TextsByName(json["labels"]),
                .paths = Texts(json["paths"]),
                .device_file = OrNone(json, "device_file", Text),
                .shard = IfAny(json, "shard", ReadShard),
                .digests = TextsByName(json["digests"]),
                .seed = Unsigned(json["seed"]),
                .jobs = Small(json["jobs"]),
                .probes = Texts(json["probes"]),
                .strict = Flag(json["strict"]),
                .tolerance = IfAny(json, "tolerance", tolerance),
                .budget = IfAny(json, "budget", Number),
                .repeat = Small(json["repeat"]),
                .retry = IfAny(json, "retry", Flag).value_or(true),
                .timed = Flag(json["timed"]),
                .baseline = OrNone(json, "baseline", Text),
                .regressions = OrNone(json, "regressions", Small),
                .directory = Text(json["directory"]),
                .host = Text(json["host"]),
                .started = ReadTime(json["started"]),
                .seconds = Number(json["seconds"]),
                .resumed = OrNone(json, "resumed", Small),
                .interrupted = Flag(json["interrupted"]),
                .error = OrNone(json, "error", Text),
                .exit_code = static_cast<ExitCode>(Small(json["exit_code"]) & 3)};
  for (const auto [name, values] : object(json["selection"]))
    run.selection.emplace(name, Texts(values));
  return run;
}

UnitRecord ReadUnit(element json) {
  UnitRecord unit{.name = Text(json["name"]),
                  .unavailable = OrNone(json, "unavailable", Text),
                  .recoveries = OrNone(json, "recoveries", Small)};
  if (const std::optional<std::string> evidence = IfAny(json, "evidence", Text)) {
    const auto* named = std::ranges::find(sdk::kEvidenceNames, *evidence);
    Require(named != sdk::kEvidenceNames.end(), "'", *evidence, "' is no kind of evidence");
    unit.facts = {Text(json["runtime"]), Text(json["version"]),
                  static_cast<Evidence>(named - sdk::kEvidenceNames.begin()),
                  TextsByName(json["details"])};
  }
  return unit;
}

DeviceRecord ReadDevice(element json) {
  DeviceRecord device{ReadUnit(json)};
  for (const element numerics : array(json["numerics"]))
    device.numerics.push_back(ReadNumerics(numerics));
  if (const auto units = IfAny(json, "units", [](element list) { return array(list); })) {
    for (const element unit : *units) device.units.push_back(ReadUnit(unit));
  }
  return device;
}

ReportHead ReadHead(element json) {
  const int version = Small(json["schema_version"]);
  Require(version <= kReportSchemaVersion, "a later oprig wrote it, with schema version ", version,
          "; this one reads up to ", kReportSchemaVersion);
  ReportHead head{ReadRun(json["run"])};
  for (const element device : array(json["devices"])) head.devices.push_back(ReadDevice(device));
  for (const auto [name, count] : object(json["summary"]))
    head.summary.Add(ParseStatus(name), Whole(count));
  return head;
}

template <typename Read>
auto Parsed(std::string_view json, const Read& read) {
  thread_local simdjson::dom::parser parser;
  try {
    return read(parser.parse(json.data(), json.size()));
  } catch (const simdjson::simdjson_error& error) {
    throw InvalidInput(error.what());
  }
}

}  // namespace

bool Recorded::HasCause(std::string_view cause) const {
  return std::ranges::count(causes, cause) > 0;
}

std::string Recorded::Why() const {
  static constexpr std::array<std::string_view, 20> kSymptoms = {
      "single",   "slice",   "border",    "tail",    "periodic",  "unwritten", "zero",
      "constant", "nan",     "saturated", "wrapped", "truncated", "factor",    "offset",
      "permuted", "shifted", kUnsteady,   kWeakUnit, kWedges,     kCutShort};
  const auto why = std::ranges::find_if(
      causes, [](const std::string& cause) { return std::ranges::count(kSymptoms, cause) == 0; });
  return why != causes.end() ? *why : "";
}

std::vector<std::string> Recorded::FailedProbes() const {
  std::vector<std::string> names;
  for (const RecordedProbe& one : probes) {
    if (IsDeviceFault(one.status) && std::ranges::count(names, one.name) == 0)
      names.push_back(one.name);
  }
  return names;
}

Recorded ParseResult(std::string_view json) { return Parsed(json, ReadResult); }

ReportHead ParseHead(std::string_view json) { return Parsed(json, ReadHead); }

std::string OnOneLine(std::string_view json) {
  if (json.find('\n') == json.npos) return std::string(json);
  return Parsed(json, [](element value) { return simdjson::minify(value); });
}

Status ParseStatus(std::string_view name) {
  const auto* found = std::ranges::find(kStatusNames, name);
  if (found != kStatusNames.end()) return static_cast<Status>(found - kStatusNames.begin());
  throw InvalidInput(Cat("there is no status '", name, "'",
                         Suggest(name, {kStatusNames.begin(), kStatusNames.end()})));
}

}  // namespace oprig
