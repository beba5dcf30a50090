find_package(simdjson REQUIRED)
oprig_library(report PUBLIC oprig::judge oprig::sdk PRIVATE oprig::onnx fmt::fmt simdjson::simdjson)
target_compile_definitions(oprig_report PUBLIC OPRIG_VERSION="${PROJECT_VERSION}")
