target_sources(fxreel_core PRIVATE
  sim/debug_overlay.cpp
  sim/segment_index.cpp
  sim/surface_table.cpp
  sim/tenure.cpp
  layers/surface.cpp
  scene/layer_directory.cpp)
