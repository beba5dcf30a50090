#include "harness/report/report_writer.h"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>

#include <algorithm>

#include "harness/onnx/onnx.h"
#include "harness/report/json_scanner.h"
#include "harness/report/page_folder.h"
#include "harness/report/report_json.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOutputs = "mismatches";
constexpr const char* kRequests = "requests";

// Makes the first of name(1), name(2) and so on that does not exist.
template <typename Name>
fs::path MakeFreshFolder(const fs::path& parent, const Name& name) {
  fs::create_directories(parent);
  for (int number = 1;; ++number) {
    if (fs::path folder = parent / name(number); fs::create_directory(folder)) return folder;
  }
}

fs::path MakeRunFolder() {
  const std::string now = fmt::format("{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  return MakeFreshFolder("reports/runs",
                         [&](int n) { return n == 1 ? now : fmt::format("{}-{}", now, n); });
}

void SetAsideEarlierRun(const fs::path& folder, Strings names) {
  const auto there = [&](const std::string& name) {
    return fs::exists(fs::symlink_status(folder / name));
  };
  if (!there(kUnfinishedFile) && !there(kReportFile) && !there(kResultsFile)) return;
  names.insert(names.end(), {kUnfinishedFile, kReportFile, kResultsFile, kOutputs, kRequests});
  const fs::path earlier =
      MakeFreshFolder(folder / "earlier", [](int n) { return std::to_string(n); });
  for (const std::string& name : names) {
    if (there(name)) fs::rename(folder / name, earlier / name);
  }
  if (const fs::path page = PageFolder(folder); fs::exists(page))
    fs::rename(page, earlier / "page");
}

// Calls `visit` with what each whole line of the file says, and the line. A power cut may leave
// any part of the last ones out, or zeros in their place.
template <typename Parse, typename Visit>
void ForEachSoundLine(const fs::path& path, const Parse& parse, const Visit& visit) {
  if (!fs::exists(path)) return;
  const FileDescriptor file = OpenFile(path, O_RDONLY);
  JsonScanner scanner(file.get(), 0);
  for (auto line = scanner.Line(); line.ends_with('\n'); line = scanner.Line()) {
    line.remove_prefix(line.rfind('\0') + 1);
    std::optional<decltype(parse(line))> parsed;
    try {
      parsed = parse(line);
    } catch (const InvalidInput&) {
      continue;
    }
    visit(*parsed, line);
  }
}

[[noreturn]] void RefuseFolder(const fs::path& folder, const std::system_error& error) {
  throw InvalidInput(Cat("cannot write a report in ", folder.native(), ": ", error.code().message(),
                         " (choose another --out)"));
}

}  // namespace

std::string RequestFile(size_t order) { return fmt::format("{}/{}.bin", kRequests, order); }

std::string OutputFile(size_t order, size_t output) {
  return fmt::format("{}/{}_{}.pb", kOutputs, order, output);
}

ReportWriter::ReportWriter(const fs::path& folder) {
  try {
    folder_ = folder.empty() ? MakeRunFolder() : folder;
    fs::create_directories(folder_);
    lock_ = OpenFile(folder_, O_RDONLY | O_DIRECTORY);
  } catch (const std::system_error& error) {
    RefuseFolder(folder.empty() ? "reports/runs" : folder, error);
  }
  // Some network file systems have no such lock, and there the run goes on without.
  const bool taken = flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  Require(!taken, "another run is writing to ", folder_.native(), " (choose another --out)");
}

std::optional<ReportHead> ReportWriter::EarlierHead() const {
  std::optional<ReportHead> head;
  ForEachSoundLine(folder_ / kUnfinishedFile, ParseHead,
                   [&](const ReportHead& noted, std::string_view) { head = noted; });
  if (!head && fs::exists(folder_ / kReportFile)) head = ReportReader(folder_).head();
  return head && !head->run.digests.empty() ? head : std::nullopt;
}

void ReportWriter::Begin(Strings also) {
  try {
    SetAsideEarlierRun(folder_, std::move(also));
    OpenJournal(O_EXCL);
  } catch (const std::system_error& error) {
    RefuseFolder(folder_, error);
  }
}

void ReportWriter::Continue(const std::function<bool(const Recorded&)>& keep) {
  AtomicFile kept(folder_ / kResultsFile);
  const auto visit = [&](const Recorded& result, std::string_view line) {
    if (!keep(result)) return;
    kept.Append(line);
    Note(result, kept.size(), line.size());
  };
  // Once a run has ended, only its report is sure to be on the disk.
  if (fs::exists(folder_ / kUnfinishedFile)) {
    ForEachSoundLine(folder_ / kResultsFile, ParseResult, visit);
  } else {
    ReportReader(folder_).ForEachText([&](std::string_view json, TextPlace) {
      visit(ParseResult(json), OnOneLine(json) + "\n");
    });
  }
  kept.Complete();
  OpenJournal(0);
  // The last head may be torn.
  heads_.Append("\n");
}

void ReportWriter::OpenJournal(int flags) {
  heads_ = GrowingFile(folder_ / kUnfinishedFile, flags);
  results_ = GrowingFile(folder_ / kResultsFile, flags);
  syncer_ = std::jthread([this](const std::stop_token& stop) { KeepSynced(stop); });
}

// To wait for the disk after each result would cost more than most cases do.
void ReportWriter::KeepSynced(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kPause(100);
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any stopped;
  bool named = false;
  while (!stopped.wait_for(lock, stop, kPause, [&] { return stop.stop_requested(); })) {
    if (!unsynced_.exchange(false)) continue;
    fdatasync(heads_.descriptor());
    fdatasync(results_.descriptor());
    if (!std::exchange(named, true)) fsync(lock_.get());
  }
}

void ReportWriter::NoteHead(const ReportHead& head) {
  heads_.Append(HeadJson(head) + "\n");
  unsynced_ = true;
}

void ReportWriter::KeepEvidence(Result& result) {
  const auto room = [](std::atomic<uint64_t>& kept, uint64_t bytes) {
    constexpr uint64_t kMostOfAll = 512 << 20;
    return bytes <= kMostKeptOfOne && kept.fetch_add(bytes) + bytes <= kMostOfAll;
  };
  constexpr uint64_t kFileSize = 4096;
  if (!result.request.empty() && room(request_bytes_, result.request.size() + kFileSize)) {
    fs::create_directory(folder_ / kRequests);
    result.request_file = RequestFile(result.order);
    GrowingFile(folder_ / result.request_file, O_TRUNC).Append(result.request);
  }
  uint64_t bytes = 0;
  for (const Tensor& output : result.outputs) bytes += output.bytes().size() + kFileSize;
  if (bytes == 0 || !room(output_bytes_, bytes)) return;
  fs::create_directory(folder_ / kOutputs);
  for (const Tensor& output : result.outputs) {
    result.output_files.push_back(OutputFile(result.order, result.output_files.size()));
    GrowingFile(folder_ / result.output_files.back(), O_TRUNC).Append(WriteOnnxTensor(output));
  }
}

void ReportWriter::Add(const Recorded& result, std::string json) {
  results_.Append(json += '\n');
  unsynced_ = true;
  Note(result, results_.size(), json.size());
}

void ReportWriter::Note(const Recorded& result, uint64_t end, size_t size) {
  lines_.push_back({result.order, {end - size, static_cast<uint32_t>(size - 1)}});
  summary_.Add(result);
}

fs::path ReportWriter::Finish(const RunRecord& run, const std::vector<DeviceRecord>& devices) {
  syncer_ = {};
  results_.Trim();
  AtomicFile report(folder_ / kReportFile);
  std::ranges::sort(lines_, {}, &Line::order);
  std::string text = HeadJson({run, devices, summary_});
  text.pop_back();
  report.Append(text + ",\"results\":[");
  std::string_view separator = "\n";
  for (const auto& [order, place] : lines_) {
    text.resize(place.size);
    if (pread(results_.descriptor(), text.data(), place.size, static_cast<off_t>(place.offset)) !=
        place.size) {
      throw std::runtime_error("results.jsonl was changed during the run");
    }
    report.Append(std::exchange(separator, ",\n"));
    report.Append(text);
  }
  report.Append("\n]}\n");
  report.Complete();
  fs::remove(folder_ / kUnfinishedFile);
  return folder_ / kReportFile;
}

}  // namespace oprig
