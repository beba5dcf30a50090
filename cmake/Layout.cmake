# The build folder is laid out as an installation is, with links in place of copies, so that either
# serves as the package.

set(OPRIG_HEADER_FOLDERS core bridges/sdk)
set(OPRIG_SHARED_FOLDERS cases bridges/python bridges/templates harness/export/reproducer)
if(OPRIG_HARNESS)
  list(APPEND OPRIG_HEADER_FOLDERS reference harness)
endif()

function(oprig_link source link)
  cmake_path(GET link PARENT_PATH parent)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${parent}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${source}" "${PROJECT_BINARY_DIR}/${link}" SYMBOLIC)
endfunction()

foreach(folder IN LISTS OPRIG_HEADER_FOLDERS)
  oprig_link(${folder} include/oprig/${folder})
endforeach()
foreach(folder IN LISTS OPRIG_SHARED_FOLDERS)
  cmake_path(GET folder FILENAME name)
  oprig_link(${folder} share/oprig/${name})
endforeach()

# The shared libraries that define what the headers of oprig::testing declare.
set(OPRIG_TESTING_NEEDS)
if(OPRIG_HARNESS)
  oprig_link(scripts/nightly.sh bin/oprig-nightly)
  set(OPRIG_TESTING_NEEDS reference ${OPRIG_LEVELLED_LIBRARIES})
  list(REMOVE_DUPLICATES OPRIG_TESTING_NEEDS)
  list(TRANSFORM OPRIG_TESTING_NEEDS PREPEND oprig_)
  target_link_libraries(oprig_testing INTERFACE ${OPRIG_TESTING_NEEDS})
  add_executable(oprig::oprig ALIAS oprig)

  get_property(levels GLOBAL PROPERTY OPRIG_LEVEL_TARGETS)
  if(levels)
    add_dependencies(oprig ${levels})
    add_dependencies(oprig_testing ${levels})
  endif()
endif()

configure_file(cmake/oprigConfig.cmake.in lib/cmake/oprig/oprigConfig.cmake @ONLY)
include(CMakePackageConfigHelpers)
# Before 1.0, a minor version may change the interface.
write_basic_package_version_file(lib/cmake/oprig/oprigConfigVersion.cmake COMPATIBILITY SameMinorVersion)
