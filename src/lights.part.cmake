target_sources(fxreel_core PRIVATE
  draw/shadows.cpp
  sim/light.cpp
  sim/lighting.cpp
  compose/light_passes.cpp
  layers/darkness.cpp
  layers/light.cpp)
