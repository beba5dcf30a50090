// The reference's signatures, for scripts.
#pragma once

#include <string>

namespace oprig {

// A list with an object for each version of each op: its inputs, outputs and attributes.
std::string SignaturesJson();

}  // namespace oprig
