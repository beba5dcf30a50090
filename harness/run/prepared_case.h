// A case's data and reference results, each worked out once and shared between devices.
#pragma once

#include <list>
#include <optional>

#include "harness/cases/catalog.h"
#include "harness/cases/trial.h"
#include "harness/launch/launcher.h"
#include "harness/report/result.h"

namespace oprig {

// What the cases are run on, and held to.
struct DataOptions {
  uint64_t seed = 0;
  std::vector<Probe> probes = {Probe::kRandom, Probe::kExact, Probe::kSpecial};
  bool strict = false;
  std::optional<Tolerance> tolerance;
};

// Its methods throw InvalidInput if the case is wrong, and Unsupported if the reference lacks it.
class PreparedCase {
 public:
  PreparedCase(CaseEntry entry, const DataOptions& options)
      : entry_(std::make_shared<CaseEntry>(std::move(entry))), options_(options) {}

  const std::shared_ptr<const CaseEntry>& entry() const { return entry_; }
  const DataOptions& options() const { return options_; }

  // Loads the case.
  const std::vector<TrialPlan>& Plans();
  const Case& Loaded() const { return case_.value(); }
  // Its graph is complete once Expected has been called.
  const Trial& TrialAt(size_t index);
  const reference::Evaluation& Expected(size_t index, Numerics numerics);
  // Whether the trial is a large elementwise one. If so, this completes its graph in place of
  // Expected, and PassInPieces judges it in little memory.
  bool GoesInPieces(size_t index);
  // Nothing unless every piece passes. Any other verdict is for the whole to give.
  std::optional<Verdict> PassInPieces(const Question& question, std::span<const Tensor> outputs,
                                      const Sketch::Trial& trial, Sketch& sketch);
  std::string Sizes(size_t index) const { return SizesText(Loaded().graph, plans_[index].step); }
  // What the device is to build, once Expected has been called.
  const Graph& DeviceGraph(size_t index);
  // Null unless the case names one.
  const GivenBlob* Blob();
  // For a device with these numerics, once Expected has been called.
  Question QuestionAt(size_t index, Numerics numerics, uint8_t poison);
  // Frees a trial's memory.
  void Drop(size_t index) { trials_.at(index) = {}; }

  // Runs `judge` on a result that has the case's names. A fault of the case, or a gap in the
  // reference, becomes its status.
  Result Conclude(const std::function<void(Result&)>& judge);

 private:
  struct Prepared {
    std::optional<Trial> trial;
    std::optional<Graph> for_device;
    std::list<std::pair<Numerics, reference::Evaluation>> evaluations;
  };

  Trial& MutableTrial(size_t index);
  reference::Evaluation Evaluate(size_t index, const Numerics& numerics);

  std::shared_ptr<const CaseEntry> entry_;
  const DataOptions& options_;
  std::optional<Case> case_;
  std::optional<GivenBlob> blob_;
  std::optional<DType> dtype_;
  double reference_seconds_ = 0;
  std::vector<TrialPlan> plans_;
  std::vector<Prepared> trials_;
  // Of a dynamic graph, with the index of the first trial that it serves.
  std::optional<std::pair<size_t, Trial>> basis_;
};

}  // namespace oprig
