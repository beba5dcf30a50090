pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
oprig_library(cases PUBLIC oprig::reference oprig::yaml
                    PRIVATE oprig::onnx PkgConfig::muparser PkgConfig::xxhash)
oprig_vectorise(oprig_cases)
