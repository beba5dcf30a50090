#include "harness/report/output_file.h"

#include <fcntl.h>

namespace oprig {

namespace fs = std::filesystem;

FileDescriptor OpenFile(const fs::path& path, int flags) {
  return FileDescriptor(CheckSystem(open(path.c_str(), flags | O_CLOEXEC, 0666), path));
}

GrowingFile::GrowingFile(const fs::path& path, int flags)
    : complaint_("cannot write " + path.native()),
      file_(OpenFile(path, O_RDWR | O_CREAT | flags)),
      size_(CheckSystem(lseek(file_.get(), 0, SEEK_END), complaint_)) {}

void GrowingFile::Append(std::string_view text) {
  for (size_t done = 0; done < text.size();) {
    done += CheckSystem(TEMP_FAILURE_RETRY(pwrite(file_.get(), &text[done], text.size() - done,
                                                  static_cast<off_t>(size_ + done))),
                        complaint_);
  }
  size_ += text.size();
}

void GrowingFile::Trim() const {
  CheckSystem(ftruncate(file_.get(), static_cast<off_t>(size_)), complaint_);
}

void GrowingFile::Sync() const { CheckSystem(fdatasync(file_.get()), complaint_); }

AtomicFile::AtomicFile(fs::path path)
    : path_(std::move(path)),
      partial_(path_.parent_path() / ("." + path_.filename().native() + ".partial")),
      file_(partial_, O_TRUNC) {}

AtomicFile::~AtomicFile() {
  if (!partial_.empty()) unlink(partial_.c_str());
}

void AtomicFile::Append(std::string_view text) {
  constexpr size_t kChunk = 256 << 10;
  pending_ += text;
  if (pending_.size() < kChunk) return;
  file_.Append(pending_);
  pending_.clear();
}

void AtomicFile::Complete() {
  file_.Append(std::exchange(pending_, {}));
  file_.Sync();
  fs::rename(partial_, path_);
  partial_.clear();
}

}  // namespace oprig
