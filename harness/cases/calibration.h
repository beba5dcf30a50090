// Completing the quantisation that a case left to oprig.
#pragma once

#include "harness/cases/case.h"
#include "reference/definition/domain.h"
#include "reference/estimate.h"
#include "reference/random.h"

namespace oprig {

// All three leave `value` with a non-negative axis and a scale and a zero point for each channel or
// block, and throw InvalidInput if what the case gave does not fit its shape.

// For an input: the stored integers span the op's domain. Scales differ from channel to channel,
// and zero points are off centre, so that taking the wrong one shows.
void QuantiseForDomain(Value& value, const reference::Domain& domain, reference::Random random);

// For a result: the stored integers span 0 and this share of its finite values' reach.
void QuantiseForValues(Value& value, const reference::Estimate& real, double share);

// For a tensor of `node`, from the scales of tensors that are complete.
void QuantiseByRule(Value& value, const ScaleRule& rule, const Node& node, const Graph& graph);

}  // namespace oprig
