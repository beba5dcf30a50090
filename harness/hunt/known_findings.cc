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

std::vector<KnownIssue> Skipping(std::vector<KnownIssue> issues) {
  std::erase_if(issues, [](const KnownIssue& issue) { return !issue.skip; });
  return issues;
}

// Whether `name` is skipped with up to `most` of these needs after it, in their order.
bool SkipsSome(const Expectations& skips, const std::string& name, char separator,
               std::span<const Trait> needs, int most) {
  if (skips.Skips(name)) return true;
  for (size_t i = 0; most > 0 && i < needs.size(); ++i) {
    if (SkipsSome(skips, name + separator + needs[i].word, ',', needs.subspan(i + 1), most - 1))
      return true;
  }
  return false;
}

}  // namespace

KnownFindings::KnownFindings(const Strings& files, const Device& device)
    : KnownFindings(ReadAll(files, device), NamesOf(device)) {}

KnownFindings::KnownFindings(std::vector<KnownIssue> issues, const Strings& names)
    : expectations_(issues, names, {}), skips_(Skipping(std::move(issues)), names, {}) {}

void KnownFindings::Narrow(const DeviceFacts& facts) {
  expectations_.Narrow(facts);
  skips_.Narrow(facts);
}

bool KnownFindings::MayWedge(const Case& c, const std::string& stem) const {
  constexpr int kMostNeeds = 4;
  if (!skips_.has_issues()) return false;
  const Traits traits = TraitsOf(c);
  const auto skipped = [&](const std::string& op) {
    return SkipsSome(skips_, Cat(stem, op, "/hang"), '/', traits, kMostNeeds);
  };
  return std::ranges::any_of(c.graph.nodes, skipped, &Node::op) ||
         (c.graph.nodes.size() > 1 && skipped(c.OpName()));
}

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
