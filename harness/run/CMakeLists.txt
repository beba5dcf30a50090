oprig_library(run PUBLIC oprig::cases oprig::launch oprig::report oprig::known oprig::diff
                  PRIVATE fmt::fmt PkgConfig::xxhash Threads::Threads)
