#include "harness/hunt/output.h"

#include <fstream>
#include <iostream>

#include "harness/cases/case_writer.h"
#include "harness/cases/literal_text.h"
#include "harness/history/page.h"
#include "harness/report/report_json.h"
#include "harness/report/report_reader.h"
#include "harness/report/tally.h"
#include "harness/report/terminal_text.h"
#include "harness/run/plan.h"

namespace oprig::hunt {
namespace {

namespace fs = std::filesystem;

// Its name keeps it out of a search of the folder for cases.
constexpr const char* kThreadsFile = "threads.devices";

void Save(const fs::path& path, const std::string& bytes) {
  fs::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  file << bytes << std::flush;
  if (!file)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

// Large tensors go in the folder STEM, beside STEM.yaml.
std::string EntryText(const Finding& finding, const fs::path& stem, size_t number,
                      std::string comment) {
  const auto save = [&](const std::string& tensor, const std::string& npy) {
    const fs::path file = stem.filename() / Cat(number, "-", tensor, ".npy");
    Save(stem.parent_path() / file, npy);
    return file.string();
  };
  return CaseYaml(finding.shrunk.failure.c,
                  {.name = finding.name, .comment = std::move(comment), .save = save});
}

}  // namespace

Output::Output(const RunOptions& options, std::string stem)
    : options_(options), stem_(std::move(stem)), run_(RecordOf(options)), writer_(options.out) {
  run_.paths.clear();
  run_.selection.clear();
  const auto there = [&](const std::string& name) {
    return fs::exists(fs::symlink_status(writer_.folder() / name));
  };
  const Strings names = {stem_ + ".yaml", stem_, kThreadsFile};
  for (const std::string& name : names) {
    Require(!there(name) || there(kReportFile) || there(kUnfinishedFile),
            (writer_.folder() / name).native(),
            " is in the way, and no earlier run wrote it (choose another --out)");
  }
  writer_.Begin(names);
}

std::optional<Finding> Output::Confirm(const Station& station, std::string name, Shrunk shrunk,
                                       const TimeLimit& deadline, double patience) const {
  Finding finding{std::move(name), std::move(shrunk)};
  const fs::path scratch = writer_.folder() / Cat(".confirming-", station.lane);
  Save(scratch / (stem_ + ".yaml"), EntryText(finding, scratch / stem_, 0, ""));
  const Case written = FindCases({scratch / (stem_ + ".yaml")}, {}, {})[0].load();
  fs::remove_all(scratch);

  Failure& failure = finding.shrunk.failure;
  const bool hang = failure.symptom.status == Status::kTimeout;
  Outcome outcome =
      station.Run(written, {4 * failure.runs, &deadline, hang ? patience : kInf, true});
  // Its tensors may have other names now, and so its message other words.
  if (outcome.status() != failure.symptom.status) return std::nullopt;
  if (outcome.status() == Status::kError) failure.symptom = outcome.symptoms[0];
  finding.result = std::move(outcome.result);
  Verdict& verdict = finding.result.verdict;
  // Its rate may have changed with its size.
  Failure again{written, outcome.symptoms[0]};
  if (failure.runs > 1 || outcome.runs > 1 ||
      (verdict.status == Status::kMismatch && Reproduces(station, again, deadline) &&
       again.runs > 1)) {
    verdict.diagnosis.push_back(Cat(Name(verdict.status), " in some runs, and right in others"));
    verdict.status = Status::kFlaky;
  }
  verdict.diagnosis.push_back(finding.shrunk.NeedsText());
  return finding;
}

Finding Output::Unconfirmed(const std::string& name, const Shrunk& shrunk) const {
  Finding finding{name, shrunk, shrunk.failure.result};
  finding.result.case_id = IdOf(name);
  finding.result.verdict.diagnosis.push_back(shrunk.NeedsText());
  return finding;
}

std::string Output::RerunOf(const Finding& finding) const {
  Strings words = {options_.program, "run", writer_.folder() / (stem_ + ".yaml")};
  if (!options_.device_file.empty()) {
    words.insert(words.end(), {"--devices", options_.device_file});
  } else if (finding.shrunk.failure.threaded) {
    words.insert(words.end(), {"--devices", writer_.folder() / kThreadsFile});
  }
  words.insert(words.end(), {"--device", options_.devices[0], "--filter", finding.result.case_id});
  const auto drawn = [](const InputSource& source) { return !source.values; };
  if (std::ranges::any_of(Sources(finding.shrunk.failure.c), drawn))
    words.insert(words.end(),
                 {"--seed", Cat(options_.data.seed), "--probes", Join(run_.probes, ",")});
  AddJudgingOptions(options_.data, words);
  return CommandLine(std::move(words));
}

void Output::Write(const std::vector<std::vector<Finding>>& groups, const Device& device) {
  if (groups.empty()) return;
  std::string yaml;
  std::string shown;
  size_t order = 0;
  for (const std::vector<Finding>& group : groups) {
    for (const Finding& finding : group) {
      Result result = finding.result;
      for (std::string& line : result.verdict.diagnosis)
        line.resize(line.find_last_not_of('\n') + 1);
      result.order = order++;
      result.device = device.name;
      result.rerun = RerunOf(finding);
      const bool first = &finding == group.data();
      if (!first) {
        result.verdict.diagnosis.push_back("it seems to have the cause of " +
                                           group[0].result.case_id);
      }
      yaml +=
          (yaml.empty() ? "" : "\n") + EntryText(finding, writer_.folder() / stem_, order,
                                                 Printable(Join(result.verdict.diagnosis, "\n")));
      if (finding.shrunk.failure.threaded && options_.device_file.empty()) {
        Save(writer_.folder() / kThreadsFile,
             Cat("devices:\n  ", WordText(device.name), ": {bridge: ", WordText(device.name),
                 ", options: {threads: ", kThreads, "}}\n"));
      }
      writer_.KeepEvidence(result);
      const std::string json = ResultJson(result);
      const Recorded recorded = ParseResult(json);
      writer_.Add(recorded, json);
      shown += first ? Cat(StatusHeading(recorded), " ", result.case_id, "\n", Details(recorded))
                     : Cat("  alike: ", result.case_id, "\n");
    }
  }
  run_.paths = {writer_.folder() / (stem_ + ".yaml")};
  Save(run_.paths[0], yaml);
  std::cout << "\n" << Printable(shown) << "\n";
}

ExitCode Output::Finish(const std::vector<DeviceRecord>& devices, ExitCode exit_code,
                        bool interrupted, const std::string& error) {
  const bool failed = writer_.summary().device_faults() > 0;
  run_.exit_code =
      failed && exit_code != ExitCode::kInputFault ? ExitCode::kDeviceFault : exit_code;
  run_.interrupted = interrupted;
  run_.error = error;
  run_.seconds =
      std::chrono::duration<double>(std::chrono::system_clock::now() - run_.started).count();
  if (!error.empty()) std::cerr << Printable(error) << '\n';
  if (!run_.paths.empty()) std::cout << "Cases: " << Printable(run_.paths[0]) << '\n';
  const fs::path report = writer_.Finish(run_, devices);
  std::cout << "Report: " << Printable(report.native()) << '\n';
  history::LeavePage(report);
  return run_.exit_code;
}

}  // namespace oprig::hunt
