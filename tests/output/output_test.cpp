// PNG files and clips, read back by FFmpeg's own tools.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "base/dither.hpp"
#include "base/random.hpp"
#include "media/encode/png_writer.hpp"
#include "media/encode/yuv.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Image noise(PixelSize size) {
  Image image(size);
  int id = 0;
  for (Pixel& pixel : image.pixels()) {
    const auto level = [key = RandomKey(1).child(id++)](int channel) {
      return static_cast<std::uint8_t>(256 * key.uniform(channel));
    };
    pixel = {level(0), level(1), level(2), level(3)};
  }
  return image;
}

class Output : public testing::Test {
 protected:
  Output() { scratch.write("red.json", R"({"background": "red", "duration": 1})"); }

  std::string probe(std::string_view entries, std::string_view file) const {
    return run_ok(scratch, fmt::format("ffprobe -v error -count_frames -show_entries {} -of csv=p=0 '{}'",
                                       entries, file));
  }

  std::vector<std::uint8_t> decoded(std::string_view file) const {
    const std::string bytes = run_ok(scratch, fmt::format("ffmpeg -v error -i '{}' -f rawvideo -", file));
    return {bytes.begin(), bytes.end()};
  }

  Scratch scratch;
};

TEST(Yuv, MatchesBt709AtEveryWidth) {
  for (const int width : {1, 2, 15, 16, 33, 64, 67}) {
    const Image image = noise({width, 3});
    const int even = padded_to_even(image.size()).width;
    std::vector<std::uint8_t> luma(static_cast<std::size_t>(even * 4));
    std::vector<std::uint8_t> blue_part(luma.size() / 4);
    std::vector<std::uint8_t> red_part(luma.size() / 4);
    convert_to_yuv420(image,
                      {{luma.data(), even}, {blue_part.data(), even / 2}, {red_part.data(), even / 2}});
    std::vector<Vec2> chroma(red_part.size(), {128, 128});
    for (int i = 0; i < even * 4; ++i) {
      const Pixel p = image.at(std::min(i % even, width - 1), std::min(i / even, 2));
      const double y = 0.2126 * p.r + 0.7152 * p.g + 0.0722 * p.b;
      ASSERT_NEAR(luma[static_cast<std::size_t>(i)], 16 + 219 * y / 255, 0.51) << width;
      const int block = i / even / 2 * (even / 2) + i % even / 2;
      Vec2& sum = chroma[static_cast<std::size_t>(block)];
      sum = sum + Vec2{(p.b - y) / 1.8556, (p.r - y) / 1.5748} * (224.0 / 255 / 4);
    }
    for (std::size_t i = 0; i < chroma.size(); ++i) {
      ASSERT_NEAR(blue_part[i], chroma[i].x, 0.51) << width;
      ASSERT_NEAR(red_part[i], chroma[i].y, 0.51) << width;
    }
  }
}

TEST(Yuv, DithersAPartByBayersMatrixAndLeavesTheRest) {
  const Image image = noise({96, 32});
  for (const int width : {2, 10, 16, 48, 70}) {
    std::vector<std::uint8_t> samples(3 * image.size().area());
    const Yuv420Planes planes{{samples.data(), 288}, {&samples[96], 288}, {&samples[192], 288}};
    dither_to_yuv420(image, {16, 16, width, 14}, planes);
    const auto is_inside = [width](int x, int y) { return x >= 16 && x < 16 + width && y >= 16 && y < 30; };
    const auto level = [](int fine, int x, int y) {
      return (fine + (2 * dither_rank(x, y) + 1) * 512) >> 16;
    };
    for (int i = 0; i < 96 * 32; ++i) {
      const int x = i % 96;
      const int y = i / 96;
      ASSERT_EQ(*planes.y.at(x, y), is_inside(x, y) ? level(FineYuv(image.at(x, y)).y, x, y) : 0) << width;
      int u = 0;
      for (int corner = 0; corner < 4; ++corner)
        u += FineYuv(image.at(x / 2 * 2 + corner % 2, y / 2 * 2 + corner / 2)).u;
      ASSERT_EQ(*planes.u.at(x / 2, y / 2), is_inside(x, y) ? level(u / 4, x / 2, y / 2) : 0) << width;
    }
  }
}

TEST(Png, TheBytesDoNotDependOnWhereTheCompressorLies) {
  // Few colours, so that many places share a hash. One address in thousands gave other bytes.
  Image image({100, 5}, black);
  for (std::size_t i = 0; i < 500; ++i)
    image.pixels()[i].r = RandomKey().uniform(static_cast<int>(i)) < 0.4 ? 1 : 0;
  const std::string first = encode_png(image, Transparency::opaque);
  std::vector<std::string> ballast;  // never touched, so it takes no memory
  for (int i = 0; i < 20'000; ++i) {
    ballast.emplace_back().reserve(64U << 10U);
    ASSERT_EQ(encode_png(image, Transparency::opaque), first) << i;
  }
}

TEST_F(Output, APngHoldsEvenNoise) {
  const Image image = noise({701, 403});
  scratch.write("noise.png", image);
  EXPECT_EQ(scratch.read_image("noise.png"), image);
}

TEST_F(Output, APngIsRgbWhenOpaqueAndStraightAlphaWhenNot) {
  run_ok(scratch,
         "fxreel render red.json -o a.png && fxreel render red.json -o b.png --set 'background=#ff000080'");
  EXPECT_EQ(probe("stream=pix_fmt", "a.png"), "rgb24\n");
  EXPECT_EQ(scratch.read_image("b.png"), Image({480, 320}, {255, 0, 0, 128}));
}

TEST_F(Output, FramesAreNamedByTheirNumbers) {
  run_ok(scratch,
         "fxreel render red.json -o new/dir/ --frames 0-1,30-50:10 --size 8x8 && "
         "fxreel render red.json -o '100%/f_%03d.PNG' --time 0.5 --fps 24 && "
         "fxreel render red.json -o '{device}.png' --device iphone --device iphone:portrait");
  EXPECT_THAT(scratch.files(), ElementsAre("100%/f_012.PNG", "iphone-portrait.png", "iphone.png",
                                           "new/dir/00000.png", "new/dir/00001.png", "new/dir/00030.png",
                                           "new/dir/00040.png", "new/dir/00050.png", "red.json"));
}

TEST_F(Output, AClipIsConvertedAndTaggedAsBt709AtAnySize) {
  for (const PixelSize size : {PixelSize{480, 320}, PixelSize{1920, 1080}}) {
    run_ok(scratch, fmt::format("fxreel render red.json -o a.mp4 --frames 0-1 --size {}", to_string(size)));
    EXPECT_EQ(
        probe("stream=codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries", "a.mp4"),
        "h264,yuv420p,tv,bt709,bt709,bt709\n");
    const std::vector<std::uint8_t> planes = decoded("a.mp4");
    EXPECT_EQ(planes.at(0), 63);
    EXPECT_EQ(planes.at(size.area()), 102);
    EXPECT_EQ(planes.at(size.area() * 5 / 4), 240);
  }
}

TEST_F(Output, AClipHasExactlyItsFramesAndItsIndexFirst) {
  run_ok(scratch,
         "fxreel render red.json -o a.mp4 --fps 29.97 && fxreel render red.json -o one.mp4 --frames 7");
  EXPECT_EQ(probe("stream=r_frame_rate,duration,nb_read_frames", "a.mp4"), "30000/1001,1.001000,30\n");
  EXPECT_EQ(probe("stream=nb_read_frames", "one.mp4"), "1\n");
  EXPECT_LT(scratch.read("a.mp4").find("moov"), scratch.read("a.mp4").find("mdat"));
}

TEST_F(Output, AClipKeepsItsFramesInOrder) {
  scratch.write(
      "ramp.json",
      scene(R"({"type": "rect", "opacity": {"keys": [{"t": 0, "value": 0}, {"t": 1, "value": 1}]}})",
            R"("canvas": [16, 16])"));
  run_ok(scratch, "fxreel render ramp.json -o a.mp4 --frames 10-59 --threads 4 --codec-option qp=0");
  const std::vector<std::uint8_t> planes = decoded("a.mp4");
  ASSERT_EQ(planes.size(), 50U * 384);
  for (std::size_t i = 0; i < 50; ++i)
    EXPECT_NEAR(planes[i * 384], 16 + 219 * static_cast<double>(i + 10) / 60, 1);
}

TEST_F(Output, AnOddSizeIsPaddedInTheEncoderAloneAndReported) {
  const Finished clip =
      run(scratch, "fxreel render red.json -o a.mp4 --frames 0 --device iphone-16:portrait --json");
  EXPECT_THAT(clip.err, HasSubstr("1179x2556 is padded to 1180x2556"));
  EXPECT_EQ(*clip.json().find("outputs")->list()->front().find("padded"), Value(true));
  EXPECT_EQ(probe("stream=width,height", "a.mp4"), "1180,2556\n");
  EXPECT_EQ(decoded("a.mp4").at(1179), 63);
  run_ok(scratch, "fxreel render red.json -o a.png --device iphone-16:portrait");
  EXPECT_EQ(probe("stream=width,height", "a.png"), "1179,2556\n");
}

TEST_F(Output, CodecOptionsReachTheEncoderOrAreRefused) {
  run_ok(scratch,
         "fxreel render red.json -o a.mp4 --frames 0 --codec-option crf=31 --codec-option profile=baseline");
  EXPECT_THAT(scratch.read("a.mp4"), HasSubstr("crf=31.0"));
  EXPECT_THAT(probe("stream=profile", "a.mp4"), HasSubstr("Baseline"));
  for (const std::string_view bad :
       {"crff=1", "crf=high", "preset=warp", "x264-params=nonsense=1", "pixel_format=yuv444p", "crf"}) {
    EXPECT_EQ(run(scratch, fmt::format("fxreel render red.json -o b.mp4 --codec-option {}", bad)).code, 2)
        << bad;
  }
  EXPECT_THAT(scratch.files(), ElementsAre("a.mp4", "red.json"));
}

TEST_F(Output, ANameThatLooksLikeAProtocolIsAFile) {
  run_ok(scratch, "fxreel render red.json -o 'pipe:1/take:2 é.mp4' --frames 0");
  EXPECT_THAT(scratch.files(), ElementsAre("pipe:1/take:2 é.mp4", "red.json"));
}

}  // namespace
}  // namespace fxreel::test
