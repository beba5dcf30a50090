// From a report's result back to its case and its data. All of these throw InvalidInput.
#pragma once

#include <set>

#include "harness/explain/stored_result.h"

namespace oprig {

// Of one case's results: the device's if one is named, or else those that failed, or else all.
std::vector<StoredResult> ChooseResults(std::vector<StoredResult> results,
                                        const std::string& device);

// The cases of these ids, from the paths of a run.
std::map<std::string, CaseEntry> FindAgain(const std::vector<std::string>& paths,
                                           std::set<std::string> ids);

// What the device gave. Empty if it was not kept.
std::vector<Tensor> KeptOutputs(const StoredResult& result);

// These throw if the case has changed since: if it lacks the trial that decided, or if judging the
// kept outputs again does not give the report's figures.
void RequireTrial(PreparedCase& prepared, const StoredResult& result);
void RequireSameVerdict(const StoredResult& result, const Question& question,
                        const reference::Evaluation& expected, std::span<const Tensor> outputs);

}  // namespace oprig
