// Finding where a model's tensors lie, in its own file or beside it, without reading them.
#pragma once

#include "harness/onnx/model_file.h"

namespace oprig {

// Its pages are read as they are touched. Copies share the mapping.
struct MappedFile {
  // Throws InvalidInput.
  explicit MappedFile(const std::filesystem::path& path);

  // A touch maps up to 2 MiB around it, which would add up to much of the file. The bytes stay
  // readable after this.
  void ReleasePages() const;

  std::string_view bytes;
  std::shared_ptr<void> owner;
};

class WeightReader {
 public:
  WeightReader(MappedFile model, std::filesystem::path folder)
      : model_(std::move(model)), folder_(std::move(folder)) {}

  // These take a TensorProto and a SparseTensorProto in the model's file, and throw InvalidInput.
  Weight Dense(std::string_view message);
  Weight Sparse(std::string_view message) const;

 private:
  const MappedFile& Beside(const std::string& location);
  std::function<Tensor()> External(const Weight& weight,
                                   const std::map<std::string, std::string>& place);

  MappedFile model_;
  std::filesystem::path folder_;
  std::map<std::string, MappedFile> beside_;
};

}  // namespace oprig
