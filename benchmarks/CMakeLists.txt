add_executable(reference-timer reference_timer.cc)
oprig_configure_target(reference-timer)
target_link_libraries(reference-timer PRIVATE oprig::cases)

add_executable(parse-timer parse_timer.cc)
oprig_configure_target(parse-timer)
target_link_libraries(parse-timer PRIVATE oprig::core nlohmann_json::nlohmann_json)
