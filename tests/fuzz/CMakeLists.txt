# oprig-fuzz, which scripts/fuzz.sh builds and runs. clang compiles the readers alone, with coverage
# and sanitizers. Their objects come first in the link, and the rest is the normal build's.

set(readers
  bridges/sdk/decode bridges/sdk/frame
  harness/yaml/load harness/yaml/look_alikes harness/yaml/syntax_error harness/yaml/text
  harness/yaml/yaml
  harness/cases/blob_reader harness/cases/case_reader harness/cases/chain_reader
  harness/cases/custom_reader harness/cases/expression harness/cases/node_reader harness/cases/npy
  harness/cases/quant_reader harness/cases/sweep harness/cases/tensor_spec
  harness/cases/value_reader
  harness/known/issue_file harness/known/versions harness/launch/device_file
  harness/onnx/external_data harness/onnx/model_file harness/onnx/read harness/onnx/skim
  harness/onnx/weight_reader
  harness/report/json_scanner harness/report/report_reader)
list(TRANSFORM readers REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1.cc")

set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_CURRENT_SOURCE_DIR}/with-clang.sh")
set(CMAKE_CXX_LINKER_LAUNCHER "${CMAKE_CXX_COMPILER_LAUNCHER}")
# Optimising would take longer than a short run does.
set(CMAKE_CXX_FLAGS_RELEASE "")
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)

add_library(fuzzed-readers OBJECT EXCLUDE_FROM_ALL ${readers})
# The lint would read each of them twice.
set_target_properties(fuzzed-readers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(fuzzed-readers PRIVATE ${sanitizers} -g1 -D_GLIBCXX_ASSERTIONS)
target_precompile_headers(fuzzed-readers PRIVATE <algorithm> <filesystem> <functional> <map> <memory>
                          <mutex> <optional> <set> <span> <sstream> <variant> <vector>)
target_link_libraries(fuzzed-readers PUBLIC oprig::known oprig::launch oprig::onnx
                      PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(fuzzed-readers SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/harness/onnx/messages")

add_executable(oprig-fuzz EXCLUDE_FROM_ALL targets.cc)
oprig_configure_target(oprig-fuzz)
target_link_options(oprig-fuzz PRIVATE ${sanitizers})
target_link_libraries(oprig-fuzz PRIVATE fuzzed-readers)
