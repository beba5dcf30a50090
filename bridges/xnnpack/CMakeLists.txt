find_path(XNNPACK_INCLUDE_DIR xnnpack.h)
find_path(PTHREADPOOL_INCLUDE_DIR pthreadpool.h)
find_library(XNNPACK_LIBRARY XNNPACK)
find_library(PTHREADPOOL_LIBRARY pthreadpool)

set(found FALSE)
if(XNNPACK_INCLUDE_DIR AND PTHREADPOOL_INCLUDE_DIR AND XNNPACK_LIBRARY AND PTHREADPOOL_LIBRARY)
  # The operator API is not stable and the header has no version, so it is dated by two marks:
  # the newest operator used here, and the weight caches, which added a parameter to many.
  set(header "${XNNPACK_INCLUDE_DIR}/xnnpack.h")
  file(STRINGS "${header}" new_enough REGEX "xnn_create_leaky_relu_nc_f16" LIMIT_COUNT 1)
  file(STRINGS "${header}" too_new REGEX "xnn_(caches|weights_cache)_t" LIMIT_COUNT 1)
  if(new_enough AND NOT too_new)
    set(found TRUE)
  endif()
endif()

if(found)
  # Only the package manager knows the version, and only of a library that it installed.
  file(REAL_PATH "${XNNPACK_LIBRARY}" library)
  execute_process(COMMAND dpkg-query --search "${library}" OUTPUT_VARIABLE owner ERROR_QUIET)
  set(version unknown)
  if(owner MATCHES "^([^ ]+): ")
    execute_process(COMMAND dpkg-query --show [[--showformat=${Version}]] "${CMAKE_MATCH_1}"
                    OUTPUT_VARIABLE version)
  endif()
  set_property(SOURCE main.cc PROPERTY COMPILE_DEFINITIONS "OPRIG_XNNPACK_VERSION=\"${version}\"")

  add_library(xnnpack INTERFACE IMPORTED)
  target_include_directories(xnnpack INTERFACE "${XNNPACK_INCLUDE_DIR}" "${PTHREADPOOL_INCLUDE_DIR}")
  target_link_libraries(xnnpack INTERFACE "${XNNPACK_LIBRARY}" "${PTHREADPOOL_LIBRARY}")
endif()

oprig_bridge(FOUND ${found} LIBRARIES xnnpack PACKAGES libxnnpack0 libpthreadpool0
  INSTALL "apt-get install libxnnpack-dev libpthreadpool-dev (the XNNPACK of February 2022, as in Debian 12)")
