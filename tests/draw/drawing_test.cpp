// Shapes, gradients, groups and blending, checked against figures worked out by hand.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

constexpr std::string_view transparent = R"("background": "transparent")";

Pixel middle_of(std::string_view layers, std::string_view settings = "") {
  return pixel_at(render(scene(layers, settings)), 240, 160);
}

double mean_red(const Image& image, int left, int top, int side) {
  double sum = 0;
  for (int y = top; y < top + side; ++y) {
    for (int x = left; x < left + side; ++x) sum += image.at(x, y).r;
  }
  return sum / (side * side);
}

TEST(Shapes, ARectOnPixelBordersIsExactAndYIsUp) {
  const Image image =
      render(scene(R"({"type": "rect", "size": [20, 10], "position": [30, 40], "anchor": "bottom_left"})"));
  EXPECT_EQ(light_in(image), 200);
  EXPECT_EQ(image.at(30, 279), white);
  EXPECT_EQ(image.at(49, 270), white);
}

TEST(Shapes, CoverTheirTrueArea) {
  const std::vector<std::pair<std::string, double>> cases{
      {R"("type": "rect", "size": [40, 30], "rotation": 17)", 1200},
      {R"("type": "rect", "size": [200, 0.25], "rotation": 5)", 50},
      {R"("type": "rect", "size": [40, 30], "corner_radius": 10)", 1200 - (4 - std::numbers::pi) * 100},
      {R"("type": "circle", "radius": 100)", std::numbers::pi * 10'000},
      {R"("type": "circle", "radius": 10, "scale": [3, -1])", std::numbers::pi * 300},
      {R"("type": "circle", "radius": 50, "color": "transparent", "stroke": {"width": 4})",
       std::numbers::pi * 400},
      {R"("type": "polygon", "path": [[0, 0], [60, 0], [60, 60], [30, 20], [0, 60]])", 2400},
      {R"("type": "polygon", "sides": 4, "radius": 50)", 5000},
      {R"("type": "circle", "radius": 1e6)", 480 * 320},
  };
  for (const auto& [keys, area] : cases) {
    EXPECT_NEAR(light_in(render(scene(fmt::format(R"({{{}, "position": [240.3, 160.6]}})", keys)))), area,
                0.004 * area + 0.5)
        << keys;
  }
}

TEST(Shapes, AnEdgeBetweenPixelsIsShared) {
  for (const std::string_view shape :
       {R"("type": "rect", "size": [20, 20])",
        R"("type": "polygon", "path": [[-10, -10], [10, -10], [10, 10], [-10, 10]])"}) {
    const Image image = render(scene(fmt::format(R"({{{}, "position": [100.25, 100]}})", shape)));
    EXPECT_NEAR(pixel_at(image, 90, 100).r, 191, 1) << shape;
    EXPECT_NEAR(pixel_at(image, 110, 100).r, 64, 1) << shape;
  }
}

TEST(Shapes, DepthIsSeenThroughSixtyDegrees) {
  const std::string halfway_to_the_eye =
      fmt::format(R"("position": [240, 160, {}])", 80 * std::numbers::sqrt3);
  EXPECT_NEAR(
      light_in(render(scene(fmt::format(R"({{"type": "rect", "size": [10, 10], {}}})", halfway_to_the_eye)))),
      400, 0.5);
  EXPECT_EQ(
      light_in(render(scene(
          R"({"type": "rect", "position": [240, 160, 300]}, {"type": "circle", "position": [240, 160, 300]})"))),
      0);
}

TEST(Shapes, AFloorThatPassesTheEyeEndsAtTheHorizon) {
  for (const std::string_view shape :
       {R"("type": "rect", "size": [20000, 20000])", R"("type": "circle", "radius": 10000)"}) {
    const Image image =
        render(scene(fmt::format(R"({{{}, "position": [240, 100], "rotation": [-90, 0, 0]}})", shape)));
    EXPECT_EQ(pixel_at(image, 5, 5), white) << shape;
    EXPECT_EQ(pixel_at(image, 240, 150), white) << shape;
    EXPECT_EQ(pixel_at(image, 240, 162), black) << shape;
  }
}

TEST(Gradient, ADarkRampShowsNoBandsAndBlackStaysBlack) {
  for (const std::string_view hdr : {R"("hdr": false)", R"("hdr": true)"}) {
    const Image image = render(scene(R"({"type": "gradient", "colors": ["black", "#100000"]})", hdr));
    for (int top = 0; top < 320; top += 8)
      EXPECT_NEAR(mean_red(image, 0, top, 8), 16 * (316.0 - top) / 320, 0.05) << hdr;
    EXPECT_TRUE(std::ranges::all_of(image.pixels(), [](Pixel p) {
      return p.g == 0 && p.b == 0 && p.a == 255;
    })) << hdr;
  }
}

TEST(Gradient, AFlatOneStaysFlat) {
  for (const std::string_view hdr : {R"("hdr": false)", R"("hdr": true)"}) {
    EXPECT_EQ(render(scene(R"({"type": "gradient", "colors": ["#fe8107", "#fe8107"]})", hdr)),
              Image({480, 320}, {254, 129, 7, 255}))
        << hdr;
  }
}

TEST(Gradient, FollowsItsAngleStopsAndRadius) {
  const Image sideways = render(scene(
      R"({"type": "gradient", "angle": -90, "colors": ["red", "red", "blue", "blue"], "stops": [0, 0.25, 0.25, 1]})"));
  EXPECT_EQ(sideways.at(119, 7), red);
  EXPECT_EQ(sideways.at(120, 7), blue);
  const Image round = render(
      scene(R"({"type": "gradient", "shape": "radial", "radius": 100, "colors": ["white", "black"]})"));
  EXPECT_NEAR(pixel_at(round, 269, 199).r, 255 * (1 - length(Vec2{29.5, 39.5}) / 100), 1);
  EXPECT_EQ(pixel_at(round, 341, 160), black);
}

TEST(Gradient, FadesToTransparentWithoutDarkening) {
  EXPECT_LE(difference(middle_of(R"({"type": "gradient", "colors": ["red", "transparent"]})",
                                 R"("background": "white")"),
                       {255, 128, 128, 255}),
            1);
}

TEST(Blending, HasKnownAnswersAloneAndForAGroup) {
  const std::vector<std::pair<std::string, Pixel>> cases{{"normal", {153, 102, 102, 255}},
                                                         {"add", {204, 153, 204, 255}},
                                                         {"multiply", {92, 71, 102, 255}},
                                                         {"screen", {163, 133, 204, 255}}};
  for (const auto& [mode, expected] : cases) {
    for (const std::string_view what :
         {R"("type": "rect", "color": "#cc6600")",
          R"("type": "group", "children": [{"type": "rect", "color": "#cc6600"}])"}) {
      const std::string layer = fmt::format(R"({{{}, "opacity": 0.5, "blend": "{}"}})", what, mode);
      EXPECT_LE(difference(middle_of(layer, R"("background": "#6666cc")"), expected), 1) << layer;
    }
  }
}

TEST(Blending, AGroupFadesAsOne) {
  constexpr std::string_view layers =
      R"({"type": "group", "opacity": 0.5, "children": [{"type": "rect", "color": "red"}, {"type": "rect", "color": "blue"}]})";
  EXPECT_LE(difference(middle_of(layers), {0, 0, 128, 255}), 1);
  EXPECT_LE(difference(middle_of(layers, transparent), {0, 0, 255, 128}), 1);
}

TEST(Blending, AGroupThatStartsToFadeDoesNotJump) {
  for (const std::string_view mode : {"add", "multiply", "screen"}) {
    const auto at = [&](double opacity) {
      return middle_of(
          fmt::format(
              R"({{"type": "group", "opacity": {}, "children": [{{"type": "rect", "color": "#804020", "blend": "{}"}}]}})",
              opacity, mode),
          R"("background": "#406080")");
    };
    EXPECT_LE(difference(at(1), at(0.999)), 1) << mode;
  }
}

TEST(Blending, OverNothingEveryModeShowsTheSource) {
  EXPECT_EQ(middle_of(R"({"type": "rect", "color": "#336699", "blend": "multiply"})", transparent),
            (Pixel{51, 102, 153, 255}));
  EXPECT_EQ(middle_of(R"({"type": "rect", "color": "#336699", "blend": "screen"})", transparent),
            (Pixel{51, 102, 153, 255}));
  // Light is given the least alpha that keeps its brightness over black.
  EXPECT_EQ(middle_of(R"({"type": "rect", "color": "#336699", "blend": "add"})", transparent),
            (Pixel{85, 170, 255, 153}));
}

TEST(Blending, HdrKeepsLightThatEightBitsLose) {
  std::string faint;
  for (int i = 0; i < 40; ++i) faint += R"({"type": "rect", "color": [0.001, 0, 0, 1], "blend": "add"},)";
  EXPECT_EQ(middle_of(faint).r, 0);
  EXPECT_NEAR(middle_of(faint, R"("hdr": true)").r, 10, 1);
}

TEST(Blending, NoLayersStateLeaksIntoTheNext) {
  constexpr std::string_view last =
      R"({"type": "rect", "size": [100, 320], "position": [430, 160], "color": "#20408080"})";
  const Image after_others = render(scene(fmt::format(
      R"({{"type": "points", "area": [50, 50], "position": [60, 60], "max_speed": 0, "blend": "add"}},
      {{"type": "group", "opacity": 0.3, "children": [{{"type": "circle", "blend": "multiply"}}]}}, {})",
      last)));
  EXPECT_EQ(pixel_at(after_others, 430, 300), pixel_at(render(scene(last)), 430, 300));
  EXPECT_LE(difference(pixel_at(after_others, 430, 300), {16, 32, 64, 255}), 1);
}

TEST(Fit, ContainDrawsNothingOverItsBars) {
  const Image image = render(load(scene(R"({"type": "circle", "radius": 5000, "color": "red"})",
                                        R"("fit": "contain", "background": "blue")"),
                                  {PixelSize{600, 200}}));
  EXPECT_EQ(image.at(149, 100), black);
  EXPECT_EQ(image.at(150, 100), red);
  EXPECT_EQ(image.at(449, 100), red);
  EXPECT_EQ(image.at(450, 100), black);
}

TEST(Quality, FinalBlursMotionOverHalfAFrame) {
  // It moves 32 points a frame.
  const LoadedScene loaded = load(scene(R"({"type": "rect", "size": [2, 320],
      "position": {"keys": [{"t": 0, "value": [101, 160]}, {"t": 1, "value": [2021, 160]}]}})"));
  const Image image = render_frames(loaded, {0}, Quality::final).front();
  EXPECT_NEAR(mean_red(image, 100, 0, 18), 255 / 9.0, 0.5);  // 2 points of it, which go 16 more
  EXPECT_EQ(image.at(99, 0), black);
  EXPECT_EQ(image.at(118, 0), black);
  EXPECT_EQ(render_frames(loaded, {0}, Quality::draft).front().size(), (PixelSize{240, 160}));
}

}  // namespace
}  // namespace fxreel::test
