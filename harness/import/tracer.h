// Going through a model once, into its functions and the branches that it takes.
#pragma once

#include "harness/import/import.h"
#include "harness/import/trace.h"
#include "harness/onnx/model_file.h"

namespace oprig {

// Throws InvalidInput.
Trace TraceModel(const ModelFile& model, const ImportOptions& options);

}  // namespace oprig
