// The cases that a worker has run since it started, for a failure that needs one of them.
#pragma once

#include <chrono>
#include <memory>

#include "harness/cases/case_list.h"

namespace oprig {

// A copy is cheap, and keeps what there was when it was made.
class History {
 public:
  // `start` tells one worker from the next.
  void Add(const std::shared_ptr<const CaseEntry>& entry, int64_t start) {
    if (std::exchange(start_, start) != start) last_ = earlier_ = nullptr;
    if (last_ != nullptr && last_->entry == entry) return;
    if (last_ != nullptr && last_->depth == kLongest) earlier_ = std::exchange(last_, nullptr);
    const int depth = last_ != nullptr ? last_->depth + 1 : 1;
    last_ = std::make_shared<Link>(Link{entry, std::chrono::steady_clock::now(), depth, last_});
  }

  // Those before the last, oldest first. It has about as many as ran within `span` of that.
  std::vector<std::shared_ptr<const CaseEntry>> BeforeLast(std::chrono::seconds span) const {
    std::vector<std::shared_ptr<const CaseEntry>> entries;
    for (const Link* link : {last_.get(), earlier_.get()}) {
      for (; link != nullptr; link = link->before.get()) {
        if (link != last_.get()) entries.push_back(link->entry);
        if (last_->begun - link->begun > span) return {entries.rbegin(), entries.rend()};
      }
    }
    return {entries.rbegin(), entries.rend()};
  }

 private:
  // Two chains of at most this length are kept.
  static constexpr int kLongest = 256;

  struct Link {
    std::shared_ptr<const CaseEntry> entry;
    std::chrono::steady_clock::time_point begun;
    int depth;
    std::shared_ptr<const Link> before;
  };

  int64_t start_ = 0;
  std::shared_ptr<const Link> last_;
  std::shared_ptr<const Link> earlier_;
};

}  // namespace oprig
