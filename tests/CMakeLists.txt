find_package(GTest REQUIRED)
include(GoogleTest)
find_library(MPFR_LIBRARY mpfr REQUIRED)

# A bridge that misbehaves on request. Its name keeps it out of `oprig devices`.
add_executable(faulty-bridge bridges/faulty_bridge.cc)
oprig_configure_target(faulty-bridge)
target_link_libraries(faulty-bridge PRIVATE oprig::sdk)

# A test builds these as a user would. This gives the lint their flags.
add_library(user-code OBJECT EXCLUDE_FROM_ALL ../bridges/templates/cpp/bridge.cc
                                              kit/user_tests/tests.cc)
oprig_configure_target(user-code)

if(TARGET oprig-bridge-onnxruntime)
  add_library(example-ops MODULE bridges/example_ops.cc)
  oprig_configure_target(example-ops)
  target_compile_options(example-ops PRIVATE -O0)
  target_include_directories(example-ops SYSTEM PRIVATE "${ONNXRUNTIME_INCLUDE_DIR}")
endif()

# A bridge's stand-in libraries are in a folder of its name.
file(GLOB lists CONFIGURE_DEPENDS bridges/*/CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

add_subdirectory(fuzz)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cc)
add_executable(oprig-tests ${sources})
oprig_configure_target(oprig-tests)
target_compile_options(oprig-tests PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(oprig-tests PRIVATE oprig::run GTest::gmock_main "${MPFR_LIBRARY}")
add_dependencies(oprig-tests faulty-bridge)
gtest_discover_tests(oprig-tests DISCOVERY_MODE PRE_TEST)

# The tests of the command line are in Python, and need Debian's packages for it.
function(oprig_has_test_modules result python)
  execute_process(COMMAND "${python}" -c "import jsonschema, numpy, pytest, selenium, yaml"
                  RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(OPRIG_TEST_PYTHON python3 HINTS /usr/bin VALIDATOR oprig_has_test_modules REQUIRED)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND "${OPRIG_TEST_PYTHON}" -B -m pytest -q -p no:cacheprovider ${script}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${script} PROPERTIES TIMEOUT 3600 ENVIRONMENT
    "OPRIG_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};OPRIG_REQUIRED_BRIDGES=$<JOIN:${OPRIG_REQUIRED_BRIDGES},$<COMMA>>")
endforeach()
