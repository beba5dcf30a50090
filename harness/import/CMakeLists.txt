oprig_library(import PUBLIC oprig::cases
                     PRIVATE oprig::onnx oprig::report fmt::fmt nlohmann_json::nlohmann_json
                             PkgConfig::xxhash)
