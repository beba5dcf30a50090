// A plan's cases spread over threads, with results streaming to the report and the terminal.
#pragma once

#include "harness/launch/time_limit.h"
#include "harness/report/report_writer.h"
#include "harness/report/terminal_view.h"
#include "harness/run/bench.h"
#include "harness/run/plan.h"

namespace oprig {

class Dispatcher {
 public:
  // Throws InvalidInput.
  Dispatcher(const RunOptions& options, Interrupt& interrupt, Plan plan);

  // Starts each device, and waits for its lock.
  void OpenDevices();
  // After Execute. It may go on beside the calls that make the report.
  void CloseDevices();
  // Results go to `writer` from here on. `earlier` is the run that this one resumes, if any; if a
  // device has become another version since, this throws InvalidInput and changes nothing.
  void Connect(ReportWriter& writer, const RunRecord& run,
               const std::optional<ReportHead>& earlier);
  void Execute();

  // After an interrupt: skips every case that has no result yet, without waiting for the lanes.
  void SkipTheRest();
  // Returns why the run broke off, if it did.
  std::string Finish(const std::vector<DeviceRecord>& devices);

  std::vector<DeviceRecord> DeviceRecords();
  const Plan& plan() const { return plan_; }

 private:
  void OnDevice(size_t column, const DeviceRecord& record, const UnitRecord& changed);
  std::vector<DeviceRecord> WithEarlier(std::vector<DeviceRecord> records) const;
  bool Adopt(const Recorded& result);
  // Runs `work` on so many threads, each with its number. A failure ends the run.
  void OnLanes(size_t lanes, const std::function<void(int)>& work);
  void DoCase(size_t index, int lane);
  Result ResultOf(PreparedCase& prepared, size_t order, Bench::Turn turn);
  std::optional<DeviceFacts> FactsOf(size_t column, const std::string& unit);
  void Deliver(Result result, const CaseEntry& entry, size_t order);
  std::string RerunCommand(const Result& result, const CaseEntry& entry) const;

  const RunOptions& options_;
  Interrupt& interrupt_;
  Plan plan_;
  const size_t width_;
  TerminalView view_;
  const TimeLimit budget_;

  std::mutex mutex_;
  ReportWriter* writer_ = nullptr;
  // What --resume is to know, and what it knew.
  ReportHead head_;
  std::vector<DeviceRecord> earlier_;
  // By a result's place. The first does not change once the lanes have started.
  std::vector<bool> due_;
  std::vector<bool> delivered_;
  // Those whose unit died under them. Such a case may be to blame, so the other units get it last.
  std::map<size_t, Result> postponed_;
  std::string failure_;
  std::deque<Bench> benches_;
};

}  // namespace oprig
