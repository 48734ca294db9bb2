#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

LoadOptions on(std::string_view device) { return {DeviceChoice::parse(device)}; }

/// Where a point of the layer "it" lands on the canvas.
Vec3 place_of(std::string_view layers, const LoadOptions& setup = {}, Vec3 point = {}, Seconds time = 0) {
  return Sample(load(scene(layers), setup), time).moment("it").pose.point(point);
}

void expect_near(Vec3 actual, Vec3 expected) {
  EXPECT_NEAR(length(actual - expected), 0, 1e-9) << actual.x << ", " << actual.y << ", " << actual.z;
}

TEST(Devices, FollowTheCanvasUnlessTold) {
  EXPECT_EQ(load("{}", on("iphone")).screen.size, (PixelSize{480, 320}));
  EXPECT_EQ(load("{}", on("iPhone-16:portrait")).screen.size, (PixelSize{1179, 2556}));
  EXPECT_EQ(load(R"({"canvas": [320, 480]})", on("4k")).screen.size, (PixelSize{2160, 3840}));
  EXPECT_EQ(load(R"({"canvas": [320, 320]})", on("ipad")).screen.size, (PixelSize{768, 1024}));
}

TEST(Devices, HaveUniqueNamesAndASafeAreaInBothOrientations) {
  std::set<std::string> names;
  for (const Device& device : devices()) {
    for (const std::string& name : device.names) EXPECT_TRUE(names.insert(name).second) << name;
    for (const Orientation orientation : {Orientation::portrait, Orientation::landscape}) {
      const Stage stage = stage_for({480, 320}, CanvasFit::expand, device.screen(orientation));
      EXPECT_GT(stage.safe_area.size().x * stage.safe_area.size().y,
                0.8 * stage.frame.size().x * stage.frame.size().y);
    }
  }
}

TEST(Stage, ExpandsContainsOrCovers) {
  const Screen wide{{1200, 400}, {}};
  EXPECT_EQ(stage_for({480, 320}, CanvasFit::expand, wide).frame, (Rect{{-240, 0}, {720, 320}}));
  EXPECT_EQ(stage_for({480, 320}, CanvasFit::contain, wide).frame, (Rect{{0, 0}, {480, 320}}));
  EXPECT_EQ(stage_for({480, 320}, CanvasFit::cover, wide).frame, (Rect{{0, 80}, {480, 240}}));
}

TEST(Placement, ChildrenRideOnTheirParent) {
  expect_near(place_of(R"({"type": "group", "position": [100, 50], "rotation": 90, "scale": 2,
                           "children": [{"type": "group", "name": "it", "position": [10, 0, 5]}]})"),
              {100, 70, 10});
}

TEST(Placement, PercentagesAreOfTheFrame) {
  expect_near(place_of(R"({"type": "group", "name": "it", "position": ["25%", "100%"]})", on("ipad")),
              {120, 340, 0});
  constexpr std::string_view mixed =
      R"({"type": "group", "name": "it", "position": {"keys": [{"t": 0, "value": [0, 0]}, {"t": 2, "value": ["100%", "100%"]}]}})";
  expect_near(place_of(mixed, on("ipad"), {}, 1), {240, 170, 0});
}

TEST(Placement, PercentagesFollowTheParentsPictureThroughItsCrop) {
  const Scratch scratch;
  const std::string layers = fmt::format(
      R"({{"type": "image", "file": "{}", "size": "frame", "children": [{{"type": "group", "name": "it", "position": ["75%", "25%"]}}]}})",
      scratch.write("wide.png", Image({40, 10}, red)));
  expect_near(place_of(layers), {240 + 1280 / 4.0, 80, 0});
  expect_near(place_of(layers, {.set = {"*.fit=contain"}}), {360, 130, 0});
  expect_near(place_of(layers, {.set = {"*.focus=[0.75,0.5]"}}), {240, 80, 0});
}

TEST(Placement, APinMeasuresFromTheFrameOrTheSafeArea) {
  constexpr std::string_view layers = R"({"type": "group", "position": [99, 99], "children": [
      {"type": "rect", "name": "it", "size": [40, 20], "pin": "top_right", "position": [-5, -5]}]})";
  auto phone = on("iphone-16:portrait");
  phone.set = {"canvas=[393,852]"};
  expect_near(place_of(layers, phone), {388, 847, 0});
  phone.set.emplace_back("it.safe_area=true");
  expect_near(place_of(layers, phone), {388, 847 - 59, 0});
  EXPECT_EQ(Sample(load(scene(layers)), 0).moment("it").box, (Rect{{-40, -20}, {0, 0}}));
}

TEST(Placement, WhatFillsTheFrameDoesSoInsideAnotherThatDoes) {
  const Moment moment =
      Sample(
          load(
              scene(R"({"type": "gradient", "children": [{"type": "rect", "name": "it", "anchor": "top"}]})"),
              on("ipad")),
          0)
          .moment("it");
  expect_near(moment.pose.point(at_depth(moment.box.min)), {0, -20, 0});
  expect_near(moment.pose.point(at_depth(moment.box.max)), {480, 340, 0});
}

TEST(Placement, TurnsAlongItsPath) {
  expect_near(place_of(R"({"type": "group", "name": "it", "turn_along_path": true,
                           "position": {"keys": [{"t": 0, "value": [0, 0]}, {"t": 2, "value": [60, 80], "ease": "sine_in_out"}]}})",
                       {}, {5, 0, 0}),
              {3, 4, 0});
}

TEST(Placement, ATimeOffsetDelaysKeysAndChildrenButNotItsOwnStart) {
  const LoadedScene loaded =
      load(scene(R"({"type": "group", "name": "parent", "start": 1, "end": 6, "time_offset": 2,
                                           "children": [{"type": "group", "name": "child", "start": 1}]})"));
  const auto present = [&](std::string_view name, Seconds time) {
    return Sample(loaded, time).moment(name).present;
  };
  EXPECT_FALSE(present("parent", 0.99));
  EXPECT_TRUE(present("parent", 1));
  EXPECT_FALSE(present("child", 2.99));
  EXPECT_TRUE(present("child", 3));
  EXPECT_FALSE(present("child", 6));
  EXPECT_EQ(Sample(loaded, 5).moment("child").time, 3);
}

}  // namespace
}  // namespace fxreel::test
