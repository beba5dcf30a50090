# CPack runs this before it packs. Its own use of dpkg-shlibdeps would take in the bridges too, and
# make each runtime a dependency.

if(CPACK_OPRIG_NATIVE)
  message(STATUS "This package is for this CPU alone; scripts/package.sh makes one for any x86-64")
endif()
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

find_program(shlibdeps dpkg-shlibdeps)
if(NOT shlibdeps)
  message(FATAL_ERROR "A .deb needs dpkg-shlibdeps: apt-get install dpkg-dev")
endif()
# It wants to be run in the sources of a Debian package.
set(folder "${CPACK_OPRIG_BUILD}/CMakeFiles/shlibdeps")
file(WRITE "${folder}/debian/control" "")
file(GLOB libraries "${CPACK_OPRIG_BUILD}/lib/liboprig_*.so")
execute_process(COMMAND "${shlibdeps}" -O "-l${CPACK_OPRIG_BUILD}/lib" "${CPACK_OPRIG_BUILD}/bin/oprig"
                        ${libraries}
                WORKING_DIRECTORY "${folder}" OUTPUT_VARIABLE output ERROR_VARIABLE errors)
if(NOT output MATCHES "shlibs:Depends=([^\n]+)")
  message(FATAL_ERROR "dpkg-shlibdeps found no dependencies:\n${errors}")
endif()
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${CMAKE_MATCH_1}")
