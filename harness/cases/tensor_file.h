// A tensor in a file of its own: NumPy's .npy, or ONNX's .pb.
#pragma once

#include <filesystem>

#include "harness/onnx/model_file.h"

namespace oprig {

// Reads its type and shape, and leaves the elements to `load`. Both throw InvalidInput, which names
// the file.
Weight OpenTensorFile(const std::filesystem::path& path);

}  // namespace oprig
