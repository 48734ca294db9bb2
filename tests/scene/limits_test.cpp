// What lies past a limit is refused with the figure, by a process that has 2 GB.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include "support/import_files.hpp"
#include "support/process.hpp"

namespace fxreel::test {
namespace {

std::string list_of_copies(std::string_view item, int count) {
  std::string list(item);
  for (int i = 1; i < count; ++i) list.append(",").append(item);
  return list;
}

std::string nested_in(std::string_view opening, std::string_view closing, int depth) {
  std::string text;
  for (int i = 0; i < depth; ++i) text += opening;
  for (int i = 0; i < depth; ++i) text += closing;
  return text;
}

class MemoryCap : public testing::Test {
 protected:
  Finished capped(std::string_view words) const {
    return run(scratch, fmt::format("ulimit -v 2097152; fxreel {}", words));
  }

  testing::AssertionResult refuses(std::string_view words, int code, std::string_view figure) const {
    const std::vector<std::string> before = scratch.files();
    const Finished finished = capped(words);
    if (finished.code == code && finished.err.find(figure) != std::string::npos && scratch.files() == before)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "exit " << finished.code << ": " << finished.err.substr(0, 500);
  }

  testing::AssertionResult refuses_file(const std::string& name, std::string_view bytes,
                                        std::string_view figure) const {
    scratch.write(name, bytes);
    return refuses("validate " + name, 3, figure);
  }

  /// 0.json uses 1.json some number of times, and so on. `list` is "layers" or "shots".
  void write_levels(std::string_view list, int levels, int uses, std::string_view last) const {
    for (int i = 0; i < levels; ++i) {
      const std::string use =
          fmt::format(R"({{"{}": "{}.json"}})", list == "shots" ? "scene" : "preset", i + 1);
      scratch.write(fmt::format("{}.json", i),
                    fmt::format(R"({{"{}": [{}]}})", list, list_of_copies(use, uses)));
    }
    scratch.write(fmt::format("{}.json", levels), last);
  }

  /// A mebibyte in one value.
  static std::string wordy_layer() {
    return fmt::format(R"({{"type": "tiles", "rows": ["1{}"]}})", std::string(1U << 20U, ' '));
  }

  Scratch scratch;
};

TEST_F(MemoryCap, FileSize) {
  run_ok(scratch, "truncate -s 3G big.json big.plist big.pex big.tmx big.png");
  for (const std::string ending : {"json", "plist", "pex", "tmx"})
    EXPECT_TRUE(refuses("validate big." + ending, 3, "3221225472 bytes, and the limit is 16777216"))
        << ending;
  EXPECT_TRUE(refuses_file("s.json", scene(R"({"type": "image", "file": "big.png"})"), "limit is 536870912"));
  run_ok(scratch, "truncate -s 17M big.plist");
  EXPECT_TRUE(
      refuses_file("s.json", scene(R"({"type": "emitter", "file": "big.plist"})"), "limit is 16777216"));
  EXPECT_TRUE(refuses("validate /dev/zero", 3, "not a regular file"));
}

TEST_F(MemoryCap, Nesting) {
  EXPECT_TRUE(refuses_file("s.json", nested_in("[", "]", 500'000), "more than 128 deep"));
  EXPECT_TRUE(refuses_file("s.plist", nested_in("<dict>", "</dict>", 200'000), "more than 128 deep"));
  EXPECT_TRUE(refuses_file("s.tmx", nested_in("<group>", "</group>", 200'000), "more than 128 deep"));
  EXPECT_TRUE(refuses_file("s.json", scene(nested_in(R"({"type": "group", "children": [)", "]}", 33)),
                           "more than 32 deep"));
}

TEST_F(MemoryCap, Layers) {
  EXPECT_TRUE(
      refuses_file("s.json", scene(list_of_copies(R"({"type": "rect"})", 50'001)), "more than 50000 layers"));
}

TEST_F(MemoryCap, Particles) {
  for (
      const std::string_view layers :
      {R"({"type": "points", "count": 1e9})", R"({"type": "hose", "rate": 1e8, "life": 100})",
       R"({"type": "hose", "bursts": [{"t": 0, "count": 1e6, "every": 0.001}]})",
       R"({"type": "hose", "name": "a", "rate": 1e4}, {"type": "hose", "spawn": {"from": "a", "count": 1e6}})"})
    EXPECT_TRUE(refuses_file("s.json", scene(layers), "20000000")) << layers;
  EXPECT_TRUE(refuses_file("s.plist", particle_plist({{"maxParticles", "2000000000"}}), "1000000"));
}

TEST_F(MemoryCap, Pixels) {
  EXPECT_TRUE(refuses("render motes -o a.png --size 100000x100000", 2, "16384"));
  EXPECT_TRUE(refuses("render motes -o a.png --set 'canvas=[1e6,1e6]'", 2, "the limit is 16384 a side"));
  EXPECT_TRUE(
      refuses("render motes -o a.png --sprite-sheet --size 4000x4000", 2, "the limit is 16384 a side"));
  std::string png = contents_of(scratch.write("wide.png", Image({1, 1}, red)));
  png.replace(16, 8, std::string("\0\0\x3E\x80\0\0\x3E\x80", 8));  // 16,000 a side
  const uLong checksum = crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17);
  for (std::size_t i = 0; i < 4; ++i) png[29 + i] = static_cast<char>(checksum >> (24 - 8 * i));
  scratch.write("wide.png", png);
  EXPECT_TRUE(
      refuses_file("s.json", scene(R"({"type": "image", "file": "wide.png"})"), "limit is 201326592"));
}

TEST_F(MemoryCap, Frames) {
  EXPECT_TRUE(refuses("render motes -o a.mp4 --set duration=1e6 --fps 1000", 2,
                      "1000000000 frames, and the limit for one command is 10000000"));
  EXPECT_TRUE(refuses("encode . -o a.mp4 --frames 0-999999999", 2, "10000000"));
}

TEST_F(MemoryCap, Steps) {
  constexpr std::string_view quick_clock =
      R"("step_rate": 10000, "time_scale": 1000, "duration": 101, "fps": 1)";
  scratch.write("s.json", scene(R"({"type": "body"})", quick_clock));
  scratch.write("shot.json", R"({"shots": [{"scene": "s.json", "from": 100, "duration": 1}], "fps": 1})");
  for (const std::string_view words :
       {"render s.json -o frames/", "render s.json -o a.mp4", "render shot.json -o a.png"})
    EXPECT_TRUE(refuses(words, 3, "1000000000 steps of simulation, and the limit is 20000000")) << words;
  for (const std::string_view words : {"inspect s.json --time 100", "inspect shot.json"})
    EXPECT_TRUE(refuses(words, 3, "steps of simulation, and the limit is 20000000")) << words;
  // In a loop, these work through a whole lap before its first frame.
  scratch.write("s.json", scene(R"({"type": "emitter", "rate": 1})", quick_clock));
  EXPECT_TRUE(refuses("inspect s.json --loop", 3, "the limit is 20000000"));
  scratch.write("s.json", scene(R"({"type": "rect", "name": "a"})", quick_clock));
  EXPECT_TRUE(refuses(R"(inspect s.json --loop --set 'camera={"follow": "a", "lag": 1}')", 3,
                      "the limit is 20000000"));
  // Points take no steps.
  scratch.write("s.json", scene(R"({"type": "points"})", quick_clock));
  EXPECT_EQ(capped("inspect s.json --time 100").code, 0);
}

TEST_F(MemoryCap, SweepCells) {
  EXPECT_TRUE(refuses("preview motes -o g --sweep seed=$(seq -s, 9000) --sweep duration=$(seq -s, 9000)", 2,
                      "81000000 cells for each scene, and the limit is 1024"));
}

TEST_F(MemoryCap, InflatedTexturesAndTiles) {
  const std::string zeros = base64(gzip_packed(std::string(100U << 20U, '\0')));
  EXPECT_TRUE(
      refuses_file("s.plist", particle_plist({{"textureImageData", zeros}}), "more than 83886080 bytes"));
  const auto map_of = [&zeros](int side) {
    return fmt::format(R"(<map width="{0}" height="{0}" tilewidth="1" tileheight="1"><layer>
      <data encoding="base64" compression="gzip">{1}</data></layer></map>)",
                       side, zeros);
  };
  EXPECT_TRUE(refuses_file("s.tmx", map_of(2), "more than 16 bytes"));
  EXPECT_TRUE(refuses_file("s.tmx", map_of(5120), "more than 16777216 cells"));
}

TEST_F(MemoryCap, PresetsInCirclesOrThatMultiply) {
  write_levels("layers", 3, 30, scene(R"({"preset": "1.json"})"));
  EXPECT_TRUE(refuses("validate 0.json", 3, "includes itself"));
  write_levels("layers", 17, 1, R"({"type": "rect"})");
  EXPECT_TRUE(refuses("validate 0.json", 3, "more than 16 deep"));
  write_levels("layers", 12, 10, R"({"type": "rect"})");
  EXPECT_TRUE(refuses("validate 0.json", 3, "more than 50000 layers"));
  write_levels("layers", 4, 10, wordy_layer());
  EXPECT_TRUE(refuses("validate 0.json", 3, "values, and the limit is 4000000"));
}

TEST_F(MemoryCap, AnOverrideThatMultiplies) {
  const std::string variants =
      fmt::format(R"("variants": {{"landscape": {{"*.rows": ["1{}"]}}}})", std::string(1U << 20U, ' '));
  EXPECT_TRUE(refuses_file("s.json", scene(list_of_copies(R"({"type": "tiles"})", 2500), variants),
                           "values, and the limit is 4000000"));
}

TEST_F(MemoryCap, ShotsInCirclesOrThatMultiply) {
  write_levels("shots", 2, 10, R"({"shots": [{"scene": "0.json"}]})");
  EXPECT_TRUE(refuses("validate 0.json", 3, "would play itself"));
  write_levels("shots", 9, 1, "{}");
  EXPECT_TRUE(refuses("validate 0.json", 3, "more than 8 deep"));
  write_levels("shots", 8, 100, "{}");
  EXPECT_TRUE(refuses("validate 0.json", 3, "more than 1000 shots"));
  write_levels("shots", 1, 1000, fmt::format(R"({{"description": "{}"}})", std::string(8U << 20U, ' ')));
  EXPECT_TRUE(refuses("validate 0.json", 3, "values, and the limit is 2000000"));
}

}  // namespace
}  // namespace fxreel::test
