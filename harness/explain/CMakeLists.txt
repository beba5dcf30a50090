oprig_library(explain PUBLIC oprig::run PRIVATE oprig::onnx fmt::fmt nlohmann_json::nlohmann_json)
