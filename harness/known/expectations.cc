#include "harness/known/expectations.h"

#include <algorithm>

#include "harness/cases/digest.h"

namespace oprig {
namespace {

template <typename Range, typename Item>
bool Has(const Range& range, const Item& item) {
  return std::ranges::find(range, item) != range.end();
}

bool AppliesTo(const KnownIssue& issue, const std::optional<DeviceFacts>& facts) {
  if (!facts) return issue.versions.unbounded() && issue.details.empty();
  return issue.versions.Has(facts->version) &&
         std::ranges::all_of(issue.details, [&](const auto& wanted) {
           const auto detail = facts->details.find(wanted.first);
           return detail != facts->details.end() &&
                  std::ranges::any_of(wanted.second, [&](const std::string& pattern) {
                    return MatchesGlob(pattern, detail->second);
                  });
         });
}

bool Covers(const KnownIssue& issue, const Recorded& seen) {
  if (!Has(issue.statuses, seen.status)) return false;
  const auto listed = [&](const std::string& probe) { return Has(issue.probes, probe); };
  if (!issue.probes.empty() && !std::ranges::all_of(seen.FailedProbes(), listed)) return false;
  return seen.status != Status::kMismatch || issue.causes.empty() ||
         std::ranges::find_first_of(seen.causes, issue.causes) != seen.causes.end();
}

// A pass says nothing of a fault that comes and goes, or that shows on a probe that did not run.
bool Disproves(const Recorded& pass, const KnownIssue& issue) {
  if (Has(issue.statuses, Status::kPass) || Has(issue.statuses, Status::kFlaky)) return false;
  return issue.probes.empty() || std::ranges::any_of(pass.probes, [&](const RecordedProbe& probe) {
           return probe.status == Status::kPass && Has(issue.probes, probe.name);
         });
}

std::string Wanted(const KnownIssue& issue) {
  std::vector<std::string_view> names;
  names.reserve(issue.statuses.size());
  for (const Status status : issue.statuses) names.push_back(Name(status));
  std::string text = Join(names, " or ");
  if (!issue.causes.empty()) text += ", with the cause " + Join(issue.causes, " or ");
  if (!issue.probes.empty()) text += ", only on " + Join(issue.probes, " and ");
  return text;
}

}  // namespace

Expectations::Expectations(const std::vector<KnownIssue>& issues, const Strings& names,
                           const Strings& required) {
  for (const KnownIssue& issue : issues) {
    const auto named = [&](const std::string& name) { return MatchesGlob(issue.device, name); };
    if (std::ranges::none_of(names, named)) continue;
    for (const std::string& pattern : issue.cases) cases_.Add(pattern, issues_.size());
    issues_.push_back(issue);
    digest_ = Digested(digest_, issue.digest);
  }
  for (const std::string& pattern : required) {
    required_.Add(pattern, 0);
    digest_ = Digested(digest_, pattern);
  }
}

std::vector<const KnownIssue*> Expectations::For(std::string_view id,
                                                 const std::optional<DeviceFacts>& facts) const {
  std::vector<const KnownIssue*> found;
  for (const size_t i : cases_.Matches(id)) {
    if (AppliesTo(issues_[i], facts)) found.push_back(&issues_[i]);
  }
  return found;
}

std::optional<Known> Expectations::Skips(std::string_view id) const {
  for (const KnownIssue* issue : For(id, facts_)) {
    if (issue->skip) return Known{issue->reason, issue->link, issue->source};
  }
  return std::nullopt;
}

bool Expectations::Foresees(std::string_view id, Status status) const {
  return std::ranges::any_of(For(id, facts_),
                             [&](const KnownIssue* i) { return Has(i->statuses, status); });
}

bool Expectations::Mark(const Recorded& seen, const std::optional<DeviceFacts>& unit,
                        Result& result) const {
  const bool passed = seen.status == Status::kPass;
  const bool failed =
      !seen.expected && seen.status != Status::kInvalid && seen.status != Status::kUnavailable;
  if (!passed && !failed) return false;
  const std::vector<const KnownIssue*> issues = For(seen.case_id, unit ? unit : facts_);
  if (issues.empty()) return false;
  if (passed) {
    if (!std::ranges::all_of(issues, [&](const KnownIssue* i) { return Disproves(seen, *i); }))
      return false;
    result.known = {issues[0]->reason, issues[0]->link, issues[0]->source, true};
    return true;
  }
  for (const KnownIssue* issue : issues) {
    if (!Covers(*issue, seen)) continue;
    result.known = {issue->reason, issue->link, issue->source};
    return true;
  }
  result.verdict.diagnosis.push_back(
      Cat("the known issue at ", issues[0]->source, " is another: ", Wanted(*issues[0])));
  return true;
}

}  // namespace oprig
