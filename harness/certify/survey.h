// What a device makes of a suite, by op, type and attribute.
#pragma once

#include <set>

#include "harness/run/bench.h"

namespace oprig {

struct Observation {
  std::shared_ptr<const CaseEntry> entry;
  // Empty for a chain.
  std::string op;
  // "float32", or "quant int8".
  std::string type;
  // The attributes that the case wrote, with the values of those that are words.
  std::set<std::string> attrs;
  bool blob = false;
  Verdict verdict;
  std::optional<Numerics> numerics;
};

// In an order in which any beginning is a fair sample.
using Survey = std::vector<Observation>;

// Stops early once `budget` seconds are spent, the device is lost, or on an interrupt.
Survey TakeSurvey(const CaseList& cases, const DataOptions& data, Bench& bench, double budget,
                  const Interrupt& interrupt);

// For each op that the device takes: the types and attributes that work, and those that do not.
std::string SupportText(const Survey& survey);

}  // namespace oprig
