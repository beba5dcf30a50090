// Large blocks of memory in pages of 2 MiB, which come several times faster than small ones.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>

namespace oprig {

inline constexpr size_t kHugePageSize = 2 << 20;

// Call it before the memory is first written. Linux is free to pass over the advice.
inline void PreferHugePages(std::byte* data, size_t size) {
  if (size < 2 * kHugePageSize) return;
  const size_t ahead = -reinterpret_cast<uintptr_t>(data) % kHugePageSize;
  madvise(data + ahead, (size - ahead) / kHugePageSize * kHugePageSize, MADV_HUGEPAGE);
}

}  // namespace oprig
