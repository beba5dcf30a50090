oprig_library(run PUBLIC oprig::cases oprig::launch oprig::report oprig::known oprig::diff
                  PRIVATE oprig::history fmt::fmt PkgConfig::xxhash Threads::Threads)
