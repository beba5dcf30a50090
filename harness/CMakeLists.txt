find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(spdlog REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

foreach(stage yaml onnx cases launch judge report known diff history convert run explain export
              import certify hunt testing cli)
  add_subdirectory(${stage})
endforeach()
