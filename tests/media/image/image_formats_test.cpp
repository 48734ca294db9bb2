#include <fmt/format.h>
#include <gmock/gmock.h>

#include "media/image/image_reader.hpp"
#include "support/image_files.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ImageFormats : public ImageFiles {
 protected:
  /// White above black, both opaque, beside what is clear: any depth and model can hold it.
  static Image stencil() {
    Image image({21, 19});
    for (int y = 0; y < image.height(); ++y) std::ranges::fill(image.row(y).first(13), y < 8 ? white : black);
    return image;
  }

  /// Four colours that 4 bits hold, two of them partly clear.
  static Image veils() {
    constexpr std::array colors{red, Pixel{0, 255, 0, 85}, Pixel{51, 102, 255, 170}, Pixel{}};
    Image image({21, 19});
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x)
        image.at(x, y) = colors.at((y < 8 ? 0U : 2U) + (x < 13 ? 0U : 1U));
    }
    return image;
  }

  /// The largest difference in what is drawn, once a command has made the file `out` from `in.png`.
  int change_by(const Image& source, const std::string& command) {
    scratch.write("in.png", source);
    run_ok(scratch, command);
    Image expected = source;
    premultiply(expected);
    return difference(decode_texture(scratch.read("out")).texture.image, expected);
  }
};

TEST_F(ImageFormats, AGreyPngKeepsItsTransparentLevelInEveryDepth) {
  for (const int depth : {1, 2, 4, 8}) {
    for (const bool clears_white : {false, true}) {
      const std::string png =
          png_file(2, depth, 0, {static_cast<char>(0xFF00U >> static_cast<unsigned>(depth)), 0},
                   png_chunk("tRNS", {0, static_cast<char>(clears_white ? (1 << depth) - 1 : 0)}));
      const Image image = decode_image(png);
      EXPECT_EQ(image.at(0, 0).a, clears_white ? 0 : 255) << depth;
      EXPECT_EQ(image.at(1, 0).a, clears_white ? 255 : 0) << depth;
    }
  }
}

TEST_F(ImageFormats, OnOrOffTransparencyIsKeptEverywhere) {
  for (const std::string_view how :
       {"PNG:", "PNG8:", "-interlace PNG PNG:", "GIF:", "-interlace GIF GIF:", "BMP:",
        "-type TrueColorAlpha -define bmp:subtype=ARGB1555 BMP:", "-type TrueColorAlpha -orient TopLeft TGA:",
        "-type GrayscaleAlpha -depth 10 TIFF:", "-type GrayscaleAlpha -depth 16 -interlace plane TIFF:",
        "-type GrayscaleAlpha -depth 16 TIFF:",
        "-type GrayscaleAlpha -define tiff:tile-geometry=16x16 TIFF:"}) {
    if (how == "PNG8:" && imagemagick_has("ImageMagick 7")) continue;  // which writes it all clear
    EXPECT_EQ(change_by(stencil(), fmt::format("convert in.png {}out", how)), 0) << how;
  }
}

TEST_F(ImageFormats, PartialTransparencyIsKeptEverywhere) {
  if (!is_installed("avifenc")) GTEST_SKIP() << "this host has no avifenc";
  for (const std::string_view how :
       {"PNG64:", "-type TrueColorAlpha BMP:", "-type TrueColorAlpha -define bmp:subtype=ARGB4444 BMP:",
        "-type TrueColorAlpha -compress RLE -orient TopLeft TGA:", "-type PaletteAlpha TIFF:",
        "-type TrueColorAlpha -define tiff:alpha=unspecified TIFF:", "-colorspace CMYK TIFF:",
        "-colorspace CMYK -depth 16 -interlace plane TIFF:", "-type TrueColorAlpha -depth 12 TIFF:",
        "-type TrueColorAlpha -depth 32 -define tiff:alpha=associated TIFF:",
        "-type TrueColorAlpha -depth 16 -define quantum:format=floating-point -compress zip TIFF:",
        "-type TrueColorAlpha -depth 32 -define quantum:format=floating-point -compress zip TIFF:"}) {
    // That version multiplies alpha by itself too.
    if (how.ends_with("=associated TIFF:") && imagemagick_has("ImageMagick 7")) continue;
    EXPECT_LE(change_by(veils(), fmt::format("convert in.png {}out", how)), 1) << how;
  }
  for (const std::string_view command :
       {"cwebp -quiet -lossless in.png -o out", "avifenc -s 10 --lossless in.png out",
        "avifenc -s 10 -d 12 --min 0 --max 0 --premultiply in.png out",
        "ffmpeg -v error -y -i in.png -c targa -f image2 out",
        "ffmpeg -v error -y -i in.png -c bmp -f image2 out"})
    EXPECT_LE(change_by(veils(), std::string(command)), 1) << command;
}

TEST_F(ImageFormats, ASixteenBitTgaHasAlphaOnlyIfItSaysSo) {
  const auto pixels_with = [](char descriptor) {
    return decode_image(
        std::string{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 16, descriptor, 0, '\xFC', 31, 0});
  };
  EXPECT_THAT(pixels_with(0).pixels(), ElementsAre(red, blue));
  EXPECT_THAT(pixels_with(1).pixels(), ElementsAre(red, Pixel{0, 0, 255, 0}));
  EXPECT_THAT(pixels_with(16).pixels(), ElementsAre(blue, red));
}

TEST_F(ImageFormats, AnAnimationGivesItsFirstFrame) {
  if (!is_installed("avifenc")) GTEST_SKIP() << "this host has no avifenc";
  scratch.write("next.png", veils());
  for (const std::string_view command :
       {"convert in.png next.png GIF:out", "img2webp in.png next.png -o out",
        "avifenc -s 10 --lossless in.png next.png out",
        "ffmpeg -v error -y -loop 1 -i in.png -vf negate=enable=n -frames 2 -f apng out"}) {
    EXPECT_EQ(change_by(stencil(), std::string(command)), 0) << command;
  }
}

TEST_F(ImageFormats, AnAvifIsCroppedTurnedAndMirrored) {
  if (!is_installed("avifenc")) GTEST_SKIP() << "this host has no avifenc";
  scratch.write("in.png", veils());
  const auto read_with = [this](std::string_view options) {
    run_ok(scratch, fmt::format("avifenc -s 10 --lossless {} in.png out.avif", options));
    return scratch.read_image("out.avif");
  };
  const Image turned = read_with("--irot 1");
  ASSERT_EQ(turned.size(), (PixelSize{19, 21}));
  EXPECT_EQ(turned.at(0, 20), red);
  EXPECT_EQ(read_with("--imir 1").at(20, 0), red);
  EXPECT_EQ(read_with("--irot 1 --imir 0").at(0, 0), red);
  EXPECT_EQ(read_with("--crop 2,2,11,6"), Image({11, 6}, red));
}

TEST_F(ImageFormats, APngIsTurnedByItsExifBlock) {
  const std::string exif{'M', 'M', 0, '*', 0, 0, 0, 8, 0, 1, 1, 0x12, 0,
                         3,   0,   0, 0,   1, 0, 6, 0, 0, 0, 0, 0,    0};
  const std::string png = png_file(2, 8, 0, {'\xFF', 0}, png_chunk("eXIf", exif));
  EXPECT_EQ(decode_image(png).size(), (PixelSize{1, 2}));
  EXPECT_THAT(corrections_for(scratch.write("a.png", png)), ElementsAre("image_orientation"));
}

TEST_F(ImageFormats, OnlyImagesThatLostTheirTransparencyAreCorrected) {
  scratch.write("in.png", veils());
  run_ok(scratch,
         "convert in.png -type TrueColorAlpha rgb.tiff && convert in.png -colorspace CMYK cmyk.tiff");
  scratch.write("logo.png", png_file(2, 1, 0, {'\x80'}, png_chunk("tRNS", {0, 0})));
  for (const char* name : {"in.png", "rgb.tiff"}) EXPECT_THAT(corrections_for(scratch.path(name)), IsEmpty());
  for (const char* name : {"logo.png", "cmyk.tiff"})
    EXPECT_THAT(corrections_for(scratch.path(name)), ElementsAre("image_transparency")) << name;
}

TEST_F(ImageFormats, AFileThatStopsEarlyIsRefused) {
  if (!is_installed("avifenc")) GTEST_SKIP() << "this host has no avifenc";
  run_ok(
      scratch,
      "convert -size 64x64 -seed 1 plasma: -depth 8 in.png && for f in gif bmp tga; do convert in.png a.$f; "
      "done && "
      "convert in.png -compress RLE runs.tga && convert in.png -colors 200 -compress RLE BMP3:runs.bmp && "
      "avifenc -s 10 in.png a.avif && convert in.png -flip next.png && img2webp in.png next.png -o a.webp");
  for (const char* name : {"in.png", "a.gif", "a.bmp", "a.tga", "runs.tga", "runs.bmp", "a.avif", "a.webp"}) {
    const std::string whole = scratch.read(name);
    EXPECT_EQ(refusal_of(whole), "") << name;
    for (const std::size_t length : {std::size_t{40}, whole.size() / 2, whole.size() * 9 / 10})
      EXPECT_THAT(refusal_of(whole.substr(0, length)), HasSubstr("cut short")) << name << " " << length;
  }
}

TEST_F(ImageFormats, AHugeOneIsRefusedByItsHeader) {
  const std::string side(2, '\xFF');
  const std::string zeros(40, '\0');
  const std::vector<std::string> headers{
      png_file(300'000'000, 8, 0, {0}), "GIF89a" + side + side + zeros,
      std::string{0, 0, 10} + zeros.substr(0, 9) + side + side + '\x20' + zeros.substr(0, 9),
      "BM" + zeros.substr(0, 12) + std::string{40, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0} + zeros};
  for (const std::string& header : headers)
    EXPECT_THAT(refusal_of(header), HasSubstr("too large")) << header.substr(0, 4);
}

}  // namespace
}  // namespace fxreel::test
