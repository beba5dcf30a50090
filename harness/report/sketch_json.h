// A result's `terms`, `curve` and `picture`, as report.schema.json describes them.
#pragma once

#include "bridges/sdk/json_writer.h"
#include "harness/judge/sketch.h"

namespace oprig {

// Adds those that there are to the object that is being written. `trial` is the one that decided.
void WriteSketch(sdk::JsonWriter& json, const Sketch& sketch, size_t trial);

}  // namespace oprig
