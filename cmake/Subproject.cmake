# oprig inside another project, as FetchContent puts it. All that is set here ends with this folder.

# The parent builds what it links. This also keeps oprig out of what the parent installs.
set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL TRUE)

# The parent's choices that would break oprig: its libraries export by default, it finds its files
# by RUNPATH, the names in one file's anonymous namespace recur in another's, and its ranges need
# IEEE arithmetic.
unset(CMAKE_C_VISIBILITY_PRESET)
unset(CMAKE_CXX_VISIBILITY_PRESET)
set(CMAKE_BUILD_WITH_INSTALL_RPATH OFF)
set(CMAKE_UNITY_BUILD OFF)
string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
get_property(options DIRECTORY PROPERTY COMPILE_OPTIONS)
if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}} ${options}" MATCHES "-Ofast|-f[a-z-]+-math")
  add_compile_options(-fno-fast-math)
endif()
