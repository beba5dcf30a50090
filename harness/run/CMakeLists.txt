oprig_library(run PUBLIC oprig::cases oprig::launch oprig::report
                  PRIVATE PkgConfig::xxhash Threads::Threads)
