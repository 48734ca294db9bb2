#include <fmt/format.h>
#include <gmock/gmock.h>

#include "json/json.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;

class SpriteSheets : public testing::Test {
 protected:
  /// A box that enters from the left on the second of five frames, and changes colour.
  SpriteSheets() {
    scratch.write("box.json",
                  scene(R"({"type": "rect", "size": [8, 6],
        "position": {"keys": [{"t": 0, "value": [-4, 5]}, {"t": 0.2, "value": [26, 5]}]},
        "color": {"keys": [{"t": 0, "value": "red"}, {"t": 0.2, "value": "#0000ff80"}]}})",
                        R"("canvas": [20, 12], "fps": 30, "duration": 0.16, "background": "transparent")"));
  }

  static int number(const Value& data, std::string_view box, std::string_view key) {
    return static_cast<int>(*data.find(box)->find(key)->number());
  }

  /// Puts each frame together as an engine would, and checks it and its padding against a plain render.
  void expect_frames(const std::string& options, int padding) const {
    run_ok(
        scratch,
        "fxreel render box.json -o frames/ && fxreel render box.json -o s.png --sprite-sheet --size 20x12 " +
            options);
    const Image sheet = scratch.read_image("s.png");
    const Value data = json_value(scratch.read("s.json"));
    ASSERT_EQ(data.find("frames")->object()->size(), 5);
    for (const Member& frame : *data.find("frames")->object()) {
      const Value& entry = frame.value;
      const PixelSize size{number(entry, "frame", "w"), number(entry, "frame", "h")};
      Image whole({number(entry, "sourceSize", "w"), number(entry, "sourceSize", "h")});
      for (int y = -padding; y < size.height + padding; ++y) {
        for (int x = -padding; x < size.width + padding; ++x) {
          const Pixel pixel = sheet.at(number(entry, "frame", "x") + x, number(entry, "frame", "y") + y);
          const int inner_x = std::clamp(x, 0, size.width - 1);
          const int inner_y = std::clamp(y, 0, size.height - 1);
          ASSERT_EQ(pixel,
                    sheet.at(number(entry, "frame", "x") + inner_x, number(entry, "frame", "y") + inner_y));
          whole.at(number(entry, "spriteSourceSize", "x") + inner_x,
                   number(entry, "spriteSourceSize", "y") + inner_y) = pixel.a == 0 ? Pixel{} : pixel;
        }
      }
      EXPECT_EQ(whole, scratch.read_image("frames/" + frame.key.substr(2))) << frame.key;
    }
  }

  Scratch scratch;
};

TEST_F(SpriteSheets, HoldEachFrameWithItsEdgeRepeatedAroundIt) {
  expect_frames("--columns 3", 2);
  const Value data = json_value(scratch.read("s.json"));
  EXPECT_EQ(*data.find("frames")->find("s_00004.png"), json_value(R"({
      "frame": {"x": 26, "y": 18, "w": 20, "h": 12}, "rotated": false, "trimmed": false,
      "spriteSourceSize": {"x": 0, "y": 0, "w": 20, "h": 12}, "sourceSize": {"w": 20, "h": 12},
      "pivot": {"x": 0.5, "y": 0.5}, "anchor": {"x": 0.5, "y": 0.5}, "duration": 34})"));
  EXPECT_EQ(*data.find("meta"), json_value(R"({"app": "fxreel", "version": "1.0", "image": "s.png",
      "format": "RGBA8888", "size": {"w": 72, "h": 32}, "scale": "1", "frameRate": 30,
      "effects": {"s": {"frameRate": 30, "loop": false, "blend": "normal", "start": 0}}})"));
  EXPECT_EQ(data.find("animations")->find("s")->list()->at(1), "s_00001.png");
}

TEST_F(SpriteSheets, TrimmingLosesNothingAndSavesRoom) {
  expect_frames("--padding 0", 0);
  const std::size_t whole = scratch.read_image("s.png").size().area();
  expect_frames("--trim --padding 1", 1);
  EXPECT_LT(scratch.read_image("s.png").size().area(), whole / 2);
  const Value third = *json_value(scratch.read("s.json")).find("frames")->find("s_00002.png");
  EXPECT_EQ(to_json_line(*third.find("spriteSourceSize")), R"({"x": 1, "y": 3, "w": 10, "h": 8})");
}

TEST_F(SpriteSheets, WhatCannotWorkIsRefusedAndNoSceneIsOverwritten) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"box.json -o box.png --sprite-sheet", "would overwrite box.json"},
      {"motes -o box.png --sprite-sheet --frames 0", "would overwrite box.json"},
      {"box.json -o s.mkv --sprite-sheet", "one .png"},
      {"box.json -o s.png --padding 1", "needs --sprite-sheet"},
      {"box.json -o s.png --sprite-sheet --columns 0", "--columns"},
      {"motes -o s.png --sprite-sheet --device 1080p", "the limit is 16384"}};
  for (const auto& [words, message] : cases) {
    const Finished finished = run(scratch, "fxreel render " + words);
    EXPECT_EQ(finished.code, 2) << words;
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
  EXPECT_THAT(scratch.files(), testing::ElementsAre("box.json"));
}

}  // namespace
}  // namespace fxreel::test
