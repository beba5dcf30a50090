# A portable build for x86-64: the libraries that loop over elements are shared, and are built again
# for each level in lib/glibc-hwcaps/LEVEL, where the loader takes the best that the CPU has.
#
# Code for a level is linked into that level's libraries and nowhere else. So whichever copy of an
# inline function the linker or the loader picks, the CPU can run it.

set(levels)
if(NOT OPRIG_NATIVE AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(levels ${OPRIG_LEVELS})
endif()
set(OPRIG_BUILT_LEVELS ${levels})
set(OPRIG_LEVELLED_LIBRARIES)
if(levels)
  set(OPRIG_LEVELLED_LIBRARIES reference judge cases)
endif()

# The sources that do not loop over elements, whose baseline objects serve every level.
set(OPRIG_GLUE_reference "^(ops|definition)/")
set(OPRIG_GLUE_judge "^diagnosis/")
set(OPRIG_GLUE_cases "_(reader|writer|list|folder|spec|text)|^(catalog|expression|globs|sweep)")

# What an earlier configuration left would be loaded in place of this one's libraries.
file(GLOB folders RELATIVE "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/glibc-hwcaps"
     "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/glibc-hwcaps/*")
foreach(folder IN LISTS folders)
  if(NOT folder IN_LIST levels)
    file(REMOVE_RECURSE "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/glibc-hwcaps/${folder}")
  endif()
endforeach()

# Whether a file, with all that it includes, sees the width of a vector. The objects of such a file
# cannot be mixed across levels, since their types of one name differ in size.
function(oprig_sees_vectors file out)
  get_property(known GLOBAL PROPERTY "OPRIG_SEES_VECTORS ${file}" SET)
  if(NOT known)
    set_property(GLOBAL PROPERTY "OPRIG_SEES_VECTORS ${file}" FALSE)
    file(STRINGS "${file}" lines REGEX "^ *#")
    foreach(line IN LISTS lines)
      set(sees FALSE)
      if(line MATCHES "__(AVX|FMA|F16C|SSE)|<Eigen/|intrin[.]h")
        set(sees TRUE)
      elseif(line MATCHES "include \"([^\"]+)\"")
        if(EXISTS "${PROJECT_SOURCE_DIR}/${CMAKE_MATCH_1}")
          oprig_sees_vectors("${PROJECT_SOURCE_DIR}/${CMAKE_MATCH_1}" sees)
        endif()
      endif()
      if(sees)
        set_property(GLOBAL PROPERTY "OPRIG_SEES_VECTORS ${file}" TRUE)
        break()
      endif()
    endforeach()
  endif()
  get_property(sees GLOBAL PROPERTY "OPRIG_SEES_VECTORS ${file}")
  set(${out} ${sees} PARENT_SCOPE)
endfunction()

# Makes oprig_NAME_LEVEL for each level. Call it in the library's folder, once that is complete.
function(oprig_add_levels name)
  set(baseline oprig_${name})
  get_target_property(sources ${baseline} SOURCES)
  set(loops)
  set(glue)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
    oprig_sees_vectors("${source}" sees)
    if(sees OR NOT relative MATCHES "${OPRIG_GLUE_${name}}")
      list(APPEND loops "${source}")
    else()
      list(APPEND glue "${relative}")
    endif()
  endforeach()
  if(name STREQUAL "cases")
    # At -O3 for the baseline, g++ 12 raises false alarms on the readers' `"text" + std::string`.
    set_property(SOURCE ${glue} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
  endif()
  list(JOIN glue "|" glue)

  foreach(level IN LISTS OPRIG_BUILT_LEVELS)
    set(target ${baseline}_${level})
    # The level's objects come first, so that theirs are the inline functions that are kept.
    add_library(${target} SHARED ${loops}
                "$<FILTER:$<TARGET_OBJECTS:${baseline}>,INCLUDE,[.]dir/[./]*(${glue})[.]o$>")
    foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES
                     LINK_LIBRARIES LINK_OPTIONS)
      get_property(value TARGET ${baseline} PROPERTY ${property})
      set_property(TARGET ${target} PROPERTY ${property} "${value}")
    endforeach()
    oprig_for_cpu(${target} ${level})
    # This machine may be unable to run the level, and so to show that it lacks an object.
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${baseline} DEFINE_SYMBOL ${baseline}_EXPORTS
      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/glibc-hwcaps/${level}")
    set_property(GLOBAL APPEND PROPERTY OPRIG_LEVEL_TARGETS ${target})
  endforeach()
endfunction()
