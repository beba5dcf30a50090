add_executable(reference-timer reference_timer.cc)
oprig_configure_target(reference-timer)
target_link_libraries(reference-timer PRIVATE oprig::cases)
