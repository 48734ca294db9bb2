#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

Pixel blended(std::string_view mode, std::string_view keys = "", std::string_view background = "#3399cc") {
  const std::string layer = fmt::format(
      R"({{"type": "rect", "size": [4, 4], "position": [4, 4], "color": "#cc6640", "blend": "{}", {}}})",
      mode, keys);
  return render(scene(layer, fmt::format(R"("canvas": [8, 8], "background": "{}")", background))).at(4, 4);
}

TEST(BlendModes, FollowTheirFormulas) {
  // From the W3C's, with 0.2, 0.6, 0.8 behind and 0.8, 0.4, 0.251 on top.
  const std::map<std::string_view, Pixel> answers{
      {"overlay", {82, 133, 179, 255}},    {"darken", {51, 102, 64, 255}},
      {"lighten", {204, 153, 204, 255}},   {"color_dodge", {255, 255, 255, 255}},
      {"color_burn", {0, 0, 52, 255}},     {"hard_light", {173, 122, 102, 255}},
      {"soft_light", {89, 141, 184, 255}}, {"difference", {153, 51, 140, 255}},
      {"exclusion", {173, 133, 166, 255}}};
  for (const auto& [mode, answer] : answers)
    EXPECT_LE(difference(blended(mode), answer), 1) << mode << blended(mode);
}

TEST(BlendModes, FadeTowardsWhatIsBehind) {
  EXPECT_LE(difference(blended("difference", R"("opacity": 0.5)"), {102, 102, 172, 255}), 1);
}

TEST(BlendModes, ShowALayerAsItIsWhereNothingIsBehind) {
  EXPECT_EQ(blended("difference", "", "transparent"), (Pixel{204, 102, 64, 255}));
}

}  // namespace
}  // namespace fxreel::test
