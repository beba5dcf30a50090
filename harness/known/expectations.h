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

  // Drops the issues of other versions and details. Without facts, those that ask for any.
  void Narrow(const std::optional<DeviceFacts>& facts);

  // The entry that says to leave this case out, if there is one.
  std::optional<Known> Skips(std::string_view id) const;
  bool Foresees(std::string_view id, Status status) const;
  bool Requires(std::string_view id) const { return !required_.Matches(id).empty(); }

  // Sets `known` if `seen`, which is `result` as it reads, is a known failure or one that is fixed.
  // Or it says in the diagnosis that another failure was known. Returns whether it did either.
  bool Mark(const Recorded& seen, Result& result) const;

  bool has_issues() const { return !issues_.empty(); }
  uint64_t digest() const { return digest_; }

 private:
  std::vector<const KnownIssue*> For(std::string_view id) const;

  std::vector<KnownIssue> issues_;
  std::vector<bool> applies_;
  GlobIndex cases_;
  GlobIndex required_;
  uint64_t digest_ = 0;
};

}  // namespace oprig
