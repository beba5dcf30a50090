// The counts that a person reads at the end of a run: by op, device and unit.
#pragma once

#include <map>

#include "harness/report/recorded.h"

namespace oprig {

// "40 pass, 2 MISMATCH, 3 known mismatch": what needs attention is in capitals.
std::string Counts(const Summary& summary);

// "MISMATCH conv/tiles on npu@b02 (exact probe)" is the first of these, and then the second.
std::string StatusHeading(const Recorded& result);
std::string CaseOnDevice(const Recorded& result);
// "build 12 ms, transfer 40 us (spread 3 us), run ...".
std::string TimingText(const Timing& timing);
// The diagnosis, and the end of the log and how to rerun it. Each line is indented and ended.
std::string Details(const Recorded& result);
// The last `count` lines of `text`, each after `prefix`.
std::string Indented(const std::string& text, std::string_view prefix, size_t count);

// Its runtime, version and evidence; nothing unless it is usable.
std::string DeviceLine(const UnitRecord& device);

class Tally {
 public:
  explicit Tally(std::vector<std::string> devices) : devices_(std::move(devices)) {}

  void Add(const Recorded& result);

  const Summary& all() const { return all_; }
  const Summary& of(const std::string& device) { return by_device_[device]; }
  // An op by device table, with its heading.
  std::vector<std::vector<std::string>> OpRows();
  // A line for each unit that is weak or was set aside, and each known issue whose cases now pass.
  std::vector<std::string> Remarks(const std::vector<DeviceRecord>& records) const;
  // The table, the counts for each device and unit, and the remarks.
  std::string Text(const std::vector<DeviceRecord>& records);

 private:
  struct IssueCounts {
    std::string reason;
    std::string example;
    int64_t failing = 0;
    int64_t fixed = 0;
  };

  double LapseRate(const std::string& device, const std::string& unit) const;
  bool StandsOut(const DeviceRecord& device, const std::string& unit) const;

  std::vector<std::string> devices_;
  Summary all_;
  std::map<std::string, Summary> by_device_;
  std::map<std::string, std::map<std::string, Summary>> by_op_;
  std::map<std::string, std::map<std::string, Summary>> by_unit_;
  // By device, and by the unit or the entry.
  std::map<std::pair<std::string, std::string>, int64_t> weak_;
  std::map<std::pair<std::string, std::string>, IssueCounts> issues_;
};

}  // namespace oprig
