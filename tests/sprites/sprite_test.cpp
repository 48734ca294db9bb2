#include <fmt/format.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include "render/frame_list.hpp"
#include "support/hose_scenes.hpp"
#include "support/looped_scenes.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

/// Little-endian fields, each as its length and its value.
std::string fields(std::initializer_list<std::pair<int, std::size_t>> list) {
  std::string bytes;
  for (auto [length, value] : list) {
    for (; length > 0; --length, value >>= 8U) bytes += static_cast<char>(value & 255U);
  }
  return bytes;
}

std::string counted_block(std::size_t mark, const std::string& body) {
  return fields({{4, body.size() + 6}, {2, mark}}) + body;
}

std::string deflated(const std::string& bytes) {
  std::string packed(compressBound(bytes.size()), '\0');
  uLongf size = packed.size();
  EXPECT_EQ(compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                     reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()),
            Z_OK);
  return packed.substr(0, size);
}

std::string ase_layer(std::size_t flags, std::size_t blend = 0, std::size_t opacity = 255) {
  return counted_block(0x2004, fields({{2, flags}, {8, 0}, {2, blend}, {1, opacity}, {5, 0}}));
}

/// Two by two pixels of one index of the palette.
std::string ase_cel(std::size_t layer, char index, std::size_t x = 0) {
  return counted_block(0x2005,
                       fields({{2, layer}, {2, x}, {2, 0}, {1, 255}, {2, 2}, {7, 0}, {2, 2}, {2, 2}}) +
                           deflated(std::string(4, index)));
}

std::string ase_tag(const std::string& name, std::size_t first, std::size_t last, std::size_t direction) {
  return fields({{2, first}, {2, last}, {1, direction}, {12, 0}, {2, name.size()}}) + name;
}

/// Indexed, 4 by 2. Its left half is red, green, blue and red again, for 100, 200, 100 and 100 ms.
std::string aseprite_file() {
  const std::string palette =
      counted_block(0x0004, fields({{2, 1}, {1, 0}, {1, 4}, {3, 0}, {3, 0xff}, {3, 0xff00}, {3, 0xff0000}}));
  const std::string tags =
      counted_block(0x2018, fields({{2, 2}, {8, 0}}) + ase_tag("Swing", 0, 2, 2) + ase_tag("back", 1, 2, 1));
  const std::string link = counted_block(0x2005, fields({{6, 0}, {1, 255}, {2, 1}, {7, 0}, {2, 0}}));
  const std::vector<std::vector<std::string>> frames{
      {palette, ase_layer(1), ase_layer(0), ase_layer(1, 16, 128), tags, ase_cel(0, 1), ase_cel(1, 2),
       ase_cel(2, 3, 1)},
      {ase_cel(0, 2)},
      {ase_cel(0, 3)},
      {link}};
  std::string file =
      fields({{4, 0}, {2, 0xa5e0}, {2, frames.size()}, {2, 4}, {2, 2}, {2, 8}, {4, 1}, {110, 0}});
  for (std::size_t i = 0; i < frames.size(); ++i) {
    std::string body = fields({{2, frames[i].size()}, {2, i == 1 ? 200 : 100}, {6, 0}});
    for (const std::string& chunk : frames[i]) body += chunk;
    file += counted_block(0xf1fa, body);
  }
  return file;
}

class SpriteFiles : public testing::Test {
 protected:
  static std::string sprite(const std::string& file, std::string_view keys = R"("seed": 0)") {
    return fmt::format(R"({{"type": "sprite", "name": "s", "file": "{}", "position": [100, 50], {}}})", file,
                       keys);
  }

  /// The frame's number at each tenth of a second.
  static std::string frames_of(const std::string& layer) {
    std::string numbers;
    for (int tenth = 0; tenth < 8; ++tenth)
      numbers += summary(fact_of(scene(layer), tenth / 10.0, "s", "frame"));
    return numbers;
  }

  Scratch scratch;
  std::string ase = scratch.write("hero.aseprite", aseprite_file());
};

TEST_F(SpriteFiles, AsepritePlaysItsTagsWithTheirDurations) {
  EXPECT_EQ(frames_of(sprite(ase)), "01123011");
  EXPECT_EQ(frames_of(sprite(ase, R"("loop": false, "start": 0.1)")), "00112333");
  EXPECT_EQ(frames_of(sprite(ase, R"("animation": "swing")")), "01121101");
  EXPECT_EQ(frames_of(sprite(ase, R"("animation": "back", "fps": 5, "speed": 2)")), "21212121");
  EXPECT_THAT(messages_for(scene(sprite(ase, R"("animation": "bak")"))),
              one_message(R"(animation: no animation is called "bak"; did you mean "back"?)"));
}

TEST_F(SpriteFiles, AsepritesVisibleLayersAreBlendedAndKeepHardEdges) {
  const Image first = drawn(sprite(ase, R"("scale": 10)"));
  EXPECT_EQ(pixel_at(first, 89, 50), red);
  EXPECT_EQ(pixel_at(first, 90, 50), (Pixel{255, 0, 128, 255}));
  EXPECT_EQ(pixel_at(first, 100, 50), (Pixel{0, 0, 128, 255}));
  EXPECT_EQ(lit_box(drawn(sprite(ase, R"("scale": 10)"), 25)), (Rect{{80, 40}, {100, 60}}));
}

TEST_F(SpriteFiles, AParticlePlaysOneToo) {
  const std::string layer = shot(fmt::format(
      R"("position": [100, 50], "speed": 0, "size": 40, "texture": "{}", "animation": "back")", ase));
  EXPECT_EQ(pixel_at(drawn(layer, 0), 85, 50), blue);
  EXPECT_EQ(pixel_at(drawn(layer, 10), 85, 50), green);
  EXPECT_EQ(pixel_at(drawn(layer, 19), 85, 50), blue);
}

TEST_F(SpriteFiles, AFileThatIsCutShortAnywhereIsALocatedError) {
  const std::string whole = aseprite_file();
  for (std::size_t size = 0; size < whole.size(); size += 7)
    EXPECT_THAT(messages_for(scene(sprite(scratch.write("cut.ase", whole.substr(0, size))))),
                one_message("layers[0].file: cannot read"))
        << size;
}

TEST_F(SpriteFiles, AnAtlasMayTurnTrimAndNumberItsFrames) {
  Image page({4, 2}, blue);
  page.at(0, 0) = red;  // the left end of a frame that lies turned
  page.at(0, 1) = green;
  scratch.write("page.png", page);
  const std::string atlas = scratch.write("atlas.json", R"({"frames": [
      {"filename": "run_10.png", "frame": {"x": 2, "y": 0, "w": 2, "h": 2}},
      {"filename": "idle.png", "frame": {"x": 1, "y": 0, "w": 1, "h": 1}},
      {"filename": "run_9.png", "frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "rotated": true,
       "spriteSourceSize": {"x": 2, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 2}}], "meta": {"image": "C:\\art\\page.png"}})");
  const std::string run = sprite(atlas, R"("animation": "run", "fps": 10)");
  EXPECT_EQ(frames_of(run), "20202020");
  EXPECT_EQ(pixel_at(drawn(run), 100, 50), red);
  EXPECT_EQ(pixel_at(drawn(run), 101, 50), green);
  EXPECT_EQ(pixel_at(drawn(run, 6), 99, 49), blue);
  EXPECT_THAT(messages_for(scene(sprite(scratch.write(
                  "bad.json", replace_all(contents_of(atlas), R"("x": 2, "y": 0, "w": 2, "h": 2)",
                                          R"("x": 3, "y": 0, "w": 2, "h": 2)"))))),
              one_message(R"(line 2, column 43: the frame "run_10.png" reaches beyond its image of 4x2)"));
}

TEST_F(SpriteFiles, OurOwnSheetsReadBackFrameForFrame) {
  const std::string settings =
      R"("canvas": [40, 30], "fps": 30, "duration": 0.4, "background": "transparent")";
  const std::string effect = scene(
      R"({"type": "rect", "size": [6, 4], "color": "red", "position": {"keys": [{"t": 0, "value": [4, 4]}, {"t": 0.4, "value": [28, 16]}]}})",
      settings);
  scratch.write("fx.json", effect);
  run_ok(scratch, "fxreel render fx.json --sprite-sheet --size 40x30 --trim -o sheet.png");
  const LoadedScene played = load(scene(
      fmt::format(R"({{"type": "sprite", "file": "{}", "position": [20, 15]}})", scratch.path("sheet.json")),
      settings));
  EXPECT_EQ(render_frames(played, first_frames(12)), render_frames(load(effect), first_frames(12)));
}

TEST_F(SpriteFiles, ALoopHoldsAWholeNumberOfPlays) {
  EXPECT_THAT(changes_in(looped(sprite(ase), R"("duration": 1.25)")), one_message("speed: 1 becomes 1.2"));
}

}  // namespace

}  // namespace fxreel::test
