find_package(GTest REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TEST_LIBRARIES REQUIRED IMPORTED_TARGET
  OpenEXR lcms2 libhwy libwebpdemux libzstd zlib)
include(GoogleTest)

add_executable(fxreel_tests)
fxreel_add_sources(fxreel_tests support)
fxreel_add_sources(fxreel_tests base param draw compose raster gl world collision particles lighting loops shots)
fxreel_add_sources(fxreel_tests particles/modules)
fxreel_add_sources(fxreel_tests raster/simd)
fxreel_add_sources(fxreel_tests media/encode media/footage media/image media/sound media/text)
fxreel_add_sources(fxreel_tests layers effects sprites import scene)
fxreel_add_sources(fxreel_tests import/emitters)
fxreel_add_sources(fxreel_tests import/godot)
fxreel_add_sources(fxreel_tests shader shading)
fxreel_add_sources(fxreel_tests engines)
fxreel_add_sources(fxreel_tests atlas words json shutter)
fxreel_add_sources(fxreel_tests render stores output frames report golden preview job cli project)
target_include_directories(fxreel_tests PRIVATE .)
# Test code gains nothing from optimisation, and builds twice as fast without it.
target_compile_options(fxreel_tests PRIVATE -O0)
target_link_libraries(fxreel_tests PRIVATE fxreel_core GTest::gmock PkgConfig::TEST_LIBRARIES)
add_dependencies(fxreel_tests fxreel)
# Kept out of the compiler's flags, so that cached results serve every checkout.
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/source_folder.txt" CONTENT "${PROJECT_SOURCE_DIR}")

# The suites that draw nothing. They run with every driver hidden, so one that comes to need GL fails.
set(no_gl_suites
  AtomicFile Blame Body CaptionFiles ClearPixels ClipSound Collision Color Colors Comparison Completion CpuQuota CurlNoise
  Devices Diff Ducks Ease Effects Emitter Floors FootageFiles FrameChoice FrameRate GodotFiles GodotResources GodotSyntax
  GridVertices Growth Hose
  ImageFormats Integral JobFingerprint JsonEdits JsonMerges Keyframes LayerRef Letters LfsPointers Limiter Limiting ManPage Manifest
  Manual Markup Maths Mipmaps MissingFiles Names OpenStepPlist Palette Placement Png PreviewDissolve PreviewText
  ProjectGoldens Properties Random RateRule ReportPage Requests SameSimulation SceneErrors SceneSpelling Schema SegmentIndex
  SelfFraming ShaderErrors ShaderKeys ShaderTokens ShadowCasters ShapeUnion ShotFiles ShotKeys Skyline SoundMeters SoundOfFrames SoundStreams Soundtrack Spelling Stage StateHash
  StringTables SubHose Text Transform Variants VideoFile Yuv)
list(TRANSFORM no_gl_suites APPEND ".*")
list(JOIN no_gl_suites ":" no_gl_filter)
set(no_drivers "${CMAKE_CURRENT_BINARY_DIR}/no-drivers")
file(WRITE "${no_drivers}/libOSMesa.so.6" "")
file(WRITE "${no_drivers}/libOSMesa.so.8" "")
gtest_discover_tests(fxreel_tests DISCOVERY_TIMEOUT 60 TEST_FILTER "${no_gl_filter}"
  PROPERTIES TIMEOUT 300 LABELS no-gl ENVIRONMENT __EGL_VENDOR_LIBRARY_FILENAMES=none
    ENVIRONMENT_MODIFICATION "LD_LIBRARY_PATH=path_list_prepend:${no_drivers}")

# Mesa would offer GLES 3.2, and let calls slip in that a 3.0 driver lacks.
gtest_discover_tests(fxreel_tests DISCOVERY_TIMEOUT 60 TEST_FILTER "-${no_gl_filter}"
  PROPERTIES TIMEOUT 300 LABELS draws ENVIRONMENT MESA_GLES_VERSION_OVERRIDE=3.0)

# The goldens are from Debian 12 on x86-64. Other drivers filter textures otherwise; states must be equal everywhere.
cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_CODENAME)
if(NOT release STREQUAL bookworm OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 OR FXREEL_CONDA_PREFIX)
  set(other_driver --set test.tolerance.channel=3 --set test.tolerance.pixels=1000)
endif()
fxreel_add_golden_test(NAME goldens SCENES ../scenes ../presets GOLDEN goldens
  OPTIONS --size 240x160 --exclude parts --exclude reeds --exclude "presets/shaders/*" ${other_driver})

# Neither conda-forge nor Ubuntu's apt has Chromium; CTest then lists these as not run.
find_program(CHROMIUM NAMES chromium chromium-browser NO_CACHE)
foreach(page gallery report studio atlas)
  add_test(NAME browser.${page}
    COMMAND node_modules/.bin/playwright test ${page}.test.js --output "${PROJECT_BINARY_DIR}/browser-tests/${page}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/browser")
  set_tests_properties(browser.${page} PROPERTIES TIMEOUT 900 LABELS browser ENVIRONMENT "FXREEL=$<TARGET_FILE:fxreel>"
    DISABLED $<NOT:$<BOOL:${CHROMIUM}>>)
endforeach()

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
