# fxreel_add_sources(TARGET FOLDER... [ALONE FILE...])
#
# Adds every source of the folders to a target. Most of a file's time in the compiler goes on headers that its
# neighbours read too, so the files of one call are compiled in batches, and their local names must differ.
# ALONE is for those whose macros, declarations or options must not meet others.
function(fxreel_add_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" ALONE)
  list(TRANSFORM given_UNPARSED_ARGUMENTS APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS ${patterns})
  list(GET given_UNPARSED_ARGUMENTS 0 first_folder)
  string(MAKE_C_IDENTIFIER "${first_folder}" name)

  set(batch_size 24)
  set(count 0)
  set(batches "")
  foreach(file IN LISTS files)
    if(file IN_LIST given_ALONE OR NOT FXREEL_BATCHES)
      target_sources(${target} PRIVATE ${file})
      continue()
    endif()
    math(EXPR number "${count} / ${batch_size}")
    math(EXPR count "${count} + 1")
    # clang's analyser looks into included source files only under this name. Paths are relative, unlike those
    # of CMake's own unity builds, so that cached results serve every checkout.
    set(batch "UnifiedSource_${name}_${number}.cpp")
    list(APPEND batches ${batch})
    string(APPEND text_of_${batch} "#include \"${file}\"  // NOLINT(bugprone-suspicious-include)\n")
  endforeach()
  list(REMOVE_DUPLICATES batches)
  foreach(batch IN LISTS batches)
    file(CONFIGURE OUTPUT ${batch} CONTENT "${text_of_${batch}}" @ONLY)
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${batch}")
  endforeach()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)  # it takes an included source for a header
  endif()
endfunction()
