# The runtimes that the scripts put in .deps. Programs reach .deps/NAME as lib/oprig/NAME, which is a
# link in the build folder and a copy in an installation, so nothing installed leads to the sources.

set(OPRIG_DEPS_DIR "${PROJECT_SOURCE_DIR}/.deps")

# Sets `out` to how the programs in bin/ reach `folder`: relative to bin/ if it is in .deps.
function(oprig_runtime_folder folder out)
  cmake_path(NORMAL_PATH folder)
  cmake_path(IS_PREFIX OPRIG_DEPS_DIR "${folder}" ours)
  # A board has its own copy of the libraries that a cross build links.
  if(ours AND NOT CMAKE_CROSSCOMPILING)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${OPRIG_DEPS_DIR}")
    string(REGEX MATCH "^[^/]+" name "${folder}")
    file(MAKE_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/oprig")
    file(CREATE_LINK "${OPRIG_DEPS_DIR}/${name}" "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/oprig/${name}"
         SYMBOLIC)
    set_property(GLOBAL APPEND PROPERTY OPRIG_RUNTIMES ${name})
    set(folder "../lib/oprig/${folder}")
  endif()
  set(${out} "${folder}" PARENT_SCOPE)
endfunction()

# Sets `out` to the folders of the shared libraries that linking the other arguments brings in, but
# for the system's.
function(oprig_library_folders out)
  set(folders)
  foreach(item IN LISTS ARGN)
    set(inner)
    if(TARGET "${item}")
      set(items)
      foreach(property INTERFACE_LINK_LIBRARIES IMPORTED_LOCATION IMPORTED_LOCATION_RELEASE)
        get_property(value TARGET ${item} PROPERTY ${property})
        list(APPEND items ${value})
      endforeach()
      oprig_library_folders(inner ${items})
    elseif(item MATCHES "^(/.+)/[^/]+[.]so[.0-9]*$")
      set(inner "${CMAKE_MATCH_1}")
    endif()
    list(APPEND folders ${inner})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  list(REMOVE_ITEM folders ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
  set(${out} ${folders} PARENT_SCOPE)
endfunction()

# Gives a program that links a runtime of .deps a RUNPATH that leads there through lib/oprig. Sets
# `out` to the folders of that kind, below the prefix.
function(oprig_reach_runtimes target out)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  oprig_library_folders(folders ${libraries})
  set(runpath)
  set(ours)
  foreach(folder IN LISTS folders)
    oprig_runtime_folder("${folder}" folder)
    if(folder MATCHES "^[.][.]/(.*)")
      list(APPEND ours "${CMAKE_MATCH_1}")
      set(folder "$ORIGIN/${folder}")
    endif()
    list(APPEND runpath "${folder}")
  endforeach()
  if(ours)
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${runpath}")
  endif()
  set(${out} ${ours} PARENT_SCOPE)
endfunction()
