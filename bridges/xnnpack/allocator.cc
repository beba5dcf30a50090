#include "bridges/xnnpack/allocator.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <unordered_map>

#include "bridges/sdk/guarded_heap.h"

namespace oprig::xnn {
namespace {

// Reallocation is not told the old size. XNNPACK allocates on the calling thread alone.
std::unordered_map<void*, size_t>& Sizes() {
  static std::unordered_map<void*, size_t> sizes;
  return sizes;
}

void* Allocate(void* /*context*/, size_t size) {
  try {
    void* data = sdk::GuardedHeap::Get().Allocate(size, DType::kFloat32, "a buffer of XNNPACK's");
    Sizes()[data] = size;
    return data;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void* AllocateAligned(void* context, size_t alignment, size_t size) {
  return alignment <= sdk::GuardedHeap::kAlignment ? Allocate(context, size) : nullptr;
}

void Free(void* /*context*/, void* data) {
  Sizes().erase(data);
  sdk::GuardedHeap::Get().Free(data);
}

void* Reallocate(void* context, void* old, size_t size) {
  void* data = Allocate(context, size);
  if (data != nullptr && old != nullptr) {
    std::memcpy(data, old, std::min(size, Sizes()[old]));
    Free(context, old);
  }
  return data;
}

}  // namespace

const xnn_allocator& GuardedAllocator() {
  static constexpr xnn_allocator kAllocator = {.allocate = Allocate,
                                               .reallocate = Reallocate,
                                               .deallocate = Free,
                                               .aligned_allocate = AllocateAligned,
                                               .aligned_deallocate = Free};
  return kAllocator;
}

}  // namespace oprig::xnn
