// What a diagnosis may spend on running the reference again.
#pragma once

#include "core/graph.h"

namespace oprig {

// It counts work and not seconds, so that the diagnosis is the same on every machine.
class Budget {
 public:
  // Whether a run of `graph` would stay within `share` of the whole.
  bool Covers(const Graph& graph, double share = 1) const;
  // For a graph that the reference has run, and so has its shapes.
  void Charge(const Graph& graph);
  // For one that it refused.
  void ChargeInputs(const Graph& graph);

 private:
  double spent_ = 0;
};

}  // namespace oprig
