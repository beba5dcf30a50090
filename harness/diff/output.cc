#include "harness/diff/output.h"

#include <fmt/format.h>

#include <iostream>

#include "bridges/sdk/json_writer.h"
#include "harness/report/markdown.h"
#include "harness/report/tally.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

using Item = ReportComparison::Item;

// Calls `visit` for each kind that has changes.
template <typename Visit>
void ForEachKind(const ReportComparison& comparison, const Visit& visit) {
  for (size_t i = 0; i < kChangeKinds.size(); ++i) {
    const auto kind = static_cast<ChangeKind>(i);
    if (comparison.count(kind) > 0) visit(kind, kChangeKinds[i], comparison.count(kind));
  }
}

std::string Conclusion(const ReportComparison& comparison) {
  const int64_t found = comparison.regressions();
  std::string text =
      Cat(comparison.bitwise() ? Counted(found, "difference") : Counted(found, "regression"),
          " in ", Counted(comparison.compared(), "result"), " compared");
  if (comparison.left_out() > 0) text += Cat("; the new run left ", comparison.left_out(), " out");
  if (const std::optional<double> ratio = comparison.time_ratio())
    text += fmt::format("; times count from a ratio of {:.2g}", *ratio);
  if (comparison.exit_code() == ExitCode::kLabFault) text += "; the comparison is incomplete";
  return text + ".";
}

std::string Owner(const std::string& device) { return device.empty() ? "the run" : device; }

void WriteSide(sdk::JsonWriter& json, std::string_view key, const std::optional<Recorded>& result) {
  if (!result) return;
  json.Key(key).Object([&] {
    json.Member("device", result->device);
    json.Member("status", Name(result->status));
    if (!result->unit.empty()) json.Member("unit", result->unit);
    if (result->figures && result->figures->bits) json.Member("bits", *result->figures->bits);
    if (result->timing) json.Member("seconds", result->timing->run.median);
    json.Key("causes").List(result->causes);
    if (!result->rerun.empty()) json.Member("rerun", result->rerun);
  });
}

}  // namespace

void WriteText(const ReportComparison& comparison, int64_t most, std::ostream& out) {
  for (const auto& [device, lines] : comparison.surroundings()) {
    out << Printable(Cat("Changed in ", Owner(device), "\n"));
    for (const std::string& line : lines) out << Indented(line, "  ", 20);
  }
  ForEachKind(comparison, [&](ChangeKind kind, const ChangeKindName& name, int64_t count) {
    out << name.heading << ": " << count << '\n';
    for (int64_t i = 0; i < std::min(count, most); ++i) {
      const Item item = comparison.At(kind, i);
      out << "  " << Printable(CaseOnDevice(item.latest())) << '\n'
          << Indented(item.what, "    ", 5);
      if (item.regression && item.after) out << Indented(item.after->rerun, "    rerun: ", 1);
    }
    if (count > most) out << "  and " << count - most << " more\n";
  });
  out << Conclusion(comparison) << '\n';
}

int64_t PrintChanges(const ResultIndex& baseline, const ReportReader& run) {
  const ReportComparison comparison(baseline, run, {});
  std::cout << "\nAgainst " << Printable(comparison.before().path().native()) << ":\n";
  WriteText(comparison, kUsualMostChanges, std::cout);
  return comparison.regressions();
}

void WriteMarkdown(const ReportComparison& comparison, int64_t most, std::ostream& out) {
  out << "## What changed\n\n**" << Conclusion(comparison) << "** From "
      << MarkdownCode(comparison.before().path().native()) << " to "
      << MarkdownCode(comparison.after().path().native()) << ".\n";
  std::vector<Strings> changed = {{"In", "Changed"}};
  for (const auto& [device, lines] : comparison.surroundings()) {
    for (const std::string& line : lines)
      changed.push_back(
          {device.empty() ? Owner(device) : MarkdownCode(device), MarkdownCode(line)});
  }
  if (changed.size() > 1) out << '\n' << MarkdownTable(changed);
  ForEachKind(comparison, [&](ChangeKind kind, const ChangeKindName& name, int64_t count) {
    std::vector<Strings> rows = {{"Case", "Device", "Change"}};
    for (int64_t i = 0; i < std::min(count, most); ++i) {
      const Item item = comparison.At(kind, i);
      rows.push_back({MarkdownCode(item.latest().case_id), MarkdownCode(item.latest().device),
                      MarkdownCode(item.what)});
    }
    out << "\n### " << name.heading << ": " << count << "\n\n" << MarkdownTable(rows);
    if (count > most) out << "\nAnd " << count - most << " more.\n";
  });
}

void WriteJson(const ReportComparison& comparison, std::ostream& out) {
  sdk::JsonWriter head;
  head.Member("old", comparison.before().path().native());
  head.Member("new", comparison.after().path().native());
  head.Member("compared", comparison.compared());
  head.Member("left_out", comparison.left_out());
  head.Member("regressions", comparison.regressions());
  head.Key("counts").Object([&] {
    ForEachKind(comparison, [&](ChangeKind, const ChangeKindName& name, int64_t count) {
      head.Member(name.key, count);
    });
  });
  const auto& surroundings = comparison.surroundings();
  head.Key("run").List(surroundings.contains("") ? surroundings.at("") : Strings());
  head.Key("devices").Object([&] {
    for (const auto& [device, lines] : surroundings) {
      if (!device.empty()) head.Key(device).List(lines);
    }
  });
  out << '{' << head.text() << ",\"changes\":[";
  const char* separator = "\n";
  ForEachKind(comparison, [&](ChangeKind kind, const ChangeKindName& name, int64_t count) {
    for (int64_t i = 0; i < count; ++i) {
      const Item item = comparison.At(kind, i);
      sdk::JsonWriter json;
      json.Object([&] {
        json.Member("kind", name.key);
        json.Member("regression", item.regression);
        json.Member("case", item.latest().case_id);
        json.Member("op", item.latest().op);
        json.Member("what", item.what);
        WriteSide(json, "old", item.before);
        WriteSide(json, "new", item.after);
      });
      out << std::exchange(separator, ",\n") << json.text();
    }
  });
  out << "\n]}\n";
}

}  // namespace oprig
