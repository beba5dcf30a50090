#include "harness/known/issue_file.h"

#include <algorithm>

#include "harness/cases/digest.h"
#include "harness/report/recorded.h"
#include "harness/yaml/id_patterns.h"
#include "harness/yaml/load.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

Strings TextsOf(const Yaml* list) {
  Strings texts;
  if (list == nullptr) return texts;
  for (const Yaml& item : list->OneOrMore()) texts.push_back(item.Text());
  if (texts.empty()) list->Fail("this list is empty");
  return texts;
}

std::vector<Status> ReadStatuses(const Yaml& list) {
  std::vector<Status> statuses;
  for (const Yaml& item : list.OneOrMore()) {
    const Status status = item.Blame([&] { return ParseStatus(item.Text()); });
    if (status == Status::kSkipped) item.Fail("to leave cases out, write 'skip: true'");
    if (status == Status::kUnavailable || status == Status::kInvalid)
      item.Fail(Cat("'", Name(status), "' is no fault of a device, and cannot be a known issue"));
    statuses.push_back(status);
  }
  if (std::ranges::none_of(statuses, [](Status status) { return status != Status::kPass; }))
    list.Fail("'status' names no failure");
  return statuses;
}

KnownIssue ReadIssue(const Yaml& device, const Yaml& spec, const std::string& file) {
  constexpr std::string_view kOwner = "a known issue";
  spec.AllowKeys(
      {"cases", "status", "reason", "link", "versions", "details", "cause", "probes", "skip"},
      kOwner);
  KnownIssue issue{.device = device.Text(),
                   .cases = ReadIdPatterns(spec.At("cases", kOwner)),
                   .causes = TextsOf(spec.Find("cause")),
                   .probes = TextsOf(spec.Find("probes")),
                   .reason = spec.At("reason", kOwner).Text(),
                   .source = Cat(file, ":", spec.where().line),
                   .digest = DigestOf(spec)};
  issue.reason.erase(issue.reason.find_last_not_of(" \n") + 1);
  if (issue.reason.empty()) spec.Fail("a known issue needs a 'reason'");
  if (const Yaml* skip = spec.Find("skip")) issue.skip = skip->Bool();
  if (!issue.skip || spec.Find("status") != nullptr)
    issue.statuses = ReadStatuses(spec.At("status", kOwner));
  if (const Yaml* link = spec.Find("link")) issue.link = link->Text();
  if (const Yaml* versions = spec.Find("versions"))
    issue.versions = versions->Blame([&] { return VersionRange(Join(TextsOf(versions))); });
  if (const Yaml* details = spec.Find("details")) {
    for (const auto& [name, patterns] : details->Entries())
      issue.details[name.Text()] = TextsOf(&patterns);
  }
  return issue;
}

void AddFile(const fs::path& file, const std::string& shown, std::vector<KnownIssue>& issues) {
  for (const Yaml& document : LoadYaml(file)) {
    document.AllowKeys({"known_issues"}, "a file of known issues");
    const Yaml* devices = document.Find("known_issues");
    if (devices == nullptr) continue;
    if (!devices->IsMap()) devices->Fail("under 'known_issues' come the names of devices");
    for (const auto& [device, list] : devices->Entries()) {
      if (list.IsNull()) continue;
      for (const Yaml& spec : list.OneOrMore()) issues.push_back(ReadIssue(device, spec, shown));
    }
  }
}

std::vector<fs::path> FilesIn(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    const fs::path& file = entry.path();
    const bool yaml = file.extension() == ".yaml" || file.extension() == ".yml";
    if (yaml && !file.filename().native().starts_with('.')) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<KnownIssue> ReadKnownIssues(const std::string& name, const fs::path& shipped) {
  std::vector<KnownIssue> issues;
  std::error_code absent;
  if (fs::exists(name, absent) && !fs::is_directory(name)) {
    AddFile(name, name, issues);
    return issues;
  }
  std::vector<fs::path> files = FilesIn(name);
  for (const fs::path& file : files) AddFile(file, file, issues);
  if (!files.empty()) return issues;

  Strings names = {"shipped"};
  for (const fs::path& file : FilesIn(shipped)) {
    names.push_back(file.stem());
    if (name == "shipped" || name == names.back() || "found-" + name == names.back())
      AddFile(file, shipped.filename() / file.filename(), issues);
  }
  Require(std::ranges::count(names, name) + std::ranges::count(names, "found-" + name) > 0,
          "there is no file of known issues '", name, "'", Suggest(name, names));
  return issues;
}

}  // namespace oprig
