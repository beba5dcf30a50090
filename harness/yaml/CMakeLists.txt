find_package(yaml-cpp REQUIRED)
oprig_library(yaml PUBLIC oprig::core PRIVATE yaml-cpp)
