#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "support/hose_scenes.hpp"
#include "support/looped_scenes.hpp"
#include "support/pictures.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

using std::numbers::pi;

std::string stroked(std::string_view d, std::string_view stroke, std::string_view keys = R"("seed": 0)") {
  return fmt::format(R"({{"type": "path", "name": "p", "d": "{}", "stroke": {{{}}}, {}}})", d, stroke, keys);
}

TEST(Strips, ALineHasItsAreaAtAnyWidthAndSlant) {
  for (const double width : {0.3, 1.0, 2.5, 12.0}) {
    for (const std::string_view d : {"M40 50.3 h100", "M40 20 l80 60"})
      EXPECT_NEAR(light_in(drawn(stroked(d, fmt::format(R"("width": {})", width)))), 100 * width,
                  1.5 * width + 1)
          << d;
  }
}

TEST(Strips, JoinsNeitherPinchNorOverlap) {
  // A right angle, a sharp turn, and a bend that is tighter than the strip is wide.
  for (const std::string_view d :
       {"M20 30 H100 V90", "M20 20 L150 50 L20 80", "M20 30 H100 A4 4 0 0 1 104 34 V90"}) {
    const Image image = drawn(stroked(d, R"("width": 20, "color": "#ffffff80")"));
    EXPECT_EQ(brightest_red(image), 128) << d;
    EXPECT_NEAR(light_in(image) * 255 / 128, 20 * *fact_of(scene(stroked(d, "")), 0, "p", "length").number(),
                330)
        << d;
  }
  const Image corner = drawn(stroked("M20 30 H100 V90", R"("width": 20)"));
  EXPECT_NEAR(light_in(corner), 20 * 140 - 100 + pi * 25, 6);
  EXPECT_NEAR(light_in(drawn(stroked("M20 30 H100 V90", R"("width": 20, "join": "miter")"))), 20 * 140, 6);
}

TEST(Strips, AClosedStrokeHasNoSeam) {
  const Image image =
      drawn(stroked("M50 20 H150 V80 H50 Z", R"("width": 10, "join": "miter", "color": "#ffffff80")"));
  EXPECT_EQ(brightest_red(image), 128);
  EXPECT_NEAR(light_in(image) * 255 / 128, 110 * 70 - 90 * 50, 8);
}

TEST(Strips, CapsTapersAndSoftnessHaveTheirAreas) {
  const auto area = [](std::string_view keys) {
    return light_in(drawn(stroked("M50 50 h100", fmt::format(R"("width": 20, {})", keys))));
  };
  EXPECT_NEAR(area(R"("cap": "round")"), 2000 + pi * 100, 15);
  EXPECT_NEAR(area(R"("end_width": 0)"), 1000, 12);
  EXPECT_NEAR(area(R"("taper": 0.5)"), 2000 * 2.0 / 3, 25);
  EXPECT_NEAR(area(R"("softness": 1)"), 1000, 12);
  EXPECT_NEAR(area(R"("over_length": {"opacity": [1, 0, 1]})"), 1000, 15);
  EXPECT_NEAR(area(R"("end_color": "#ffffff00", "cutoff": 0.25)"), 1500, 80);
}

TEST(Strips, ATextureStretchesTilesAndScrolls) {
  const Scratch scratch;
  Image halves({64, 2}, red);
  for (int x = 32; x < 64; ++x) halves.at(x, 0) = halves.at(x, 1) = blue;
  const auto with = [file = scratch.write("halves.png", halves)](std::string_view keys,
                                                                 FrameNumber frame = 0) {
    return drawn(stroked("M0 50 h200", fmt::format(R"("width": 20, "texture": "{}", {})", file, keys)),
                 frame);
  };
  EXPECT_EQ(pixel_at(with(R"("repeats": 1)"), 70, 50), red);
  EXPECT_EQ(pixel_at(with(R"("repeats": 1)"), 130, 50), blue);
  EXPECT_EQ(pixel_at(with(R"("tile": 80)"), 60, 50), blue);
  EXPECT_EQ(pixel_at(with(R"("tile": 80)"), 100, 50), red);
  EXPECT_EQ(pixel_at(with(R"("scroll": 0.5)", 30), 130, 50), red);
  EXPECT_EQ(pixel_at(with(R"("scroll": 0.5)", 30), 20, 50), blue);
}

TEST(Paths, EveryCommandHasItsLength) {
  const std::vector<std::pair<std::string_view, double>> cases{
      {"M0,0 30,40", 50},
      {"m1 1h10v10H1z", 40},
      {"M0 0l3-4.0e0-.3.4", 5.5},
      {"M0 0A10 10 0 0 1 20 0", 10 * pi},
      {"M0 0a10 10 0 1110 10", 15 * pi},
      {"M0 0A1 1 0 0 0 20 0", 10 * pi},
      {"M0 0C1 0 2 0 3 0S5 0 6 0", 6},
      {"M0 0Q1 1 2 0T4 0", 2 * (std::numbers::sqrt2 + std::asinh(1))},
      {"M0 0h5M9 9v5", 10},
      {"M0 0h5zv2", 12}};
  for (const auto& [d, length] : cases)
    EXPECT_NEAR(*fact_of(scene(stroked(d, "")), 0, "p", "length").number(), length, 0.005) << d;
}

TEST(Paths, BadDataIsLocated) {
  EXPECT_THAT(messages_for(scene(stroked("M0 0 L5 x", ""))),
              one_message(R"(layers[0].d: at character 9: expected a number, found "x")"));
  EXPECT_THAT(messages_for(scene(stroked("L5 5", ""))), one_message(R"(expected "M" first)"));
  EXPECT_THAT(messages_for(scene(stroked("M0 0 A5 5 0 2 0 1 1", ""))), one_message("expected 0 or 1"));
}

TEST(Paths, AFillIsMeasuredFromItsPositionWithYUp) {
  const auto box = [](std::string_view keys) {
    return lit_box(drawn(
        fmt::format(R"({{"type": "path", "d": "M10 10h30v20h-30z", "position": [100, 50], {}}})", keys)));
  };
  EXPECT_EQ(box(R"("seed": 0)"), (Rect{{110, 60}, {140, 80}}));
  EXPECT_EQ(box(R"("flip_y": true)"), (Rect{{110, 20}, {140, 40}}));
  EXPECT_EQ(box(R"("anchor": "center")"), (Rect{{85, 40}, {115, 60}}));
  EXPECT_NEAR(light_in(drawn(
                  R"({"type": "path", "d": "M0 0h40v40h-40z M10 10h20v20h-20z", "fill_rule": "evenodd"})")),
              1200, 1);
}

TEST(Paths, TrimAndDashesCutByLength) {
  EXPECT_EQ(lit_box(drawn(stroked("M0 50 H200", R"("width": 4)", R"("trim": [0.25, 0.6])"))),
            (Rect{{50, 48}, {120, 52}}));
  const Image wrapped =
      drawn(stroked("M0 50 H200", R"("width": 4)", R"("trim": [0, 0.2], "trim_offset": 0.9)"));
  EXPECT_EQ(red_at(wrapped, 10, 50) + red_at(wrapped, 190, 50) + red_at(wrapped, 100, 50), 510);
  const Image dashed = drawn(stroked("M0 50 H200", R"("width": 4, "dash": [30, 20], "dash_offset": 5)"));
  EXPECT_NEAR(light_in(dashed), 4 * 120, 5);
  EXPECT_EQ(red_at(dashed, 2, 50) + red_at(dashed, 40, 50), 0);
  EXPECT_EQ(red_at(dashed, 32, 50), 255);
  const Image two = drawn(stroked("M0 30 h100 M0 70 h100", R"("width": 4, "dash": [24, 48])"));
  for (const int x : {10, 30, 80}) EXPECT_EQ(red_at(two, x, 30), red_at(two, x, 70)) << x;
}

TEST(Paths, LayersAndNozzlesTravelAlongThem) {
  const std::string text = scene(
      stroked("M0 0 h100 v100", "", R"("position": [10, 20], "visible": false)") +
      fmt::format(R"(,
      {{"type": "group", "name": "car", "position": [0, 5], "along": {{"path": "p", "turn": true, "progress": {}}}}}, )",
                  from_to("0", "1")) +
      shot(
          R"("speed": 10, "nozzle": {"direction": [1, 0], "along": {"path": "p", "progress": 0.75, "turn": true}})"));
  EXPECT_TRUE(is_near(Sample(load(text), 0.25).moment("car").pose.origin, {60, 25, 0}));
  EXPECT_TRUE(is_near(Sample(load(text), 0.75).moment("car").pose.origin, {105, 70, 0}));
  EXPECT_TRUE(is_near(Sample(load(text), 1).particles("h").at(0).position, {110, 80, 0}));
  EXPECT_THAT(messages_for(scene(R"({"type": "group", "name": "g", "along": {"path": "p"}, "children": [)" +
                                 stroked("M0 0h1", "") + "]}")),
              one_message("layers[0].along: this is circular: g -> p -> g"));
}

TEST(Rings, HaveTheAreaOfTheirArc) {
  const auto ring = [](std::string_view keys) {
    return drawn(fmt::format(R"({{"type": "ring", "position": [100, 50], "color": "#ffffff80", {}}})", keys));
  };
  const auto area = [](const Image& image) { return light_in(image) * 255 / 128; };
  const Image whole = ring(R"("radius": 35, "width": 10)");
  EXPECT_NEAR(area(whole), 700 * pi, 12);
  EXPECT_EQ(brightest_red(whole), 128);
  const Image quarter = ring(R"("radius": 35, "width": 10, "arc": [90, 180])");
  EXPECT_NEAR(area(quarter), 175 * pi, 14);
  EXPECT_EQ(red_at(quarter, 75, 75), 128);
  const Image filled = ring(R"("radius": 10, "width": 60)");
  EXPECT_NEAR(area(filled), 1600 * pi, 25);
  EXPECT_EQ(brightest_red(filled), 128);
}

std::string ribbon_behind(std::string_view leader, std::string_view keys) {
  return fmt::format(
      R"({{"type": "group", "name": "lead", {}}}, {{"type": "ribbon", "name": "r", "follow": "lead", {}}})",
      leader, keys);
}

TEST(Ribbons, ShowTheLastOfTheWayAtAnyFrameRate) {
  const std::string layers =
      ribbon_behind(R"("position": )" + from_to("[0, 50]", "[200, 50]"), R"("life": 0.25, "width": 10)");
  EXPECT_EQ(lit_box(drawn(layers, 30)), (Rect{{50, 45}, {100, 55}}));
  EXPECT_EQ(drawn(layers, 30), drawn(layers, 2, R"("fps": 4)"));
  EXPECT_EQ(light_in(drawn(layers, 80)), 0);
}

TEST(Ribbons, AFastSwingIsASmoothArc) {
  // Half a turn in three steps.
  const std::string swing =
      R"("position": [100, 10], "rotation": {"keys": [{"t": 0, "value": 0}, {"t": 0.025, "value": 180}]})";
  EXPECT_NEAR(*fact_of(scene(ribbon_behind(swing, R"("offset": [80, 0])")), 0.1, "r", "length").number(),
              80 * pi, 0.05);
  EXPECT_NEAR(light_in(drawn(ribbon_behind(swing, R"("span": [[40, 0], [80, 0]])"), 6)), 2400 * pi, 60);
}

TEST(Ribbons, AHoldKeyBreaksThemButAFullTurnDoesNot) {
  const std::string jumps =
      ribbon_behind(R"("position": {"keys": [{"t": 0, "value": [0, 50]}, {"t": 0.1, "value": [40, 50]},
      {"t": 0.15, "value": [120, 50], "ease": "hold"}, {"t": 0.25, "value": [160, 50]}]})",
                    R"("life": 1)");
  EXPECT_NEAR(*fact_of(scene(jumps), 0.3, "r", "length").number(), 80, 0.01);
  EXPECT_EQ(red_at(drawn(jumps, 18), 80, 50), 0);
  const std::string spins = ribbon_behind(
      R"("rotation": {"repeat": "loop", "keys": [{"t": 0, "value": 0}, {"t": 1, "value": 360}]})",
      R"("offset": [80, 0])");
  EXPECT_EQ(fact_of(scene(spins), 1.1, "r", "pieces"), Value(1));
}

TEST(Ribbons, FollowABodyAndRefuseCircles) {
  const std::string body =
      R"({"type": "body", "name": "b", "velocity": [30, 40]}, {"type": "ribbon", "name": "r", "follow": "b", "life": 0.5})";
  EXPECT_NEAR(*fact_of(scene(body), 1.004, "r", "length").number(), 25, 1e-6);
  EXPECT_THAT(
      messages_for(scene(
          R"({"type": "ribbon", "name": "a", "follow": "b"}, {"type": "ribbon", "name": "b", "follow": "a"})")),
      one_message("layers[0].follow: this is circular: a -> b -> a"));
}

TEST(Beams, RunBetweenLayersGrowAndStopAtSurfaces) {
  const auto box = [](std::string_view keys) {
    return lit_box(drawn(fmt::format(
        R"({{"type": "group", "name": "foe", "position": [180, 50]}}, {{"type": "beam", "from": [20, 50], "to": "foe", {}}},
        {{"type": "surface", "path": [[120, 0], [120, 100]]}}, {{"type": "surface", "path": [[70, 0], [70, 100]], "sides": "right"}})",
        keys)));
  };
  EXPECT_EQ(box(R"("width": 6)"), (Rect{{20, 47}, {180, 53}}));
  EXPECT_EQ(box(R"("reach": 0.5)").max.x, 100);
  EXPECT_EQ(box(R"("collide": true)").max.x, 120);
  EXPECT_NEAR(box(R"("wave": {"amplitude": 20, "wavelength": 40})").max.y, 72, 1);
}

TEST(Beams, LightningIsSeededBoundedAndStrikesAgain) {
  const std::string bolt = R"({"type": "beam", "from": [10, 50], "to": [190, 50], "width": 2, "jitter": 20})";
  const Image first = drawn(bolt);
  EXPECT_EQ(drawn(bolt, 5), first);
  EXPECT_NE(drawn(bolt, 6), first);
  EXPECT_NE(drawn(bolt, 0, R"("seed": 1)"), first);
  const Rect box = lit_box(first);
  EXPECT_THAT(std::max(box.max.y - 50, 50 - box.min.y), testing::AllOf(testing::Ge(13), testing::Le(22)));
  EXPECT_GT(light_in(drawn(replace_all(bolt, "20}", R"(20, "branches": 6})"))), light_in(first) * 1.15);
}

TEST(Strips, AllKindsLoop) {
  const LoadedScene loaded =
      looped(ribbon_behind(R"("position": {"wiggle": 60, "value": [100, 50], "rate": 2.7})",
                           R"("texture": "noise", "scroll": 0.7)") +
                 R"(,
      {"type": "beam", "to": "lead", "jitter": 9, "strike_rate": 7.3, "wave": {"rate": 1.3}},
      {"type": "ring", "position": [150, 50], "radius": 30, "distortion": {}},
      {"type": "hose", "life": 0.4, "rate_over_distance": 0.11, "nozzle": {"parent": "lead"}, "trail": {}})",
             R"("canvas": [200, 100], "duration": 1)");
  EXPECT_THAT(warnings_of(loaded), testing::IsEmpty());
  const std::vector<Image> frames = render_frames(loaded, {0, 7, 60, 67});
  EXPECT_GT(light_in(frames[0]), 1000);
  EXPECT_LE(difference(frames[0], frames[2]), 1);
  EXPECT_LE(difference(frames[1], frames[3]), 1);
}

}  // namespace

}  // namespace fxreel::test
