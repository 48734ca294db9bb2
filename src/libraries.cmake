# Finds the libraries. EGL and OSMesa are not among them: they are opened at run time.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(cereal REQUIRED)
find_package(glslang REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  OpenEXR cairo fontconfig freetype2 fribidi harfbuzz icu-i18n icu-uc imagequant lcms2 libavcodec libavfilter
  libavformat libavif libavutil libhwy libisal libjpeg librsvg-2.0 libswresample libswscale
  libtiff-4>=4.5 libwebp libwebpdemux libxxhash libzstd muparser pugixml zimg zlib)
if(EXISTS "${LIBRARIES_cairo_PREFIX}/conda-meta")
  set(FXREEL_CONDA_PREFIX "${LIBRARIES_cairo_PREFIX}" CACHE INTERNAL "")
endif()

# Debian describes it to pkg-config, and conda-forge to CMake.
find_package(httplib QUIET)
if(NOT httplib_FOUND)
  pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib libcrypto)  # Debian 13's header calls both
  add_library(httplib::httplib ALIAS PkgConfig::HTTPLIB)
endif()

# conda-forge has no SPIRV-Cross. To build without a network, set FETCHCONTENT_SOURCE_DIR_SPIRV_CROSS to a copy.
if(NOT FXREEL_CONDA_PREFIX)
  find_package(spirv_cross_core QUIET)
  find_package(spirv_cross_glsl QUIET)
endif()
if(NOT spirv_cross_glsl_FOUND)
  include(FetchContent)
  FetchContent_Declare(spirv_cross
    GIT_REPOSITORY https://github.com/KhronosGroup/SPIRV-Cross.git
    GIT_TAG ebe2aa0cd80f5eb5cd8a605da604cacf72205f3b  # vulkan-sdk-1.4.304.1
    SYSTEM)
  foreach(part CLI ENABLE_TESTS ENABLE_HLSL ENABLE_MSL ENABLE_CPP ENABLE_REFLECT ENABLE_C_API ENABLE_UTIL)
    set(SPIRV_CROSS_${part} OFF CACHE INTERNAL "")
  endforeach()
  set(SPIRV_CROSS_SKIP_INSTALL ON CACHE INTERNAL "")
  FetchContent_MakeAvailable(spirv_cross)
  target_compile_options(spirv-cross-core PRIVATE -w -O1)
  target_compile_options(spirv-cross-glsl PRIVATE -w -O1)
endif()
