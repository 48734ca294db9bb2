// Every clip format, decoded again and compared with the frames that went in.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "media/encode/clear_pixels.hpp"
#include "media/encode/encoder.hpp"
#include "media/encode/palette.hpp"
#include "support/clips.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr PixelSize clip_size{64, 48};

Image laid_over(Image image, int grey) {
  for (Pixel& p : image.pixels()) {
    const auto level = [&](int own) {
      return static_cast<std::uint8_t>((own * p.a + grey * (255 - p.a) + 127) / 255);
    };
    p = {level(p.r), level(p.g), level(p.b), 255};
  }
  return image;
}

double mean_difference(const Image& a, const Image& b) {
  const auto of_pixels = [](Pixel p, Pixel q) { return difference(p, q); };
  return std::inner_product(a.pixels().begin(), a.pixels().end(), b.pixels().begin(), 0.0, std::plus(),
                            of_pixels) /
         static_cast<double>(a.size().area());
}

class ClipFormats : public testing::Test {
 protected:
  /// Six frames of a box that moves across odd and even pixels, and a half-clear one.
  ClipFormats() {
    scratch.write("s.json",
                  scene(R"({"type": "rect", "size": [20, 16], "color": "#3060e080", "position": [40, 10]},
        {"type": "rect", "size": [15, 15], "color": "#f0d080", "rotation": 20,
         "position": {"keys": [{"t": 0, "value": [12, 33]}, {"t": 0.2, "value": [54, 33]}]}})",
                        R"("canvas": [64, 48], "duration": 0.2, "fps": 30, "background": "#204030")"));
  }

  std::vector<Image> direct(const std::string& background) const {
    return render_frames(load_file(scratch.path("s.json"), {.set = {"background=" + background}}),
                         {0, 1, 2, 3, 4, 5});
  }

  std::vector<Image> through(const std::string& file, std::string_view options) const {
    const Finished finished =
        run(scratch, fmt::format("fxreel render s.json --quiet -o {} {}", file, options));
    EXPECT_EQ(finished.err, "") << file;
    return decode_clip(scratch, file, clip_size);
  }

  Scratch scratch;
};

TEST_F(ClipFormats, EachHoldsItsFrames) {
  struct Case {
    std::string file, options, codec;
    double tolerance;  // levels, on average
  };
  const std::vector<Image> expected = direct("#204030");
  for (const Case& each : std::vector<Case>{{"a.M4V", "", "h264,High,yuv420p", 4},
                                            {"a.mp4", "--codec HEVC", "hevc,Main,yuv420p", 4},
                                            {"a.WebM", "", "vp9,Profile 0,yuv420p", 4},
                                            {"a.MOV", "", "prores,HQ,yuv422p10le", 2},
                                            {"b.mov", "--codec prores_4444", "prores,4444,yuv444p12le", 1},
                                            {"a.mkv", "", "ffv1,unknown,bgr0", 0},
                                            {"a.GIF", "", "gif,unknown,bgra", 0},
                                            {"a.apng", "", "apng,unknown,rgb24", 0},
                                            {"a.WEBP", "", "", 4},
                                            {"b.webp", "--codec-option lossless=1", "", 0}}) {
    const std::vector<Image> frames = through(each.file, each.options);
    ASSERT_EQ(frames.size(), 6U) << each.file;
    for (std::size_t i = 0; i < 6; ++i)
      EXPECT_LE(mean_difference(frames[i], expected[i]), each.tolerance) << each.file;
    EXPECT_LE(difference(frames[5].at(2, 46), expected[5].at(2, 46)), 3) << each.file;
    if (each.codec.empty()) continue;
    EXPECT_THAT(probe_clip(scratch, "stream=codec_name,profile,pix_fmt", each.file),
                testing::StartsWith(each.codec));
  }
  EXPECT_THAT(scratch.read("a.mp4"), HasSubstr("hvc1"));
  EXPECT_EQ(raw_frames(run_ok(scratch, "fxreel render s.json -o -"), clip_size), expected);
}

TEST_F(ClipFormats, AlphaOverBlackGreyAndWhiteMatchesADirectRender) {
  // The most that any pixel may be off. An edge that had mixed with black would be off by 40 and more.
  for (const auto& [file, tolerance] : std::vector<std::pair<std::string, int>>{
           {"a.mov", 5}, {"a.mkv", 2}, {"a.apng", 2}, {"a.webm", 20}, {"a.webp", 20}}) {
    const std::vector<Image> frames = through(file, "--set background=transparent");
    ASSERT_EQ(frames.size(), 6U) << file;
    for (const int grey : {0, 128, 255}) {
      const std::vector<Image> expected = direct(fmt::format("#{0:02x}{0:02x}{0:02x}", grey));
      for (std::size_t i = 0; i < 6; ++i) {
        EXPECT_LE(difference(laid_over(frames[i], grey), expected[i]), tolerance) << file << " over " << grey;
        EXPECT_LE(mean_difference(laid_over(frames[i], grey), expected[i]), 1) << file << " over " << grey;
      }
    }
  }
}

TEST_F(ClipFormats, AdditiveGlowKeepsItsBrightnessOverBlack) {
  scratch.write("s.json",
                scene(R"({"type": "points", "count": 60, "size": 14, "max_alpha": 0.8, "color": "#ff8030",
                                    "blend": "add"})",
                      R"("canvas": [64, 48], "duration": 0.2, "fps": 30)"));
  const double expected = light_in(direct("black").back());
  ASSERT_GT(expected, 100);
  for (const std::string file : {"a.mov", "a.webm", "a.webp"}) {
    const Image frame = through(file, "--set background=transparent").back();
    EXPECT_NEAR(light_in(laid_over(frame, 0)), expected, 0.02 * expected) << file;
  }
}

TEST(ClearPixels, TakeTheColourOfVisibleOnesAndCountForNothing) {
  Image image({5, 3});
  image.at(0, 0) = {200, 100, 0, 30};
  image.at(1, 0) = {0, 100, 40, 10};
  EXPECT_EQ(halved_by_alpha(image).at(0, 0), (Pixel{150, 100, 10, 10}));
  color_clear_pixels(image);
  EXPECT_EQ(image.at(0, 0), (Pixel{200, 100, 0, 30}));
  EXPECT_EQ(image.at(4, 2), (Pixel{150, 100, 10, 0}));

  Image row({16, 1});
  row.at(7, 0) = red;
  row.at(15, 0) = blue;
  color_clear_pixels(row);
  EXPECT_EQ(row.at(8, 0), (Pixel{255, 0, 0, 0}));
}

TEST_F(ClipFormats, OnlySubsampledFormatsPadAnOddSize) {
  for (const auto& [file, size] : std::vector<std::pair<std::string, std::string>>{
           {"a.webm --set background=transparent", "34x18"}, {"a.mov", "34x17"}, {"a.mkv", "33x17"}}) {
    EXPECT_THAT(run_ok(scratch, "fxreel render s.json --size 33x17 -o " + file), HasSubstr(size));
    EXPECT_EQ(probe_clip(scratch, "stream=width,height", file.substr(0, file.find(' '))),
              replace_all(size, "x", ",") + '\n');
  }
}

TEST_F(ClipFormats, DelaysAddUp) {
  run_ok(scratch, "for end in gif webp apng; do fxreel render s.json -o a.$end --frames 0-4; done");
  EXPECT_THAT(probe_numbers(scratch, "packet=duration", "a.gif"), ElementsAre(3, 4, 3, 3, 4));
  EXPECT_THAT(webp_frame_ends(scratch.read("a.webp")), ElementsAre(33, 67, 100, 133, 167));
  EXPECT_THAT(probe_numbers(scratch, "packet=duration_time", "a.apng"),
              testing::AllOf(testing::SizeIs(5), testing::Each(testing::DoubleNear(1 / 30.0, 1e-4))));
}

TEST_F(ClipFormats, AGifRunsAtFiftyFramesASecondAtMost) {
  scratch.write("fast.json", R"({"canvas": [8, 8], "duration": 0.1, "fps": 60})");
  EXPECT_THAT(run(scratch, "fxreel render fast.json -o a.gif").err, HasSubstr("rendered at 50"));
  EXPECT_THAT(probe_numbers(scratch, "packet=duration", "a.gif"), ElementsAre(2, 2, 2, 2, 2));
}

TEST_F(ClipFormats, AGifsPaletteComesFromTheWholeClipAndItsDitherStandsStill) {
  scratch.write("s.json",
                scene(R"({"type": "gradient", "angle": 30, "colors": ["#102050", "#e0a040", "#205020"]},
                                   {"type": "rect", "size": [8, 8], "pin": "center", "color": "#ff00ff", "start": 0.15})",
                      R"("canvas": [64, 48], "duration": 0.2, "fps": 30)"));
  std::vector<Image> frames = through("a.gif", "");
  ASSERT_EQ(frames.size(), 6U);
  EXPECT_LE(mean_difference(frames[0], direct("black")[0]), 3);
  for (int i = 0; i < 64; ++i) {
    Pixel& late = frames[5].at(28 + i % 8, 20 + i / 8);
    EXPECT_EQ(late, (Pixel{255, 0, 255, 255}));
    late = frames[0].at(28 + i % 8, 20 + i / 8);
  }
  EXPECT_EQ(frames[5], frames[0]);
}

TEST(Palette, MixesTwoEntriesToTheMeanOfAColourThatHasNone) {
  ColorHistogram histogram;
  histogram.count(Image({100, 100}, {100, 100, 100, 255}));
  histogram.count(Image({100, 100}, {140, 140, 140, 255}));
  const Image between({8, 8}, {110, 110, 110, 255});
  histogram.count(between);
  const Palette palette(std::move(histogram), 2);
  std::array<std::uint8_t, 64> indices{};
  palette.write_indices(between, {indices.data(), 8});
  double sum = 0;
  for (const std::uint8_t index : indices) sum += palette.colors()[index].r;
  EXPECT_NEAR(sum / 64, 110, 0.5);
  for (const Pixel entry : palette.colors()) EXPECT_GT(std::abs(entry.r - 110), 5);
}

TEST_F(ClipFormats, WhatAFormatCannotHoldIsRefusedBeforeRendering) {
  for (const auto& [words, message] : std::vector<std::pair<std::string, std::string>>{
           {"a.mp4 --codec hevc --set background=transparent", "HEVC has no alpha"},
           {"a.mov --codec prores --set background=transparent", "choose --codec prores_4444"},
           {"a.webm --codec h264", "webm cannot hold h264; it takes vp9"},
           {"a.mp4 --codec divx", "h264, hevc"},
           {"a.png --codec h264", "for clips"},
           {"a.gif --fps 60", "at most 50 fps"},
           {"a.mp4 --codec hevc --size 8x8", "sides from 16"},
           {"a.webp --codec-option crf=1", "no option \"crf\""},
           {"a.webp --codec-option quality=101", "0 to 100"},
           {"a.mp4 --codec hevc --codec-option x265-params=nonsense=1", "nonsense"},
           {"- --json", "both write to standard output"}}) {
    const Finished finished = run(scratch, "fxreel render s.json -o " + words);
    EXPECT_EQ(finished.code, 2) << words;
    EXPECT_THAT(finished.err, HasSubstr(message)) << words;
  }
  EXPECT_THAT(scratch.files(), ElementsAre("s.json"));
}

TEST_F(ClipFormats, NvencWorksOrSaysWhatItNeeds) {
  const bool works = !problem_with(VideoCodec::h264_nvenc);
  const Finished finished =
      run(scratch, "fxreel render s.json -o a.mp4 --size 256x256 --codec h264_nvenc --codec-option cq=20");
  EXPECT_EQ(finished.code, works ? 0 : 4);
  EXPECT_EQ(finished.err.find("NVENC") != std::string::npos, !works) << finished.err;
  EXPECT_EQ(scratch.files().size(), works ? 2U : 1U);
  const Value encoders = *run(scratch, "fxreel doctor --json").json().find("encoders");
  EXPECT_EQ(*encoders.find("h264_nvenc"), Value(works));
  EXPECT_EQ(*encoders.find("prores_4444"), Value(true));
}

TEST_F(ClipFormats, ThreadsBoundTheEncoders) {
  run_ok(
      scratch,
      "fxreel render s.json -o a.mp4 --threads 1 && fxreel render s.json -o b.mp4 --threads 3 --codec hevc");
  EXPECT_THAT(scratch.read("a.mp4"), HasSubstr(" threads=1 "));
  EXPECT_THAT(scratch.read("b.mp4"), HasSubstr(" frame-threads=1 numa-pools=3 "));
}

TEST_F(ClipFormats, AClosedPipeIsAnOutputError) {
  const Finished finished =
      run(scratch, "set -o pipefail; fxreel render s.json -o - --set duration=60 | head -c 1");
  EXPECT_EQ(finished.code, 5);
  EXPECT_THAT(finished.err, HasSubstr("cannot write to standard output"));
}

TEST_F(ClipFormats, ASignalOrAFullDiskLeavesTheEarlierFile) {
  for (const std::string file : {"a.gif", "a.webp", "a.webm"}) {
    const Scratch folder;
    const std::string command =
        fmt::format("fxreel render s.json -o '{}' --set duration=9999", folder.write(file, "earlier"));
    EXPECT_EQ(run(scratch, fmt::format("{} &\nwhile kill -0 $! && ! ls '{}'/.fxreel-*; do sleep 0.02; done\n"
                                       "kill -TERM $!; wait $!",
                                       command, folder.folder().string()))
                  .code,
              143)
        << file;
    EXPECT_EQ(run(scratch, "ulimit -f 4; MESA_SHADER_CACHE_DISABLE=true " + command + " --frames 0-599").code,
              5)
        << file;
    EXPECT_THAT(folder.files(), ElementsAre(file));
    EXPECT_EQ(folder.read(file), "earlier");
  }
}

}  // namespace
}  // namespace fxreel::test
