// A case in the ONNX test layout: model.onnx beside test_data_set_N/{input,output}_M.pb.
#pragma once

#include <filesystem>

#include "harness/cases/case.h"

namespace oprig {

bool IsOnnxFolder(const std::filesystem::path& folder);

// Throws InvalidInput or Unsupported.
Case ReadOnnxFolder(const std::filesystem::path& folder, std::string id);

}  // namespace oprig
