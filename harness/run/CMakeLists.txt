oprig_library(run PUBLIC oprig::cases oprig::launch oprig::report
                  PRIVATE fmt::fmt PkgConfig::xxhash Threads::Threads)
