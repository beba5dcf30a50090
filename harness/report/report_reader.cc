#include "harness/report/report_reader.h"

#include <fcntl.h>

#include <set>

#include "core/error.h"
#include "harness/report/json_scanner.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

// Hands out the items of a list.
class Items {
 public:
  explicit Items(JsonScanner& scanner) : scanner_(scanner) { scanner.Expect('['); }

  // Nothing after the last.
  std::optional<std::string_view> Next() {
    if (scanner_.Accept(']')) return std::nullopt;
    if (count_++ > 0) scanner_.Expect(',');
    return scanner_.Value();
  }

  int64_t count() const { return count_; }

 private:
  JsonScanner& scanner_;
  int64_t count_ = 0;
};

TextPlace PlaceOf(std::string_view text, const JsonScanner& scanner) {
  return {scanner.offset() - text.size(), static_cast<uint32_t>(text.size())};
}

}  // namespace

ReportReader::ReportReader(fs::path path) : path_(std::move(path)) {
  std::error_code absent;
  if (fs::is_directory(path_, absent)) path_ /= kReportFile;
  if (path_.filename() == kResultsFile) path_.replace_filename(kReportFile);
  Require(fs::exists(path_, absent) || !fs::exists(path_.parent_path() / kUnfinishedFile, absent),
          "the run in ", path_.parent_path().native(),
          " has not ended (if it was killed, run it again with --resume)");
  Open();
  try {
    ReadHead();
  } catch (const InvalidInput& error) {
    Fail(error.what());
  }
}

ReportReader::ReportReader(const fs::path& folder, ReportHead head)
    : path_(folder / kResultsFile), head_(std::move(head)) {
  Open();
}

std::vector<std::string> ReportReader::DeviceNames() const {
  if (head_.run.command == "validate") return {kReferenceDevice};
  std::vector<std::string> names;
  names.reserve(head_.devices.size());
  for (const DeviceRecord& device : head_.devices) names.push_back(device.name);
  return names;
}

void ReportReader::Open() {
  file_ = FileDescriptor(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const int error = errno;
  Require(file_.get() >= 0, "cannot read ", path_.native(), ": ",
          std::generic_category().message(error), " (give a report.json, or its folder)");
}

// The results come last, unless a tool has sorted the keys.
void ReportReader::ReadHead() {
  JsonScanner scanner(file_.get(), 0);
  std::set<std::string> missing = {"\"schema_version\"", "\"run\"", "\"devices\"", "\"summary\""};
  std::vector<std::string> members;
  Require(scanner.Accept('{'), "it is no JSON object (give a report.json, or its folder)");
  do {
    const std::string key(scanner.Value());
    scanner.Expect(':');
    if (key != "\"results\"") {
      const std::string_view value = scanner.Value();
      if (missing.erase(key) > 0) members.push_back(Cat(key, ":", value));
      continue;
    }
    results_ = scanner.offset();
    if (missing.empty()) break;
    for (Items items(scanner); items.Next();) {
    }
  } while (scanner.Accept(','));
  Require(!missing.contains("\"schema_version\""), "it has no schema_version");
  head_ = ParseHead("{" + Join(members, ",") + "}");
  Require(results_.has_value(), "it has no results");
}

void ReportReader::ForEachText(const VisitText& visit) const {
  JsonScanner scanner(file_.get(), results_.value_or(0));
  if (!results_) {
    for (auto line = scanner.Line(); !line.empty(); line = scanner.Line())
      visit(line, PlaceOf(line, scanner));
    return;
  }
  // What `visit` throws is not the file's fault.
  const auto checked = [&](const auto& step) {
    try {
      return step();
    } catch (const InvalidInput& error) {
      Fail(error.what());
    }
  };
  Items items = checked([&] { return Items(scanner); });
  while (const auto text = checked([&] { return items.Next(); }))
    visit(*text, PlaceOf(*text, scanner));
  if (!scanner.Accept(',') && !scanner.Accept('}')) Fail("it ends early");
  if (items.count() != head_.summary.total())
    Fail(Cat("it has ", items.count(), " results, and its summary counts ", head_.summary.total()));
}

void ReportReader::ForEach(const std::function<void(const Recorded&, TextPlace)>& visit) const {
  ForEachText([&](std::string_view json, TextPlace place) { visit(Parse(json, place), place); });
}

Recorded ReportReader::At(TextPlace place) const {
  std::string json(place.size, ' ');
  if (pread(file_.get(), json.data(), json.size(), static_cast<off_t>(place.offset)) < 0)
    Fail(std::generic_category().message(errno));
  return Parse(json, place);
}

Recorded ReportReader::Parse(std::string_view json, TextPlace place) const {
  try {
    return ParseResult(json);
  } catch (const InvalidInput& error) {
    Fail(Cat("the result at byte ", place.offset, " is damaged: ", error.what()));
  }
}

void ReportReader::Fail(const std::string& why) const {
  throw InvalidInput(Cat(path_.native(), " cannot be read as a report: ", why));
}

}  // namespace oprig
