target_sources(fxreel_core PRIVATE
  draw/folds.cpp
  draw/mesh.cpp
  draw/mesh_triangles.cpp
  draw/sheet_view.cpp
  draw/tile_sides.cpp
  draw/trimming.cpp
  draw/warp.cpp
  sim/effect_keys.cpp
  sim/effect_stack.cpp
  effects/effect_types.cpp
  effects/fields.cpp
  effects/grid_effect.cpp
  effects/radial.cpp
  effects/shakes.cpp
  effects/tiles.cpp
  effects/turns.cpp
  effects/waves.cpp)
