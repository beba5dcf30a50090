// What is expected of one device: its known issues, and the cases that it must support.
#pragma once

#include "harness/cases/globs.h"
#include "harness/known/issue_file.h"
#include "harness/report/recorded.h"

namespace oprig {

class Expectations {
 public:
  // Of `issues` it takes those for any of `names`. `required` has patterns of ids.
  Expectations(const std::vector<KnownIssue>& issues, const Strings& names,
               const Strings& required);

  // From then on, the issues of this version and these details count. Without facts, only those
  // that ask for none do.
  void Narrow(const std::optional<DeviceFacts>& facts) { facts_ = facts; }

  // The entry that says to leave this case out, if there is one.
  std::optional<Known> Skips(std::string_view id) const;
  bool Foresees(std::string_view id, Status status) const;
  bool Requires(std::string_view id) const { return !required_.Matches(id).empty(); }

  // Sets `known` if `seen`, which is `result` as it reads, is a known failure or one that is fixed.
  // Or it says in the diagnosis that another failure was known. Returns whether it did either.
  // `unit` has the facts of the pool's board that it ran on.
  bool Mark(const Recorded& seen, const std::optional<DeviceFacts>& unit, Result& result) const;

  bool has_issues() const { return !issues_.empty(); }
  uint64_t digest() const { return digest_; }

 private:
  std::vector<const KnownIssue*> For(std::string_view id,
                                     const std::optional<DeviceFacts>& facts) const;

  std::vector<KnownIssue> issues_;
  std::optional<DeviceFacts> facts_;
  GlobIndex cases_;
  GlobIndex required_;
  uint64_t digest_ = 0;
};

}  // namespace oprig
