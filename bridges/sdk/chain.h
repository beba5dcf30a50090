// Finding the nodes of a graph that a runtime can fuse.
#pragma once

#include <optional>

#include "core/graph.h"

namespace oprig::sdk {

// The node after `node`, if that alone reads its result, once, and keeps the shape. The result must
// be a float that is no output of the graph, so that it need never be stored. Else null.
const Node* Follower(const Graph& graph, const Node& node);

// The value of a constant that has one element and is not quantised.
std::optional<double> ScalarOf(const Value& value);

struct Bounds {
  double low = -kInf;
  double high = kInf;
};

// The bounds of a Relu, or of a Clip if they are constants and in order.
std::optional<Bounds> BoundsOf(const Graph& graph, const Node& node);

}  // namespace oprig::sdk
