// A file of any size, whose pages are read as they are touched.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "core/tensor.h"

namespace oprig {

// Copies share the mapping.
struct MappedFile {
  // Throws InvalidInput.
  explicit MappedFile(const std::filesystem::path& path);

  // `packed` is a part of `bytes`, of the tensor's PackedSize. A large tensor is not copied if it
  // can be used where it lies.
  Tensor TensorAt(DType dtype, const Shape& shape, std::string_view packed) const;

  // A touch maps up to 2 MiB around it, which would add up to much of the file. The bytes stay
  // readable after this.
  void ReleasePages() const;

  std::string_view bytes;
  std::shared_ptr<void> owner;
};

// Throws InvalidInput if they are bools, and one is neither 0 nor 1, as ONNX has them.
void RefuseOddBools(DType dtype, std::string_view packed);

// Throws InvalidInput if the bytes are what Git LFS leaves in place of a file.
void RefuseLfsPointer(std::string_view bytes);

}  // namespace oprig
