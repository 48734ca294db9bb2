target_sources(fxreel_tests PRIVATE
  body_test.cpp
  collision_test.cpp
  hose_look_test.cpp
  hose_test.cpp
  layer_ref_test.cpp)
