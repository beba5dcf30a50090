# What `cmake --install` copies: the component `oprig`, and one for each runtime of .deps.

# The levels of an earlier installation would be loaded in place of this one's libraries.
install(CODE [[
  file(GLOB earlier "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/glibc-hwcaps/*/liboprig_*.so")
  if(earlier)
    file(REMOVE ${earlier})
  endif()
]])

# Copied as they are, since the programs find their libraries by relative paths.
install(DIRECTORY "${PROJECT_BINARY_DIR}/bin" DESTINATION . FILE_PERMISSIONS
        OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE
        FILES_MATCHING PATTERN "oprig-bridge-*")
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib" DESTINATION . FILES_MATCHING
        REGEX "/liboprig_(core.a|sdk.a|[^/]*[.]so)$" PATTERN "oprigConfig*.cmake"
        REGEX "/lib/oprig$" EXCLUDE)
if(OPRIG_HARNESS)
  install(PROGRAMS "$<TARGET_FILE:oprig>" DESTINATION bin)
  install(PROGRAMS scripts/nightly.sh DESTINATION bin RENAME oprig-nightly)
endif()

foreach(folder IN LISTS OPRIG_HEADER_FOLDERS)
  cmake_path(GET folder PARENT_PATH parent)
  install(DIRECTORY "${folder}" DESTINATION "include/oprig/${parent}" FILES_MATCHING PATTERN "*.h"
          PATTERN reproducer EXCLUDE)
endforeach()

# Python and pip leave these among the sources.
install(DIRECTORY ${OPRIG_SHARED_FOLDERS} "${OPRIG_SHARE_DIR}/bridges" DESTINATION share/oprig
        REGEX "/(__pycache__|[^/]*[.]egg-info|python/build)$" EXCLUDE)
file(GLOB schemas reports/*.schema.json)
install(FILES ${schemas} DESTINATION share/oprig/schemas)
install(FILES README.md DESTINATION share/doc/oprig)
install(DIRECTORY docs DESTINATION share/doc/oprig)

get_property(runtimes GLOBAL PROPERTY OPRIG_RUNTIMES)
list(REMOVE_DUPLICATES runtimes)
foreach(name IN LISTS runtimes)
  install(DIRECTORY "${OPRIG_DEPS_DIR}/${name}/" DESTINATION lib/oprig/${name} COMPONENT ${name}
          OPTIONAL USE_SOURCE_PERMISSIONS MESSAGE_NEVER)
endforeach()
