find_path(ARMNN_INCLUDE_DIR armnn/Version.hpp HINTS ${armnn_ROOT} PATH_SUFFIXES include)
find_library(ARMNN_LIBRARY armnn HINTS ${armnn_ROOT} PATH_SUFFIXES lib)

set(found FALSE)
if(ARMNN_INCLUDE_DIR AND ARMNN_LIBRARY)
  # 22 is the interface of release 20.08. Later ones take weights as inputs of a layer.
  file(STRINGS "${ARMNN_INCLUDE_DIR}/armnn/Version.hpp" fits REGEX "ARMNN_MAJOR_VERSION 22$")
  if(fits)
    set(found TRUE)
    add_library(armnn INTERFACE IMPORTED)
    target_include_directories(armnn INTERFACE "${ARMNN_INCLUDE_DIR}")
    target_link_libraries(armnn INTERFACE "${ARMNN_LIBRARY}" ${CMAKE_DL_LIBS})
  endif()
endif()

oprig_bridge(FOUND ${found} LIBRARIES armnn PACKAGES libarmnn22 libarmnn-cpuref-backend22
  INSTALL "apt-get install libarmnn-dev libarmnn-cpuref-backend22 (Arm NN 20.08, as in Debian 12), or configure with -Darmnn_ROOT=DIR")

if(found)
  # Nothing here touches an element of a tensor, and tables are slow to optimise.
  target_compile_options(oprig-bridge-armnn PRIVATE $<$<CONFIG:Release>:-O0>)
endif()
