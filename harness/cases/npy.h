// NumPy's .npy files.
#pragma once

#include <string>

#include "harness/onnx/mapped_file.h"
#include "harness/onnx/model_file.h"

namespace oprig {

// Either byte order, C or Fortran order. NumPy saves bfloat16 as two opaque bytes, so those are
// read as bfloat16. Throws InvalidInput.
Weight OpenNpy(const MappedFile& file);

// NumPy has no type for the floats of under 16 bits, nor for the integers of under 8.
bool FitsNpy(DType dtype);
// Throws Unsupported unless the type fits.
std::string WriteNpy(const Tensor& tensor);

}  // namespace oprig
