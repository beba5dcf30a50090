// NumPy's .npy files.
#pragma once

#include <string_view>

#include "core/tensor.h"

namespace oprig {

// Either byte order, C or Fortran order. NumPy saves bfloat16 as two opaque bytes, so those are
// read as bfloat16. Throws InvalidInput.
Tensor ReadNpy(std::string_view bytes);

}  // namespace oprig
