# A user's project that takes oprig from URL. It has a bridge in BRIDGE, and tests in TESTS if set.
cmake_minimum_required(VERSION 3.25)
project(parent CXX)

# Settings that oprig must neither change nor suffer from, and names that it uses too.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_library(onnxruntime INTERFACE)

function(write_settings file)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^(CMAKE|CPACK|BUILD)_")
  foreach(name IN LISTS names)
    file(APPEND "${PROJECT_BINARY_DIR}/${file}" "${name}=${${name}}\n")
  endforeach()
endfunction()

include(FetchContent)
FetchContent_Declare(oprig GIT_REPOSITORY "${URL}" GIT_TAG main)
write_settings(before.txt)
FetchContent_MakeAvailable(oprig)
write_settings(after.txt)

add_library(own_fmt INTERFACE)
add_library(fmt::fmt ALIAS own_fmt)
add_library(nlohmann_json::nlohmann_json ALIAS own_fmt)

add_executable(oprig-bridge-npu "${BRIDGE}")
target_link_libraries(oprig-bridge-npu PRIVATE oprig::sdk)
install(TARGETS oprig-bridge-npu)

if(TESTS)
  find_package(GTest REQUIRED)
  add_executable(user-tests "${TESTS}")
  target_link_libraries(user-tests PRIVATE oprig::testing GTest::gmock_main)
endif()
