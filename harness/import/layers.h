// A model's steps in the groups that a device runs as one.
#pragma once

#include "harness/import/trace.h"

namespace oprig {

// One step, or in a QDQ model what lies between DequantizeLinear and QuantizeLinear.
struct Layer {
  std::vector<const Step*> steps;
  // For each real tensor that is stored quantised, the step that converts it.
  std::map<const Edge*, const Step*> conversions;

  // The tensor that a device is given or gives for this one.
  const Edge& Stored(const Edge& real) const;
};

// In order, without the steps that are folded or skipped.
std::vector<Layer> FindLayers(const Trace& trace);

// Of a step that is one of a layer's conversions.
Quantisation QuantisationOf(const Step& conversion);

}  // namespace oprig
