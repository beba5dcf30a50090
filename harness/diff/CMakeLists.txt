oprig_library(diff PUBLIC oprig::report PRIVATE fmt::fmt PkgConfig::xxhash)
