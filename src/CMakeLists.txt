find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
# EGL and OSMesa are absent here: they are opened at run time.
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  cairo fontconfig freetype2 fribidi harfbuzz libavcodec libavformat libavutil libhwy libisal libplist-2.0
  libswresample libswscale libtiff-4>=4.5 libwebp libxxhash libzstd pugixml zlib)

file(GLOB embedded RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/presets/*.json" gl/shaders/* base/*.txt scene/*.json scene/*.jsonc scene/*.md cli/*.roff
  render/*.txt preview/page/* report/page/*)
list(TRANSFORM embedded PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded}" -DOUTPUT=embedded_files.cpp
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS embed.cmake ${embedded_paths}
  VERBATIM)

add_library(fxreel_core STATIC embedded_files.cpp)
fxreel_add_sources(fxreel_core
  base/color.cpp
  base/cores.cpp
  base/diagnostics.cpp
  base/embedded.cpp
  base/files.cpp
  base/frame_rate.cpp
  base/hash.cpp
  base/image.cpp
  base/interrupt.cpp
  base/maths.cpp
  base/missing_file.cpp
  base/text.cpp
  base/time_sheet.cpp
  base/transform.cpp
  base/utf8.cpp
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
  draw/filter.cpp
  draw/folds.cpp
  draw/framing.cpp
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
  media/characters.cpp
  media/clear_pixels.cpp
  media/clip_facts.cpp
  media/clip_format.cpp
  media/clip_frame.cpp
  media/clip_writer.cpp
  media/data_url.cpp
  media/encoded_sound.cpp
  media/encoder.cpp
  media/encoder_tuning.cpp
  media/ffmpeg_messages.cpp
  media/ffmpeg_options.cpp
  media/font.cpp
  media/footage_pixels.cpp
  media/frame_pixels.cpp
  media/gif_writer.cpp
  media/image_reader.cpp
  media/installed_fonts.cpp
  media/media_index.cpp
  media/media_input.cpp
  media/mixer.cpp
  media/movie.cpp
  media/movie_boxes.cpp
  media/packed_bytes.cpp
  media/palette.cpp
  media/png_chunks.cpp
  media/sound_excerpt.cpp
  media/sound_reader.cpp
  media/spelling.cpp
  media/stream_reader.cpp
  media/tiff_reader.cpp
  media/typesetting.cpp
  media/video_indexer.cpp
  media/video_reader.cpp
  media/webp_writer.cpp
  sim/actor.cpp
  sim/camera.cpp
  sim/camera_view.cpp
  sim/collide.cpp
  sim/collider.cpp
  sim/common_keys.cpp
  sim/debug_overlay.cpp
  sim/dispersion.cpp
  sim/effect_keys.cpp
  sim/effect_stack.cpp
  sim/emission.cpp
  sim/endless_field.cpp
  sim/follower.cpp
  sim/forces.cpp
  sim/light.cpp
  sim/lighting.cpp
  sim/loop.cpp
  sim/loop_fit.cpp
  sim/loop_keyframes.cpp
  sim/looping.cpp
  sim/media_cut.cpp
  sim/noise.cpp
  sim/nozzle.cpp
  sim/particle_look.cpp
  sim/particle_pool.cpp
  sim/picture_of.cpp
  sim/placement.cpp
  sim/playback.cpp
  sim/reel.cpp
  sim/reel_picture.cpp
  sim/scene.cpp
  sim/segment_index.cpp
  sim/sound_track.cpp
  sim/spawn.cpp
  sim/spray.cpp
  sim/stage.cpp
  sim/state_hash.cpp
  sim/step_limit.cpp
  sim/surface_table.cpp
  sim/tenure.cpp
  sim/world.cpp
  assets/assets.cpp
  assets/file_watch.cpp
  compose/composer.cpp
  compose/figure_mask.cpp
  compose/filter_passes.cpp
  compose/haze_passes.cpp
  compose/light_passes.cpp
  compose/node_passes.cpp
  compose/splat_passes.cpp
  gl/driver.cpp
  gl/functions.cpp
  gl/library.cpp
  gl/osmesa.cpp
  gl/pass_runner.cpp
  gl/programs.cpp
  gl/textures.cpp
  layers/body.cpp
  layers/darkness.cpp
  layers/emitter.cpp
  layers/emitter_blend.cpp
  layers/emitter_look.cpp
  layers/emitter_motion.cpp
  layers/font_chain.cpp
  layers/footage_frames.cpp
  layers/gradient.cpp
  layers/group.cpp
  layers/hose.cpp
  layers/image.cpp
  layers/inline_image.cpp
  layers/lettering.cpp
  layers/light.cpp
  layers/picture_fit.cpp
  layers/points.cpp
  layers/shapes.cpp
  layers/surface.cpp
  layers/text.cpp
  layers/tile_rows.cpp
  layers/tiles.cpp
  layers/tileset.cpp
  layers/video.cpp
  effects/fields.cpp
  effects/grade.cpp
  effects/grid_effect.cpp
  effects/optics.cpp
  effects/radial.cpp
  effects/shakes.cpp
  effects/tiles.cpp
  effects/transitions.cpp
  effects/turns.cpp
  effects/waves.cpp
  import/binary_plist.cpp
  import/fields.cpp
  import/importer.cpp
  import/parsed_file.cpp
  import/particle_system.cpp
  import/plist.cpp
  import/system_keys.cpp
  import/system_texture.cpp
  import/tiled_cells.cpp
  import/tiled_files.cpp
  import/tiled_map.cpp
  import/tiled_objects.cpp
  import/tiled_plan.cpp
  import/tiled_tilesets.cpp
  import/tmx.cpp
  import/xml.cpp
  scene/assembly.cpp
  scene/devices.cpp
  scene/document.cpp
  scene/expansion.cpp
  scene/imported_files.cpp
  scene/importing.cpp
  scene/json.cpp
  scene/json_mistakes.cpp
  scene/json_text.cpp
  scene/layer_directory.cpp
  scene/loader.cpp
  scene/loop_messages.cpp
  scene/overrides.cpp
  scene/preset_folders.cpp
  scene/rate_rule.cpp
  scene/reference.cpp
  scene/scene_copy.cpp
  scene/scene_files.cpp
  scene/schema.cpp
  scene/shot_budget.cpp
  scene/shot_keys.cpp
  scene/shot_overrides.cpp
  scene/shot_sequence.cpp
  scene/shot_staging.cpp
  scene/target.cpp
  scene/target_table.cpp
  scene/test_plan.cpp
  scene/value_weight.cpp
  scene/variants.cpp
  render/clip_sink.cpp
  render/file_sinks.cpp
  render/frame_folder.cpp
  render/frame_list.cpp
  render/frame_record.cpp
  render/job_fingerprint.cpp
  render/output_name.cpp
  render/renderer.cpp
  render/shooting.cpp
  render/soundtrack.cpp
  render/sprite_sheet.cpp
  render/store_rules.cpp
  render/store_settings.cpp
  render/survey_frames.cpp
  render/view.cpp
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
  golden/paths.cpp
  golden/scene_trial.cpp
  golden/subject.cpp
  golden/suite.cpp
  golden/suite_trial.cpp
  preview/cell_commands.cpp
  preview/cell_pictures.cpp
  preview/contact_sheet.cpp
  preview/dissolving_sink.cpp
  preview/entries.cpp
  preview/gallery_page.cpp
  preview/highlight.cpp
  preview/ink.cpp
  preview/loop_plan.cpp
  preview/matrix.cpp
  preview/preview_cache.cpp
  preview/sheet_labels.cpp
  ALONE
  base/version.cpp
  media/png_writer.cpp
  media/yuv.cpp
  sim/noise_gradients.cpp
  compose/light_splat.cpp
  compose/splat.cpp
  gl/egl.cpp
  layers/layer_types.cpp
  effects/effect_types.cpp
  effects/transition_types.cpp
  scene/binding.cpp
  preview/gallery.cpp)
target_include_directories(fxreel_core PUBLIC .)
target_link_libraries(fxreel_core
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE PkgConfig::LIBRARIES nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS FXREEL_VERSION="${PROJECT_VERSION}")
# g++ 12 misfires on these files' temporary aggregates.
set_source_files_properties(preview/gallery.cpp scene/binding.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
# Unoptimised, Highway's code is a hundred times slower.
set_source_files_properties(sim/noise_gradients.cpp PROPERTIES COMPILE_OPTIONS -O3)
# stb_image_write asks for this.
set_source_files_properties(media/png_writer.cpp PROPERTIES COMPILE_OPTIONS -fno-strict-aliasing)

add_executable(fxreel)
fxreel_add_sources(fxreel
  cli/check_command.cpp
  cli/clip_options.cpp
  cli/console.cpp
  cli/diff_command.cpp
  cli/doctor_command.cpp
  cli/encode_command.cpp
  cli/frame_job.cpp
  cli/help.cpp
  cli/import_command.cpp
  cli/inspect_command.cpp
  cli/list_command.cpp
  cli/main.cpp
  cli/manual_command.cpp
  cli/new_command.cpp
  cli/output_pattern.cpp
  cli/preset_option.cpp
  cli/preview_command.cpp
  cli/progress.cpp
  cli/render_command.cpp
  cli/render_jobs.cpp
  cli/render_plan.cpp
  cli/result_lines.cpp
  cli/schema_command.cpp
  cli/shared_options.cpp
  cli/sprite_sheet_options.cpp
  cli/stats.cpp
  cli/target_options.cpp
  cli/test_command.cpp
  cli/validate_command.cpp
  cli/watching.cpp
  ALONE
  cli/command_line.cpp)
target_link_libraries(fxreel PRIVATE fxreel_core CLI11::CLI11)
add_executable(fxreel::fxreel ALIAS fxreel)

if(FXREEL_FUZZ)
  # Without the tracing of comparisons, which would slow the suite that shares this build several times over.
  target_compile_options(fxreel_core PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endif()
