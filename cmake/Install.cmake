# The build folder is laid out as an installation is, with links in place of copies, so that either
# serves as the package.

set(header_folders core bridges/sdk)
if(OPRIG_HARNESS)
  list(APPEND header_folders reference harness)
endif()
foreach(folder IN LISTS header_folders)
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/oprig/${parent}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/include/oprig/${folder}"
       SYMBOLIC)
  install(DIRECTORY "${folder}" DESTINATION "include/oprig/${parent}" FILES_MATCHING PATTERN "*.h")
endforeach()

# Copied as they are: the programs find oprig's libraries by a relative path, and each bridge finds
# its runtime where it was when the bridge was built.
install(DIRECTORY "${PROJECT_BINARY_DIR}/bin" DESTINATION . USE_SOURCE_PERMISSIONS
        FILES_MATCHING PATTERN oprig PATTERN "oprig-bridge-*")
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib" DESTINATION . USE_SOURCE_PERMISSIONS
        FILES_MATCHING REGEX "/liboprig_(core.a|sdk.a|.*[.]so)$" PATTERN oprigConfig.cmake)

configure_file(cmake/oprigConfig.cmake lib/cmake/oprig/oprigConfig.cmake COPYONLY)

foreach(folder cases bridges/python bridges/templates harness/export/reproducer)
  oprig_share("${PROJECT_SOURCE_DIR}/${folder}")
endforeach()
install(DIRECTORY "${OPRIG_SHARE_DIR}/bridges" DESTINATION share/oprig)

if(OPRIG_HARNESS)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/scripts/nightly.sh" "${PROJECT_BINARY_DIR}/bin/oprig-nightly"
       SYMBOLIC)
  install(PROGRAMS scripts/nightly.sh DESTINATION bin RENAME oprig-nightly)
endif()
