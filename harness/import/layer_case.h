// A layer as a case.
#pragma once

#include "harness/cases/case.h"
#include "harness/import/layers.h"

namespace oprig {

// How much of the model's own data the cases have.
enum class RealData : uint8_t { kNone, kWeights, kActivations };

struct LayerCase {
  Case made;
  // The same for layers that one case stands for.
  std::string configuration;
  // Whether no input is left to the probes.
  bool all_given = true;
};

// Throws Unsupported if a tensor is too large for a case, and what ValueOf throws.
LayerCase MakeLayerCase(const Layer& layer, RealData real);

}  // namespace oprig
