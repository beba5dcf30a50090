// The commands that read reports.
#include <iostream>

#include "harness/cli/commands.h"
#include "harness/convert/formats.h"
#include "harness/convert/merge.h"
#include "harness/diff/output.h"
#include "harness/explain/explain.h"
#include "harness/known/draft.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

Option AddFormat(Command& command, const char* help, const Strings& names, std::string& format) {
  return command.Value("--format", "NAME", help, [names, &format](const std::string& name) {
    Require(std::ranges::count(names, name) > 0, "there is no format '", name, "'",
            Suggest(name, names));
    format = name;
  });
}

// A script that sends the output to a full disk must not see success.
ExitCode Flushed(ExitCode code) {
  if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
  return code;
}

}  // namespace

void DeclareExplain(Command& command) {
  auto& asked = command.Keep<ExplainOptions>();
  command.Path("REPORT", "", "A report.json, or its folder", asked.report).Required();
  command.Text("CASE", "", "A case's id; without one, those that failed are listed", asked.case_id);
  command.Text("--device", "NAME", "If the report has several (default: each that failed)",
               asked.device);
  command.Examples({"oprig run smoke --device onednn,xnnpack --out tonight",
                    "oprig explain tonight smoke/dense/type=float32 --device xnnpack"});
  command.action = [&] {
    std::cout << Printable(Explain(asked));
    return ExitCode::kOk;
  };
}

void DeclareDiff(Command& command) {
  struct Asked {
    std::string before;
    std::string after;
    CompareOptions options;
    std::string format = "text";
    bool all = false;
  };
  auto& asked = command.Keep<Asked>();
  command.Text("OLD", "", "A report.json, or its folder", asked.before).Required();
  command.Text("NEW", "", "The later report (default with --pair: OLD itself)", asked.after);
  command.Value("--pair", "OLD,NEW", "Compare these two devices (default: those of the same name)",
                [&](const std::string& text) {
                  const size_t comma = text.find(',');
                  Require(comma != text.npos, "--pair is two devices, as in model,silicon, not '",
                          text, "'");
                  asked.options.pair = {text.substr(0, comma), text.substr(comma + 1)};
                });
  command.Flag("--bitwise", "Ask only whether the outputs are the same, bit for bit",
               asked.options.bitwise);
  AddFormat(command, "text (default), markdown or json", {"text", "markdown", "json"},
            asked.format);
  command.Flag("--all", "List every change, and not 20 of each kind", asked.all);
  command.Examples({"oprig run smoke --device onednn,xnnpack --out yesterday",
                    "oprig run smoke --device onednn,xnnpack --out tonight",
                    "oprig diff yesterday tonight",
                    "oprig diff tonight --pair onednn,xnnpack --bitwise"});
  command.action = [&] {
    Require(!asked.after.empty() || asked.options.pair,
            "diff needs two reports, or one and --pair");
    const ReportReader after(asked.after.empty() ? asked.before : asked.after);
    const ResultIndex before(asked.before);
    const ReportComparison comparison(before, after, asked.options);
    const int64_t most = asked.all ? INT64_MAX : kUsualMostChanges;
    if (asked.format == "json") {
      WriteJson(comparison, std::cout);
    } else {
      (asked.format == "text" ? WriteText : WriteMarkdown)(comparison, most, std::cout);
    }
    return Flushed(comparison.exit_code());
  };
}

void DeclareMerge(Command& command) {
  auto& reports = command.Keep<Strings>();
  auto& out = command.Keep<std::filesystem::path>();
  command.Texts("REPORT", "", "Each a report.json, or its folder", reports).Required();
  command.Path("--out", "DIR", "Where the whole report goes", out).Required();
  command.Examples({"oprig run smoke --device xnnpack --shard 1/2 --out shards/1",
                    "oprig run smoke --device xnnpack --shard 2/2 --out shards/2",
                    "oprig merge shards/* --out tonight"});
  command.action = [&] { return Merge(reports, out); };
}

void DeclareConvert(Command& command) {
  auto& report = command.Keep<std::string>();
  auto& format = command.Keep<std::string>();
  command.Text("REPORT", "", "A report.json, or its folder", report).Required();
  AddFormat(command, "junit, csv or markdown", {"junit", "csv", "markdown"}, format).Required();
  auto& baseline = command.Keep<std::string>();
  command.Text("--baseline", "REPORT", "For junit and markdown: add what changed since that report",
               baseline);
  command.Examples({"oprig run smoke --device xnnpack --out tonight",
                    "oprig convert tonight --format junit > junit.xml"});
  command.action = [&] {
    const ReportReader reader(report);
    std::optional<ResultIndex> before;
    std::optional<ReportComparison> changes;
    if (format == "csv") {
      WriteCsv(reader, std::cout);
    } else {
      if (!baseline.empty()) changes.emplace(before.emplace(baseline), reader, CompareOptions());
      (format == "junit" ? WriteJunit : WriteMarkdownSummary)(reader, changes ? &*changes : nullptr,
                                                              std::cout);
    }
    return Flushed(ExitCode::kOk);
  };
}

void DeclareDraft(Command& command) {
  auto& reports = command.Keep<Strings>();
  bool& all = command.Keep<bool>();
  command.Texts("REPORT", "", "Each a report.json, or its folder", reports).Required();
  command.Flag("--all", "Also the failures that were known", all);
  command.Examples(
      {"oprig run nightly --device xnnpack --filter '*/max_geometry/*' --out tonight",
       "oprig draft tonight > known.yaml",
       "oprig run nightly --device xnnpack --filter '*/max_geometry/*' --known known.yaml"});
  command.action = [&] {
    std::cout << DraftKnownIssues(reports, all);
    return Flushed(ExitCode::kOk);
  };
}

}  // namespace oprig
