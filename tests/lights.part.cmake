target_sources(fxreel_tests PRIVATE
  lights_test.cpp)
