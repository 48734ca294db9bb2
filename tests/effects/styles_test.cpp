#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "support/hose_scenes.hpp"
#include "support/pictures.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

/// A white square of 20 in the middle.
Image square_with(std::string_view effects, FrameNumber frame = 0, std::string_view settings = "") {
  return drawn(
      fmt::format(R"({{"type": "rect", "size": [20, 20], "position": [100, 50], "effects": [{}]}})", effects),
      frame, settings);
}

TEST(LayerStyles, AnOutlineHasItsWidthAndRoundCorners) {
  const Image image = square_with(R"({"type": "outline", "color": "red", "width": 10})");
  EXPECT_EQ(lit_box(image), (Rect{{80, 30}, {120, 70}}));
  EXPECT_NEAR(light_in(image), 400 + 4 * 200 + 100 * std::numbers::pi, 20);
  EXPECT_EQ(pixel_at(image, 100, 50), white);
  EXPECT_EQ(pixel_at(image, 80, 50), red);
}

TEST(LayerStyles, AScenesOwnLeaveItsBackgroundOut) {
  const Image image = drawn(
      R"({"type": "rect", "size": [20, 20], "position": [100, 50]})", 0,
      R"("background": "blue", "effects": [{"type": "outline", "color": "red"}, {"type": "grade", "saturation": 0}])");
  EXPECT_LE(difference(pixel_at(image, 89, 50), {54, 54, 54, 255}), 1);
  EXPECT_LE(difference(pixel_at(image, 10, 50), {18, 18, 18, 255}), 1);
}

TEST(LayerStyles, FiltersBeforeAScenesOwnStillReachItsBackground) {
  const std::string square = R"({"type": "rect", "size": [20, 20], "position": [100, 50]})";
  for (const std::string_view filter : {R"({"type": "grade", "saturation": 0})", R"({"type": "vignette"})"}) {
    for (const std::string_view last : {"", R"(, {"type": "ripple", "radius": 20})"}) {
      const auto corner_with = [&](std::string_view style) {
        return pixel_at(
            drawn(square, 9,
                  fmt::format(R"("background": "blue", "effects": [{}{}{}])", filter, style, last)),
            3, 3);
      };
      EXPECT_LE(difference(corner_with(R"(, {"type": "outline", "color": "red"})"), corner_with("")), 1)
          << filter << last;
    }
  }
}

TEST(LayerStyles, ComeFromALayerThatIsPartlyOrWhollyOutOfView) {
  for (const int x : {-40, -5, 5}) {
    const auto square_at = [x](std::string_view effect) {
      return drawn(fmt::format(
          R"({{"type": "rect", "size": [20, 20], "position": [{}, 50], "color": "blue", "effects": [{}]}})",
          x, effect));
    };
    EXPECT_EQ(
        lit_box(square_at(R"({"type": "drop_shadow", "color": "red", "offset": [80, -10], "blur": 0})")),
        (Rect{{x + 70.0, 30}, {x + 90.0, 50}}));
    EXPECT_EQ(lit_box(square_at(R"({"type": "outline", "color": "red", "width": 40})")).max.x, x + 50);
  }
}

TEST(LayerStyles, AShadowAndAGlowLieBehind) {
  const Image shadow =
      square_with(R"({"type": "drop_shadow", "color": "red", "offset": [15, -5], "blur": 0})");
  EXPECT_EQ(lit_box(shadow), (Rect{{90, 35}, {125, 60}}));
  EXPECT_EQ(pixel_at(shadow, 108, 50), white);
  const Image glow = square_with(R"({"type": "glow", "color": "red", "radius": 6, "intensity": 1})");
  EXPECT_EQ(pixel_at(glow, 100, 50), white);
  EXPECT_THAT(red_at(glow, 110, 50), testing::AllOf(testing::Gt(90), testing::Lt(128)));
  EXPECT_EQ(pixel_at(glow, 110, 50).g, 0);
}

TEST(Streaks, KeepTheLightAndRunTheirWay) {
  const Image smeared = square_with(R"({"type": "directional_blur", "length": 80})");
  EXPECT_NEAR(light_in(smeared), 400, 4);
  EXPECT_NEAR(red_at(smeared, 125, 50), 64, 2);
  EXPECT_EQ(red_at(smeared, 153, 50) + red_at(smeared, 100, 62), 0);
  const Image zoomed = square_with(R"({"type": "zoom_blur", "amount": 0.5})");
  EXPECT_EQ(red_at(zoomed, 100, 50), 255);
  EXPECT_NEAR(red_at(zoomed, 114, 50), 255 * std::log2(20 / 14.5), 14);
  EXPECT_EQ(red_at(zoomed, 123, 50), 0);
  const Image rays = square_with(R"({"type": "light_rays", "center": [-20, 10]})");
  EXPECT_GT(red_at(rays, 125, 50), 40);
  EXPECT_EQ(red_at(rays, 80, 50), 0);
}

TEST(Streaks, AberrationPartsRedFromBlue) {
  const Image image = square_with(R"({"type": "chromatic_aberration", "amount": 8, "angle": 0})");
  EXPECT_LE(difference(pixel_at(image, 116, 50), {191, 0, 0, 255}), 1);
  EXPECT_LE(difference(pixel_at(image, 83, 50), {0, 0, 191, 255}), 1);
}

TEST(ColorMaps, AGradientMapGoesByLuma) {
  const Image image = drawn(
      R"({"type": "rect", "color": "#404040", "effects": [{"type": "gradient_map", "colors": ["blue", "red", "white"]}]})");
  EXPECT_LE(difference(pixel_at(image, 5, 5), {128, 0, 127, 255}), 1);
}

TEST(ColorMaps, AThresholdJoinsSoftParticlesIntoOneShape) {
  const auto blobs = [](std::string_view places) {
    std::string layers;
    for (const std::string_view x : split(places, ' '))
      layers += fmt::format(
          R"({{"type": "hose", "bursts": [{{"count": 1}}], "speed": 0, "size": 60, "position": [{}, 50]}},)",
          x);
    return drawn(fmt::format(
        R"({{"type": "group", "children": [{}], "effects": [{{"type": "threshold", "level": 0.5, "radius": 0, "colors": ["red"]}}]}})",
        layers));
  };
  EXPECT_NEAR(light_in(blobs("100")), 225 * std::numbers::pi, 20);
  EXPECT_EQ(pixel_at(blobs("82"), 100, 50), black);
  EXPECT_EQ(pixel_at(blobs("82 118"), 100, 50), red);
}

class TableFiles : public testing::Test {
 protected:
  std::string layers(std::string_view type, const std::string& name, std::string_view content) const {
    return fmt::format(
        R"({{"type": "rect", "color": "#c86432", "effects": [{{"type": "{}", "file": "{}"}}]}})", type,
        scratch_.write(name, content));
  }
  Pixel graded(std::string_view cube) const { return drawn(layers("lut", "a.cube", cube)).at(5, 5); }
  std::vector<std::string> complaints(std::string_view type, const std::string& name,
                                      std::string_view content) const {
    return messages_for(scene(layers(type, name, content)));
  }

  /// It turns red to green, green to blue and blue to red.
  static constexpr std::string_view turning = "0 0 0\n0 1 0\n0 0 1\n0 1 1\n1 0 0\n1 1 0\n1 0 1\n1 1 1\n";

 private:
  Scratch scratch_;
};

TEST_F(TableFiles, ACubeIsReadHoweverItIsSaved) {
  const std::string clean = "LUT_3D_SIZE 2\n" + std::string(turning);
  for (const std::string& text :
       {clean, replace_all(clean, "\n", "\r\n\r\n"), replace_all(clean, "\n", "\r"),
        replace_all(clean, " ", "\t"), lower_case(clean),
        "\xef\xbb\xbf# made by hand\nTITLE \"a, b\"\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 1 1\n" + clean})
    EXPECT_LE(difference(graded(text), {50, 200, 100, 255}), 1) << text;
  EXPECT_LE(difference(graded("LUT_1D_SIZE 2\n1 1 1\n0 0 0"), {55, 155, 205, 255}), 1);
  EXPECT_LE(difference(graded("LUT_1D_SIZE 2\nLUT_3D_SIZE 2\n1 1 1\n0 0 0\n" + std::string(turning)),
                       {205, 55, 155, 255}),
            1);
  EXPECT_LE(difference(graded("DOMAIN_MAX 2 2 2\n" + clean), {25, 100, 50, 255}), 1);
}

TEST_F(TableFiles, ABadCubeIsLocated) {
  EXPECT_THAT(complaints("lut", "a.cube", "LUT_3D_SIZE 2\n0 0 0\n"), one_message("it has 1 rows of 8"));
  EXPECT_THAT(complaints("lut", "a.cube", "LUT_3D_SIZE 2\n\n0,5 0,5 0,5\n"),
              one_message("line 3: expected 3 numbers with a decimal point"));
  EXPECT_THAT(complaints("lut", "a.cube", "LUT_3D_SIZE 9000\n"),
              one_message("line 1: expected a size from 2 to 160"));
  EXPECT_THAT(complaints("lut", "a.cube", "hello"), one_message("it is no .cube file"));
}

TEST_F(TableFiles, EveryKindOfPaletteGivesItsColours) {
  using namespace std::string_literals;
  const std::vector<std::pair<std::string, std::string>> files{
      {"a.gpl", "GIMP Palette\nName: Two\nColumns: 2\n#\n#c86432\n  0   0  64\tDeep 1\n224 112  48 Rust\n"},
      {"a.hex", "000040\r\nE07030\r\n"},
      {"b.HEX", "My colours\n\n#000040, #e07030"},
      {"a.pal", "JASC-PAL\r\n0100\r\n2\r\n0 0 64\r\n224 112 48\r\n"},
      {"b.pal", "RIFF\x1c\0\0\0PAL data\x0c\0\0\0\0\3\2\0\0\0\x40\0\xe0\x70\x30\0"s},
      {"c.pal", "\0\0\x40\xe0\x70\x30"s},
      {"a.txt", ";paint.net Palette File\nFF000040\nFFE07030\n"}};
  for (const auto& [name, content] : files)
    EXPECT_EQ(drawn(layers("palette", name, content)).at(5, 5), (Pixel{224, 112, 48, 255})) << name;
  EXPECT_THAT(complaints("palette", "a.hex", "000040\ne0703\n"),
              one_message(R"(line 2: expected a colour such as ff8800, found "e0703")"));
  EXPECT_THAT(complaints("palette", "a.gpl", "GIMP Palette\n"), one_message("it holds no colour"));
}

TEST(PixelArt, CellsAreFlatAndLieOnTheCanvassGrid) {
  const Image image = drawn(
      R"({"type": "rect", "size": [24, 16], "position": [32, 16], "effects": [{"type": "pixelate", "size": 8}]})");
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 200; ++x)
      ASSERT_LE(difference(pixel_at(image, x, y), pixel_at(image, x / 8 * 8, y / 8 * 8)), 0)
          << x << ", " << y;
  }
  EXPECT_NEAR(red_at(image, 16, 8), 128, 1);
  EXPECT_EQ(red_at(image, 24, 23), 255);
}

TEST(PixelArt, OnlyThePalettesColoursAreLeftInAnyOrderAndAtAnyQuality) {
  const std::string pixelate = R"({"type": "pixelate", "size": 3})";
  const std::string palette =
      R"({"type": "palette", "dither": true, "colors": ["#401000", "#e07030", "#fff0c0"]})";
  for (const std::string& effects :
       {palette, fmt::format("{}, {}", pixelate, palette), fmt::format("{}, {}", palette, pixelate)}) {
    const std::string fire = hose(
        R"("position": [50, 10], "blend": "add", "size": 30, "dispersion": 60, "color": "#ff802060", "effects": [])");
    for (const std::string& text :
         {scene(fire,
                fmt::format(R"("background": "transparent", "canvas": [100, 70], "effects": [{}])", effects)),
          scene(replace_all(replace_all(fire, "[]", '[' + effects + ']'), "add", "normal"),
                R"("background": "transparent", "canvas": [100, 70], "hdr": true)")}) {
      for (const Quality quality : {Quality::standard, Quality::final}) {
        const std::set<std::string> colors =
            colors_in(render_frames(load(text, {PixelSize{230, 161}}), {30}, quality).front());
        EXPECT_THAT(colors, testing::IsSubsetOf({"clear", "#401000ff", "#e07030ff", "#fff0c0ff"})) << text;
        EXPECT_GE(colors.size(), 2U) << text;
      }
    }
  }
}

TEST(PixelArt, ADitherKeepsTheTone) {
  const auto tone = [](std::string_view dither) {
    return light_in(drawn(fmt::format(
               R"({{"type": "rect", "color": "#404040", "effects": [{{"type": "palette", "colors": ["black", "white"], "dither": {}}}]}})",
               dither))) /
           20'000;
  };
  EXPECT_EQ(tone("false"), 0);
  EXPECT_NEAR(tone("true"), 0.25, 0.01);
}

TEST(PixelArt, HeldFramesShowTheTimeOfTheirLastChange) {
  const std::string spray = R"("position": [50, 10], "dispersion": 90, "trail": {})";
  const std::string mover =
      R"(, {"type": "rect", "size": [9, 9], "position": )" + from_to("[120, 0]", "[180, 100]") + "}";
  const std::vector<Image> held = render_frames(
      load(scene(hose(spray + R"(, "hold_rate": 12)"), R"("canvas": [200, 100])")), {20, 24, 25, 22});
  EXPECT_EQ(held[0], drawn(hose(spray), 20));
  EXPECT_EQ(held[1], held[0]);
  EXPECT_EQ(held[2], drawn(hose(spray), 25));
  EXPECT_EQ(held[3], held[0]);
  EXPECT_NE(drawn(hose(spray + R"(, "hold_rate": 12)") + mover, 24), drawn(hose(spray) + mover, 20));
  EXPECT_EQ(drawn(hose(spray) + mover, 24, R"("hold_rate": 12)"), drawn(hose(spray) + mover, 20));
}

TEST(PixelArt, AHeldPictureOnTheSeamOfRepeatingKeysShowsTheirStartInEveryCycle) {
  const std::string pulse = R"({"type": "circle", "hold_rate": 15, "position": [100, 50],
      "radius": {"repeat": "loop", "keys": [{"t": 0, "value": 10}, {"t": 0.2, "value": 40}]}})";
  for (FrameNumber frame = 13; frame < 100; frame += 12)
    EXPECT_EQ(drawn(pulse, frame), drawn(pulse)) << frame;
}

TEST(Dissolve, TakesItsShareAndColoursItsEdge) {
  const auto sheet = [](std::string_view keys, FrameNumber frame) {
    return drawn(
        fmt::format(
            R"({{"type": "rect", "effects": [{{"type": "dissolve", "duration": 1, "size": 100, {}}}]}})",
            keys),
        frame);
  };
  EXPECT_EQ(light_in(sheet(R"("edge": 0.2)", 0)), 20'000);
  EXPECT_NEAR(light_in(sheet(R"("edge": 0)", 15)), 15'200, 500);
  EXPECT_NEAR(light_in(sheet(R"("edge": 0)", 30)), 10'000, 300);
  EXPECT_EQ(light_in(sheet(R"("edge": 0.2)", 60)), 0);
  const Image wiped = sheet(R"("edge": 0.2, "edge_color": "lime", "sweep": 1)", 30);
  EXPECT_EQ(pixel_at(wiped, 77, 50), black);
  EXPECT_EQ(pixel_at(wiped, 83, 50), green);
  EXPECT_EQ(pixel_at(wiped, 123, 50), white);
}

TEST(Dissolve, AHoseIsBornOnItsEdge) {
  const std::string text = scene(
      R"({"type": "rect", "name": "card", "size": [160, 80], "position": [100, 50],
      "effects": [{"type": "dissolve", "duration": 1, "edge": 0.3, "edge_color": "lime", "sweep": 0.5}]}, )" +
          hose(
              R"("visible": false, "bursts": [{"t": 0.5, "count": 200}, {"t": 1.5}], "speed": 0, "life": 9, "nozzle": {"shape": "edge", "layer": "card"})"),
      R"("canvas": [200, 100])");
  const Image image = render(text, 30);
  const std::vector<Particle> sparks = Sample(load(text), 2).particles("h");
  EXPECT_EQ(sparks.size(), 200U);
  EXPECT_GT(share_of(sparks,
                     [&](const Particle& p) {
                       const Pixel pixel =
                           pixel_at(image, static_cast<int>(p.position.x), static_cast<int>(p.position.y));
                       return pixel.g > 60 && pixel.r < 60;
                     }),
            0.9);
}

TEST(Materials, ImagesTileScrollAndTakeTheBuiltInNoise) {
  const std::string tiled =
      R"({"type": "image", "file": "noise", "size": "frame", "tile": 50, "scroll": [1, 0]})";
  const Image still = drawn(tiled);
  EXPECT_NEAR(light_in(still), 10'000, 100);
  EXPECT_LE(difference(pixel_at(still, 12, 7), pixel_at(still, 112, 57)), 1);
  EXPECT_LE(difference(pixel_at(drawn(tiled, 12), 22, 7), pixel_at(still, 12, 7)), 1);
  EXPECT_GT(difference(drawn(replace_all(tiled, "50,", R"(50, "distortion": {},)")), still), 60);
}

}  // namespace

}  // namespace fxreel::test
