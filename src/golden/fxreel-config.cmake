# What find_package(fxreel) reads: the program as fxreel::fxreel, and fxreel_add_golden_test.
include("${CMAKE_CURRENT_LIST_DIR}/fxreel-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/fxreel-goldens.cmake")
