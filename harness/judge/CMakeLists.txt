oprig_library(judge PUBLIC oprig::reference PRIVATE fmt::fmt)
oprig_vectorise(oprig_judge)
