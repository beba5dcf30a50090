// A run as a person sees it on standard output: progress, each failure, and a summary.
#pragma once

#include <chrono>
#include <mutex>
#include <thread>

#include "harness/report/tally.h"

namespace oprig {

// On a terminal, progress is a bar that is redrawn. In a log it is a plain line now and then.
class TerminalView {
 public:
  // `total` results are to come. With `verbose`, each gets a line.
  TerminalView(std::vector<std::string> devices, int64_t total, bool verbose,
               std::optional<double> budget);

  // Whether it was usable or not.
  void ShowDevice(const UnitRecord& device);
  void Say(const std::string& line);
  // `replay` is the command that replays its request, if there is one.
  void Show(const Recorded& result, const std::string& replay);
  // One from before the run was resumed, which is shown only if it needs attention.
  void ShowEarlier(const Recorded& result);
  // Ends the progress, and prints the op by device table and the totals.
  void Finish(const std::vector<DeviceRecord>& devices);

 private:
  void Tick(const std::stop_token& stop);
  std::string Progress() const;
  void Print(const std::string& text);
  std::string Paint(Status status, const std::string& text) const;
  double Elapsed() const;

  const int64_t total_;
  const bool verbose_;
  const double budget_;
  const bool interactive_;
  const bool colour_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

  std::mutex mutex_;
  Tally tally_;
  int64_t earlier_ = 0;
  std::jthread ticker_;
};

}  // namespace oprig
