// The smallest case so far that has a symptom, and the way to offer a smaller one.
#pragma once

#include <map>

#include "harness/hunt/rig.h"
#include "harness/hunt/traits.h"

namespace oprig::hunt {

// A case that fails, and how it is to be run.
struct Failure {
  Case c;
  Symptom symptom;
  // How many runs it may take to fail.
  int runs = 1;
  // Whether that was with more threads than the device has by itself.
  bool threaded = false;
  // What came of the last run that failed.
  Result result;
};

class Search {
 public:
  // What Try and Ask throw once the time is spent, or the device is gone.
  struct Over {};

  enum class Answer : uint8_t { kInvalid, kRefused, kPasses, kOtherFault, kSeen, kTaken };

  enum class Leeway : uint8_t {
    kNone,
    // It may have traits that the best case lacks.
    kTraits,
    // In a hunt it may also fail in another way, since any fault of a part explains the whole's.
    kFault,
  };

  Search(const Station& station, Failure start, const TimeLimit& deadline, bool any_fault);

  const Case& best() const { return best_.c; }
  const Failure& failure() const { return best_; }
  // How many cases were taken, and how many were put to the device.
  int steps() const { return steps_; }
  int asked() const { return static_cast<int>(answers_.size()); }

  // Takes `c` as the best if it is valid, and has the symptom. No case is taken twice.
  Answer Try(Case c, Leeway leeway = Leeway::kNone);
  bool Takes(Case c, Leeway leeway = Leeway::kNone) {
    return Try(std::move(c), leeway) == Answer::kTaken;
  }
  template <typename Edit>
  bool TakesEdit(const Edit& edit, Leeway leeway = Leeway::kNone) {
    Case c = best();
    edit(c);
    return Takes(std::move(c), leeway);
  }
  // The same without taking it.
  Answer Ask(Case c);

  // While this is set, a case with fewer traits gets a second chance at other sizes and with other
  // data. A fault then needs a trait only if nothing near its case fails without it.
  bool thorough = false;

 private:
  Answer Test(Case& c, Leeway leeway, bool take);
  Answer TryNeighbours(const Case& c);

  const Station& station_;
  const TimeLimit& deadline_;
  const bool any_fault_;
  Failure best_;
  Traits traits_;
  // Whether the specification settles all of the best case. If so, it has to stay that way.
  bool defined_ = false;
  int steps_ = 0;
  std::map<size_t, Answer> answers_;
};

}  // namespace oprig::hunt
