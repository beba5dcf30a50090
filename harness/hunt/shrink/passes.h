// The ways to make a case smaller. Each offers its edits to the search, the boldest first.
#pragma once

#include "harness/hunt/shrink/search.h"

namespace oprig::hunt {

// nodes.cc
void CutNodes(Search& search);
void DropQuantisation(Search& search);

// options.cc
void DropOptions(Search& search);
void SimplifySettings(Search& search);

// types.cc
void SimplifyTypes(Search& search);
// Moves a lone op to its newest version that fails, and returns what the others show it to need.
Traits TryVersions(Search& search);

// shapes.cc
void ShrinkSizes(Search& search);
void DropAxes(Search& search);

// equation.cc
void ShortenEquation(Search& search);

// values.cc
// Small whole numbers that differ, in place of the values of one input, or of all but indices.
Case WithPlainData(Case c, std::optional<size_t> input = std::nullopt);
void UsePlainData(Search& search);
// Fills an input with the one value that matters, so that any part of it will do.
void SpreadValues(Search& search);
void SimplifyValues(Search& search);

}  // namespace oprig::hunt
