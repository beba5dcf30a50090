// Linux clears a page when it is first written, which takes as long as to fill it from a pipe.
#pragma once

#include <span>
#include <thread>

#include "core/huge_pages.h"

namespace oprig::sdk {

// While it lives, another thread has the pages of a large block cleared ahead of the one that is
// filling them in order. It changes no byte.
class PagesAhead {
 public:
  explicit PagesAhead(std::span<std::byte> block) {
    constexpr size_t kLeast = 16 * kHugePageSize;
    // MADV_POPULATE_WRITE, which Linux before 5.14 refuses and its headers lack.
    constexpr int kPopulateWrite = 23;
    if (block.size() < kLeast) return;
    // With no lead, both threads would clear each page.
    const std::span pages = WholeHugePages(block.subspan(block.size() / 16));
    thread_ = std::thread([pages] { madvise(pages.data(), pages.size(), kPopulateWrite); });
  }
  PagesAhead(const PagesAhead&) = delete;
  PagesAhead& operator=(const PagesAhead&) = delete;
  ~PagesAhead() {
    if (thread_.joinable()) thread_.join();
  }

 private:
  std::thread thread_;
};

}  // namespace oprig::sdk
