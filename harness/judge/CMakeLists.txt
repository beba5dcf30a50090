oprig_library(judge PUBLIC oprig::reference PRIVATE fmt::fmt)
oprig_vectorise(oprig_judge)
# Its products are exact or go into sums of squares, so no verdict hangs on how they round.
set_source_files_properties(tame_stretch.cc PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
