// Files that a run writes. Failures throw std::system_error.
#pragma once

#include <filesystem>
#include <string>

#include "core/file_descriptor.h"

namespace oprig {

FileDescriptor OpenFile(const std::filesystem::path& path, int flags);

// Text goes to its end. What a failed write left there is written over by the next.
class GrowingFile {
 public:
  GrowingFile() = default;
  // `flags` are those of open(), besides reading, writing and creating.
  GrowingFile(const std::filesystem::path& path, int flags);

  void Append(std::string_view text);
  // Cuts off what a failed write left.
  void Trim() const;
  void Sync() const;

  int descriptor() const { return file_.get(); }
  uint64_t size() const { return size_; }

 private:
  std::string complaint_;
  FileDescriptor file_;
  uint64_t size_ = 0;
};

// Takes the place of `path` when it is complete, and leaves nothing if it never is.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void Append(std::string_view text);
  uint64_t size() const { return file_.size() + pending_.size(); }
  void Complete();

 private:
  std::filesystem::path path_;
  std::filesystem::path partial_;
  GrowingFile file_;
  std::string pending_;
};

}  // namespace oprig
