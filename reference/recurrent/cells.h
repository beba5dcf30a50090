// One step of RNN, GRU and LSTM.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "reference/recurrent/feedback.h"
#include "reference/recurrent/gate_functions.h"

namespace oprig::reference {

// What one direction of a node has.
struct Layer {
  const Call& call;
  int64_t direction;
  Feedback feedback;
  std::span<const GateFunction> functions;
  // Whether `clip` applies to what LSTM's last activation gets, as it does to the gates.
  bool clips_cell;
};

// H, and for LSTM also C, with a row for each sequence of the batch.
using State = std::vector<Bounded>;
using Cell = std::function<State(const Bounded& x, const State&)>;

// A cell refers to its layer. The node's shapes have been checked.
Cell RnnCell(const Layer& layer);
Cell GruCell(const Layer& layer);
Cell LstmCell(const Layer& layer);

}  // namespace oprig::reference
