oprig_library(hunt PUBLIC oprig::run PRIVATE oprig::explain fmt::fmt spdlog::spdlog Threads::Threads)
