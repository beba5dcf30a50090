// The files of a run: results.jsonl as results arrive, and report.json at the end.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <mutex>
#include <thread>

#include "harness/report/output_file.h"
#include "harness/report/report_reader.h"

namespace oprig {

// Failures to write throw std::system_error. For one thread at a time, but for KeepEvidence.
class ReportWriter {
 public:
  // Takes the folder, and changes nothing in it. With none given, makes a new one under
  // reports/runs. Throws InvalidInput if it cannot be used.
  explicit ReportWriter(const std::filesystem::path& folder);

  const std::filesystem::path& folder() const { return folder_; }
  // That of the run in the folder, ended or not, unless it got no further than its set-up.
  std::optional<ReportHead> EarlierHead() const;

  // One of these two comes before what follows. The first moves an earlier run to earlier/N,
  // with the files that `also` names.
  void Begin(Strings also = {});
  // Goes on with the earlier run. Of its results it drops the damaged, and those that `keep` does
  // not want.
  void Continue(const std::function<bool(const Recorded&)>& keep);
  bool begun() const { return results_.descriptor() >= 0; }

  // Stores what --resume needs besides the results.
  void NoteHead(const ReportHead& head);

  // Saves a failure's request and a mismatch's outputs while there is room, and names the files in
  // `result`.
  void KeepEvidence(Result& result);

  // `result` is what `json` says.
  void Add(const Recorded& result, std::string json);
  const Summary& summary() const { return summary_; }

  // Writes report.json atomically, with the results in their order, and returns its path.
  std::filesystem::path Finish(const RunRecord& run, const std::vector<DeviceRecord>& devices);

 private:
  // Results are not kept in memory, only where they are in results.jsonl.
  struct Line {
    size_t order;
    TextPlace place;
  };

  void Note(const Recorded& result, uint64_t end, size_t size);
  void OpenJournal(int flags);
  void KeepSynced(const std::stop_token& stop);

  std::filesystem::path folder_;
  FileDescriptor lock_;
  GrowingFile results_;
  GrowingFile heads_;
  std::atomic<uint64_t> output_bytes_ = 0;
  std::atomic<uint64_t> request_bytes_ = 0;
  std::deque<Line> lines_;
  Summary summary_;
  std::atomic<bool> unsynced_ = false;
  std::jthread syncer_;
};

// Where a run's evidence goes in its folder.
std::string RequestFile(size_t order);
std::string OutputFile(size_t order, size_t output);

}  // namespace oprig
