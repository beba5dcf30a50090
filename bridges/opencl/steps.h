// The three kinds of operation, each made ready to be put in the device's queue.
#pragma once

#include <functional>
#include <span>

#include "bridges/opencl/device.h"
#include "bridges/opencl/span.h"
#include "bridges/sdk/adapter/network.h"

namespace oprig::opencl {

// It is given a buffer for each of the network's operands.
using Step = std::function<Span(std::span<const cl_mem>)>;

// The device and the operation outlive a step.

// A kernel of kernels/. Its arguments are the operation's inputs, outputs, `ints` and `reals`.
Step KernelStep(Device& device, const sdk::Operation& operation);

// The kernel of the user's `source` that has the operation's name.
Step CustomStep(Device& device, const std::string& source, const sdk::Network& network,
                const sdk::Operation& operation);

// A routine of CLBlast.
Step BlasStep(const Device& device, const sdk::Network& network, const sdk::Operation& operation);

std::string BlasVersion();

// Releases the programs that CLBlast keeps, and with them its hold on the context.
void ClearBlasCache();

}  // namespace oprig::opencl
