find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
# EGL and OSMesa are absent here: they are opened at run time.
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  cairo libavcodec libavformat libavutil libhwy libisal libswscale libtiff-4>=4.5 libxxhash)

file(GLOB embedded RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/presets/*.json" gl/shaders/* base/*.txt scene/*.json scene/*.md report/page/*)
list(TRANSFORM embedded PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded}" -DOUTPUT=embedded_files.cpp
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS embed.cmake ${embedded_paths}
  VERBATIM)

add_library(fxreel_core STATIC
  embedded_files.cpp
  base/color.cpp
  base/diagnostics.cpp
  base/embedded.cpp
  base/files.cpp
  base/frame_rate.cpp
  base/hash.cpp
  base/image.cpp
  base/interrupt.cpp
  base/maths.cpp
  base/text.cpp
  base/transform.cpp
  param/basic_codecs.cpp
  param/ease.cpp
  param/integral.cpp
  param/place.cpp
  param/range.cpp
  param/reader.cpp
  param/shape.cpp
  param/table.cpp
  param/timeline.cpp
  param/value.cpp
  draw/folds.cpp
  draw/mesh.cpp
  draw/mesh_triangles.cpp
  draw/painter.cpp
  draw/picture.cpp
  draw/primitives.cpp
  draw/projection.cpp
  draw/shadows.cpp
  draw/sheet.cpp
  draw/sheet_view.cpp
  draw/sprite_batch.cpp
  draw/tile_sides.cpp
  draw/trimming.cpp
  draw/warp.cpp
  media/clip_writer.cpp
  media/data_url.cpp
  media/ffmpeg_messages.cpp
  media/frame_pixels.cpp
  media/image_reader.cpp
  media/png_writer.cpp
  media/tiff_reader.cpp
  media/yuv.cpp
  sim/actor.cpp
  sim/collide.cpp
  sim/collider.cpp
  sim/common_keys.cpp
  sim/debug_overlay.cpp
  sim/dispersion.cpp
  sim/effect_keys.cpp
  sim/effect_stack.cpp
  sim/emission.cpp
  sim/forces.cpp
  sim/light.cpp
  sim/lighting.cpp
  sim/noise.cpp
  sim/nozzle.cpp
  sim/particle_look.cpp
  sim/particle_pool.cpp
  sim/picture_of.cpp
  sim/placement.cpp
  sim/scene.cpp
  sim/segment_index.cpp
  sim/spawn.cpp
  sim/spray.cpp
  sim/stage.cpp
  sim/state_hash.cpp
  sim/surface_table.cpp
  sim/tenure.cpp
  sim/world.cpp
  assets/assets.cpp
  compose/composer.cpp
  compose/figure_mask.cpp
  compose/light_passes.cpp
  compose/node_passes.cpp
  gl/driver.cpp
  gl/egl.cpp
  gl/functions.cpp
  gl/library.cpp
  gl/osmesa.cpp
  gl/pass_runner.cpp
  gl/programs.cpp
  gl/textures.cpp
  layers/body.cpp
  layers/darkness.cpp
  layers/gradient.cpp
  layers/group.cpp
  layers/hose.cpp
  layers/image.cpp
  layers/layer_types.cpp
  layers/light.cpp
  layers/points.cpp
  layers/shapes.cpp
  layers/surface.cpp
  effects/effect_types.cpp
  effects/fields.cpp
  effects/grid_effect.cpp
  effects/radial.cpp
  effects/shakes.cpp
  effects/tiles.cpp
  effects/turns.cpp
  effects/waves.cpp
  scene/binding.cpp
  scene/devices.cpp
  scene/document.cpp
  scene/expansion.cpp
  scene/json.cpp
  scene/json_text.cpp
  scene/layer_directory.cpp
  scene/loader.cpp
  scene/overrides.cpp
  scene/reference.cpp
  scene/schema.cpp
  scene/test_plan.cpp
  render/file_sinks.cpp
  render/frame_list.cpp
  render/output_name.cpp
  render/renderer.cpp
  render/shooting.cpp
  report/junit.cpp
  report/markup.cpp
  report/results.cpp
  report/test_report.cpp
  golden/audit.cpp
  golden/blame.cpp
  golden/comparison.cpp
  golden/frame_choice.cpp
  golden/frame_trial.cpp
  golden/golden_folder.cpp
  golden/manifest.cpp
  golden/orphans.cpp
  golden/scene_trial.cpp
  golden/subject.cpp
  golden/suite.cpp)
target_include_directories(fxreel_core PUBLIC .)
target_link_libraries(fxreel_core
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE PkgConfig::LIBRARIES nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# stb_image_write asks for this.
set_source_files_properties(media/png_writer.cpp PROPERTIES COMPILE_OPTIONS -fno-strict-aliasing)

add_executable(fxreel
  cli/command_line.cpp
  cli/console.cpp
  cli/diff_command.cpp
  cli/doctor_command.cpp
  cli/inspect_command.cpp
  cli/list_command.cpp
  cli/main.cpp
  cli/progress.cpp
  cli/render_command.cpp
  cli/render_jobs.cpp
  cli/result_lines.cpp
  cli/schema_command.cpp
  cli/shared_options.cpp
  cli/test_command.cpp
  cli/validate_command.cpp)
target_compile_definitions(fxreel PRIVATE FXREEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(fxreel PRIVATE fxreel_core CLI11::CLI11)
add_executable(fxreel::fxreel ALIAS fxreel)
