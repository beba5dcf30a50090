# Debian keeps OpenCV's CMake package in libopencv-dev, which brings every module, so the two that
# are needed are looked for directly.
set(hints ${opencv_ROOT} $ENV{opencv_ROOT})
if(NOT "${hints}" STREQUAL "${OPRIG_OPENCV_HINTS}")
  unset(OPENCV_INCLUDE_DIR CACHE)
  unset(OPENCV_CORE_LIBRARY CACHE)
  unset(OPENCV_DNN_LIBRARY CACHE)
  set(OPRIG_OPENCV_HINTS "${hints}" CACHE INTERNAL "")
endif()
find_path(OPENCV_INCLUDE_DIR opencv2/dnn.hpp HINTS ${hints} PATH_SUFFIXES include/opencv4 opencv4)
find_library(OPENCV_CORE_LIBRARY opencv_core HINTS ${hints} PATH_SUFFIXES lib lib64)
find_library(OPENCV_DNN_LIBRARY opencv_dnn HINTS ${hints} PATH_SUFFIXES lib lib64)

set(found FALSE)
if(OPENCV_INCLUDE_DIR AND OPENCV_CORE_LIBRARY AND OPENCV_DNN_LIBRARY)
  set(found TRUE)
  add_library(opencv INTERFACE IMPORTED)
  target_include_directories(opencv INTERFACE "${OPENCV_INCLUDE_DIR}")
  target_link_libraries(opencv INTERFACE "${OPENCV_DNN_LIBRARY}" "${OPENCV_CORE_LIBRARY}")
endif()

oprig_bridge(FOUND ${found} LIBRARIES opencv PACKAGES libopencv-dnn406 libopencv-core406
  INSTALL "apt-get install libopencv-dnn-dev, or configure with -Dopencv_ROOT=DIR")
