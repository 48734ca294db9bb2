target_sources(fxreel_tests PRIVATE
  comparison_test.cpp
  golden_check_test.cpp
  golden_project_test.cpp
  golden_suite_test.cpp
  golden_update_test.cpp
  manifest_test.cpp
  test_report_test.cpp)

fxreel_add_golden_test(NAME goldens SCENES ../scenes ../presets GOLDEN golden OPTIONS --size 240x160)
