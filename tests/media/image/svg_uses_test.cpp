#include <gmock/gmock.h>

#include "media/image/data_url.hpp"
#include "support/image_files.hpp"

namespace fxreel::test {
namespace {

class SvgUses : public ImageFiles {
 protected:
  SvgUses() {
    scratch.write("art/red.png", Image({2, 2}, red));
    scratch.write("art/linking.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
        <image href="red.png" width="8" height="8"/></svg>)");
  }

  /// Two tiles of 4 by 4; the second is white in its left 1.5 pixels.
  const std::string sheet = R"(<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4">
      <rect width="4" height="4" fill="red"/><rect x="4" width="1.5" height="4" fill="white"/></svg>)";
};

TEST_F(SvgUses, ATilesetIsSharp) {
  const Image image = render(scene(
      fmt::format(
          R"({{"type": "tiles", "cell": 4, "rows": ["2"], "scale": 20, "pin": "center", "tilesets": [{{"image": "{}"}}]}})",
          data_url("image/svg+xml", sheet)),
      R"("canvas": [80, 80])"));
  EXPECT_EQ(image.at(0, 40), white);
  EXPECT_EQ(image.at(29, 40), white);
  EXPECT_EQ(image.at(30, 40), black);
}

TEST_F(SvgUses, DiffFollowsItsLinks) {
  scratch.write("red.png", Image({8, 8}, red));
  EXPECT_EQ(run(scratch, "fxreel diff art/linking.svg red.png").code, 0);
}

TEST_F(SvgUses, ALinkThatIsLeftOutIsWarnedOf) {
  std::filesystem::remove(scratch.path("art/red.png"));
  EXPECT_THAT(messages_for(showing(scratch.path("art/linking.svg"))),
              testing::ElementsAre(
                  testing::HasSubstr("warning: layers[0].file: it links to red.png, which is left out")));
}

TEST_F(SvgUses, AnImportedCopyHoldsWhatItLinksTo) {
  scratch.write("art/map.tmx",
                R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
      <imagelayer name="sky"><image source="linking.svg"/></imagelayer></map>)");
  run_ok(scratch, "fxreel import art/map.tmx -o out/map.json");
  EXPECT_EQ(scratch.read_image("out/linking.svg"), Image({8, 8}, red));
}

}  // namespace
}  // namespace fxreel::test
