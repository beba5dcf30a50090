oprig_library(export PUBLIC oprig::explain PRIVATE oprig::onnx fmt::fmt nlohmann_json::nlohmann_json)
