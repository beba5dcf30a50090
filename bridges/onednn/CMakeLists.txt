# Debian's CMake package asks for OpenCL's headers, which the CPU engine does not need, so the
# header and the library are looked for directly.
set(hints ${onednn_ROOT} $ENV{onednn_ROOT})
find_path(ONEDNN_INCLUDE_DIR oneapi/dnnl/dnnl.h HINTS ${hints} PATH_SUFFIXES include)
find_library(ONEDNN_LIBRARY dnnl HINTS ${hints} PATH_SUFFIXES lib lib64)
find_package(OpenMP QUIET COMPONENTS CXX)

set(found FALSE)
if(ONEDNN_INCLUDE_DIR AND ONEDNN_LIBRARY AND OpenMP_CXX_FOUND)
  # Version 3 has no operation descriptors, and softmax_v2 came with 2.6.
  file(STRINGS "${ONEDNN_INCLUDE_DIR}/oneapi/dnnl/dnnl_version.h" version
       REGEX "define DNNL_VERSION_(MAJOR|MINOR)")
  if(version MATCHES "MAJOR +2;.*MINOR +[67]")
    set(found TRUE)
    add_library(onednn INTERFACE IMPORTED)
    target_include_directories(onednn INTERFACE "${ONEDNN_INCLUDE_DIR}")
    target_link_libraries(onednn INTERFACE "${ONEDNN_LIBRARY}" OpenMP::OpenMP_CXX)
  endif()
endif()
if(NOT found)
  # So that the next configure looks again.
  unset(ONEDNN_INCLUDE_DIR CACHE)
  unset(ONEDNN_LIBRARY CACHE)
endif()

oprig_bridge(FOUND ${found} LIBRARIES onednn PACKAGES libdnnl2 libgomp1
  INSTALL "apt-get install libdnnl-dev (oneDNN 2.6), or configure with -Donednn_ROOT=DIR")
