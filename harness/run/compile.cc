#include "harness/run/compile.h"

#include <fmt/format.h>

#include <atomic>
#include <iostream>
#include <thread>

#include "harness/launch/blob_source.h"
#include "harness/launch/device_file.h"
#include "harness/launch/installation.h"
#include "harness/report/terminal_text.h"
#include "reference/unsettled.h"

namespace oprig {
namespace {

// kPass here means that there are blobs. As in a run, a later probe's constants may be refused.
void CompileTrials(PreparedCase& prepared, BlobSource& blobs, const Interrupt& interrupt,
                   Result& result) {
  const std::vector<TrialPlan>& plans = prepared.Plans();
  result.verdict = {Status::kSkipped};
  if (prepared.Loaded().blob) return;
  for (size_t i = 0; i < plans.size(); ++i) {
    if (plans[i].step > 0 || (plans[i].part > 0 && ShareBuild(plans[i - 1], plans[i]))) continue;
    try {
      prepared.Expected(i, {});
    } catch (const reference::Unsettled&) {
      // It will not be put to the device.
      continue;
    }
    const Launch launch = blobs.For(prepared.DeviceGraph(i), &interrupt);
    prepared.Drop(i);
    if (launch.status == Status::kUnsupported && result.status() == Status::kPass) continue;
    if (launch.status > result.status()) result.verdict = {launch.status, {}, {launch.reason}};
    result.log += launch.log;
    if (!launch.ran()) return;
  }
}

}  // namespace

ExitCode CompileCases(const RunOptions& options, const Interrupt& interrupt) {
  const Device device = UnitsOf(FindDevices(options.devices, options.device_file).at(0))[0];
  const CaseList cases = FindCases(options.paths, options.selection, ShareFolder() / "cases");
  BlobSource blobs(device.blobs != nullptr ? device.blobs->compiler().value() : device, options.out,
                   true);
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  Summary summary;
  std::string refusal;
  const auto work = [&] {
    for (size_t index = next++; index < cases.size() && !interrupt.requested(); index = next++) {
      PreparedCase prepared(cases[index], options.data);
      const Result result =
          prepared.Conclude([&](Result& r) { CompileTrials(prepared, blobs, interrupt, r); });
      const std::lock_guard lock(mutex);
      summary.Add(result.status());
      if (result.status() == Status::kUnsupported) refusal = Join(result.verdict.diagnosis);
      if (result.expected()) continue;
      std::cout << Printable(fmt::format("{} {}\n  {}\n{}", Name(result.status()), result.case_id,
                                         Join(result.verdict.diagnosis, "\n  "), result.log));
      if (result.status() == Status::kUnavailable) next = cases.size();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (int lane = 1; lane < options.jobs; ++lane) threads.emplace_back(work);
    work();
  }
  std::cout << Printable(
      fmt::format("Of {} cases, {} compiled, {} are unsupported and {} failed. Nothing was run.\n",
                  cases.size(), summary[Status::kPass], summary[Status::kUnsupported],
                  summary.device_faults() + summary[Status::kInvalid]));
  if (summary[Status::kSkipped] > 0)
    std::cout << summary[Status::kSkipped]
              << " had nothing to compile, as when a case names a blob.\n";
  if (interrupt.requested()) std::cout << "It was interrupted.\n";
  if (summary[Status::kPass] == 0 && !refusal.empty())
    std::cout << Printable("The last refusal: " + refusal + "\n");
  if (summary[Status::kPass] > 0) {
    std::cout << Printable(Cat("Run the same cases, with the same seed and probes, with --blobs ",
                               ShellQuoted(options.out.native()), "\n"));
  }
  return ExitCodeOf(summary, !interrupt.requested());
}

}  // namespace oprig
