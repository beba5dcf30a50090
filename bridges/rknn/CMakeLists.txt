set(environment "${PROJECT_SOURCE_DIR}/.deps/rknn")
if(rknn_ROOT)
  cmake_path(ABSOLUTE_PATH rknn_ROOT BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE environment)
endif()
set(advice "run scripts/add-bridge.sh rknn, or configure with -Drknn_ROOT=PYTHON_ENVIRONMENT")
file(GLOB toolkit "${environment}/lib/python3*/site-packages/rknn/api/rknn.py")
set(found FALSE)
set(folder "${OPRIG_SHARE_DIR}/rknn")
file(REMOVE_RECURSE "${folder}")
if(toolkit AND NOT CMAKE_CROSSCOMPILING)
  set(found TRUE)
  # What main.cc looks for.
  file(MAKE_DIRECTORY "${folder}")
  oprig_runtime_folder("${environment}" environment)
  # From share/oprig/rknn, which is two folders deeper than bin.
  string(REGEX REPLACE "^[.][.]/" "../../../" environment "${environment}")
  file(CREATE_LINK "${environment}" "${folder}/environment" SYMBOLIC)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/oprig_rknn" "${folder}/oprig_rknn" SYMBOLIC)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/bridges/python/oprig_bridge" "${folder}/oprig_bridge" SYMBOLIC)
  install(FILES "${folder}/environment" DESTINATION share/oprig/rknn)
  install(DIRECTORY oprig_rknn ../python/oprig_bridge DESTINATION share/oprig/rknn
          PATTERN __pycache__ EXCLUDE)
else()
  # The program needs nothing of the toolkit's, so it keeps a compile command for clang-tidy.
  add_library(oprig_rknn_main OBJECT EXCLUDE_FROM_ALL main.cc)
  oprig_configure_target(oprig_rknn_main)
endif()

oprig_bridge(FOUND ${found} INSTALL "${advice}")
