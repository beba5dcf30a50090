// The ops that are oneDNN's functions of elements, whether as primitives or as post-ops.
#pragma once

#include "bridges/onednn/lowering.h"
#include "bridges/onednn/ops/steps.h"

namespace oprig::onednn {

// The ops for which FunctionsOf may answer.
std::vector<std::string_view> FunctionOps();

// What to apply in turn to the node's first input; empty if it is no such node.
std::vector<Eltwise> FunctionsOf(const Lowering& op);

// For a node of two operands.
std::optional<dnnl_alg_kind_t> BinaryAlgorithmOf(const Node& node);

}  // namespace oprig::onednn
