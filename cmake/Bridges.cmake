# oprig_bridge(FOUND <bool> INSTALL <advice> [LIBRARIES libs...] [PACKAGES debs... | RUNTIME <name>])
#
# Builds the calling folder as oprig-bridge-<folder> if its runtime was found. INSTALL says how to get
# the bridge. PACKAGES are what it needs of Debian in order to run, and RUNTIME names what it needs
# from elsewhere.
function(oprig_bridge)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "FOUND;INSTALL;RUNTIME" "LIBRARIES;PACKAGES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  set(target oprig-bridge-${name})
  if(NOT arg_FOUND)
    if(name IN_LIST OPRIG_REQUIRED_BRIDGES)
      message(SEND_ERROR "Bridge ${name} is required, but its runtime was not found: ${arg_INSTALL}")
    endif()
    message(STATUS "Bridge ${name}: left out, its runtime was not found: ${arg_INSTALL}")
    oprig_leave_out_bridge(${name} "${arg_INSTALL}")
    return()
  endif()
  message(STATUS "Bridge ${name}: built")
  oprig_sources(sources)
  add_executable(${target} ${sources})
  oprig_configure_target(${target})
  target_link_libraries(${target} PRIVATE oprig::sdk ${arg_LIBRARIES})
  # A parent project has asked for it by name.
  set_property(TARGET ${target} PROPERTY EXCLUDE_FROM_ALL FALSE)

  oprig_reach_runtimes(${target} folders)
  set(to_run "")
  if(arg_PACKAGES)
    list(JOIN arg_PACKAGES " " packages)
    set(to_run "apt-get install ${packages}")
    set_property(GLOBAL PROPERTY OPRIG_PACKAGES_${name} ${arg_PACKAGES})
    set_property(GLOBAL APPEND PROPERTY OPRIG_DEBIAN_BRIDGES ${name})
  elseif(arg_RUNTIME)
    list(TRANSFORM folders REPLACE ".+" "in <prefix>/\\0 or ")
    list(JOIN folders "" folders)
    set(to_run "install ${arg_RUNTIME}, with its libraries ${folders}on LD_LIBRARY_PATH")
  endif()
  oprig_bridge_note(${name} "${arg_INSTALL}" "${to_run}")
endfunction()

function(oprig_leave_out_bridge name to_build)
  oprig_bridge_note(${name} "${to_build}" "")
  file(REMOVE "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/oprig-bridge-${name}")
endfunction()

# What oprig says of a bridge that is not there, and of one that cannot load its runtime.
function(oprig_bridge_note name to_build to_run)
  file(WRITE "${OPRIG_SHARE_DIR}/bridges/${name}.txt" "${to_build}\n${to_run}\n")
endfunction()
