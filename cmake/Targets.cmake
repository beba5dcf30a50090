# How every target of the project is declared: one source folder, one target.

set(CMAKE_CXX_EXTENSIONS OFF)
# -O3 is kept for the targets that loop over elements; elsewhere it only slows the build.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
# The program looks for its suites and bridge notes at ../share/oprig.
set(OPRIG_SHARE_DIR "${PROJECT_BINARY_DIR}/share/oprig")
file(MAKE_DIRECTORY "${OPRIG_SHARE_DIR}")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  find_program(OPRIG_CCACHE ccache)
  if(OPRIG_CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${OPRIG_CCACHE}")
  endif()
endif()

function(oprig_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  # Designated initialisers leave fields out on purpose. Contraction into fused multiply-adds
  # would make generated data depend on the CPU.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off
    -fno-semantic-interposition $<$<BOOL:${OPRIG_WERROR}>:-Werror>)
  # g++ 12 sees an overlap in `"text" + std::string` (its bug 105651).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

# Sets `out` to the sources in and below the calling folder.
function(oprig_sources out)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cc")
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# oprig_library(name [SHARED] [PUBLIC libs...] [PRIVATE libs...]) makes oprig::name.
function(oprig_library name)
  cmake_parse_arguments(arg "SHARED" "" "PUBLIC;PRIVATE" ${ARGN})
  oprig_sources(sources)
  if(name IN_LIST OPRIG_LEVELLED_LIBRARIES)
    add_library(oprig_${name} SHARED ${sources})
    cmake_language(EVAL CODE "cmake_language(DEFER CALL oprig_add_levels ${name})")
  elseif(arg_SHARED)
    add_library(oprig_${name} SHARED ${sources})
  else()
    add_library(oprig_${name} STATIC ${sources})
  endif()
  add_library(oprig::${name} ALIAS oprig_${name})
  oprig_configure_target(oprig_${name})
  target_link_libraries(oprig_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# For targets that loop over elements. Neither -fno flag changes a value; they let loops with
# selects and square roots vectorise.
function(oprig_vectorise target)
  target_compile_options(${target} PRIVATE -fno-math-errno -fno-trapping-math -fopenmp-simd
                         $<$<CONFIG:Release>:-O3>)
  if(OPRIG_NATIVE)
    oprig_for_cpu(${target} native)
  endif()
endfunction()

function(oprig_for_cpu target cpu)
  target_compile_options(${target} PRIVATE -march=${cpu})
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
    # g++ copies structs of vectors 16 bytes at a time otherwise, which stalls the loads after it.
    target_compile_options(${target} PRIVATE -mprefer-vector-width=512
                           "$<$<CXX_COMPILER_ID:GNU>:-mmove-max=512;-mstore-max=512>")
  endif()
endfunction()
