find_package(CLI11 REQUIRED)
oprig_sources(sources)
add_executable(oprig ${sources})
oprig_configure_target(oprig)
target_link_libraries(oprig PRIVATE
  oprig::certify oprig::convert oprig::explain oprig::export
  oprig::history oprig::hunt oprig::import oprig::run CLI11::CLI11 spdlog::spdlog)
# Parsing a command line needs no speed, and CLI11 is slow to optimise.
set_source_files_properties(command.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
