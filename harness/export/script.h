// reproduce.py: the check, with the function that runs a model on one runtime.
#pragma once

#include <array>

#include "harness/export/exhibit.h"

namespace oprig {

// With the last, that function is for the vendor to fill in.
inline constexpr std::array<std::string_view, 4> kScriptRuntimes = {"onnxruntime", "opencv",
                                                                    "openvino", "other"};

// The one that the device has, or ONNX Runtime if there was no device.
std::string_view RuntimeFor(const Exhibit& exhibit);

// It holds nothing of the case or the device; it reads those from the files beside it.
std::string ScriptFor(const Exhibit& exhibit, std::string_view runtime);

// What pip calls the runtime; empty for `other`.
std::string_view PackageOf(std::string_view runtime);

}  // namespace oprig
