// How a deformed mesh reaches the screen, on the fast path and through an off-screen picture.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "compose/composer.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

/// Its red tells each pixel's column and its green the row, from the bottom.
Image ramps(PixelSize size) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      image.at(x, size.height - 1 - y) = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 255,
                                          255};
  }
  return image;
}

constexpr std::string_view square_second = R"("canvas": [200, 200], "duration": 1)";
constexpr std::string_view mirrored = R"({"type": "flip_x", "duration": 0})";

class Grids : public testing::Test {
 protected:
  std::string image_layer(std::string_view effects, std::string_view keys = R"("position": [100, 100])",
                          PixelSize size = {50, 160}) const {
    return fmt::format(R"({{"type": "image", "file": "{}", "effects": [{}], {}}})",
                       scratch_.write(to_string(size) + ".png", ramps(size)), effects, keys);
  }

  std::string backdrop(std::string_view effects) const {
    return image_layer(effects, R"("size": "frame")", {200, 200});
  }

  /// An effect that moves every point by the same amount.
  std::string shift(std::string_view border) const {
    return fmt::format(
        R"({{"type": "displacement_map", "grid": [5, 5], "file": "{}", "amplitude": 10, "border": "{}"}})",
        scratch_.write("map.png", Image({1, 1}, {255, 255, 0, 255})), border);
  }

  static std::vector<DrawPass> draws_for(Composer& composer, const LoadedScene& loaded, FrameNumber frame) {
    std::vector<DrawPass> draws;
    for (const Pass& pass : composer.plan(FrameSampler(loaded, Quality::standard).expose(frame)).passes) {
      if (const auto* draw = std::get_if<DrawPass>(&pass)) draws.push_back(*draw);
    }
    return draws;
  }

 private:
  Scratch scratch_;
};

/// A child that changes nothing but makes its parent live content.
std::string on_path(bool live, std::string_view keys) {
  return std::string(keys) +
         (live ? R"(, "children": [{"type": "rect", "size": [2, 2], "color": "transparent"}])" : "");
}

class BothPaths : public Grids, public testing::WithParamInterface<bool> {
 protected:
  static std::string keys(std::string_view own = R"("position": [100, 100])") {
    return on_path(GetParam(), own);
  }
};

INSTANTIATE_TEST_SUITE_P(Grids, BothPaths, testing::Bool(),
                         [](const auto& test) { return test.param ? "live" : "fast"; });

TEST_P(BothPaths, OnlyLiveContentGoesOffScreen) {
  Composer composer;
  std::set<RenderTargetId> targets;
  const std::string layer = image_layer(R"({"type": "ripple"}, {"type": "jump_tiles"})", keys());
  for (const DrawPass& draw : draws_for(composer, load(scene(layer, square_second)), 5))
    targets.insert(draw.target.id);
  EXPECT_EQ(targets.size(), GetParam() ? 2 : 1);
}

TEST_P(BothPaths, AnEffectOutsideItsTimeLeavesThePictureAsItWas) {
  const auto key_at = [&](std::string_view effects, FrameNumber frame) {
    return FrameSampler(load(scene(image_layer(effects, keys()), square_second)), Quality::standard)
        .expose(frame)
        .moments[0]
        .key();
  };
  const std::string_view ripple = R"({"type": "ripple", "start": 0.25, "duration": 0.25})";
  EXPECT_EQ(key_at(ripple, 14), key_at("", 0));
  EXPECT_NE(key_at(ripple, 15), key_at("", 0));
  EXPECT_EQ(key_at(ripple, 30), key_at("", 0));
}

TEST_P(BothPaths, ATextureOfAnySizeIsNeitherStretchedNorShiftedNorUpsideDown) {
  const Image image = render(scene(image_layer(mirrored, keys()), square_second));
  EXPECT_EQ(difference(image, render(scene(image_layer("", R"("position": [100, 100], "scale": [-1, 1])"),
                                           square_second))),
            0);
  EXPECT_EQ(pixel_at(image, 75, 20), (Pixel{49, 0, 255, 255}));
  EXPECT_EQ(pixel_at(image, 124, 179), (Pixel{0, 159, 255, 255}));
}

TEST_P(BothPaths, WhatLiesOffScreenCanBeBroughtIn) {
  const Image image = render(scene(image_layer(mirrored, keys(R"("position": [-15, 100])")), square_second));
  EXPECT_EQ(pixel_at(image, 9, 20), (Pixel{0, 0, 255, 255}));
  EXPECT_EQ(pixel_at(image, 0, 20), (Pixel{9, 0, 255, 255}));
}

TEST_P(BothPaths, TheGridTurnsWithItsLayer) {
  const std::string pose = R"("position": [100, 100], "rotation": [20, 35, 30])";
  const Image image = render(scene(image_layer(mirrored, keys(pose)), square_second));
  const Image expected = render(scene(image_layer("", pose + R"(, "scale": [-1, 1])"), square_second));
  for (int y = 90; y <= 110; y += 5)
    EXPECT_LE(difference(pixel_at(image, 105, y), pixel_at(expected, 105, y)), 1);
  EXPECT_NEAR(light_in(image), light_in(expected), light_in(expected) / 100);
}

TEST_P(BothPaths, TexturingIsPerspectiveCorrect) {
  // The flip is about the middle of the canvas, so the middle of the picture stays there however it leans.
  const Image image = render(
      scene(image_layer(R"({"type": "flip_x"})", keys(R"("size": "frame")"), {200, 200}), square_second), 18);
  EXPECT_LE(difference(pixel_at(image, 100, 100), {100, 100, 255, 255}), 1);
  // At 0.3 the sheet is 0.782 wide and slopes by 0.4045; the eye is 173.2 away. So column 50 falls on 55.7.
  EXPECT_LE(difference(pixel_at(image, 55, 100), {49, 100, 255, 255}), 1);
}

TEST_P(BothPaths, BordersShowNothingTheEdgeOrItsMirrorImage) {
  const auto with_border = [&](std::string_view border) {
    return render(scene(image_layer(shift(border), keys()), square_second));
  };
  const Image open = with_border("transparent");
  EXPECT_EQ(pixel_at(open, 78, 100), black);
  EXPECT_EQ(pixel_at(open, 130, 100), (Pixel{45, 70, 255, 255}));
  const Image clamped = with_border("clamp");
  EXPECT_EQ(pixel_at(clamped, 78, 100), (Pixel{0, 70, 255, 255}));
  EXPECT_EQ(pixel_at(clamped, 75, 20), (Pixel{0, 0, 255, 255}));
  EXPECT_EQ(pixel_at(clamped, 125, 100), black);
  const Image reflected = with_border("mirror");
  EXPECT_EQ(pixel_at(reflected, 78, 100), (Pixel{6, 70, 255, 255}));
  EXPECT_EQ(pixel_at(reflected, 75, 20), (Pixel{9, 9, 255, 255}));
  EXPECT_EQ(pixel_at(reflected, 74, 100), black);
}

TEST_P(BothPaths, TilesThatTouchShowNoCrack) {
  for (const std::string_view effect :
       {R"({"type": "shuffle_tiles", "grid": [7, 9], "duration": 0})",
        R"({"type": "split_rows", "distance": 20})",
        R"({"type": "ripple", "amplitude": 20}, {"type": "jump_tiles", "grid": [7, 9], "amplitude": 0})",
        R"({"type": "waves", "border": "mirror", "amplitude": 70})"}) {
    const std::string layer =
        fmt::format(R"({{"type": "rect", "effects": [{}], {}}})", effect, keys(R"("color": "white")"));
    const Image image = render(load(scene(layer, square_second), {PixelSize{157, 157}}), 18);
    int darkest = 255;
    for (int y = 10; y < 147; ++y) {
      for (int x = 10; x < 147; ++x) darkest = std::min<int>(darkest, image.at(x, y).r);
    }
    EXPECT_EQ(darkest, 255) << effect;
  }
}

TEST_P(BothPaths, FreeTilesHaveSmoothEdgesOfTheRightArea) {
  // The one tile counts as a quarter of the way along, so at progress 0.3 it has shrunk to (5/6)^6.
  const std::string layer =
      fmt::format(R"({{"type": "rect", "effects": [{{"type": "fade_tiles", "grid": [1, 1]}}], {}}})",
                  keys(R"("color": "white")"));
  EXPECT_NEAR(light_in(render(scene(layer, square_second), 18)), std::pow(200 * std::pow(5.0 / 6, 6), 2),
              1.5);
}

TEST_P(BothPaths, APageHasAShadedBackOverItsFront) {
  for (const int side : {1, -1}) {
    const std::string own = fmt::format(R"("size": "frame", "scale": [{}, 1])", side);
    const auto at = [&](std::string_view shading, int x, int y) {
      const std::string effect =
          fmt::format(R"({{"type": "page_turn", "grid": [40, 40], "back": "red", "shading": {}}})", shading);
      return pixel_at(render(scene(image_layer(effect, keys(own), {200, 200}), square_second), 42),
                      side > 0 ? x : 199 - x, y);
    };
    EXPECT_EQ(at("0", 45, 60), red);
    EXPECT_EQ(at("0", 10, 190).b, 255);
    EXPECT_EQ(at("0", 190, 20), black);
    EXPECT_THAT(at("0.5", 45, 60).r, testing::AllOf(testing::Gt(127), testing::Lt(250)));
  }
}

TEST_P(BothPaths, TheFoldOfAPageIsSmooth) {
  const std::string layer = fmt::format(
      R"({{"type": "rect", "effects": [{{"type": "page_turn", "grid": [40, 40], "back": "white", "shading": 0}}], {}}})",
      keys(R"("color": "white")"));
  const Image image = render(scene(layer, square_second), 42);
  int smooth_rows = 0;
  for (int y = 100; y < 180; ++y)  // the only edge in these rows is the fold
    smooth_rows += std::ranges::any_of(image.row(y), [](Pixel p) { return p.r > 0 && p.r < 255; }) ? 1 : 0;
  EXPECT_GT(smooth_rows, 70);
}

TEST_P(BothPaths, OverlappingTilesFadeAsOne) {
  const std::string layer =
      image_layer(R"({"type": "shuffle_tiles"})", keys(R"("size": "frame", "opacity": 0.5)"), {200, 200});
  const Image image = render(scene(layer, square_second), 30);
  EXPECT_NEAR(std::ranges::max(image.pixels(), {}, &Pixel::b).b, 127.5, 1);
}

TEST_P(BothPaths, AFrameIsTheSameAloneOrAfterOthersAndOnBothBackends) {
  const LoadedScene loaded =
      load(scene(image_layer(R"({"type": "ripple", "radius": 60})", keys(R"("size": "frame")"), {200, 200}),
                 square_second));
  Renderer warm(Backend::egl, 1);
  const Image last = render_frames(loaded, {1, 2, 3, 4}, Quality::standard, warm).back();
  Renderer cold(Backend::egl, 1);
  EXPECT_EQ(render_frames(loaded, {4}, Quality::standard, cold).front(), last);
  if (!has_osmesa()) GTEST_SKIP() << "this host has no OSMesa";
  EXPECT_LE(
      difference(render_frames(loaded, {4}, Quality::standard, shared_renderer(Backend::osmesa)).front(),
                 last),
      1);
}

TEST_F(Grids, CellsThatDoNotMoveAreDrawnOnceAndKept) {
  const LoadedScene loaded =
      load(scene(backdrop(R"({"type": "ripple", "grid": [10, 10], "radius": 15})"), square_second));
  Composer composer;
  draws_for(composer, loaded, 1);
  draws_for(composer, loaded, 2);
  const std::vector<DrawPass> draws = draws_for(composer, loaded, 3);
  ASSERT_EQ(draws.size(), 1);
  EXPECT_EQ(std::get<0>(draws[0].geometry)->indices.size(), 4 * 6);  // the cells around the middle point
}

TEST_F(Grids, OnlyAMeshThatIsMostlySqueezedReadsMipmaps) {
  const auto sampling_at = [&](FrameNumber frame) {
    Composer composer;
    return draws_for(composer, load(scene(image_layer(R"({"type": "flip_x"})"), square_second)), frame)
        .at(0)
        .paint.inputs.at(0)
        .sampling;
  };
  EXPECT_EQ(sampling_at(10), Sampling::linear);
  EXPECT_EQ(sampling_at(36), Sampling::mipmap);
}

TEST_F(Grids, AGroupsGridSpansTheFrameWhereverTheGroupIs) {
  const Image image = render(scene(fmt::format(R"({{"type": "group", "position": [30, 40], "effects": [{}],
                                                   "children": [{{"type": "rect", "size": [10, 10]}}]}})",
                                               mirrored),
                                   square_second));
  EXPECT_EQ(pixel_at(image, 170, 40), white);
  EXPECT_EQ(light_in(image), 100);
}

TEST_F(Grids, ChildrenOutsideTheirParentsBoxAreCarriedAlong) {
  const std::string keys =
      R"("position": [100, 100], "children": [{"type": "rect", "size": [10, 10], "position": [70, 0]}])";
  EXPECT_EQ(pixel_at(render(scene(image_layer(mirrored, keys), square_second)), 30, 100), white);
}

TEST_F(Grids, TheScenesEffectsLeaveTheBackgroundBehindAndKeepLightAdditive) {
  const Image image = render(
      scene(R"({"type": "rect", "size": [20, 20], "position": [50, 50], "color": "red", "blend": "add"})",
            fmt::format(R"({}, "background": "blue", "effects": [{}])", square_second, mirrored)));
  EXPECT_EQ(pixel_at(image, 150, 50), (Pixel{255, 0, 255, 255}));
  EXPECT_EQ(pixel_at(image, 50, 50), blue);
}

TEST_F(Grids, EffectsThatCannotShareAMeshApplyInTurn) {
  // The rows slide by 50, and then the columns of that picture do.
  const Image image = render(
      scene(backdrop(R"({"type": "split_rows", "grid": [1, 2]}, {"type": "split_cols", "grid": [2, 1]})"),
            square_second),
      15);
  EXPECT_EQ(pixel_at(image, 10, 10), (Pixel{60, 60, 255, 255}));
  EXPECT_EQ(pixel_at(image, 190, 190), (Pixel{140, 140, 255, 255}));
}

TEST_F(Grids, TheFinestGridsWork) {
  const std::string layer =
      R"({"type": "rect", "effects": [{"type": "turn_off_tiles", "grid": [512, 512]}]})";
  EXPECT_EQ(light_in(render(scene(layer, R"("canvas": [512, 512], "duration": 1)"), 45)), 512 * 128);
  const std::string coarse = shift("transparent");
  const Image image = render(
      scene(backdrop(coarse + R"(, {"type": "lens", "grid": [512, 512], "amplitude": 0})"), square_second));
  EXPECT_EQ(pixel_at(image, 199, 199), (Pixel{189, 189, 255, 255}));
}

}  // namespace
}  // namespace fxreel::test
