find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

oprig_library(reference SHARED PUBLIC oprig::core PRIVATE Eigen3::Eigen)
target_include_directories(oprig_reference SYSTEM PRIVATE "${RANDOM123_INCLUDE_DIR}")
oprig_vectorise(oprig_reference)
# Op definitions are tables and glue. The loops are in the primitives.
file(GLOB op_sources ops/*.cc)
set_source_files_properties(${op_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
# g++ 12 warns about the undefined vectors inside its own AVX-512 headers, as Eigen uses them. Tuned
# for Zen, it loads the GEMM kernel's operands anew for each product, which costs a quarter.
set_source_files_properties(bounded/gemm.cc PROPERTIES COMPILE_OPTIONS
                            "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-mtune=generic>")
if(NOT OPRIG_NATIVE)
  # With SSE2 alone, g++ 12 takes a vector of zeros whose lanes are then set for uninitialised.
  set_property(SOURCE bounded/reductions.cc APPEND PROPERTY COMPILE_OPTIONS
               $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()
# Lets the numbers of fused formulas stay in registers.
target_compile_options(oprig_reference PRIVATE
                       $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=512>)

# The list of op families is made from the file names, so that a new family is one file.
foreach(source IN LISTS op_sources)
  cmake_path(GET source STEM stem)
  string(REPLACE "_" ";" words "${stem}")
  set(function "")
  foreach(word IN LISTS words)
    string(SUBSTRING "${word}" 0 1 initial)
    string(SUBSTRING "${word}" 1 -1 rest)
    string(TOUPPER "${initial}" initial)
    string(APPEND function "${initial}${rest}")
  endforeach()
  string(APPEND declarations "Ops ${function}Ops();\n")
  string(APPEND functions "&${function}Ops, ")
endforeach()
configure_file(families.h.in families.h @ONLY)
target_include_directories(oprig_reference PRIVATE "${PROJECT_BINARY_DIR}")
