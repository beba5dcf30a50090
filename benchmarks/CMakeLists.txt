add_executable(reference-timer reference_timer.cc)
oprig_configure_target(reference-timer)
target_link_libraries(reference-timer PRIVATE oprig::cases oprig::judge)

add_executable(parse-timer parse_timer.cc)
oprig_configure_target(parse-timer)
target_link_libraries(parse-timer PRIVATE oprig::core nlohmann_json::nlohmann_json)

add_executable(helper-timer helper_timer.cc)
oprig_configure_target(helper-timer)
target_link_libraries(helper-timer PRIVATE oprig::testing oprig::reference)
