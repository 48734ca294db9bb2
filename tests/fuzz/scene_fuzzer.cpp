#include "fuzz/fuzzing.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  fxreel::test::play_or_refuse("scene.json", {data, size});
  return 0;
}
