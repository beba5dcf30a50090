// What changed in a device, or in how it was run.
#include <algorithm>

#include "bridges/sdk/messages.h"
#include "harness/diff/change.h"
#include "harness/report/report_json.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

using Named = std::map<std::string, std::string>;

void AddDifferences(Named before, Named after, const std::string& prefix, Strings& lines) {
  for (const auto& [name, text] : before) after.try_emplace(name, "none");
  for (const auto& [name, text] : after) {
    const std::string& was = before.try_emplace(name, "none").first->second;
    if (was != text) lines.push_back(Cat(prefix, name, ": ", was, ", now ", text));
  }
}

Named FactsOf(const DeviceFacts& facts) {
  Named named = facts.details;
  named["runtime"] = facts.runtime;
  named["version"] = facts.version;
  named["evidence"] = sdk::Name(facts.evidence);
  return named;
}

void AddUnitChanges(const UnitRecord& before, const UnitRecord& after, const std::string& prefix,
                    Strings& lines) {
  if (before.facts && after.facts)
    AddDifferences(FactsOf(*before.facts), FactsOf(*after.facts), prefix, lines);
  if (before.unavailable.empty() == after.unavailable.empty()) return;
  lines.push_back(after.unavailable.empty()
                      ? prefix + "available again"
                      : Cat(prefix, "now unavailable: ", FirstLine(after.unavailable)));
}

void AddNumerics(const DeviceRecord& these, const DeviceRecord& not_these, const char* words,
                 Strings& lines) {
  for (const Numerics& numerics : these.numerics) {
    if (numerics != Numerics{} && std::ranges::count(not_these.numerics, numerics) == 0)
      lines.push_back(words + NumericsText(numerics));
  }
}

}  // namespace

Strings DeviceChanges(const DeviceRecord& before, const DeviceRecord& after) {
  Strings lines;
  // A pool's own facts are those of whichever unit started first.
  const bool pools = !before.units.empty() && !after.units.empty() && before.name == after.name;
  if (!pools) AddUnitChanges(before, after, "", lines);
  for (const UnitRecord& unit : after.units) {
    const auto same = std::ranges::find(before.units, unit.name, &UnitRecord::name);
    if (!pools) break;
    // One that is new, or was never started, is held against the pool.
    UnitRecord was = same != before.units.end() ? *same : UnitRecord();
    if (!was.facts) was.facts = before.facts;
    AddUnitChanges(was, unit, unit.name + ": ", lines);
  }
  if (!before.facts || !after.facts) return lines;
  AddNumerics(after, before, "numerics now declared: ", lines);
  AddNumerics(before, after, "numerics no longer declared: ", lines);
  return lines;
}

Strings RunChanges(const RunRecord& before, const RunRecord& after) {
  Strings lines;
  AddDifferences(before.labels, after.labels, "label ", lines);
  if (std::string setting = Disagreement(before, after, false); !setting.empty())
    lines.push_back(std::move(setting));
  if (after.interrupted) lines.emplace_back("the new run was interrupted");
  if (!after.error.empty()) lines.push_back("the new run is incomplete: " + after.error);
  return lines;
}

}  // namespace oprig
