// The sizes and data of a model's inputs, from what the model declares and the user gives.
#pragma once

#include "harness/import/import.h"
#include "harness/import/trace.h"
#include "harness/onnx/model_file.h"

namespace oprig {

struct ModelInputs {
  // Of the named dimensions.
  std::map<std::string, int64_t> sizes;
  // Without those that have a default and are not given.
  std::vector<Edge> edges;
};

// Throws InvalidInput, which says what to give if a size is missing.
ModelInputs BindInputs(const ModelGraph& graph, const ImportOptions& options);

// Nothing unless every dimension is fixed or has one of these sizes.
std::optional<Shape> ShapeAt(const ValueInfo& declared,
                             const std::map<std::string, int64_t>& sizes);

}  // namespace oprig
