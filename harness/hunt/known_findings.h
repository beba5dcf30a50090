// Which of a hunt's findings are known issues.
#pragma once

#include "harness/hunt/finding.h"
#include "harness/known/expectations.h"
#include "harness/launch/device.h"

namespace oprig::hunt {

class KnownFindings {
 public:
  // Of these files and the device's own. Throws InvalidInput.
  KnownFindings(const Strings& files, const Device& device);

  void Narrow(const DeviceFacts& facts);

  // Whether an entry fits its id, or that of a finding which would be the head of its group.
  bool Covers(const Finding& finding) const;
  // Whether it has the op and the needs of a hang whose entry has `skip`. Ids begin with `stem`.
  bool MayWedge(const Case& c, const std::string& stem) const;

 private:
  KnownFindings(std::vector<KnownIssue> issues, const Strings& names);

  Expectations expectations_;
  // Only the entries with `skip`, since each drawn case is looked up in them.
  Expectations skips_;
};

}  // namespace oprig::hunt
