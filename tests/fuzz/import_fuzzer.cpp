#include "fuzz/fuzzing.hpp"
#include "import/libgdx/atlas.hpp"

namespace {

/// An atlas is no scene, so it goes straight to its reader.
void unpack_or_refuse(std::string_view atlas) try {
  const auto regions = fxreel::libgdx::regions_in(atlas, std::make_shared<const fxreel::Source>());
  if (const auto* region = fxreel::libgdx::region_called("spark_1", regions))
    region->unpacked_from(fxreel::Image({64, 64}));
} catch (const fxreel::Failure&) {
  return;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  const auto has = [bytes](std::string_view word) { return bytes.find(word) != std::string_view::npos; };
  if (has("filter:")) unpack_or_refuse(bytes);
  const std::string ending = has("[gd_")              ? "tscn"
                             : has("plist")           ? "plist"
                             : has("- Delay -")       ? "p"
                             : has("lifetime")        ? "json"
                             : has("<map")            ? "tmx"
                             : bytes.starts_with('<') ? "pex"
                                                      : "tmj";
  fxreel::test::play_or_refuse("file." + ending, bytes);
  return 0;
}
