// Puts XNNPACK's own buffers (packed weights, pointer tables) in poisoned and guarded memory.
#pragma once

#include <xnnpack.h>

namespace oprig::xnn {

// For xnn_initialize.
const xnn_allocator& GuardedAllocator();

}  // namespace oprig::xnn
