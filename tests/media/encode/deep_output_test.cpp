// What the formats keep of a picture: gentle gradients, more than 8 bits, and transparency.

#include <ImfRgbaFile.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstring>
#include <set>

#include "support/clips.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

class DeepOutput : public testing::Test {
 protected:
  static constexpr int width = 320;
  static constexpr int height = 64;

  /// From left to right over eight levels of grey.
  DeepOutput() {
    scratch.write("ramp.json",
                  scene(R"({"type": "gradient", "colors": ["#101010", "#181818"], "angle": -90})",
                        R"("canvas": [320, 64], "duration": 0.1, "fps": 30, "hdr": true)"));
  }

  template <class Sample>
  std::vector<Sample> samples_of(std::string_view file, std::string_view format) const {
    const std::string bytes = run_ok(
        scratch, fmt::format("ffmpeg -v error -i {} -frames 1 -pix_fmt {} -f rawvideo -", file, format));
    std::vector<Sample> samples(bytes.size() / sizeof(Sample));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    return samples;
  }

  static double ramp_at(int x) { return 16 + 8 * (x + 0.5) / width; }

  /// How far the first plane's middle row strays from the ramp, in levels of 8-bit RGB.
  double worst_error_in_10_bits(std::string_view file, std::string_view format) const {
    const auto luma = samples_of<std::uint16_t>(file, format);
    double worst = 0;
    for (int x = 0; x < width; ++x)
      worst = std::max(
          worst, std::abs((luma.at(static_cast<unsigned>(32 * width + x)) - 64) * 255.0 / 876 - ramp_at(x)));
    return worst;
  }

  Scratch scratch;
};

TEST_F(DeepOutput, ADarkGradientHasNoBandsInADefaultMp4) {
  run_ok(scratch, "fxreel render ramp.json -o a.mp4 --set hdr=false");
  const auto luma = samples_of<std::uint8_t>("a.mp4", "yuv420p");
  for (int left = 0; left < width; left += 8) {
    double sum = 0;
    for (int i = 0; i < 8 * height; ++i) sum += luma.at(static_cast<unsigned>(i / 8 * width + left + i % 8));
    // A band strays by over half a level.
    EXPECT_NEAR((sum / 8 / height - 16) * 255 / 219, (ramp_at(left) + ramp_at(left + 7)) / 2, 0.25) << left;
  }
}

TEST_F(DeepOutput, FlatColourIsNotDithered) {
  run_ok(scratch,
         "fxreel render ramp.json -o a.mp4 --quality final --set 'layers=[]' --set 'background=#141415' "
         "--codec-option qp=0");
  const auto planes = samples_of<std::uint8_t>("a.mp4", "yuv420p");
  EXPECT_EQ(std::set(planes.begin(), planes.end()), (std::set<std::uint8_t>{33, 128}));
}

TEST_F(DeepOutput, AnHdrSceneReachesProResAndHevcWithTenBits) {
  run_ok(scratch,
         "fxreel render ramp.json -o a.mov --codec-option global_quality=118 && "
         "fxreel render ramp.json -o a.mp4 --codec hevc --codec-option x265-params=lossless=1 && "
         "fxreel render ramp.json -o b.mp4 --codec hevc --bit-depth 8");
  EXPECT_LT(worst_error_in_10_bits("a.mov", "yuv422p10le"), 0.35);
  EXPECT_LT(worst_error_in_10_bits("a.mp4", "yuv420p10le"), 0.2);
  EXPECT_EQ(probe_clip(scratch, "stream=pix_fmt", "a.mp4"), "yuv420p10le\n");
  EXPECT_EQ(probe_clip(scratch, "stream=pix_fmt", "b.mp4"), "yuv420p\n");
}

TEST_F(DeepOutput, ADeepPngHasALevelForEachColumn) {
  run_ok(scratch, "fxreel render ramp.json -o a.png --bit-depth 16");
  const auto rgb = samples_of<std::uint16_t>("a.png", "rgb48le");
  for (int x = 0; x < width; ++x)
    ASSERT_NEAR(rgb.at(static_cast<std::size_t>(3 * x)) / 257.0, ramp_at(x), 0.02) << x;
}

TEST_F(DeepOutput, ExrHoldsLinearLightBeyondWhite) {
  scratch.write("light.json",
                scene(R"({"type": "rect", "size": [1, 1], "position": [0.5, 0.5], "color": "#808080"},
      {"type": "rect", "size": [1, 1], "position": [1.5, 0.5]}, {"type": "rect", "size": [1, 1], "position": [1.5, 0.5], "blend": "add"},
      {"type": "rect", "size": [1, 1], "position": [2.5, 0.5], "opacity": 0.5},
      {"type": "rect", "size": [1, 1], "position": [3.5, 0.5], "color": "#808080", "blend": "add"})",
                      R"("canvas": [4, 1], "hdr": true, "background": "transparent")"));
  run_ok(scratch, "fxreel render light.json -o a.exr");
  std::array<Imf::Rgba, 4> pixels{};
  Imf::RgbaInputFile file(scratch.path("a.exr").c_str());
  file.setFrameBuffer(pixels.data(), 1, pixels.size());
  file.readPixels(0);
  std::vector<float> greens;
  std::vector<float> alphas;
  for (const Imf::Rgba& pixel : pixels) {
    greens.push_back(pixel.g);
    alphas.push_back(pixel.a);
  }
  EXPECT_THAT(greens, testing::Pointwise(testing::FloatNear(0.005F), {0.216F, 4.954F, 0.5F, 0.216F}));
  EXPECT_THAT(alphas, testing::ElementsAre(1, 1, 0.5, 0));
}

TEST_F(DeepOutput, DeepFramesResumeAndEncodeWithTheirDepth) {
  for (const std::string frames : {"png/ --bit-depth 16", "exr/%04d.exr"}) {
    run_ok(scratch, "fxreel render ramp.json --frames 0-1 -o " + frames);
    EXPECT_THAT(run_ok(scratch, "fxreel render ramp.json --resume -o " + frames),
                testing::HasSubstr("1 frame and 2 kept"));
    run_ok(scratch,
           fmt::format("fxreel encode {} -o a.mp4 --codec hevc --codec-option x265-params=lossless=1",
                       frames.substr(0, 4)));
    EXPECT_LT(worst_error_in_10_bits("a.mp4", "yuv420p10le"), 0.2) << frames;
  }
}

TEST_F(DeepOutput, ADepthThatAFormatLacksIsRefused) {
  for (const std::string_view output :
       {"a.mp4 --bit-depth 10", "a.png --bit-depth 10", "a.exr --bit-depth 8", "a.mov --bit-depth 16",
        "a.png --bit-depth 16 --sprite-sheet", "a.exr --sprite-sheet", "a.png --bit-depth many"})
    EXPECT_EQ(run(scratch, fmt::format("fxreel render ramp.json -o {}", output)).code, 2) << output;
  EXPECT_THAT(scratch.files(), testing::ElementsAre("ramp.json"));
}

TEST_F(DeepOutput, AGifIsClearWhereTheFramesAreMostlyClear) {
  // It moves, and one frame in between covers everything.
  scratch.write(
      "box.json",
      scene(
          R"({"type": "rect", "size": [4, 8], "color": "red", "position": {"keys": [{"t": 0, "value": [2, 4]}, {"t": 0.3, "value": [14, 4]}]}},
      {"type": "rect", "size": [16, 1], "position": [8, 0.5], "color": "#00ff0040"},
      {"type": "rect", "size": "frame", "color": "red", "start": 0.05, "end": 0.15})",
          R"("canvas": [16, 8], "fps": 10, "duration": 0.4, "background": "transparent")"));
  run_ok(scratch, "fxreel render box.json -o a.gif && fxreel render box.json -o f/");
  const std::vector<Image> frames = decode_clip(scratch, "a.gif", {16, 8});
  ASSERT_EQ(frames.size(), 4U);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Image png = scratch.read_image(fmt::format("f/{:05}.png", i));
    for (std::size_t at = 0; at < png.pixels().size(); ++at) {
      const Pixel shown = frames[i].pixels()[at];
      ASSERT_EQ(shown.a == 0 ? Pixel{} : shown, png.pixels()[at].a < 128 ? Pixel{} : png.pixels()[at])
          << i << ' ' << at;
    }
  }
}

TEST_F(DeepOutput, ASheetsClearPixelsTakeTheColourNextToThem) {
  scratch.write("dot.json",
                scene(R"({"type": "circle", "radius": 5, "position": [16, 16], "color": "#ff8000"})",
                      R"("canvas": [32, 32], "fps": 30, "background": "transparent")"));
  run_ok(scratch, "fxreel render dot.json -o sheet.png --sprite-sheet --frames 0-11:2");
  const Image sheet = scratch.read_image("sheet.png");
  for (int x = 8; x < 28; ++x)
    EXPECT_LE(difference(sheet.at(x, 18), {255, 128, 0, sheet.at(x, 18).a}), 16) << x;
  EXPECT_EQ(sheet.at(8, 18).a, 0);

  const Value data = json_value(scratch.read("sheet.json"));
  std::vector<double> durations;
  for (const Member& frame : *data.find("frames")->object())
    durations.push_back(*frame.value.find("duration")->number());
  EXPECT_THAT(durations, testing::ElementsAre(67, 66, 67, 67, 66, 67));
  EXPECT_EQ(*data.find("meta")->find("frameRate")->number(), 15);
}

}  // namespace
}  // namespace fxreel::test
