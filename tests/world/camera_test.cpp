#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/maths.hpp"
#include "support/golden_fixture.hpp"
#include "view/camera_view.hpp"

namespace fxreel::test {
namespace {

/// 120 by 80, so the middle is (60, 40).
std::string filmed(std::string_view layers, std::string_view camera, std::string_view more = "") {
  return scene(layers, fmt::format(R"("canvas": [120, 80], "camera": {{{}}}, {})", camera, more));
}
std::string unfilmed(std::string_view layers) { return scene(layers, R"("canvas": [120, 80])"); }

CameraView view_at(const LoadedScene& loaded, Seconds time) {
  return camera_view(Sample(loaded, time).world(), time);
}

std::string square_at(std::string_view position, int side = 10) {
  return fmt::format(R"({{"type": "rect", "position": {}, "size": [{}, {}]}})", position, side, side);
}

constexpr std::string_view runner =
    R"({"type": "group", "name": "runner", "position": {"keys": [{"t": 0, "value": [60, 40]}, {"t": 10, "value": [1060, 40]}]}})";

TEST(Camera, PansZoomsAndRollsAboutTheMiddleOfTheFrame) {
  const std::string square = square_at("[80, 40]");
  EXPECT_EQ(render(filmed(square, R"("position": [70, 50])")), render(unfilmed(square_at("[70, 30]"))));
  EXPECT_EQ(render(filmed(square, R"("zoom": 2)")), render(unfilmed(square_at("[100, 40]", 20))));
  EXPECT_EQ(render(filmed(square, R"("roll": 90)")), render(unfilmed(square_at("[60, 20]"))));
  EXPECT_EQ(render(filmed(square, R"("position": ["75%", "50%"])")), render(unfilmed(square_at("[50, 40]"))));
}

TEST(Camera, WhatIsTwiceAsFarMovesHalfAsMuch) {
  const double distance = eye_distance({120, 80});
  const std::string far = square_at(fmt::format("[60, 40, {}]", -distance), 20);
  EXPECT_EQ(render(filmed(far, R"("position": [100, 40])")), render(unfilmed(square_at("[40, 40]"))));
  // Moving the eye in by that distance brings it to full size.
  EXPECT_EQ(render(filmed(far, fmt::format(R"("position": [60, 40, {}])", -distance))),
            render(unfilmed(square_at("[60, 40]", 20))));
}

constexpr std::string_view wild = R"("position": [200, -30], "zoom": 0.6, "roll": 33, "shake": {"roll": 4})";

TEST(Camera, LeavesPinnedLayersAndBackdropsAsTheyAre) {
  const std::string layers = R"(
      {"type": "gradient", "colors": ["navy", "teal"]}, {"type": "rect", "color": "#ff000040"},
      {"type": "group", "pin": "top_left", "children": [{"type": "circle", "radius": 9, "position": [20, -20]},
         {"type": "points", "area": [30, 30], "shape": "star", "size": 6, "max_alpha": 1}]})";
  EXPECT_EQ(render(filmed(layers, wild), 7), render(unfilmed(layers), 7));
}

TEST(Camera, LooksLikeTheSameMoveOfTheWholeWorld) {
  const auto world = [](std::string_view pose) {
    return fmt::format(R"({{"type": "gradient", "colors": ["gray", "white"]}},
        {{"type": "group", "name": "all", "position": [60, 40], {} "children": [
          {{"type": "circle", "radius": 6, "position": [15, 5], "color": "red", "stroke": {{"width": 2, "color": "blue"}}}},
          {{"type": "rect", "size": [20, 10], "position": [-15, -8], "color": "green",
            "effects": [{{"type": "waves", "amplitude": 3, "wavelength": 20}}]}},
          {{"type": "hose", "rate": 12, "speed": 30, "dispersion": 120, "shape": "square", "size": 5, "angle": 10}},
          {{"type": "hose", "rate": 12, "speed": -30, "dispersion": 90, "stretch": 0.3, "size": 2, "color": "black"}},
          {{"type": "surface", "path": [[10, -15], [10, -3]]}},
          {{"type": "light", "radius": 50, "cone": 200, "shadows": true, "softness": 2}}]}},
        {{"type": "darkness", "opacity": 0.7}})",
                       pose);
  };
  const Image through_camera = render(filmed(world(""), R"("zoom": 1.5, "roll": 30)"), 45);
  EXPECT_LE(difference(through_camera, render(unfilmed(world(R"("scale": 1.5, "rotation": -30,)")), 45)), 2);
  EXPECT_GT(difference(through_camera, render(unfilmed(world("")), 45)), 100);
}

TEST(Camera, APinnedLightCastsTheShadowsOfTheWorldsWalls) {
  const auto layers = [](int wall) {
    return fmt::format(
        R"({{"type": "rect"}}, {{"type": "darkness"}}, {{"type": "surface", "path": [[{0}, 30], [{0}, 50]]}},
        {{"type": "light", "pin": "center", "radius": 60, "shadows": true}})",
        wall);
  };
  const Image image = render(filmed(layers(1080), R"("position": [1060, 40])"));
  EXPECT_LE(difference(image, render(unfilmed(layers(80)))), 1);
  EXPECT_EQ(pixel_at(image, 90, 40), black);
  EXPECT_GT(pixel_at(image, 30, 40).r, 100);
}

TEST(Camera, GridsOnGroupsAndOnTheSceneSpanTheFrame) {
  constexpr std::string_view effects =
      R"("effects": [{"type": "split_rows", "grid": [1, 4], "duration": 2}])";
  const auto in_group = [&](std::string_view position) {
    return fmt::format(R"({{"type": "group", {}, "children": [{}]}})", effects, square_at(position, 40));
  };
  const Image expected = render(unfilmed(in_group("[60, 40]")), 20);
  EXPECT_EQ(render(filmed(in_group("[560, 40]"), R"("position": [560, 40])"), 20), expected);
  EXPECT_EQ(render(filmed(square_at("[560, 40]", 20), R"("position": [560, 40], "zoom": 2)", effects), 20),
            expected);
}

TEST(Camera, AFieldOfPointsThatSpansTheFrameHasNoEdge) {
  for (const std::string_view depth : {"0", "[-60, 0]"}) {
    const std::string field = fmt::format(
        R"({{"type": "points", "count": 3000, "size": 1, "max_speed": 0, "blend": "add", "depth": {}}})",
        depth);
    const double light = light_in(render(unfilmed(field)));
    EXPECT_NEAR(light_in(render(filmed(field, wild))), light, light * 0.1) << depth;
  }
}

TEST(Camera, FollowsWithAnOffsetOnTheAxesThatItIsTold) {
  const LoadedScene loaded =
      load(filmed(runner, R"("follow": "runner", "offset": [5, 7], "weight": [1, 0], "position": [0, 90])"));
  EXPECT_EQ(view_at(loaded, 2.5).travel, (Vec3{255, 50, 0}));
}

TEST(Camera, LagIsTheExactAnswerAtAnyStepRate) {
  for (const int step_rate : {10, 120}) {
    const LoadedScene loaded = load(
        filmed(runner, R"("follow": "runner", "lag": 0.5)", fmt::format(R"("step_rate": {})", step_rate)));
    for (const Seconds time : {0.0, 0.3, 1.0, 9.0})
      EXPECT_NEAR(view_at(loaded, time).travel.x, 100 * (time - 0.5 * (1 - maths::exp(-time / 0.5))), 1e-9)
          << time;
  }
}

TEST(Camera, FollowingABodyDependsOnNeitherFpsNorHistory) {
  const std::string text = filmed(R"({"type": "surface", "path": [[-999, 0], [999, 0]]},
      {"type": "body", "name": "ball", "position": [0, 60], "velocity": [80, 0], "gravity": [0, -300]})",
                                  R"("follow": "ball", "lag": 0.25, "shake": {})");
  const CameraView alone = view_at(load(text), 1.5);
  EXPECT_GT(alone.travel.x, 20);
  const LoadedScene slow = load(text, {.set = {"fps=7"}});
  World world(slow.scene, slow.stage);
  for (const Seconds time : {0.11, 3.0, 0.7}) world.seek({time});
  EXPECT_EQ(camera_view(world, world.seek({1.5})), alone);
}

TEST(Camera, StaysInsideItsBounds) {
  const LoadedScene loaded =
      load(filmed(runner, R"("follow": "runner", "zoom": 2, "bounds": [[500, 10], [100, 0]])"));
  EXPECT_EQ(view_at(loaded, 0).travel, (Vec3{70, -35, 0}));  // too low for the frame, so it is centred
  EXPECT_EQ(view_at(loaded, 2.5).travel.x, 250);
  EXPECT_EQ(view_at(loaded, 9).travel.x, 410);
}

TEST(Camera, AShakeKeepsToItsAmplitudeAndItsTime) {
  const std::string text =
      filmed("", R"("zoom": 2, "shake": [{"amplitude": [8, 0], "roll": 3, "start": 1, "duration": 4}])");
  const LoadedScene loaded = load(text);
  Vec3 farthest;
  for (int i = 0; i < 200; ++i) {
    const CameraView view = view_at(loaded, 1 + i / 200.0);
    farthest = {std::max(farthest.x, std::abs(view.travel.x)), std::max(farthest.y, std::abs(view.travel.y)),
                std::max(farthest.z, std::abs(view.roll))};
  }
  EXPECT_THAT(farthest.x, testing::AllOf(testing::Gt(2), testing::Le(4)));  // 8 points on the screen
  EXPECT_EQ(farthest.y, 0);
  EXPECT_THAT(farthest.z, testing::AllOf(testing::Gt(1), testing::Le(3)));
  for (const Seconds time : {0.99, 5.0}) EXPECT_EQ(view_at(loaded, time), (CameraView{.zoom = 2}));
  for (const std::string seed : {"seed=1", "camera.shake[0].seed=1"})
    EXPECT_NE(view_at(load(text, {.set = {seed}}), 1.2), view_at(loaded, 1.2)) << seed;
}

TEST(Camera, ChangesTheScenesHashButNoLayers) {
  const std::string_view hose = R"({"type": "hose", "name": "hose"})";
  const Sample plain(load(unfilmed(hose)), 1);
  const Sample moved(load(filmed(hose, R"("follow": "hose", "lag": 1, "zoom": 2)")), 1);
  EXPECT_EQ(moved.hash("hose"), plain.hash("hose"));
  EXPECT_NE(moved.hash(), plain.hash());
  EXPECT_EQ(Sample(load(filmed(hose, "")), 1).hash(), plain.hash());
}

TEST(Camera, TheEndsOfItsRangesDraw) {
  const std::string layers =
      fmt::format(R"({}, {{"type": "points", "depth": [-100, 69]}}, {{"type": "circle"}},
      {{"type": "surface", "pin": "center", "path": [[9, 0], [9, 9]]}}, {{"type": "light", "shadows": true}}, {{"type": "darkness"}})",
                  runner);
  for (const std::string_view camera :
       {R"("zoom": 0.01, "roll": 1e6)", R"("zoom": 1000, "position": [1e6, -1e6, 1e6])",
        R"("position": [0, 0, -1e6])",
        R"("follow": "runner", "lag": 1e-300, "shake": {"amplitude": 1e6, "rate": 1000, "start": -1e6})",
        R"("follow": "runner", "lag": 1000, "bounds": [[0, 0], [0, 0]], "shake": {"duration": 0})"}) {
    const LoadedScene loaded = load(filmed(layers, camera));
    EXPECT_TRUE(std::isfinite(length(view_at(loaded, 0.1).travel))) << camera;
    EXPECT_EQ(pixel_at(render(loaded, 6), 0, 0).a, 255) << camera;
  }
}

TEST(Camera, NamesItsMistakes) {
  EXPECT_THAT(messages_for(filmed(runner, R"("follow": "runer")")),
              testing::ElementsAre(
                  testing::EndsWith(R"(camera.follow: no layer is called "runer"; did you mean "runner"?)")));
  EXPECT_THAT(
      messages_for(filmed("", R"("lag": 1)")),
      testing::ElementsAre(testing::EndsWith(R"(warning: camera.lag: this does nothing without "follow")")));
}

using CameraCommands = GoldenFixture;

TEST_F(CameraCommands, DebugMarksMoveWithTheWorld) {
  const auto wall = [](int x) {
    return fmt::format(R"({{"type": "surface", "path": [[{0}, 20], [{0}, 60]]}})", x);
  };
  scratch.write("a.json", filmed(wall(540), R"("position": [560, 40])"));
  scratch.write("b.json", unfilmed(wall(40)));
  run_ok(scratch, "for s in a b; do fxreel render $s.json --debug --time 0 -o $s.png; done");
  EXPECT_LE(difference(scratch.read_image("a.png"), scratch.read_image("b.png")), 1);
  EXPECT_NE(pixel_at(scratch.read_image("a.png"), 40, 25), black);
}

TEST_F(CameraCommands, GoldensNoticeAMoveThatNoPixelShows) {
  write("a", box, fmt::format(R"({}, "camera": {{"zoom": 1.5}})", small));
  record();
  EXPECT_TRUE(ends(check("--set camera.zoom=1.5000001"), 1, "(camera): simulation changed"));
  const Value state = run(scratch, "fxreel inspect fx/a.json").json();
  EXPECT_EQ(*state.find("camera"), json_value(R"({"position": [48, 32, 0], "zoom": 1.5, "roll": 0})"));
}

}  // namespace
}  // namespace fxreel::test
