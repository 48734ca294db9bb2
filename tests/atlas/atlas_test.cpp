#include <fmt/format.h>
#include <gmock/gmock.h>

#include "json/json.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Atlases : public testing::Test {
 protected:
  /// From 0.2 s to 0.6 s, a box of 10x6 goes 30 to the right of its group's origin, and off the canvas.
  void write_effect(const std::string& name, std::string_view keys = R"("seed": 1)",
                    std::string_view look = R"("color": "red")") const {
    scratch.write(
        name, scene(fmt::format(R"({{"type": "group", "position": [20, 10], "children": [
        {{"type": "rect", "size": [10, 6], "start": 0.2, "end": 0.6, {},
          "position": {{"keys": [{{"t": 0.2, "value": [0, 4]}}, {{"t": 0.5, "value": [30, 4]}}]}}}}]}})",
                                look),
                    fmt::format(R"("canvas": [40, 30], "fps": 10, "duration": 1, "background": "navy", {})",
                                keys)));
  }

  Value data(const std::string& name = "s.json") const { return json_value(scratch.read(name)); }
  static int whole(const Value& box, std::string_view key) {
    return static_cast<int>(*box.find(key)->number());
  }

  /// In its cell, as an engine puts it together.
  Image frame(const std::string& key, const std::string& name = "s") const {
    const Value entry = *data(name + ".json").find("frames")->find(key);
    const Image page = scratch.read_image(name + ".png");
    const Value& place = *entry.find("frame");
    const Value& box = *entry.find("spriteSourceSize");
    Image cell({whole(*entry.find("sourceSize"), "w"), whole(*entry.find("sourceSize"), "h")});
    for (int y = 0; y < whole(place, "h"); ++y) {
      for (int x = 0; x < whole(place, "w"); ++x) {
        const Pixel pixel = page.at(whole(place, "x") + x, whole(place, "y") + y);
        cell.at(whole(box, "x") + x, whole(box, "y") + y) = pixel;
      }
    }
    return cell;
  }

  Scratch scratch;
};

TEST_F(Atlases, FitWhatTheEffectDrawsWithThePivotOnItsOrigin) {
  write_effect("e.json");
  const Finished finished = run(scratch, "fxreel render e.json -o s.png --sprite-sheet");
  EXPECT_THAT(finished.err, Not(HasSubstr("warning")));
  EXPECT_EQ(to_json_line(*data().find("animations")->find("s")),
            R"(["s_00002.png", "s_00003.png", "s_00004.png", "s_00005.png"])");
  const Image last = frame("s_00005.png");
  EXPECT_EQ(last.size(), (PixelSize{42, 8}));  // with a clear pixel all round
  EXPECT_EQ(last.at(40, 1), red);
  EXPECT_EQ(last.at(30, 1).a, 0);
  const Value pivot = *data().find("frames")->find("s_00005.png")->find("pivot");
  EXPECT_NEAR(*pivot.find("x")->number() * 42, 6, 1e-9);
  EXPECT_NEAR(*pivot.find("y")->number() * 8, 8, 1e-9);
}

TEST_F(Atlases, KeepTheCellsThatWereAskedForAndWarnOfACut) {
  write_effect("e.json");
  for (const char* option : {"--size 40x30", "--frames 0-9"}) {
    EXPECT_THAT(run(scratch, fmt::format("fxreel render e.json -o s.png --sprite-sheet {}", option)).err,
                HasSubstr("e.json: warning: the effect is cut off at the right"));
    EXPECT_EQ(data().find("frames")->object()->size(), 10);
    EXPECT_EQ(frame("s_00000.png").size(), (PixelSize{40, 30}));
  }
}

TEST_F(Atlases, FollowASceneSExportKeysUnlessAnOptionSaysOtherwise) {
  write_effect("e.json", R"("export": {"size": [64, 16], "fps": 20, "pivot": [35, 14]})");
  run_ok(scratch, "fxreel render e.json -o s.png --sprite-sheet");
  EXPECT_EQ(data().find("frames")->object()->size(), 8);
  EXPECT_EQ(frame("s_00004.png").size(), (PixelSize{64, 16}));
  EXPECT_EQ(*data().find("frames")->find("s_00004.png")->find("pivot"),
            json_value(R"({"x": 0.5, "y": 0.5})"));
  run_ok(scratch, "fxreel render e.json -o s.png --sprite-sheet --fps 5");
  EXPECT_EQ(data().find("frames")->object()->size(), 2);
}

TEST_F(Atlases, OfAFolderShareIdenticalFramesAndComeOutTheSameEveryTime) {
  write_effect("fx/a.json");
  write_effect("fx/deep/b.json", R"("seed": 1)", R"("color": "lime")");
  write_effect("fx/left_out.json", R"("export": {"skip": true})");
  const std::string command =
      "fxreel render fx -o s.png --sprite-sheet --engine godot4 --engine libgdx --engine cocos";
  run_ok(scratch, command);
  EXPECT_EQ(data().find("animations")->object()->size(), 2);
  EXPECT_EQ(frame("a_00003.png").at(12, 3), red);
  EXPECT_EQ(frame("deep/b_00003.png").at(12, 3), green);
  EXPECT_LE(scratch.read_image("s.png").size().area(), 3 * 16 * 12);  // two boxes, where eight were drawn

  const std::string sums = run_ok(scratch, "cksum s*");
  EXPECT_THAT(run_ok(scratch, command), HasSubstr("unchanged"));
  EXPECT_EQ(run_ok(scratch, "rm -r .fxreel s* && " + command + " --threads 1 --quiet && cksum s*"), sums);
  EXPECT_THAT(run_ok(scratch, "echo >> s.tres && " + command), Not(HasSubstr("unchanged")));
  write_effect("fx/a.json", R"("seed": 1)", R"("color": "blue")");
  run_ok(scratch, command);
  EXPECT_EQ(frame("a_00003.png").at(12, 3), blue);
}

TEST_F(Atlases, SpreadOverPagesAndScalesAndRemoveWhatAnEarlierOneLeft) {
  for (const char* color : {"red", "lime", "blue"})
    write_effect(fmt::format("fx/{}.json", color), R"("seed": 1)", fmt::format(R"("color": "{}")", color));
  run_ok(scratch, "fxreel render fx -o out/s.png --sprite-sheet --scale 1,2 --max-size 32 --power-of-two");
  EXPECT_EQ(run_ok(scratch, "cd out && LC_ALL=C ls *.png"), "s.png\ns@2x-2.png\ns@2x-3.png\ns@2x.png\n");
  EXPECT_EQ(scratch.read_image("out/s@2x-2.png").size(), (PixelSize{32, 32}));
  EXPECT_EQ(
      run_ok(scratch, "touch out/mine.png && fxreel render fx -o out/s.png --sprite-sheet --quiet && ls out"),
      "mine.png\ns.json\ns.png\n");
}

TEST_F(Atlases, DoNotReplaceAnotherToolsFile) {
  write_effect("e.json");
  scratch.write("s.tres", "mine");
  EXPECT_EQ(run(scratch, "fxreel render e.json -o s.png --sprite-sheet --engine godot3").code, 2);
  EXPECT_THAT(scratch.files(), ElementsAre("e.json", "s.tres"));
}

TEST_F(Atlases, KeepAddedLightAsPremultipliedPixelsAndSayHowToBlend) {
  write_effect("e.json", R"("seed": 1)", R"("color": "#804020", "blend": "add")");
  run_ok(scratch, "fxreel render e.json -o s.png --sprite-sheet --premultiplied");
  EXPECT_EQ(frame("s_00002.png").at(4, 4), (Pixel{128, 64, 32, 0}));
  run_ok(scratch, "fxreel render e.json -o s.png --sprite-sheet");
  EXPECT_EQ(data().find("meta")->find("effects")->find("s")->text_at("blend"), "add");
  const Pixel straight = frame("s_00002.png").at(4, 4);
  EXPECT_NEAR(straight.g * straight.a / 255.0, 64, 1);
}

TEST_F(Atlases, DescribeTheSameFramesToLibgdxAndCocos) {
  write_effect("fx/a&b.json");
  run_ok(scratch, "fxreel render fx -o s.png --sprite-sheet --padding 0 --engine libgdx --engine cocos");
  // Both put the middle of a cell on the sprite's position, so the cell grows to 72x16 about the pivot.
  EXPECT_THAT(
      scratch.read("s.atlas"),
      HasSubstr(
          "a&b\n  rotate: false\n  xy: 0, 0\n  size: 12, 8\n  orig: 72, 16\n  offset: 60, 8\n  index: 3\n"));
  EXPECT_EQ(run_ok(scratch, R"(python3 - <<END
import plistlib
frame = plistlib.load(open('s.plist', 'rb'))['frames']['a&b_00005.png']
animation = plistlib.load(open('s-animations.plist', 'rb'))['animations']['a&b']
print(frame['textureRect'], frame['spriteOffset'], len(animation['frames']), animation['delay'])
END
)"),
            "{{0,0},{12,8}} {30,4} 4 0.1\n");
}

}  // namespace

}  // namespace fxreel::test
