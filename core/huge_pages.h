// Large blocks of memory in pages of 2 MiB, which come several times faster than small ones.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace oprig {

inline constexpr size_t kHugePageSize = 2 << 20;

// Of a block of at least two.
inline std::span<std::byte> WholeHugePages(std::span<std::byte> block) {
  block = block.subspan(-reinterpret_cast<uintptr_t>(block.data()) % kHugePageSize);
  return block.first(block.size() / kHugePageSize * kHugePageSize);
}

// Call it before the memory is first written. Linux is free to pass over the advice.
inline void PreferHugePages(std::byte* data, size_t size) {
  if (size < 2 * kHugePageSize) return;
  const std::span pages = WholeHugePages({data, size});
  madvise(pages.data(), pages.size(), MADV_HUGEPAGE);
}

}  // namespace oprig
