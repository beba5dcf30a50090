oprig_library(import PUBLIC oprig::cases
                     PRIVATE oprig::onnx oprig::explain fmt::fmt nlohmann_json::nlohmann_json
                             PkgConfig::xxhash)
