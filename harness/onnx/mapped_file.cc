#include "harness/onnx/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cstring>

#include "core/error.h"
#include "core/file_descriptor.h"
#include "core/packing.h"

namespace oprig {

MappedFile::MappedFile(const std::filesystem::path& path) {
  // Opening a pipe would wait for its writer.
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0)
    throw InvalidInput(Cat("cannot read ", path.native(), ": ", std::strerror(errno)));
  Require(S_ISREG(status.st_mode), path.native(), " is not a file");
  const size_t size = status.st_size;
  if (size == 0) return;
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start == MAP_FAILED)
    throw InvalidInput(Cat("cannot map ", path.native(), ": ", std::strerror(errno)));
  owner.reset(start, [size](void* mapping) { munmap(mapping, size); });
  bytes = {static_cast<const char*>(start), size};
}

void MappedFile::ReleasePages() const {
  if (owner) madvise(owner.get(), bytes.size(), MADV_DONTNEED);
}

void RefuseLfsPointer(std::string_view bytes) {
  Require(!bytes.starts_with("version https://git-lfs"),
          "this is a Git LFS pointer, and not the file itself (run git lfs pull)");
}

void RefuseOddBools(DType dtype, std::string_view packed) {
  using std::string_view_literals::operator""sv;
  Require(dtype != DType::kBool || packed.find_first_not_of("\0\1"sv) == packed.npos,
          "a tensor of bool has a byte that is neither 0 nor 1");
}

Tensor MappedFile::TensorAt(DType dtype, const Shape& shape, std::string_view packed) const {
  RefuseOddBools(dtype, packed);
  // A copy is safe from what happens to the file later, and up to here it takes a few milliseconds.
  constexpr size_t kLargestCopy = 16 << 20;
  const bool aligned = reinterpret_cast<uintptr_t>(packed.data()) % ByteSize(dtype) == 0;
  if (packed.size() > kLargestCopy && aligned && BitSize(dtype) >= 8) {
    auto* data = reinterpret_cast<std::byte*>(const_cast<char*>(packed.data()));
    return {dtype, shape, {data, [file = *this](std::byte*) { file.ReleasePages(); }}};
  }
  Tensor tensor(dtype, shape);
  Unpack(std::as_bytes(std::span(packed)), tensor);
  ReleasePages();
  return tensor;
}

}  // namespace oprig
