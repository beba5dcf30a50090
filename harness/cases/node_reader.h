// A node of a case: its op, the opset, and its attributes.
#pragma once

#include <vector>

#include "harness/yaml/yaml.h"
#include "reference/definition/signature.h"

namespace oprig {

// It stays the default for ever, so that a case keeps its meaning.
inline constexpr int kDefaultOpset = 22;

// `opset` if it is not null; else the default, or the first that has all the `ops`.
int ReadOpset(const Yaml& opset, const std::vector<Yaml>& ops);

// Sets the node's op, version and attributes. `attrs` may be null.
const reference::Signature& ReadNode(const Yaml& op, const Yaml& attrs, int opset, Node& node);

// For a node that has its inputs: refuses a piece of an Einsum's equation that YAML has cut up.
void CheckEquationIsWhole(const Yaml& attrs, const Node& node);

// Those of an op that has no signature, each of the type that it is written in.
Attributes ReadUntypedAttributes(const Yaml& attrs);

}  // namespace oprig
