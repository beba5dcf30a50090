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

  void Narrow(const DeviceFacts& facts) { expectations_.Narrow(facts); }

  // Whether an entry fits its id, or that of a finding which would be the head of its group.
  bool Covers(const Finding& finding) const;

 private:
  Expectations expectations_;
};

}  // namespace oprig::hunt
