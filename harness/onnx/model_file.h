// A whole model, of any size: its structure is read, and its weights stay in their files.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "harness/onnx/mapped_file.h"
#include "harness/onnx/onnx.h"

namespace oprig {

struct Weight {
  std::string name;
  DType dtype = DType::kFloat32;
  Shape shape;
  // Throws InvalidInput.
  std::function<Tensor()> load;
  // If not empty, why oprig cannot hold it. It then has its name alone.
  std::string gap;
};

struct ModelGraph;

struct ModelNode {
  // May be empty.
  std::string name;
  Node node;
  // What ModelFile::functions calls it, if it is one of those.
  std::string function;
  // In a function: the attributes that take their values from the caller's, with their names there.
  std::map<std::string, std::string> references;
  // The attributes that are graphs.
  std::map<std::string, std::shared_ptr<ModelGraph>> bodies;
  // The `value` or `sparse_value` of a Constant, in place of that attribute.
  std::optional<Weight> constant;
  // If not empty, why an attribute was left out.
  std::string gap;
};

// A value that is no tensor of a type that oprig has is declared by its name alone.
struct ModelGraph {
  std::vector<ValueInfo> inputs;
  std::vector<ValueInfo> outputs;
  std::vector<ValueInfo> intermediates;
  std::vector<Weight> weights;
  std::vector<ModelNode> nodes;
};

struct ModelFunction {
  ModelGraph body;
  Attributes defaults;
};

struct ModelFile {
  // Of the default domain; 0 if the model does not use it.
  int opset = 0;
  ModelGraph graph;
  std::map<std::string, ModelFunction> functions;
};

// Throws InvalidInput for a damaged model, and for external data that is missing, is too short or
// lies outside the model's folder.
ModelFile ReadModelFile(const std::filesystem::path& path);

// A file that is one TensorProto, whose external data is in `folder`. Throws InvalidInput.
Weight OpenOnnxTensor(const MappedFile& file, const std::filesystem::path& folder);

}  // namespace oprig
