#include "harness/hunt/reduce.h"

#include <iostream>

#include "harness/explain/stored_result.h"
#include "harness/hunt/output.h"
#include "harness/launch/device_file.h"
#include "harness/launch/installation.h"
#include "harness/report/terminal_text.h"
#include "harness/report/terminal_view.h"

namespace oprig::hunt {
namespace {

namespace fs = std::filesystem;

void Say(const std::string& line) { std::cout << Printable(line) << '\n' << std::flush; }

bool IsReport(const fs::path& path) {
  return path.extension() == ".json" || fs::is_regular_file(path / "report.json");
}

// Returns the case's id.
std::string TakeFromReport(RunOptions& options) {
  std::string id = options.paths[1];
  const StoredCase stored = ReadStoredCase(options.paths[0], id);
  if (options.device_file.empty()) {
    const RunRecord run = ReportReader(options.paths[0]).head().run;
    if (!run.device_file.empty()) options.device_file = run.Locate(run.device_file);
  }
  options.paths = stored.paths;
  options.selection = {.filters = {id}};
  options.data = stored.options;
  if (!options.devices.empty()) return id;
  Require(!stored.validation, "that report is of the reference alone, so name a --device");
  for (const StoredResult& result : stored.results) {
    if (IsDeviceFault(ParseStatus(result.status)) || stored.results.size() == 1)
      options.devices.push_back(result.device);
  }
  Require(!options.devices.empty(), "'", id, "' failed on no device of that report");
  Require(options.devices.size() == 1, "'", id, "' failed on ", Join(options.devices),
          "; choose one with --device");
  return id;
}

class Reducer {
 public:
  Reducer(const RunOptions& options, const Device& device, Interrupt& interrupt)
      : options_(options),
        interrupt_(interrupt),
        budget_(options.budget.value_or(kDefaultReduceSeconds)),
        output_(options, "reduced"),
        rig_(device, options.data, 1, interrupt) {}

  ExitCode Run(const std::vector<Case>& cases) {
    if (const DeviceRecord record = rig_.Open(); record.facts) Say(DeviceLine(record));
    std::vector<std::pair<const Case*, Outcome>> failing;
    for (const Case& c : cases) {
      if (rig_.stopped()) break;
      Outcome outcome = FirstRun(c, cases.size() == 1);
      if (outcome.symptoms.empty()) {
        Pass(c, outcome);
      } else {
        failing.emplace_back(&c, std::move(outcome));
      }
    }
    std::vector<std::vector<Finding>> findings;
    for (size_t i = 0; i < failing.size(); ++i) {
      const TimeLimit share = end_.Within(end_.left() / static_cast<double>(failing.size() - i));
      findings.push_back({ReduceOne(*failing[i].first, failing[i].second, share)});
    }
    output_.Write(findings, rig_.device());
    const DeviceRecord record = rig_.record();
    if (!record.unavailable.empty()) Say(Cat(record.name, " is unavailable: ", record.unavailable));
    if (interrupt_.requested()) Say("The reduction was interrupted.");
    const bool sound = passed_ && !late_ && !rig_.stopped();
    const ExitCode code =
        invalid_ ? ExitCode::kInputFault : (sound ? ExitCode::kOk : ExitCode::kLabFault);
    return output_.Finish({record}, code, interrupt_.requested());
  }

 private:
  // A hang has to be waited for twice, and to leave time for the shrinking.
  double LongPatience() const { return std::max(budget_ / 5, 1.0); }

  Outcome FirstRun(const Case& c, bool alone) {
    constexpr int kRunsForFlaky = 100;
    Outcome outcome = station_.Run(c, {1, &end_, LongPatience(), true});
    if (outcome.status() != Status::kPass || !alone) return outcome;
    const TimeLimit soon = end_.Within(std::min(budget_ / 10, 5.0));
    Outcome again = station_.Run(c, {kRunsForFlaky, &soon, LongPatience()});
    return again.symptoms.empty() ? outcome : again;
  }

  void Pass(const Case& c, const Outcome& outcome) {
    const Strings& why = outcome.result.verdict.diagnosis;
    Say(Cat(c.id, ": ", Name(outcome.status()), why.empty() ? "" : " (" + why[0] + ")",
            ", so there is nothing to reduce"));
    passed_ |= outcome.status() == Status::kPass;
    late_ |= outcome.status() == Status::kSkipped;
    invalid_ |= outcome.status() == Status::kInvalid;
  }

  // With the data of the trial that failed. If it then passes, as it may under the wider ranges of
  // given data or without the sizes that came before, its data stays drawn.
  std::vector<Case> StartsFor(const Case& c, size_t trial) const {
    PreparedCase prepared({.id = c.id, .load = [&] { return c; }}, options_.data);
    const TrialPlan plan = prepared.Plans().at(trial);
    std::vector<Case> starts = {Frozen(c, prepared.TrialAt(trial))};
    if (plan.probe) Tidy(starts.emplace_back(c));
    for (Case& start : starts) start.id = output_.IdOf(c.id);
    return starts;
  }

  Finding ReduceOne(const Case& c, const Outcome& first, const TimeLimit& deadline) {
    const Symptom& symptom = first.symptoms[0];
    const std::vector<Case> starts = StartsFor(c, first.result.trial);
    const double last_run =
        symptom.status == Status::kTimeout ? LongPatience() : 2 * first.result.total_seconds;
    Failure failure;
    const auto reproduces = [&](const Case& start) {
      failure = {start, symptom, first.runs};
      return Reproduces(station_, failure, deadline.Within(deadline.left() / 3));
    };
    const bool again = std::ranges::any_of(starts, reproduces);
    // A hang is shrunk with little patience. If it was only slow, the rig has more the second time.
    for (int tries = 0; again && tries < 2 && !deadline.spent(); ++tries) {
      const Shrunk shrunk =
          Shrink(station_, failure,
                 deadline.Within(deadline.left() - std::min(last_run + 0.5, deadline.left() / 3)));
      std::optional<Finding> finding = output_.Confirm(
          station_, c.id, shrunk, deadline, std::min(LongPatience(), 0.9 * deadline.left()));
      if (!finding && (rig_.stopped() || deadline.spent()))
        finding = output_.Unconfirmed(c.id, shrunk);
      if (!finding) continue;
      Say(Cat(c.id, ": from ", InputElements(failure.c), " input elements to ",
              InputElements(shrunk.failure.c), ", in ", shrunk.asked, " runs and ",
              Duration(deadline.elapsed())));
      return *finding;
    }
    const bool over = rig_.stopped() || deadline.left() < 2 * last_run;
    Say(Cat(c.id, over ? ": there was no time to reduce it"
                       : ": it did not fail again once it was rewritten, so it is not reduced"));
    return output_.Unconfirmed(c.id,
                               {{starts[0], symptom, 1, false, first.result}, TraitsOf(starts[0])});
  }

  const RunOptions& options_;
  Interrupt& interrupt_;
  const double budget_;
  const TimeLimit end_{budget_};
  Output output_;
  Rig rig_;
  const Station station_{rig_};
  // Of the cases that did not fail.
  bool passed_ = false;
  bool late_ = false;
  bool invalid_ = false;
};

}  // namespace
}  // namespace oprig::hunt

namespace oprig {

ExitCode Reduce(RunOptions options, Interrupt& interrupt) {
  std::string wanted;
  if (options.paths.size() == 2 && hunt::IsReport(options.paths[0]))
    wanted = hunt::TakeFromReport(options);
  Require(!options.paths[0].ends_with(".json"), "after a report comes the id of one of its cases");
  Require(!options.devices.empty(), "reduce needs a --device, or a report and a case's id");
  const Device device = FindDevices(options.devices, options.device_file).at(0);
  std::vector<Case> cases;
  for (const CaseEntry& entry :
       FindCases(options.paths, options.selection, ShareFolder() / "cases").All()) {
    if (!wanted.empty() && entry.id != wanted) continue;
    try {
      cases.push_back(entry.load());
    } catch (const Unsupported& gap) {
      throw InvalidInput(Cat(entry.id, " cannot be reduced: ", gap.what()));
    }
    Require(!cases.back().blob, entry.id, " cannot be reduced, since its blob cannot change");
    Require(!cases.back().compare, entry.id,
            " cannot be reduced without 'equals', since only its own outputs are known");
  }
  return hunt::Reducer(options, device, interrupt).Run(cases);
}

}  // namespace oprig
