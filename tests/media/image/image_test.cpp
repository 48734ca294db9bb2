#include <fmt/format.h>
#include <gmock/gmock.h>

#include "media/ffmpeg/frame_pixels.hpp"
#include "media/image/image_reader.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using namespace std::string_literals;

/// Red, green above blue, and a corner colour, in blocks that lossy formats keep.
Image quarters(Pixel corner = white) {
  Image image({50, 34});
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      image.at(x, y) = std::array{red, green, blue, corner}.at((y < 16 ? 0U : 2U) + (x < 32 ? 0U : 1U));
  }
  return image;
}

class Images : public testing::Test {
 protected:
  Image converted(const Image& source, std::string_view options, const std::string& name) {
    scratch.write("source.png", source);
    run_ok(scratch, fmt::format("ffmpeg -v error -y -i source.png {} {}", options, name));
    return scratch.read_image(name);
  }

  Image drawn(const Image& source, std::string_view keys, std::string_view settings = "") {
    return render(scene(
        fmt::format(R"({{"type": "image", "file": "{}", {}}})", scratch.write("source.png", source), keys),
        settings));
  }

  Scratch scratch;
};

TEST_F(Images, LosslessFormatsComeBackExactly) {
  const Image clear_corner = quarters({255, 255, 255, 102});
  EXPECT_EQ(converted(clear_corner, "-pix_fmt rgba", "a.tiff"), clear_corner);
  EXPECT_EQ(converted(clear_corner, "-lossless 1 -pix_fmt bgra", "a.webp"), clear_corner);
  EXPECT_EQ(converted(clear_corner, "-flags +ildct", "interlaced.png"), clear_corner);
  EXPECT_EQ(converted(quarters(), "-vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse'", "palette.png"),
            quarters());
  converted(quarters(), "-pix_fmt rgb24", "strips.tiff");
  run_ok(scratch, "tiffcp -B -t -w 16 -l 16 -c lzw strips.tiff tiles.tiff");
  EXPECT_EQ(scratch.read_image("tiles.tiff"), quarters());
}

TEST_F(Images, GreyAndSixteenBitsKeepTheirLevels) {
  struct Case {
    std::string format;
    std::string bytes;
    Pixel expected;
  };
  const std::vector<Case> cases{{"gray", "\x40", {64, 64, 64, 255}},
                                {"ya8", "\xFF\x33", {255, 255, 255, 51}},
                                {"ya8", "\x55\x33", {85, 85, 85, 51}},
                                {"gray16be", "\x40\x40", {64, 64, 64, 255}},
                                {"rgb48be", "\x10\x10\x80\x80\xF0\xF0", {16, 128, 240, 255}},
                                {"rgba64be", "\xFF\xFF\x55\x55\0\0\x33\x33"s, {255, 85, 0, 51}}};
  for (const Case& each : cases) {
    scratch.write("pixel.raw", each.bytes);
    run_ok(scratch, fmt::format("ffmpeg -v error -y -f rawvideo -pix_fmt {} -s 1x1 -i pixel.raw a.png a.tiff",
                                each.format));
    EXPECT_EQ(scratch.read_image("a.png").at(0, 0), each.expected) << each.format;
    EXPECT_EQ(scratch.read_image("a.tiff").at(0, 0), each.expected) << each.format;
  }
}

TEST_F(Images, LossyFormatsKeepTheirColours) {
  for (const Image& image : {converted(quarters(), "-q:v 1", "a.jpg"),
                             converted(quarters(), "-pix_fmt yuv420p -quality 100", "a.webp")}) {
    for (const auto& [x, y] : {std::pair(8, 8), std::pair(42, 8), std::pair(8, 25), std::pair(42, 25)}) {
      EXPECT_LE(difference(image.at(x, y), quarters().at(x, y)), 4);
    }
  }
}

TEST_F(Images, APhotoIsTurnedUpright) {
  converted(quarters(), "-q:v 1", "a.jpg");
  const std::string quarter_turn_clockwise =
      "\xFF\xE1\0\x22"
      "Exif\0\0"
      "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
  const Image photo = decode_image(scratch.read("a.jpg").insert(2, quarter_turn_clockwise));
  ASSERT_EQ(photo.size(), (PixelSize{34, 50}));
  EXPECT_LE(difference(photo.at(30, 4), red), 4);
  EXPECT_LE(difference(photo.at(4, 4), blue), 4);
  EXPECT_EQ(upright(upright(quarters(), 6), 8), quarters());
}

TEST_F(Images, ABrokenFileIsRefusedWithItsPlace) {
  for (const std::string name : {"a.png", "a.jpg", "a.webp", "a.tiff"}) {
    converted(quarters(), "", name);
    const std::string whole = scratch.read(name);
    for (const std::string& broken :
         {whole.substr(0, whole.size() * 3 / 4), whole.substr(0, 20), ""s, "GIF89a"s}) {
      EXPECT_THAT(
          messages_for(
              scene(fmt::format(R"({{"type": "image", "file": "{}"}})", scratch.write("broken", broken)))),
          testing::ElementsAre(testing::StartsWith("scene.json:1:39: error: layers[0].file: cannot read")))
          << name << " cut to " << broken.size();
    }
  }
  std::string flipped = scratch.read("a.png");
  flipped[flipped.size() - 30] ^= 1;
  EXPECT_THROW(decode_image(flipped), Failure);
}

TEST_F(Images, AtOnePointAPixelOneIsDrawnExactly) {
  EXPECT_EQ(drawn(quarters(), R"("anchor": "bottom_left")", R"("canvas": [50, 34])"), quarters());
}

TEST_F(Images, CoverCropsContainLeavesMarginsAndStretchFills) {
  const auto in_square = [this](std::string_view keys) {
    return drawn(quarters(), fmt::format(R"("size": "frame", {})", keys), R"("canvas": [34, 34])");
  };
  EXPECT_EQ(in_square("").at(23, 0), red);
  EXPECT_EQ(in_square("").at(24, 0), green);
  EXPECT_EQ(in_square(R"("focus": [1, 0.5])").at(16, 0), green);
  EXPECT_EQ(in_square(R"("fit": "contain")").at(5, 2), black);
  EXPECT_EQ(in_square(R"("fit": "contain")").at(5, 8), red);
  EXPECT_EQ(in_square(R"("fit": "stretch")").at(33, 33), white);
}

TEST_F(Images, TransparentPixelsLeaveNoDarkFringe) {
  Image sprite({8, 8}, {0, 0, 0, 0});
  sprite.at(3, 3) = sprite.at(4, 4) = white;
  for (const std::string_view keys : {R"("scale": 20, "rotation": 10)", R"("scale": 0.4)"}) {
    const Image image =
        drawn(sprite, fmt::format(R"("position": [240, 160], {})", keys), R"("background": "white")");
    EXPECT_LE(difference(image, Image({480, 320}, white)), 1) << keys;
  }
}

TEST_F(Images, ShrunkOnesAreAveragedAndPixelArtStaysSharp) {
  Image lines({999, 999}, black);
  for (int y = 0; y < lines.height(); y += 3) std::ranges::fill(lines.row(y), white);
  EXPECT_LE(difference(drawn(lines, R"("size": "frame")", R"("canvas": [37, 37])"),
                       Image({37, 37}, {85, 85, 85, 255})),
            11);  // one line more or fewer in a mipmap pixel of 16
  const Image art = drawn(quarters(), R"("size": "frame", "filter": "nearest")", R"("canvas": [350, 238])");
  EXPECT_EQ(art.at(223, 111), red);
  EXPECT_EQ(art.at(224, 112), white);
}

TEST_F(Images, PixelArtHalfAPixelOffKeepsEveryColumn) {
  Image columns({101, 1}, black);
  for (int x = 0; x < columns.width(); x += 2) columns.at(x, 0) = white;
  const Image image = drawn(columns, R"("filter": "nearest", "position": [100, 0.5])");
  for (int x = 50; x < 149; ++x) ASSERT_NE(pixel_at(image, x, 0), pixel_at(image, x + 1, 0)) << x;
}

TEST_F(Images, OneWiderThanTheDriverAllowsIsStillDrawn) {
  Image strip({40'000, 2}, red);
  for (const int y : {0, 1}) std::ranges::fill(strip.row(y).subspan(20'000), blue);
  const Image image = drawn(strip, R"("size": "frame", "fit": "stretch")");
  EXPECT_EQ(image.at(100, 100), red);
  EXPECT_EQ(image.at(400, 100), blue);
}

}  // namespace
}  // namespace fxreel::test
