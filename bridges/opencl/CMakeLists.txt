set(hints ${opencl_ROOT} $ENV{opencl_ROOT})
find_path(OPENCL_INCLUDE_DIR CL/cl.h HINTS ${hints} PATH_SUFFIXES include)
find_library(OPENCL_LIBRARY OpenCL HINTS ${hints} PATH_SUFFIXES lib lib64)
find_path(CLBLAST_INCLUDE_DIR clblast.h HINTS ${hints} PATH_SUFFIXES include)
find_library(CLBLAST_LIBRARY clblast HINTS ${hints} PATH_SUFFIXES lib lib64)
find_program(OCLGRIND_PROGRAM oclgrind)

set(found FALSE)
if(OPENCL_INCLUDE_DIR AND OPENCL_LIBRARY AND CLBLAST_INCLUDE_DIR AND CLBLAST_LIBRARY)
  set(found TRUE)

  # The kernels go into the program as one text, so that it is all that a board needs.
  set(text "")
  foreach(name codes.h elements.cl functions.cl elementwise.cl cast.cl reduce.cl pool.cl move.cl)
    file(READ kernels/${name} part)
    string(APPEND text "${part}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS kernels/${name})
  endforeach()
  file(CONFIGURE OUTPUT kernels.inc CONTENT "R\"cl(@text@)cl\"\n" @ONLY)

  add_library(opencl INTERFACE IMPORTED)
  target_include_directories(opencl INTERFACE
    "${OPENCL_INCLUDE_DIR}" "${CLBLAST_INCLUDE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(opencl INTERFACE "${CLBLAST_LIBRARY}" "${OPENCL_LIBRARY}")
  # Nothing here loops over elements, and optimising the tables takes most of the build.
  target_compile_options(opencl INTERFACE $<$<CONFIG:Release>:-O0>)
endif()

oprig_bridge(FOUND ${found} LIBRARIES opencl
  PACKAGES libclblast1 ocl-icd-libopencl1 pocl-opencl-icd
  INSTALL "apt-get install ocl-icd-opencl-dev libclblast-dev pocl-opencl-icd oclgrind, or configure with -Dopencl_ROOT=DIR")

# The same bridge under the simulator, as a device of its own.
set(simulator "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/oprig-bridge-oclgrind")
if(found AND OCLGRIND_PROGRAM)
  configure_file(under_oclgrind.sh "${simulator}" COPYONLY)
else()
  file(REMOVE "${simulator}")
endif()
