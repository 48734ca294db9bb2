include(libraries.cmake)
include(studio/page.cmake)
file(GLOB embedded RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/presets/*.json" "${PROJECT_SOURCE_DIR}/presets/shaders/*" gl/shaders/*
  shader/preludes/* shading/samples/* base/*.txt scene/*.json scene/*.jsonc scene/*.md cli/*.roff
  frames/*.txt preview/page/* report/page/* studio/page/*.html studio/page/*.svg)
list(TRANSFORM embedded PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded}" -DOUTPUT=embedded_files.cpp
          "-DBUILT_ROOT=${PROJECT_BINARY_DIR}" "-DBUILT_FILES=${studio_bundles}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS embed.cmake ${embedded_paths} ${studio_bundle_paths}
  VERBATIM)

add_library(fxreel_core STATIC embedded_files.cpp)
file(GLOB_RECURSE folders RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.cpp)
list(TRANSFORM folders REPLACE "/[^/]+$" "")
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders cli)
foreach(folder IN LISTS folders)
  fxreel_add_sources(fxreel_core ${folder} ALONE
    base/version.cpp
    effects/effect_types.cpp
    effects/transition_types.cpp
    gl/egl.cpp
    layers/layer_types.cpp
    media/encode/rgb.cpp
    media/encode/yuv.cpp
    particles/noise_gradients.cpp
    preview/gallery.cpp
    raster/cpu_draw.cpp
    raster/light_splat.cpp
    raster/splat.cpp
    scene/binding.cpp
    shader/translation.cpp
    studio/studio.cpp)
endforeach()
target_include_directories(fxreel_core PUBLIC .)
# Arm's scalable vectors have no size, so no struct can hold them. NEON serves those CPUs.
target_compile_definitions(fxreel_core PUBLIC "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
target_link_libraries(fxreel_core
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE PkgConfig::LIBRARIES nlohmann_json::nlohmann_json cereal::cereal glslang::glslang glslang::SPIRV
          glslang::glslang-default-resource-limits spirv-cross-glsl httplib::httplib ${CMAKE_DL_LIBS})
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS FXREEL_VERSION="${PROJECT_VERSION}")
if(FXREEL_CONDA_PREFIX)
  set_source_files_properties(gl/egl.cpp PROPERTIES
    COMPILE_DEFINITIONS FXREEL_EGL_VENDOR_FOLDER="${FXREEL_CONDA_PREFIX}/share/glvnd/egl_vendor.d")
endif()
# g++ 12 misfires on these files' temporary aggregates.
set_source_files_properties(preview/gallery.cpp scene/binding.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
# Unoptimised, Highway's code is a hundred times slower.
set_source_files_properties(particles/noise_gradients.cpp raster/cpu_draw.cpp PROPERTIES COMPILE_OPTIONS -O3)

add_executable(fxreel)
fxreel_add_sources(fxreel cli ALONE cli/command_line.cpp cli/commands.cpp)
target_link_libraries(fxreel PRIVATE fxreel_core CLI11::CLI11)
add_executable(fxreel::fxreel ALIAS fxreel)

if(FXREEL_FUZZ)
  # Without the tracing of comparisons, which would slow the suite that shares this build several times over.
  target_compile_options(fxreel_core PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endif()
