find_package(Eigen3 3.4 REQUIRED NO_MODULE)
oprig_library(core PRIVATE Eigen3::Eigen)
target_compile_options(oprig_core PRIVATE -fno-trapping-math $<$<CONFIG:Release>:-O3>)
