#include "harness/report/report_head.h"

#include <fmt/format.h>
#include <sys/random.h>
#include <sys/utsname.h>

#include <algorithm>

#include "core/file_descriptor.h"
#include "core/text.h"

namespace oprig {
namespace {

std::string ToleranceText(const RunRecord& run) {
  if (!run.tolerance) return "not given";
  return fmt::format("{},{}", run.tolerance->relative, run.tolerance->absolute);
}

void AddValues(std::string& all, const std::string& more) {
  const auto has = [](const std::string& list, const std::string& part) {
    return Cat(" | ", list, " | ").find(Cat(" | ", part, " | ")) != std::string::npos;
  };
  if (!has(all, more)) all = all.empty() || has(more, all) ? more : Cat(all, " | ", more);
}

void AbsorbUnit(UnitRecord& unit, const UnitRecord& other) {
  if (!unit.facts) {
    unit.facts = other.facts;
  } else if (other.facts) {
    for (const auto& [name, values] : other.facts->details)
      AddValues(unit.facts->details[name], values);
  }
  if (unit.unavailable.empty()) unit.unavailable = other.unavailable;
  unit.recoveries += other.recoveries;
}

}  // namespace

std::string RunRecord::Locate(const std::string& path) const {
  std::error_code unreachable;
  if (std::filesystem::equivalent(directory, ".", unreachable)) return path;
  return std::filesystem::exists(directory / path, unreachable) ? (directory / path).string()
                                                                : path;
}

RunRecord RunStartingNow() {
  uint64_t id = 0;
  CheckSystem(getrandom(&id, sizeof(id), 0), "getrandom");
  utsname host{};
  uname(&host);
  return {.id = fmt::format("{:016x}", id),
          .directory = std::filesystem::current_path(),
          .host = &host.nodename[0],
          .started = std::chrono::system_clock::now()};
}

std::string Disagreement(const RunRecord& earlier, const RunRecord& later, bool digests) {
  using Setting = std::pair<const char*, std::string (*)(const RunRecord&)>;
  static constexpr std::array<Setting, 8> kSettings = {{
      {"the command", [](const RunRecord& r) { return r.command; }},
      {"the seed", [](const RunRecord& r) { return std::to_string(r.seed); }},
      {"--probes", [](const RunRecord& r) { return Join(r.probes, ","); }},
      {"--strict", [](const RunRecord& r) { return std::string(r.strict ? "on" : "off"); }},
      {"--tolerance", ToleranceText},
      {"--repeat", [](const RunRecord& r) { return std::to_string(r.repeat); }},
      {"--no-retry", [](const RunRecord& r) { return std::string(r.retry ? "off" : "on"); }},
      {"--time", [](const RunRecord& r) { return std::string(r.timed ? "on" : "off"); }},
  }};
  for (const auto& [name, text] : kSettings) {
    if (text(earlier) != text(later))
      return Cat(name, " is ", text(later), ", and was ", text(earlier));
  }
  if (!digests) return "";
  for (const auto& [key, complaint] :
       {std::pair("cases", "the cases, or which of them are selected, have changed"),
        {"devices", "the devices, or their options or numerics, have changed"},
        {"known", "the known issues or the baseline have changed"},
        {"split", "the cases are split otherwise (by --shard, --balance or --rerun-failed)"}}) {
    const auto digest = [name = key](const RunRecord& r) {
      return r.digests.contains(name) ? r.digests.at(name) : "";
    };
    if (digest(earlier) != digest(later)) return complaint;
  }
  return "";
}

std::string OtherLabel(const RunRecord& earlier, const RunRecord& later) {
  for (const auto& [name, value] : later.labels) {
    const auto same = earlier.labels.find(name);
    if (same != earlier.labels.end() && same->second != value)
      return Cat("the label ", name, " is ", value, ", and was ", same->second);
  }
  return "";
}

void DeviceRecord::NoteNumerics(const Numerics& declared) {
  if (std::ranges::count(numerics, declared) == 0) numerics.push_back(declared);
}

void DeviceRecord::Absorb(const DeviceRecord& other) {
  AbsorbUnit(*this, other);
  for (const Numerics& declared : other.numerics) NoteNumerics(declared);
  for (const UnitRecord& unit : other.units) {
    const auto same = std::ranges::find(units, unit.name, &UnitRecord::name);
    if (same == units.end()) {
      units.push_back(unit);
    } else {
      AbsorbUnit(*same, unit);
    }
  }
}

}  // namespace oprig
