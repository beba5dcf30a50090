oprig_library(hunt PUBLIC oprig::run PRIVATE oprig::explain fmt::fmt Threads::Threads)
