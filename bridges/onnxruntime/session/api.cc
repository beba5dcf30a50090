#include "bridges/onnxruntime/session/api.h"

#include <algorithm>
#include <array>

#include "core/error.h"

namespace oprig::ort {
namespace {

// Refusals of a documented limit that the runtime does not code as ORT_NOT_IMPLEMENTED.
constexpr std::array<std::string_view, 18> kRefusals = {
    "not supported",
    "not currently supported",
    "is not handled now",
    "does not support",
    "only supports",
    "Only support",
    "Only 4-D or 5-D tensor is supported",
    "Unsupported",
    "unsupported",
    "is under development",                      // An opset above the runtime's.
    "is deprecated in domain_version",           // Scatter from opset 11, and Upsample from 10.
    "is not currently registered or supported",  // An element type.
    "is not a registered function/op",           // A custom op.
    "Pad should be smaller than kernel",
    "Failed to map Onnx data type",  // QNN has no such element type.
    // A provider declined a node: as the runtime says it, as QNN does, and after a change of
    // layout.
    "fallback to CPU EP has been explicitly disabled",
    "disabled CPU EP fallback but not all nodes are supported",
    "but was not selected by that EP",
};

}  // namespace

const OrtApi& Api() {
  static const OrtApi* const api = OrtGetApiBase()->GetApi(ORT_API_VERSION);
  if (api == nullptr) {
    throw std::runtime_error(Cat("ONNX Runtime ", OrtGetApiBase()->GetVersionString(),
                                 " is older than the one that this bridge was built with"));
  }
  return *api;
}

void Check(OrtStatus* status) {
  if (status == nullptr) return;
  const Owned<OrtStatus> owned(status);
  const std::string message = Api().GetErrorMessage(status);
  const auto said = [&](std::string_view words) { return message.find(words) != message.npos; };
  if (Api().GetErrorCode(status) == ORT_NOT_IMPLEMENTED || std::ranges::any_of(kRefusals, said)) {
    throw Unsupported(message);
  }
  throw std::runtime_error(message);
}

}  // namespace oprig::ort
