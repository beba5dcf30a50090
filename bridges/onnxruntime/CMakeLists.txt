# The runtime's own CMake package gives a wrong include path in conda's build and is missing from
# some release archives, so the header and the library are looked for directly.
set(hints ${onnxruntime_ROOT} $ENV{onnxruntime_ROOT} "${PROJECT_SOURCE_DIR}/.deps/onnxruntime"
          $ENV{CONDA_PREFIX})
if(NOT "${hints}" STREQUAL "${OPRIG_ONNXRUNTIME_HINTS}")
  unset(ONNXRUNTIME_INCLUDE_DIR CACHE)
  unset(ONNXRUNTIME_LIBRARY CACHE)
  set(OPRIG_ONNXRUNTIME_HINTS "${hints}" CACHE INTERNAL "")
endif()
find_path(ONNXRUNTIME_INCLUDE_DIR onnxruntime_c_api.h HINTS ${hints}
          PATH_SUFFIXES include include/onnxruntime include/onnxruntime/core/session onnxruntime)
find_library(ONNXRUNTIME_LIBRARY onnxruntime HINTS ${hints} PATH_SUFFIXES lib lib64)

set(found FALSE)
if(ONNXRUNTIME_INCLUDE_DIR AND ONNXRUNTIME_LIBRARY)
  set(found TRUE)
  add_library(onnxruntime INTERFACE IMPORTED GLOBAL)
  target_include_directories(onnxruntime INTERFACE "${ONNXRUNTIME_INCLUDE_DIR}")
  target_link_libraries(onnxruntime INTERFACE "${ONNXRUNTIME_LIBRARY}")
  # conda's build needs the newer libstdc++ that lies beside it.
  cmake_path(REPLACE_FILENAME ONNXRUNTIME_LIBRARY libstdc++.so.6 OUTPUT_VARIABLE its_libstdcxx)
  if(EXISTS "${its_libstdcxx}")
    target_link_libraries(onnxruntime INTERFACE "${its_libstdcxx}")
  endif()

  # session/ is a library, which the qnn bridge links too. This keeps it from being compiled twice.
  add_subdirectory(session)
  get_target_property(session_sources oprig_ort_session SOURCES)
  set_source_files_properties(${session_sources} PROPERTIES HEADER_FILE_ONLY ON)
endif()

oprig_bridge(FOUND ${found} LIBRARIES oprig::ort_session
  RUNTIME "ONNX Runtime 1.24 or later (conda-forge's onnxruntime-cpp)"
  INSTALL "install micromamba or conda and run scripts/quickstart.sh, or configure with -Donnxruntime_ROOT=DIR")
