// The arithmetic that OpenVINO puts in place of a graph's own; docs/bridges/openvino.md has the
// evidence.
#pragma once

#include "core/graph.h"
#include "core/numerics.h"

namespace oprig::vino {

// float16 or bfloat16 if all the graph's floats are of that type, and else float32.
DType OwnPrecision(const Graph& graph);

// What holds on any device, for a graph that is compiled with this inference precision.
Numerics CommonNumerics(const Graph& graph, DType precision);

// The same on the CPU, which may lack instructions that round to bfloat16. `kernel` lists the
// steps.
Numerics CpuNumerics(const Graph& graph, DType precision, bool has_bfloat16,
                     std::string_view kernel);

// Plugins keep int64, uint64 and uint32 as int32. Throws Unsupported if an element does not fit.
void RequireInt32Range(const std::string& name, const Tensor& tensor);

}  // namespace oprig::vino
