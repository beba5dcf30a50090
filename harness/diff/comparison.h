// Two reports of any size, compared case by case.
#pragma once

#include <deque>

#include "core/graph.h"
#include "harness/diff/change.h"
#include "harness/diff/result_index.h"

namespace oprig {

struct CompareOptions {
  // A device of the old report and one of the new. Without it, devices go by their names.
  std::optional<std::pair<std::string, std::string>> pair;
  // Whether to ask only if the outputs are the same.
  bool bitwise = false;
};

// For each device of `after` that has one, its counterpart in `before`. Throws InvalidInput if none
// has.
std::map<std::string, std::string> Counterparts(const ReportReader& before, const Strings& after,
                                                const CompareOptions& options = {});

// Throws InvalidInput. Both reports outlive it.
class ReportComparison {
 public:
  ReportComparison(const ResultIndex& before, const ReportReader& after,
                   const CompareOptions& options);

  const ReportReader& before() const { return before_.reader(); }
  const ReportReader& after() const { return after_; }
  bool bitwise() const { return bitwise_; }

  // What changed in the run, under "", and in each device.
  const std::map<std::string, Strings>& surroundings() const { return surroundings_; }
  int64_t count(ChangeKind kind) const { return std::ssize(changes_[static_cast<size_t>(kind)]); }
  // Cases that were in both, and gave outputs in both if it is bitwise.
  int64_t compared() const { return compared_; }
  // Cases of the old run that the new one was not meant to have.
  int64_t left_out() const { return left_out_; }
  // Nothing unless both runs were timed.
  std::optional<double> time_ratio() const {
    return timed_ ? std::optional(circumstances_.time_ratio) : std::nullopt;
  }
  int64_t regressions() const { return regressions_; }
  ExitCode exit_code() const;

  struct Item {
    bool regression;
    std::optional<Recorded> before;
    std::optional<Recorded> after;
    std::string what;

    const Recorded& latest() const { return after ? *after : before.value(); }
  };
  // Regressions first, and then in the order of the cases.
  Item At(ChangeKind kind, int64_t number) const;

 private:
  // A place of size 0 is that of no result.
  struct Entry {
    TextPlace before;
    TextPlace after;
    uint32_t order;
    bool regression;
  };

  void NoteSurroundings(bool paired);
  bool HasCounterpart(const std::string& old_device) const;
  double TimeRatio() const;
  void KeepCorroborated(ChangeKind kind);
  std::optional<ResultIndex::Found> Counterpart(const Recorded& result) const;
  std::optional<Change> ChangeOf(const Recorded* before, const Recorded* after);
  void Note(const std::optional<Change>& change, TextPlace before, TextPlace after, size_t order);

  const ResultIndex& before_;
  const ReportReader& after_;
  const bool bitwise_;
  const bool timed_;
  std::map<std::string, std::string> counterparts_;
  Circumstances circumstances_;
  std::map<std::string, Strings> surroundings_;
  std::array<std::deque<Entry>, kChangeKinds.size()> changes_;
  int64_t compared_ = 0;
  int64_t left_out_ = 0;
  int64_t regressions_ = 0;
  bool lab_fault_ = false;
};

}  // namespace oprig
