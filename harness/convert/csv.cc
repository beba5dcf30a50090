// CSV as in RFC 4180: a row for each result.
#include <fmt/format.h>

#include "core/replace.h"
#include "core/text.h"
#include "harness/convert/formats.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

// A spreadsheet runs a cell that begins like a formula, quoted or not, and makes a number or a date
// of one that begins with a digit. An apostrophe keeps it text.
std::string TextCell(std::string_view text) {
  if (text.empty()) return "";
  const std::string shown = Printable(text);
  const size_t first = shown.find_first_not_of(" \t\n");
  const bool active =
      first != shown.npos &&
      std::string_view("=+-@0123456789").find(shown[first]) != std::string_view::npos;
  return Cat(active ? "\"'" : "\"", Replaced(shown, "\"", "\"\""), '"');
}

std::string NumberCell(std::optional<double> number) {
  return number ? fmt::format("{}", *number) : "";
}

std::vector<std::pair<const char*, std::string>> CellsOf(const Recorded& result) {
  const auto figure = [&](auto member) {
    return result.figures ? NumberCell((*result.figures).*member) : "";
  };
  const std::optional<Timing>& timing = result.timing;
  return {{"case", TextCell(result.case_id)},
          {"op", TextCell(result.op)},
          {"dtype", TextCell(result.dtype)},
          {"device", TextCell(result.device)},
          {"unit", TextCell(result.unit)},
          {"status", std::string(Name(result.status))},
          {"expected", result.expected ? "true" : "false"},
          {"required", result.required ? "true" : "false"},
          {"known", TextCell(result.known ? result.known->reason : "")},
          {"probe", TextCell(result.probe)},
          {"elements", figure(&RecordedFigures::elements)},
          {"wrong", figure(&RecordedFigures::wrong)},
          {"max_abs", figure(&RecordedFigures::max_abs)},
          {"max_rel", figure(&RecordedFigures::max_rel)},
          {"max_ulp", figure(&RecordedFigures::max_ulp)},
          {"bound_used", figure(&RecordedFigures::bound_used)},
          {"bits", figure(&RecordedFigures::bits)},
          {"snr_db", figure(&RecordedFigures::snr_db)},
          {"total_seconds", NumberCell(result.total_seconds)},
          {"build_seconds", timing ? NumberCell(timing->build) : ""},
          {"transfer_seconds", timing ? NumberCell(timing->transfer.median) : ""},
          {"run_seconds", timing ? NumberCell(timing->run.median) : ""},
          {"run_spread", timing ? NumberCell(timing->run.spread) : ""},
          {"device_seconds", timing && timing->device ? NumberCell(timing->device->median) : ""},
          {"causes", TextCell(Join(result.causes, " "))},
          {"diagnosis", TextCell(Join(result.diagnosis, "\n"))},
          {"log", TextCell(result.log)}};
}

}  // namespace

void WriteCsv(const ReportReader& report, std::ostream& out) {
  const auto write = [&](const Recorded& result, auto part) {
    const char* separator = "";
    for (const auto& cell : CellsOf(result)) out << std::exchange(separator, ",") << cell.*part;
    out << "\r\n";
  };
  using Cell = std::pair<const char*, std::string>;
  write({}, &Cell::first);
  report.ForEach([&](const Recorded& result, TextPlace) { write(result, &Cell::second); });
}

}  // namespace oprig
