// Finding where a model's tensors lie, in its own file or beside it, without reading them.
#pragma once

#include "harness/onnx/external_data.h"
#include "harness/onnx/model_file.h"

namespace oprig {

class WeightReader {
 public:
  WeightReader(MappedFile model, const std::filesystem::path& folder)
      : model_(std::move(model)), external_(folder) {}

  // These take a TensorProto and a SparseTensorProto in the model's file, and throw InvalidInput.
  Weight Dense(std::string_view message);
  Weight Sparse(std::string_view message);

 private:
  MappedFile model_;
  ExternalData external_;
};

}  // namespace oprig
