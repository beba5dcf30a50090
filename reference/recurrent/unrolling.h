// Runs a cell over a batch of sequences, in either direction and layout.
#pragma once

#include "reference/recurrent/cells.h"

namespace oprig::reference {

// What tells RNN, GRU and LSTM apart.
struct Network {
  int64_t gates;
  Strings activations;
  // The inputs that hold the initial state.
  std::vector<std::string_view> states;
  Cell (*cell)(const Layer&);
};

// Checks the node's rules, and returns Y and the last states.
Outputs Unrolled(Call& call, const Network& network);

bool IsBatchFirst(const Call& call);

}  // namespace oprig::reference
