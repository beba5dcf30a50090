oprig_library(known PUBLIC oprig::cases oprig::report PRIVATE fmt::fmt)
