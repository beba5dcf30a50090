// The faults that a hunt has found, and what they say of a new case.
#pragma once

#include <list>
#include <mutex>
#include <set>

#include "harness/hunt/finding.h"

namespace oprig::hunt {

// "MaxPool/wrong-shape/auto_pad=SAME_UPPER,dilations": the op, the symptom and the needs. An error
// is told by its message, so it has no needs there.
std::string NameOf(const Shrunk& shrunk);
// The names of the same op and symptom with some of the needs, but not with none.
Strings BroaderNames(const Shrunk& shrunk);

// Any thread may call it.
class Casebook {
 public:
  // The chance that a case would only show a fault that has been found.
  double Futility(const Case& c, bool threaded) const;

  // Notes a run, and returns the symptom that is worth shrinking, if any: one that no finding
  // explains or, now and then if `curious`, one that may have a second cause.
  std::optional<Symptom> Note(const Case& c, bool threaded, const std::vector<Symptom>& symptoms,
                              bool curious);
  bool Explains(const Failure& failure) const;

  // Whether `shrunk` is new, or a better case than its finding has. If not, that finding learns to
  // explain what it was shrunk from.
  bool Wants(const Shrunk& shrunk, const Failure& from);
  // Returns whether it is new.
  bool Add(Finding finding, const Failure& from);

  // Each has the findings that seem to share a cause, the plainest first.
  std::vector<std::vector<Finding>> Groups() const;

 private:
  // What a case has if it may show the finding's fault.
  struct Sign {
    Traits traits;
    double runs = 0;
    double hits = 0;
  };
  struct Entry {
    Finding finding;
    Strings ops;
    std::vector<Sign> signs;
    std::vector<Symptom> symptoms;
    // The traits of the cases that were shrunk to it, or taken to be.
    std::set<std::string> examined;
    int64_t hits = 0;
  };

  Entry* Find(const std::string& name);
  static void Learn(Entry& entry, const Shrunk& shrunk, const Failure& from);
  template <typename Self, typename Visit>
  static void ForEachMatch(Self& self, const Case& c, const Traits& traits, const Visit& visit);

  mutable std::mutex mutex_;
  // By their first op.
  std::map<std::string, std::list<Entry>> entries_;
};

}  // namespace oprig::hunt
