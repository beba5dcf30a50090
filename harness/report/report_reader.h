// Reading a report of any size: its head at once, and its results one after another.
#pragma once

#include <filesystem>
#include <functional>

#include "core/file_descriptor.h"
#include "harness/report/recorded.h"

namespace oprig {

// In a run's folder.
inline constexpr const char* kReportFile = "report.json";
inline constexpr const char* kResultsFile = "results.jsonl";
// The heads of a run that has not ended, of which the last counts.
inline constexpr const char* kUnfinishedFile = "unfinished.jsonl";

// Where a result's text lies in its file.
struct TextPlace {
  uint64_t offset = 0;
  uint32_t size = 0;
};

// Its methods throw InvalidInput, which names the file. Any thread may call them. The file may be
// moved while this lives.
class ReportReader {
 public:
  // `path` is a report.json, or its folder.
  explicit ReportReader(std::filesystem::path path);
  // The results so far of the run in `folder`, in the order in which they came.
  ReportReader(const std::filesystem::path& folder, ReportHead head);

  const ReportHead& head() const { return head_; }
  // Those of its results, which in a validation are all "reference".
  std::vector<std::string> DeviceNames() const;
  const std::filesystem::path& path() const { return path_; }

  using VisitText = std::function<void(std::string_view json, TextPlace place)>;
  void ForEachText(const VisitText& visit) const;
  void ForEach(const std::function<void(const Recorded&, TextPlace)>& visit) const;
  Recorded At(TextPlace place) const;

  // For a fault that a caller finds in a text.
  [[noreturn]] void Fail(const std::string& why) const;

 private:
  void Open();
  void ReadHead();
  Recorded Parse(std::string_view json, TextPlace place) const;

  std::filesystem::path path_;
  FileDescriptor file_;
  ReportHead head_;
  // Of the list of results; absent if the file has a result on each line.
  std::optional<uint64_t> results_;
};

}  // namespace oprig
