find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
oprig_library(onnx PUBLIC oprig::core PRIVATE onnx_proto)
