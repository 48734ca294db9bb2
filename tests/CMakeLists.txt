find_package(GTest REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TEST_LIBRARIES REQUIRED IMPORTED_TARGET libhwy libplist-2.0 libwebpdemux libzstd zlib)
include(GoogleTest)

add_executable(fxreel_tests)
fxreel_add_sources(fxreel_tests
  support/browser.cpp
  support/clips.cpp
  support/import_files.cpp
  support/process.cpp
  support/random_scenes.cpp
  support/scenes.cpp
  support/scratch.cpp
  base_test.cpp
  body_test.cpp
  camera_test.cpp
  clip_formats_test.cpp
  clip_sound_test.cpp
  collision_test.cpp
  command_line_test.cpp
  comparison_test.cpp
  drawing_test.cpp
  effect_contract_test.cpp
  effect_keys_test.cpp
  emitter_test.cpp
  farm_test.cpp
  faults_test.cpp
  filter_test.cpp
  footage_sync_test.cpp
  golden_check_test.cpp
  golden_project_test.cpp
  golden_suite_test.cpp
  golden_threads_test.cpp
  golden_update_test.cpp
  grid_drawing_test.cpp
  grid_vertices_test.cpp
  highlight_test.cpp
  hose_look_test.cpp
  hose_test.cpp
  image_test.cpp
  import_maps_test.cpp
  import_particles_test.cpp
  keyframes_test.cpp
  layer_contract_test.cpp
  layer_ref_test.cpp
  lights_test.cpp
  limits_test.cpp
  loop_fit_test.cpp
  loop_seam_test.cpp
  manifest_test.cpp
  manual_test.cpp
  media_errors_test.cpp
  noise_test.cpp
  output_test.cpp
  own_presets_test.cpp
  packaging_test.cpp
  placement_test.cpp
  points_test.cpp
  presets_test.cpp
  preview_test.cpp
  project_test.cpp
  promises_test.cpp
  properties_test.cpp
  saved_forms_test.cpp
  scene_errors_test.cpp
  shot_loading_test.cpp
  shots_test.cpp
  sound_warnings_test.cpp
  soundtrack_test.cpp
  splat_test.cpp
  sprite_sheet_test.cpp
  targets_test.cpp
  test_report_test.cpp
  text_test.cpp
  transition_test.cpp
  video_layer_test.cpp
  video_reader_test.cpp
  watch_test.cpp
  world_test.cpp)
target_include_directories(fxreel_tests PRIVATE .)
# Test code gains nothing from optimisation, and builds twice as fast without it.
target_compile_options(fxreel_tests PRIVATE -O0)
target_link_libraries(fxreel_tests PRIVATE fxreel_core GTest::gmock_main PkgConfig::TEST_LIBRARIES)
add_dependencies(fxreel_tests fxreel)
# Kept out of the compiler's flags, so that cached results serve every checkout.
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/source_folder.txt" CONTENT "${PROJECT_SOURCE_DIR}")

# Mesa would offer GLES 3.2, and let calls slip in that a 3.0 driver lacks.
gtest_discover_tests(fxreel_tests DISCOVERY_TIMEOUT 60
  PROPERTIES TIMEOUT 300 ENVIRONMENT MESA_GLES_VERSION_OVERRIDE=3.0)

fxreel_add_golden_test(NAME goldens SCENES ../scenes ../presets GOLDEN golden
  OPTIONS --size 240x160 --exclude parts --exclude reeds)

foreach(name frame_list import scene)
  if(FXREEL_FUZZ)
    add_executable(${name}_fuzzer fuzz/${name}_fuzzer.cpp support/scratch.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT fuzz/${name}_fuzzer.cpp)  # so that it keeps compiling
  endif()
  target_include_directories(${name}_fuzzer PRIVATE .)
  target_link_libraries(${name}_fuzzer PRIVATE fxreel_core)
endforeach()
