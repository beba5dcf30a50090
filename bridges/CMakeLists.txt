add_subdirectory(sdk)

# Every other folder with a CMakeLists.txt is a bridge.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
list(TRANSFORM lists REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_ITEM folders sdk)
foreach(name IN LISTS OPRIG_REQUIRED_BRIDGES)
  if(NOT name IN_LIST folders)
    message(SEND_ERROR "Bridge ${name} is required, but there is no bridges/${name}")
  endif()
endforeach()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
