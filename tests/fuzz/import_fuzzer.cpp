#include "fuzz/fuzzing.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  const auto has = [bytes](std::string_view word) { return bytes.find(word) != std::string_view::npos; };
  const std::string ending = has("plist")             ? "plist"
                             : has("<map")            ? "tmx"
                             : bytes.starts_with('<') ? "pex"
                                                      : "tmj";
  fxreel::test::play_or_refuse("file." + ending, bytes);
  return 0;
}
