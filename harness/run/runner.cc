#include "harness/run/runner.h"

#include <iostream>
#include <thread>

#include "harness/diff/output.h"
#include "harness/history/page.h"
#include "harness/launch/bridge_command.h"
#include "harness/report/terminal_text.h"
#include "harness/run/dispatcher.h"

namespace oprig {
namespace {

// A run from its set-up to its report, which another thread may cut short at any point.
class Execution {
 public:
  Execution(const RunOptions& options, Interrupt& interrupt)
      : options_(options), interrupt_(interrupt), run_(RecordOf(options)), writer_(options.out) {
    if (options.resume) earlier_ = writer_.EarlierHead();
  }

  ExitCode Complete() {
    try {
      SetUp().Execute();
    } catch (const std::exception& error) {
      const bool input = dynamic_cast<const InvalidInput*>(&error) != nullptr;
      const std::lock_guard lock(mutex_);
      run_.error = error.what();
      run_.exit_code = input ? ExitCode::kInputFault : ExitCode::kLabFault;
    }
    // These outlast the lock, so that the closing of the workers can be cut short too.
    std::unique_ptr<Dispatcher> dispatcher;
    std::jthread closer;
    const std::lock_guard lock(mutex_);
    dispatcher = std::move(dispatcher_);
    if (dispatcher != nullptr) closer = std::jthread([&] { dispatcher->CloseDevices(); });
    Report(dispatcher.get());
    return run_.exit_code;
  }

  // The other threads may be deep in the reference, so the program ends here.
  [[noreturn]] void CutShort() {
    const std::lock_guard lock(mutex_);
    try {
      // First, so that no device is blamed for the end of its workers.
      if (dispatcher_ != nullptr) dispatcher_->SkipTheRest();
      Process::EndAll();
      if (!reported_) Report(dispatcher_.get());
    } catch (const std::exception& error) {
      std::cerr << Printable(error.what()) << '\n';
      run_.exit_code = ExitCode::kLabFault;
    }
    std::cout.flush();
    std::_Exit(static_cast<int>(run_.exit_code));
  }

 private:
  // The plan comes first, since it may read the report that is about to be set aside.
  Dispatcher& SetUp() {
    RunRecord run = RecordOf(options_);
    std::vector<Device> devices = DevicesOf(options_);
    const HeadStart head_start(devices);
    Plan plan = MakePlan(options_, std::move(devices), run);
    std::unique_lock lock(mutex_);
    run_.digests = run.digests;
    if (earlier_) TakeOver(earlier_->run);
    dispatcher_ = std::make_unique<Dispatcher>(options_, interrupt_, std::move(plan));
    if (!earlier_) {
      writer_.Begin();
      dispatcher_->Connect(writer_, run_, earlier_);
    }
    lock.unlock();
    dispatcher_->OpenDevices();
    lock.lock();
    if (earlier_) dispatcher_->Connect(writer_, run_, earlier_);
    return *dispatcher_;
  }

  void TakeOver(const RunRecord& earlier) {
    std::string why = Disagreement(earlier, run_, true);
    if (why.empty() && earlier.shard != run_.shard) why = "it is another shard";
    if (why.empty()) why = OtherLabel(earlier, run_);
    Require(why.empty(), "cannot resume the run in ", writer_.folder().native(), ": ", why,
            " (without --resume, that run is set aside and a new one begins)");
    run_.id = earlier.id;
    run_.started = earlier.started;
    run_.seconds = earlier.seconds;
    run_.resumed = earlier.resumed + 1;
    run_.labels.insert(earlier.labels.begin(), earlier.labels.end());
  }

  void Conclude(Dispatcher& dispatcher, const std::vector<DeviceRecord>& devices) {
    run_.error = dispatcher.Finish(devices);
    const Summary& summary = writer_.summary();
    const Plan& plan = dispatcher.plan();
    if (plan.baseline && run_.error.empty()) {
      const ReportReader results(writer_.folder(), {run_, devices, summary});
      run_.regressions = PrintChanges(plan.baseline->index(), results);
    }
    run_.exit_code = ExitCodeOf(summary, !run_.interrupted, run_.regressions);
    if (summary.total() == 0 && !run_.interrupted && plan.failures_gone == 0) {
      // There are more shards than cases, or there is no failure to rerun.
      std::cout << "There was nothing to run.\n";
      run_.exit_code = ExitCode::kOk;
    } else if (summary.judged() == 0) {
      // Why a device is unavailable has been said.
      const bool said = !devices.empty() && std::ranges::none_of(devices, [](const auto& device) {
        return device.unavailable.empty();
      });
      std::cout << "Nothing was judged"
                << (said ? "" : "; --verbose gives the reason for each case") << ".\n";
    }
    if (run_.interrupted)
      std::cout << "The run was interrupted; --resume with --out goes on with it.\n";
  }

  // `dispatcher` is null if the set-up did not get that far.
  void Report(Dispatcher* dispatcher) {
    reported_ = true;
    run_.interrupted = interrupt_.requested();
    const std::vector<DeviceRecord> devices =
        dispatcher != nullptr ? dispatcher->DeviceRecords() : std::vector<DeviceRecord>();
    const bool set_up = dispatcher != nullptr && writer_.begun();
    if (run_.error.empty()) run_.exit_code = ExitCode::kLabFault;
    if (run_.error.empty() && set_up) Conclude(*dispatcher, devices);
    if (!run_.error.empty()) std::cerr << Printable(run_.error) << '\n';
    // A run that could not be resumed stays as it was.
    if (!set_up && earlier_) return;
    if (!set_up) {
      run_.digests.clear();
      writer_.Begin();
    }
    run_.seconds += clock_.elapsed();
    try {
      const std::filesystem::path report = writer_.Finish(run_, devices);
      std::cout << "Report: " << Printable(report.native()) << '\n';
      const bool mistyped = !set_up && run_.exit_code == ExitCode::kInputFault;
      if (!mistyped && !interrupt_.insisted()) history::LeavePage(report);
    } catch (const std::system_error& error) {
      throw std::runtime_error(Cat(error.what(),
                                   "\nThe results so far are kept. When there is room, add --out ",
                                   ShellQuoted(writer_.folder().native()), " --resume"));
    }
  }

  const RunOptions& options_;
  Interrupt& interrupt_;
  const TimeLimit clock_{kInf};
  std::mutex mutex_;
  RunRecord run_;
  ReportWriter writer_;
  std::optional<ReportHead> earlier_;
  std::unique_ptr<Dispatcher> dispatcher_;
  bool reported_ = false;
};

}  // namespace

ExitCode Run(const RunOptions& options, Interrupt& interrupt) {
  Execution execution(options, interrupt);
  const std::jthread watchman([&](const std::stop_token& stop) {
    interrupt.AwaitInsistence(stop);
    if (interrupt.insisted()) execution.CutShort();
  });
  return execution.Complete();
}

}  // namespace oprig
