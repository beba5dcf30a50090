find_package(Protobuf REQUIRED)
find_file(OPRIG_ONNX_PROTO onnx/onnx.proto REQUIRED DOC "ONNX's messages (Debian's libonnx-dev)")

# Debian's libonnx_proto needs all of protobuf, which takes as long to load as a small run does.
cmake_path(GET OPRIG_ONNX_PROTO PARENT_PATH proto_folder)
set(made "${CMAKE_CURRENT_BINARY_DIR}/messages")
file(MAKE_DIRECTORY "${made}")
add_custom_command(OUTPUT "${made}/onnx.pb.h" "${made}/onnx.pb.cc" DEPENDS "${OPRIG_ONNX_PROTO}"
                   COMMAND protobuf::protoc "-I${proto_folder}" "--cpp_out=lite:${made}" onnx.proto
                   VERBATIM)
set_source_files_properties("${made}/onnx.pb.cc" PROPERTIES COMPILE_OPTIONS "-w;-O1")

oprig_library(onnx PUBLIC oprig::core PRIVATE protobuf::libprotobuf-lite)
target_sources(oprig_onnx PRIVATE "${made}/onnx.pb.cc")
target_include_directories(oprig_onnx SYSTEM PRIVATE "${made}")
