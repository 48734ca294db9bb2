#include "scene/self_framing.hpp"

#include <gmock/gmock.h>

#include "scene/frame_around.hpp"
#include "scene/inked_share.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

SeenPatch square_at(Vec2 middle, double side, double strength = 1) {
  return {Rect::centered({side, side}).moved(middle), strength * side};
}

Rect frame_at(Vec2 middle, Vec2 size) { return Rect::centered(size).moved(middle); }

Rect frame_of_layers(std::string_view layers) {
  Document document{json_value(scene(layers, R"("duration": 2)")), "", true};
  Assets assets;
  frame_if_wanted(document, assets);
  const auto vector_of = [](const Value* list) {
    return Vec2{*list->list()->at(0).number(), *list->list()->at(1).number()};
  };
  return frame_at(vector_of(document.root.find("camera")->find("position")),
                  vector_of(document.root.find("canvas")));
}

TEST(SelfFraming, AddsAMarginAndRoundsCoarsely) {
  // 200 and two margins of 8 are 27 cells of 8, and one more makes up for rounding the middle.
  EXPECT_EQ(frame_around({{square_at({1000, -500}, 200)}}), frame_at({1000, -500}, {224, 224}));
  EXPECT_EQ(frame_around({{square_at({1001, -499}, 202)}}), frame_at({1000, -500}, {224, 224}));
}

TEST(SelfFraming, HasALeastSizeAndShape) {
  EXPECT_EQ(frame_around({{square_at({8, 8}, 2)}}), frame_at({8, 8}, {64, 64}));
  EXPECT_EQ(frame_around({{square_at({-296, 0}, 10), square_at({296, 0}, 10)}}).size(), (Vec2{672, 256}));
  EXPECT_EQ(frame_around({}), frame_at({}, {256, 256}));
}

TEST(SelfFraming, LeavesOutStraysButNotAFairShare) {
  EXPECT_EQ(frame_around({{square_at({}, 200), square_at({900, 0}, 4, 0.001)}}), frame_at({}, {224, 224}));
  EXPECT_GT(frame_around({{square_at({}, 200), square_at({900, 0}, 4, 5)}}).max.x, 902);
  // Beside a dense core, less is enough.
  EXPECT_GT(frame_around({{square_at({}, 200), square_at({130, 0}, 4, 0.1)}}).max.x, 132);
}

TEST(SelfFraming, CropsALevelToItsWeightiestPart) {
  EXPECT_EQ(frame_around({{square_at({}, 200), square_at({8000, 400}, 200, 2)}}),
            frame_at({8000, 400}, {224, 224}));
  EXPECT_EQ(frame_around({{square_at({}, 9000)}}), frame_at({}, {2048, 2048}));
}

TEST(SelfFraming, ShowsAFewSpecksWhereTheyStart) {
  SeenPatches seen{.moments = 32};
  for (int i = 0; i < 150; ++i) seen.particles.push_back(square_at({0, -10.0 * i}, 2));
  EXPECT_EQ(frame_around(seen), frame_at({0, -160}, {128, 368}));
}

TEST(SelfFraming, TakesInATorchButNoBackdrop) {
  const SeenPatch flame = square_at({}, 100);
  EXPECT_EQ(frame_around({{flame}, {square_at({}, 3000), square_at({}, 200)}}), frame_at({}, {224, 224}));
  EXPECT_EQ(frame_around({{}, {square_at({40, 0}, 200)}}), frame_at({40, 0}, {224, 224}));
}

TEST(SelfFraming, FindsParticlesWithTheirSizesAndNotClearOnes) {
  EXPECT_EQ(frame_of_layers(R"({"type": "hose", "position": [5000, -3000], "speed": 0, "size": 200},
    {"type": "hose", "position": [5600, -3000], "speed": 0, "size": 200, "opacity": 0.01},
    {"type": "rect", "position": [5000, -3000], "size": [4000, 4000]}, {"type": "gradient"})"),
            frame_at({5000, -3000}, {224, 224}));
}

TEST(SelfFraming, LeavesOutATexturesClearBorder) {
  Image sheet({64, 32}, Pixel{0, 0, 0, 0});
  for (int y = 12; y < 20; ++y) {
    for (int x = 12; x < 20; ++x) sheet.at(x, y) = sheet.at(x + 32, y) = white;
  }
  EXPECT_EQ(inked_share(sheet, {2, 1}), 0.25);
  EXPECT_EQ(inked_share(Image({64, 64}, white), {1, 1}), 1);
}

TEST(SelfFraming, FollowsTheWholeFlight) {
  const Rect frame = frame_of_layers(
      R"({"type": "hose", "position": [0, 0], "nozzle": {"direction": [1, 0]}, "dispersion": 0,
    "speed": 300, "life": 1, "size": 10, "color": "white", "end_color": "white"})");
  EXPECT_NEAR(frame.min.x, -20, 16);
  EXPECT_NEAR(frame.max.x, 320, 20);
  EXPECT_EQ(frame.center().y, 0);
}

}  // namespace
}  // namespace fxreel::test
