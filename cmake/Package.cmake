# The .deb that CPack makes. It depends on what oprig itself needs, and on no bridge's runtime.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};oprig;oprig;/")
set(CPACK_PACKAGE_CONTACT "The oprig developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "\
oprig runs ONNX operators on a runtime, a simulator or a board, and compares
each element with a reference, within a range that is derived from the
device's arithmetic.")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_LIST_DIR}/debian/prerm")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
if(OPRIG_NATIVE)
  set(CPACK_DEBIAN_PACKAGE_VERSION "${PROJECT_VERSION}+native")
  string(APPEND CPACK_DEBIAN_PACKAGE_DESCRIPTION
         "\n\nThis build needs a CPU with all the instructions of the one that built it.")
endif()

# apt installs what is recommended, which gives the devices of the quick start, and Python bridges.
set(recommended python3-numpy)
set(suggested cmake g++ libgmock-dev)
get_property(bridges GLOBAL PROPERTY OPRIG_DEBIAN_BRIDGES)
foreach(name IN LISTS bridges)
  get_property(packages GLOBAL PROPERTY OPRIG_PACKAGES_${name})
  if(name MATCHES "^(onednn|xnnpack)$")
    list(APPEND recommended ${packages})
  else()
    list(APPEND suggested ${packages})
  endif()
endforeach()
list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

set(CPACK_OPRIG_BUILD "${PROJECT_BINARY_DIR}")
set(CPACK_OPRIG_NATIVE ${OPRIG_NATIVE})
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/debian/Depends.cmake")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
