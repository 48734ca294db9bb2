#include <gmock/gmock.h>

#include "assets/assets.hpp"
#include "base/vector_image.hpp"
#include "media/image/data_url.hpp"
#include "support/image_files.hpp"

namespace fxreel::test {
namespace {

class Svg : public ImageFiles {
 protected:
  static std::string markup(std::string_view body, std::string_view size = R"(width="8" height="8")") {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {}>{}</svg>)",
        size, body);
  }

  /// How many pixels of the middle row are neither white nor black.
  static int blur_in(const Image& image) {
    return static_cast<int>(std::ranges::count_if(image.row(image.height() / 2),
                                                  [](Pixel pixel) { return pixel.r > 12 && pixel.r < 243; }));
  }

  Pixel middle_of(std::string_view body) {
    return render(showing(scratch.write("art/a.svg", markup(body)))).at(240, 160);
  }

  const std::string disc = scratch.write("disc.svg", markup(R"(<circle cx="4" cy="4" r="3" fill="white"/>)"));
};

TEST_F(Svg, ItsOwnSizeIsThatOfABrowser) {
  const auto size_with = [](std::string_view size) {
    return natural_size(decode_texture(markup("", size)).texture);
  };
  EXPECT_EQ(size_with(R"(width="1in" height="24pt")"), (Vec2{96, 32}));
  EXPECT_EQ(size_with(R"(viewBox="0 0 40 10")"), (Vec2{40, 10}));
  EXPECT_EQ(size_with(R"(viewBox="0 0 40 10" width="80")"), (Vec2{80, 20}));
  EXPECT_EQ(size_with(R"(width="50000" height="50000")"), (Vec2{50'000, 50'000}));
  EXPECT_EQ(size_with(""), (Vec2{300, 150}));
}

TEST_F(Svg, OnThePixelGridItIsDrawnExactly) {
  const Image expected =
      decode_texture(markup(R"(<rect width="8" height="8"/><circle cx="4" cy="4" r="3" fill="white"/>)",
                            R"(viewBox="0 0 8 8" width="200" height="200")"))
          .texture.image;
  EXPECT_LE(difference(render(showing(disc, R"("size": "frame")", R"("canvas": [200, 200])")), expected), 1);
}

TEST_F(Svg, ItIsSharpHoweverItIsEnlarged) {
  const std::vector<std::pair<std::string, LoadOptions>> cases{
      {showing(disc, R"("pin": "center", "size": [301, 301])"), {}},
      {showing(disc, R"("pin": "center", "scale": 33.3, "rotation": 20)"), {}},
      {showing(disc, R"("position": [240, 160])", R"("camera": {"zoom": 40})"), {}},
      {showing(disc, R"("size": "frame")", R"("canvas": [8, 8])"), {.screen = PixelSize{256, 256}}}};
  for (const auto& [text, options] : cases) {
    for (const Quality quality : {Quality::standard, Quality::final}) {
      const Image image = render_frames(load(text, options), {0}, quality).front();
      EXPECT_GT(light_in(image), 20'000) << text;
      EXPECT_LE(blur_in(image), 4) << text;
    }
  }
}

TEST_F(Svg, ItIsSharpOnAParticle) {
  const std::string_view keys =
      R"("type": "points", "count": 1, "size": 300, "max_alpha": 1, "max_speed": 0, "area": [0, 0])";
  const Image image = render(scene(fmt::format(R"({{{}, "pin": "center", "texture": "{}"}})", keys, disc)));
  const int level = image.at(240, 160).r;
  ASSERT_GT(level, 10);
  const auto is_between = [level](Pixel pixel) { return pixel.r > 1 && pixel.r < level - 2; };
  EXPECT_LE(std::ranges::count_if(image.row(160), is_between), 4);
}

TEST_F(Svg, OfAVastOneOnlyWhatShowsIsDrawn) {
  // The faded group makes librsvg take a surface as large as its viewport.
  const std::string corner = scratch.write(
      "corner.svg",
      markup(
          R"(<g opacity="0.999"><rect width="50%" height="25%" fill="white"/><rect width="1" height="1"/></g>)"));
  const Image image = render(showing(corner, R"("size": [400000, 400000], "position": [240, -99840])"));
  EXPECT_LE(difference(image.at(238, 158), white), 1);
  EXPECT_EQ(image.at(241, 158), black);
  EXPECT_EQ(image.at(238, 161), black);
  EXPECT_LE(difference(image.at(0, 0), white), 1);
}

TEST_F(Svg, AFrameIsTheSameFromAnyStart) {
  const std::string zoom =
      showing(disc, R"("pin": "center", "scale": {"keys": [{"t": 0, "value": 1}, {"t": 1, "value": 50}]})",
              R"("fps": 8, "duration": 1)");
  EXPECT_EQ(render_frames(load(zoom), {0, 1, 2, 3, 4, 5}).back(), render(zoom, 5));
}

TEST_F(Svg, ItLoadsFilesFromItsFolderAndTheyCountAmongTheScenes) {
  scratch.write("art/parts/red dot.png", Image({2, 2}, red));
  scratch.write("art/parts/shapes.svg", markup(R"(<rect id="box" width="8" height="8" fill="#00f"/>)"));
  scratch.write("art/look.css", "@import url('parts/green.css');");
  scratch.write("art/parts/green.css", "rect { fill: #0f0 }");
  EXPECT_EQ(middle_of(R"(<use href="parts/shapes.svg#box"/>)"), blue);
  EXPECT_EQ(middle_of(R"(<image href="parts/shapes.svg" width="8" height="8"/>)"), blue);
  EXPECT_EQ(middle_of(R"(<style>@import "look.css";</style><rect width="8" height="8"/>)"), green);
  EXPECT_EQ(middle_of(R"(<image xlink:href="parts/red%20dot.png" width="8" height="8"/>)"), red);

  Assets assets;
  for (int each = 0; each < 2; ++each) {
    assets.texture(scratch.path("art/a.svg"));
    EXPECT_TRUE(assets.take_recent().contains(canonical_name(scratch.path("art/parts/red dot.png"))));
  }
}

TEST_F(Svg, AnImageWithinItIsReadAsAnyOther) {
  const std::string linear = png_file(1, 8, 2, {55, 55, 55}, png_chunk("cICP", {1, 8, 0, 1}));
  const std::string address = data_url("image/png", linear).insert(40, "&#10;");
  EXPECT_EQ(middle_of(fmt::format(R"(<image href="{}" width="8" height="8"/>)", address)),
            (Pixel{128, 128, 128, 255}));
}

TEST_F(Svg, ItLoadsNothingFromOutsideItsFolder) {
  const std::string outside = scratch.write("outside.png", Image({2, 2}, red));
  scratch.write("art/a.svg", "");
  std::filesystem::create_symlink(outside, scratch.path("art/link.png"));
  for (const std::string& address : std::vector<std::string>{"../outside.png", "%2e%2e/outside.png", outside,
                                                             "file://" + outside, "link.png"}) {
    const std::string image = fmt::format(R"(<image href="{}" width="8" height="8"/>)", address);
    EXPECT_EQ(middle_of(image), black) << address;
    EXPECT_THAT(Assets().texture(scratch.path("art/a.svg"))->omissions,
                testing::ElementsAre(testing::HasSubstr("outside its own folder")));
    EXPECT_EQ(decode_image(markup(image)), Image({8, 8})) << address;
  }
  scratch.write("outside.css", "rect { fill: red }");
  scratch.write("art/a.svg", R"(<?xml-stylesheet type="text/css" href="../outside.css"?>)" +
                                 markup(R"(<rect width="8" height="8" fill="#00f"/>)"));
  EXPECT_EQ(Assets().image(scratch.path("art/a.svg")), Image({8, 8}, blue));
}

TEST_F(Svg, ALinkToItselfOrToNothingIsLeftOut) {
  EXPECT_EQ(
      middle_of(R"(<image href="a.svg" width="8" height="8"/><image href="no.png" width="8" height="8"/>)"),
      black);
  EXPECT_THAT(Assets().texture(scratch.path("art/a.svg"))->omissions, testing::SizeIs(2));
}

TEST_F(Svg, EntitiesGzipAndUtf16AreRead) {
  scratch.write("a.svg", "<?xml version='1.0'?><!-- <b> --><!DOCTYPE svg [<!ENTITY ink \"#00f\">]>\n" +
                             markup(R"(<rect width="8" height="8" fill="&ink;"/>)"));
  run_ok(scratch, "gzip <a.svg >a.svgz && iconv -t UTF-16 a.svg >wide.svg");
  EXPECT_EQ(scratch.read_image("wide.svg"), Image({8, 8}, blue));
  EXPECT_EQ(scratch.read_image("a.svgz"), Image({8, 8}, blue));
}

TEST_F(Svg, ABrokenOneIsRefused) {
  const std::string whole = markup(R"(<rect width="8" height="8"/>)");
  EXPECT_THAT(refusal_of(whole.substr(0, whole.size() - 12)),
              testing::HasSubstr("damaged or unsupported SVG"));
  EXPECT_THAT(refusal_of(markup("", R"(width="0" height="8")")), testing::HasSubstr("no width or height"));
  EXPECT_THAT(refusal_of(markup("", R"(width="1e12" height="8")")), testing::HasSubstr("too large"));
  EXPECT_THAT(refusal_of("<html><svg/></html>"), testing::HasSubstr("it is not a PNG"));
}

}  // namespace
}  // namespace fxreel::test
