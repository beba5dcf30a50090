#include "harness/history/source.h"

#include <fmt/format.h>
#include <simdjson.h>
#include <xxhash.h>

#include <algorithm>
#include <fstream>

#include "core/error.h"
#include "harness/judge/curve.h"

namespace oprig::history {
namespace {

// A member that is absent, or of another type, reads as nothing.
using Json = simdjson::simdjson_result<simdjson::dom::element>;

template <typename T>
std::optional<T> As(const Json& json) {
  T value{};
  return json.get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

std::string_view Text(const Json& json) { return As<std::string_view>(json).value_or(""); }

// Cut between two characters of UTF-8.
std::string_view FirstLine(std::string_view text) {
  constexpr size_t kLongest = 240;
  size_t size = std::min({text.find('\n'), text.size(), kLongest});
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  return text.substr(0, size);
}

// A faulty case says nothing of the device. One that is left out as a known issue is a failure still.
Outcome OutcomeOf(const Entry& entry) {
  if (entry.status == Status::kPass) return Outcome::kPass;
  if (entry.status == Status::kUnavailable || entry.status == Status::kInvalid)
    return Outcome::kNotRun;
  if (!entry.expected) return entry.status == Status::kSkipped ? Outcome::kNotRun : Outcome::kFail;
  if (entry.known || IsDeviceFault(entry.status)) return Outcome::kKnown;
  if (entry.status == Status::kSkipped) return Outcome::kNotRun;
  return entry.status == Status::kUnsupported ? Outcome::kUnsupported : Outcome::kInconclusive;
}

// A run that ended in a crash or a time-out has no time worth plotting.
std::optional<double> SecondsOf(const Json& result, const Entry& entry) {
  if (!entry.elements) return std::nullopt;
  for (const char* clock : {"device", "run"}) {
    if (const auto median = As<double>(result["timing"][clock]["median"])) return median;
  }
  const std::optional<double> total = As<double>(result["times"]["run"]);
  const auto probes = As<simdjson::dom::array>(result["probes"]);
  if (!probes || probes->size() == 0 || total.value_or(0) <= 0) return std::nullopt;
  return total.value_or(0) / static_cast<double>(probes->size());
}

void ReadCurve(const Json& curve, std::vector<double>& bins) {
  bins.clear();
  const auto ulps = As<simdjson::dom::array>(curve["ulps"]);
  if (!ulps) return;
  bins.resize(std::min(As<uint64_t>(curve["first"]).value_or(0), ErrorCurve().ulps.size()));
  for (simdjson::dom::element bin : *ulps) bins.push_back(As<double>(std::move(bin)).value_or(0));
}

void ReadEntry(const Json& result, Entry& entry) {
  const auto* status = std::ranges::find(kStatusNames, Text(result["status"]));
  Require(result["case"].is_string() && result["device"].is_string() && status != kStatusNames.end(),
          "a result lacks its case, its device or a known status");
  entry.status = static_cast<Status>(status - kStatusNames.begin());
  entry.id = Text(result["case"]);
  entry.op = Text(result["op"]);
  entry.device = Text(result["device"]);
  entry.dtype = Text(result["dtype"]);
  entry.unit = Text(result["unit"]);
  entry.kernel = Text(result["kernel"]);
  entry.hash = Text(result["hash"]);
  entry.note = FirstLine(Text(result["diagnosis"].at(0)));
  entry.expected = As<bool>(result["expected"]).value_or(true);
  entry.required = As<bool>(result["required"]).value_or(false);
  entry.known = result["known"].is_object();
  entry.logged = result["log"].is_string();
  entry.outcome = OutcomeOf(entry);
  const Json figures = result["figures"];
  entry.elements = As<int64_t>(figures["elements"]);
  entry.open = As<int64_t>(figures["open"]);
  entry.bits = As<double>(figures["bits"]);
  entry.max_ulp = As<double>(figures["max_ulp"]);
  entry.max_abs = As<double>(figures["max_abs"]);
  entry.bound_used = As<double>(figures["bound_used"]);
  entry.snr_db = As<double>(figures["snr_db"]);
  // With nothing compared, no error was found for want of looking.
  if (entry.elements == entry.open) entry.bits = entry.max_ulp = std::nullopt;
  entry.seconds = SecondsOf(result, entry);
  entry.terms = As<int64_t>(result["terms"]).value_or(0);
  ReadCurve(result["curve"], entry.curve);
}

// Such as 20270104-173701-5f3a09c1. It has none of the report's own text but digits.
std::string KeyOf(const Json& run) {
  constexpr std::string_view kForm = "0000-00-00T00:00:00Z";
  const std::string_view started = Text(run["started"]);
  const auto fits = [](char c, char form) { return form == '0' ? c >= '0' && c <= '9' : c == form; };
  Require(std::ranges::equal(started, kForm, fits), "its run has no time of start");
  std::string key(started.substr(0, started.size() - 1));
  std::erase_if(key, [](char c) { return c == '-' || c == ':'; });
  key[key.find('T')] = '-';
  const std::string identity =
      run["id"].is_string() ? std::string(Text(run["id"])) : simdjson::minify(run.value());
  return fmt::format("{}-{:08x}", key, XXH3_64bits(identity.data(), identity.size()) >> 32);
}

}  // namespace

struct Source::Reader {
  std::ifstream file;
  simdjson::dom::parser parser;

  Json Parse(std::string_view text) {
    const Json json = parser.parse(text.data(), text.size());
    Require(json.is_object(), "it is not JSON");
    return json;
  }
};

Source::Source(const std::filesystem::path& report) : reader_(new Reader{std::ifstream(report)}) {
  std::getline(reader_->file, head_);
  head_ += "]}";
  const Json head = reader_->Parse(head_);
  const Json run = head["run"];
  outline_.key = KeyOf(run);
  outline_.started = Text(run["started"]);
  if (run["labels"].is_object()) outline_.labels = simdjson::minify(run["labels"].value());
  facts_ = {.report = std::filesystem::absolute(report).lexically_normal(),
            .bytes = static_cast<int64_t>(std::filesystem::file_size(report)),
            .seconds = As<double>(run["seconds"]).value_or(0),
            .command = std::string(Text(run["command"])),
            .host = std::string(Text(run["host"]))};
  for (const std::string_view status : kStatusNames)
    facts_.results += As<int64_t>(head["summary"][status]).value_or(0);
  for (size_t i = 0; head["devices"].at(i).is_object(); ++i) {
    const Json device = head["devices"].at(i);
    const auto text = [&](const char* key) { return std::string(Text(device[key])); };
    outline_.Device(text("name"));
    facts_.devices.push_back({text("name"), text("runtime"), text("version"), text("evidence"),
                              simdjson::minify(device.value())});
  }
}

Source::~Source() = default;

void Source::ForEach(const std::function<void(const Entry&)>& visit) {
  Entry entry;
  for (std::string line; std::getline(reader_->file, line) && line != "]}";) {
    if (line.back() == ',') line.pop_back();
    entry.text = line;
    ReadEntry(reader_->Parse(line), entry);
    visit(entry);
  }
}

}  // namespace oprig::history
