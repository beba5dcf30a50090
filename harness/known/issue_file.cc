#include "harness/known/issue_file.h"

#include <algorithm>

#include "harness/cases/digest.h"
#include "harness/cases/generate.h"
#include "harness/report/recorded.h"
#include "harness/yaml/file_kind.h"
#include "harness/yaml/id_patterns.h"
#include "harness/yaml/load.h"
#include "harness/yaml/spelling.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

Strings TextsOf(const Yaml* list) {
  Strings texts;
  if (list == nullptr) return texts;
  for (const Yaml& item : list->Words()) texts.push_back(item.Text());
  if (texts.empty()) list->Fail("this list is empty");
  return texts;
}

std::vector<Status> ReadStatuses(const Yaml& list) {
  std::vector<Status> statuses;
  for (const Yaml& item : list.OneOrMore()) {
    const Status status = item.Blame([&] { return ParseStatus(LowerCase(item.Text())); });
    if (status == Status::kSkipped) item.Fail("to leave cases out, write 'skip: true'");
    if (status == Status::kUnavailable || status == Status::kInvalid)
      item.Fail(Cat("'", Name(status), "' is no fault of a device, and cannot be a known issue"));
    statuses.push_back(status);
  }
  if (std::ranges::none_of(statuses, [](Status status) { return status != Status::kPass; }))
    list.Fail("'status' names no failure");
  return statuses;
}

// By the names that results have.
Strings ReadProbes(const Yaml* list) {
  Strings probes = TextsOf(list);
  for (std::string& probe : probes) {
    probe = LowerCase(probe);
    if (probe != "given" && !probe.starts_with("test_data_set_"))
      list->Blame([&] { ParseProbes({probe}); });
  }
  return probes;
}

// Adds the conditions of an entry or a group to those of the groups around it.
KnownIssue Narrowed(KnownIssue issue, const Yaml& spec) {
  if (const Yaml* versions = spec.Find("versions")) {
    issue.versions.Narrow(versions->Blame([&] { return VersionRange(Join(TextsOf(versions))); }));
    issue.digest = Digested(issue.digest, DigestOf(*versions));
  }
  if (const Yaml* details = spec.Find("details")) {
    for (const auto& [name, patterns] : details->Entries())
      issue.details.emplace(name.Text(), TextsOf(&patterns));
    issue.digest = Digested(issue.digest, DigestOf(*details));
  }
  return issue;
}

KnownIssue ReadIssue(const KnownIssue& group, const Yaml& spec, const std::string& file) {
  constexpr std::string_view kOwner = "a known issue";
  spec.AllowKeys({"cases", "status", "reason", "link", "versions", "details", "cause", "probes",
                  "skip", "issues"},
                 kOwner);
  KnownIssue issue = Narrowed(group, spec);
  issue.cases = ReadIdPatterns(spec.At("cases", kOwner));
  if (issue.cases.empty()) spec.At("cases", kOwner).Fail("this list is empty");
  for (const std::string& cause : TextsOf(spec.Find("cause")))
    issue.causes.push_back(LowerCase(cause));
  issue.probes = ReadProbes(spec.Find("probes"));
  issue.reason = spec.At("reason", kOwner).Text();
  issue.source = Cat(file, ":", spec.where().line);
  issue.digest = Digested(issue.digest, DigestOf(spec));
  issue.reason.erase(issue.reason.find_last_not_of(" \n") + 1);
  if (issue.reason.empty()) spec.Fail("a known issue needs a 'reason'");
  if (const Yaml* skip = spec.Find("skip")) issue.skip = skip->Bool();
  if (!issue.skip || spec.Find("status") != nullptr)
    issue.statuses = ReadStatuses(spec.At("status", kOwner));
  if (const Yaml* link = spec.Find("link")) issue.link = link->Text();
  return issue;
}

// `group` has the device and the conditions.
void AddIssues(const KnownIssue& group, const Yaml& list, const std::string& file,
               std::vector<KnownIssue>& issues) {
  if (list.IsNull()) return;
  for (const Yaml& spec : list.OneOrMore()) {
    const Yaml* inner = spec.IsMap() ? spec.Find("issues") : nullptr;
    if (inner == nullptr) {
      issues.push_back(ReadIssue(group, spec, file));
      continue;
    }
    spec.AllowKeys({"issues", "versions", "details"}, "a group of known issues");
    AddIssues(Narrowed(group, spec), *inner, file, issues);
  }
}

void AddFile(const fs::path& file, const std::string& shown, std::vector<KnownIssue>& issues) {
  for (const Yaml& document : LoadYaml(file)) {
    ExpectKind(document, FileKind::kKnownIssues);
    document.AllowKeys({"known_issues"}, "a file of known issues");
    const Yaml* devices = document.Find("known_issues");
    if (devices == nullptr) continue;
    if (!devices->IsMap()) devices->Fail("under 'known_issues' come the names of devices");
    for (const auto& [device, list] : devices->Entries())
      AddIssues({.device = device.Text()}, list, shown, issues);
  }
}

std::vector<fs::path> FilesIn(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    const fs::path& file = entry.path();
    if (HasYamlName(file) && !file.filename().native().starts_with('.')) files.push_back(file);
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
