find_package(yaml-cpp REQUIRED)
find_package(simdjson REQUIRED)
oprig_library(yaml PUBLIC oprig::core PRIVATE yaml-cpp simdjson::simdjson)
