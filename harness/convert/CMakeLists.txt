find_package(pugixml REQUIRED)
oprig_library(convert PUBLIC oprig::diff
                      PRIVATE oprig::history fmt::fmt nlohmann_json::nlohmann_json
                              pugixml::pugixml)
