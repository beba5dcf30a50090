find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(spdlog REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

foreach(stage yaml onnx cases launch judge report run explain cli)
  add_subdirectory(${stage})
endforeach()

file(CREATE_LINK "${PROJECT_SOURCE_DIR}/cases" "${OPRIG_SHARE_DIR}/cases" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/bridges/python" "${OPRIG_SHARE_DIR}/python" SYMBOLIC)
