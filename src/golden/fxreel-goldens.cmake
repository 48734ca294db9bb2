# fxreel_add_golden_test(NAME name SCENES path... GOLDEN folder [SHARDS count] [FAIL_ON_ORPHANS] [OPTIONS option...])
#
# Adds a test that checks the scenes against their goldens, and a target NAME-update that records them.
# With SHARDS there are that many tests, NAME.0 and so on, for `ctest --parallel`. Paths are relative to the
# current source folder. Each test writes a report to a folder TEST-report in the current build folder.
# With FAIL_ON_ORPHANS a golden that no test uses fails the test, and the target prunes it.
function(fxreel_add_golden_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "FAIL_ON_ORPHANS" "NAME;GOLDEN;SHARDS" "SCENES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_NAME OR NOT DEFINED arg_SCENES OR NOT DEFINED arg_GOLDEN)
    message(FATAL_ERROR
      "usage: fxreel_add_golden_test(NAME name SCENES path... GOLDEN folder "
      "[SHARDS count] [FAIL_ON_ORPHANS] [OPTIONS option...])")
  endif()
  if(NOT DEFINED arg_SHARDS)
    set(arg_SHARDS 1)
  elseif(NOT arg_SHARDS MATCHES "^[1-9][0-9]*$")
    message(FATAL_ERROR "fxreel_add_golden_test: SHARDS must be a number from 1, not \"${arg_SHARDS}\"")
  endif()

  set(command fxreel::fxreel test ${arg_SCENES} --golden "${arg_GOLDEN}" ${arg_OPTIONS})
  set(check ${command})
  set(update ${command} --update)
  if(arg_FAIL_ON_ORPHANS)
    list(APPEND check --fail-on-orphans)
    list(APPEND update --prune)
  endif()

  math(EXPR last "${arg_SHARDS} - 1")
  foreach(shard RANGE ${last})
    set(test "${arg_NAME}")
    if(arg_SHARDS GREATER 1)
      string(APPEND test ".${shard}")
    endif()
    add_test(NAME "${test}"
      COMMAND ${check} --shard ${shard}/${arg_SHARDS} --report "${CMAKE_CURRENT_BINARY_DIR}/${test}-report"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties("${test}" PROPERTIES LABELS goldens)
  endforeach()

  add_custom_target("${arg_NAME}-update"
    COMMAND ${update}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
endfunction()
