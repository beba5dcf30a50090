oprig_library(sdk PUBLIC oprig::core PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
