// The elements of tensors that lie in files beside a model. For this folder alone.
#pragma once

#include <map>

#include "harness/onnx/mapped_file.h"
#include "harness/onnx/messages.h"

namespace oprig {

// The bytes of a tensor's elements, even of more than a Tensor holds. Throws InvalidInput.
uint64_t StoredSize(DType dtype, const Shape& shape);

// Its methods throw InvalidInput for data that is missing, is too short or lies outside the folder.
class ExternalData {
 public:
  struct Place {
    const MappedFile& file;
    std::string_view bytes;
  };

  explicit ExternalData(const std::filesystem::path& folder)
      : folder_(folder.empty() ? "." : folder) {}

  Place Find(const onnx::TensorProto& proto);

  // Puts the elements into the message, if they are external. Throws Unsupported once that comes to
  // more than a message holds.
  void Inline(onnx::TensorProto& proto);
  void Inline(onnx::SparseTensorProto& proto);
  void Inline(onnx::GraphProto& proto);

  bool unused() const { return files_.empty(); }

 private:
  const MappedFile& Open(const std::string& location);

  std::filesystem::path folder_;
  std::map<std::string, MappedFile> files_;
  uint64_t inlined_ = 0;
};

}  // namespace oprig
