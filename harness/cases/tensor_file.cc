#include "harness/cases/tensor_file.h"

#include "harness/cases/npy.h"
#include "harness/onnx/mapped_file.h"
#include "harness/yaml/spelling.h"

namespace oprig {
namespace {

template <typename Step>
auto Naming(const std::filesystem::path& path, const Step& step) {
  try {
    return step();
  } catch (const InvalidInput& error) {
    throw InvalidInput(Cat(path.native(), ": ", error.what()));
  }
}

}  // namespace

Weight OpenTensorFile(const std::filesystem::path& path) {
  const std::string extension = LowerCase(path.extension());
  Require(extension == ".npy" || extension == ".pb",
          "a tensor's file must end in .npy or .pb, and ", path.native(), " does not",
          extension == ".npz" ? " (save each array with numpy.save)" : "");
  const MappedFile file(path);
  Weight tensor = Naming(path, [&] {
    RefuseLfsPointer(file.bytes);
    Weight opened = extension == ".npy" ? OpenNpy(file) : OpenOnnxTensor(file, path.parent_path());
    Require(opened.gap.empty(), opened.gap);
    ElementCount(opened.shape);
    return opened;
  });
  tensor.load = [path, load = std::move(tensor.load)] { return Naming(path, load); };
  return tensor;
}

}  // namespace oprig
