#include "harness/hunt/known_findings.h"

#include "harness/cases/catalog.h"
#include "harness/hunt/casebook.h"
#include "harness/launch/installation.h"

namespace oprig::hunt {
namespace {

std::vector<KnownIssue> ReadAll(Strings files, const Device& device) {
  files.insert(files.end(), device.known.begin(), device.known.end());
  std::vector<KnownIssue> issues;
  for (const std::string& file : files) {
    std::ranges::move(ReadKnownIssues(file, ShareFolder() / "cases" / kKnownIssuesFolder),
                      std::back_inserter(issues));
  }
  return issues;
}

}  // namespace

KnownFindings::KnownFindings(const Strings& files, const Device& device)
    : expectations_(ReadAll(files, device), NamesOf(device), {}) {}

bool KnownFindings::Covers(const Finding& finding) const {
  const std::string& id = finding.result.case_id;
  const std::string stem = id.substr(0, id.size() - finding.name.size());
  Strings names = BroaderNames(finding.shrunk);
  names.push_back(finding.name);
  // An entry's `cause` is left aside: the id says as much, and a diagnosis of a few elements
  // varies.
  return std::ranges::any_of(names, [&](const std::string& name) {
    return expectations_.Skips(stem + name) ||
           expectations_.Foresees(stem + name, finding.result.status()) ||
           expectations_.Foresees(stem + name, finding.shrunk.failure.symptom.status);
  });
}

}  // namespace oprig::hunt
