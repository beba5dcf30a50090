oprig_library(hunt PUBLIC oprig::run
                   PRIVATE oprig::explain oprig::history fmt::fmt spdlog::spdlog Threads::Threads)
