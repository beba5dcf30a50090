// Reading single messages of ONNX's. For this folder alone, which keeps protobuf to itself.
#pragma once

#include <onnx.pb.h>

#include "harness/onnx/onnx.h"

namespace oprig {

inline constexpr const char* kTooLargeToSend =
    "with its external data it passes the 2 GiB that a message holds (`oprig import` takes a model "
    "of any size)";

// These throw InvalidInput for a damaged message, and Unsupported for what oprig cannot hold.
DType ReadType(int code);
Tensor ReadTensor(const onnx::TensorProto& proto);
Tensor ReadSparseTensor(const onnx::SparseTensorProto& proto);
Attribute ReadAttribute(const onnx::AttributeProto& proto);
ValueInfo ReadValueInfo(const onnx::ValueInfoProto& proto);

bool IsDefaultDomain(const std::string& domain);

}  // namespace oprig
