// Footage that must be converted before it is seen: HDR, wide gamuts, fields, apertures and changing shapes.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/byte_order.hpp"
#include "media/footage/video_reader.hpp"
#include "support/media_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class FootagePictures : public MediaFixture {
 protected:
  Image first_picture(const std::string& name) const { return VideoReader(index(name)).frame(0); }
  Corrections corrections_for(std::string_view name) const {
    return load_file(write_scene(video(name))).corrections;
  }

  /// A flat picture whose RGB code values run from 0 to 1.
  Pixel shown_color(std::array<double, 3> rgb, std::string_view tags,
                    std::string_view layout = "gbrp16le") const {
    std::string samples;
    for (int i = 0; i < 3 * 16 * 16; ++i) {
      const auto level = std::lround(65535 * rgb.at(static_cast<std::size_t>(i % 3)));
      samples += {static_cast<char>(level % 256), static_cast<char>(level / 256)};
    }
    scratch.write("flat.rgb", samples);
    ffmpeg(fmt::format(
        "-f rawvideo -pix_fmt rgb48le -s 16x16 -i flat.rgb -vf setparams={} -pix_fmt {} -c:v ffv1 flat.mkv",
        tags, layout));
    return first_picture("flat.mkv").at(8, 8);
  }

  /// By SMPTE ST 2084.
  static double pq_code(double nits) {
    const double power = std::pow(nits / 10'000, 2610.0 / 16384);
    return std::pow((3424.0 / 4096 + 2413.0 / 128 * power) / (1 + 2392.0 / 128 * power), 2523.0 / 32);
  }

  /// An input of 16 frames with a white bar, whose left edge is at 4 + 2 times the number of its field.
  static std::string moving_bar(std::string_view first_field) {
    return fmt::format(
        "-f lavfi -i "
        "\"color=s=96x48:r=60,trim=end_frame=32,geq=lum='if(between(X-2*N,4,15),235,16)':cb=128:cr=128,"
        "tinterlace=interleave_{}\" ",
        first_field);
  }

  static int left_edge(const Image& image, int y) {
    return static_cast<int>(std::ranges::find_if(image.row(y), [](Pixel p) { return p.g > 128; }) -
                            image.row(y).begin());
  }

  /// Of what is bright.
  static PixelSize extent_of_disc(const Image& image) {
    PixelSize extent;
    for (int x = 0; x < image.width(); ++x) extent.width += image.at(x, image.height() / 2).g > 128 ? 1 : 0;
    for (int y = 0; y < image.height(); ++y) extent.height += image.at(image.width() / 2, y).g > 128 ? 1 : 0;
    return extent;
  }

  /// An input of half a second with a disc that is 24 high, and round in pixels of this width.
  static std::string disc(std::string_view size, int pixel_width = 1) {
    return fmt::format(
        "-f lavfi -i "
        "\"color=s={0}:r=10:d=0.5,geq=lum='16+219*lt(hypot((X+0.5-W/2)*{1},Y+0.5-H/2),12)':cb=128:cr=128,"
        "setsar={1}\" ",
        size, pixel_width);
  }

  static std::string four_bytes(std::int64_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
  }

  /// Adds a `clap` box to a file whose header comes last.
  void add_clean_aperture(const std::string& name, const std::array<int, 8>& fractions) const {
    std::string bytes = scratch.read(name);
    std::size_t at = bytes.rfind("moov");
    std::size_t end = 0;
    for (const char* type : {"moov", "trak", "mdia", "minf", "stbl", "stsd", "avc1"}) {
      at = bytes.find(type, at);
      const std::uint64_t size = big_endian(bytes.substr(at - 4, 4));
      bytes.replace(at - 4, 4, four_bytes(static_cast<std::int64_t>(size) + 40));
      end = at - 4 + size;
    }
    std::string box = four_bytes(40) + "clap";
    for (const int number : fractions) box += four_bytes(number);
    scratch.write(name, bytes.insert(end, box));
  }
};

TEST_F(FootagePictures, HdrMiddleTonesLandWhereBt2408PutsThem) {
  // A grey card is 26 nits: 38% in both PQ and HLG. Against a white of 203, BT.1886 codes that as 108.
  for (const std::string curve : {"smpte2084", "arib-std-b67"}) {
    for (const char* layout : {"gbrp16le", "yuv420p10le"}) {
      const std::string tags = fmt::format("color_trc={}:color_primaries=bt2020", curve);
      EXPECT_LE(difference(shown_color({0.38, 0.38, 0.38}, tags, layout), {108, 108, 108, 255}), 1)
          << tags << layout;
    }
    // Reference white: 58% and 75%.
    const double code = curve == "smpte2084" ? 0.58 : 0.75;
    EXPECT_NEAR(shown_color({code, code, code}, "color_trc=" + curve).g, 226, 1) << curve;
    EXPECT_THAT(corrections_for("flat.mkv"), ElementsAre("footage-hdr"));
    EXPECT_EQ(verdict_on(video("flat.mkv")), "");
  }
}

TEST_F(FootagePictures, HdrHighlightsRollOffAndKeepTheirHue) {
  const ToneMapper mapper({1, 16});
  const auto shown = [&mapper](double nits) {
    const std::array codes{static_cast<float>(pq_code(nits)), static_cast<float>(pq_code(nits * 0.3)),
                           static_cast<float>(pq_code(nits * 0.05))};
    Pixel pixel;
    mapper.convert(std::span(codes).subspan(0, 1), std::span(codes).subspan(1, 1),
                   std::span(codes).subspan(2, 1), {&pixel, 1});
    return pixel;
  };
  EXPECT_EQ(shown(0), Pixel{});
  int last_red = 0;
  for (const double nits : {20, 100, 200, 400, 1000, 4000}) {
    const Pixel orange = shown(nits);
    EXPECT_GT(orange.r, last_red) << nits;
    EXPECT_NEAR(orange.g, orange.r * std::pow(0.3, 1 / 2.4), 1) << nits;
    EXPECT_NEAR(orange.b, orange.r * std::pow(0.05, 1 / 2.4), 1) << nits;
    last_red = orange.r;
  }
  EXPECT_GE(last_red, 253);
}

TEST_F(FootagePictures, ColoursComeBackFromHdrAndFromWideGamuts) {
  if (!ffmpeg_has("zscale")) GTEST_SKIP() << "this ffmpeg has no zscale";
  const std::string source =
      "-f lavfi -i color=0xB06030:s=64x48:d=0.1,format=gbrp -vf zscale=tin=bt709:pin=bt709:npl=203:r=tv:";
  for (const char* target : {"t=smpte2084:p=bt2020:m=bt2020nc", "t=arib-std-b67:p=bt2020:m=bt2020nc",
                             "t=bt709:p=bt2020:m=bt2020nc", "t=bt709:p=smpte432:m=bt709"}) {
    ffmpeg(source + target +
           ",format=yuv420p10le -c:v libx265 -preset ultrafast -x265-params log-level=none:lossless=1 a.mp4");
    EXPECT_LE(difference(first_picture("a.mp4").at(30, 20), {0xB0, 0x60, 0x30, 255}), 3) << target;
  }
  EXPECT_THAT(corrections_for("a.mp4"), ElementsAre("footage-wide-gamut"));
}

TEST_F(FootagePictures, OrdinaryGamutsKeepTheirCodeValues) {
  for (const char* tags :
       {"range=auto", "color_primaries=bt709:color_trc=bt709", "color_primaries=bt470bg:color_trc=bt470bg",
        "color_primaries=bt709:color_trc=iec61966-2-1"}) {
    EXPECT_EQ(shown_color({0.8, 0.4, 0.2}, tags), (Pixel{204, 102, 51, 255})) << tags;
    EXPECT_THAT(corrections_for("flat.mkv"), IsEmpty()) << tags;
  }
  EXPECT_EQ(shown_color({0.2, 0.2, 0.2}, "color_primaries=smpte432:color_trc=iec61966-2-1"),
            (Pixel{51, 51, 51, 255}));
}

TEST_F(FootagePictures, EachFieldIsAWholePictureFromAnyStart) {
  ffmpeg(moving_bar("top") + "-vf setfield=tff -flags +ilme+ildct -c:v libx264 -crf 4 -g 6 top.mp4 " +
         "-vf setfield=tff -c:v v210 declared.mov");
  ffmpeg(moving_bar("bottom") +
         "-vf setfield=bff -flags +ilme+ildct -c:v mpeg2video -q:v 1 -g 6 -bf 2 bottom.ts " +
         "-vf setfield=bff -flags +ildct -c:v prores_ks bottom.mov");
  for (const char* name : {"top.mp4", "declared.mov", "bottom.ts", "bottom.mov"}) {
    SCOPED_TRACE(name);
    VideoReader reader(index(name));
    const auto picture = [&reader](int field) {
      return reader.frame(field / 2, static_cast<VideoField>(field % 2));
    };
    std::vector<Image> fields;
    for (int field = 0; field < 32; ++field) {
      fields.push_back(picture(field));
      for (const int y : {20, 21, 22, 23}) ASSERT_EQ(left_edge(fields.back(), y), 4 + 2 * field) << field;
    }
    EXPECT_EQ(reader.work().starts, 1);
    for (int i = 0; i < 32; ++i)
      ASSERT_EQ(picture(i * 13 % 32), fields[static_cast<std::size_t>(i * 13 % 32)]) << i;
    EXPECT_THAT(corrections_for(name), ElementsAre("footage-interlaced"));
  }
}

TEST_F(FootagePictures, AFastSceneShowsBothFields) {
  ffmpeg(moving_bar("top") + "-vf setfield=tff -flags +ilme+ildct -c:v libx264 -crf 4 a.mp4");
  const LoadedScene loaded =
      load_file(scratch.write("s.json", scene(video("a.mp4"), R"("canvas": [96, 48], "fps": 60)")));
  std::vector<int> edges;
  for (const Image& image : render_frames(loaded, {4, 5, 6})) edges.push_back(left_edge(image, 21));
  EXPECT_THAT(edges, ElementsAre(12, 14, 16));
}

TEST_F(FootagePictures, ACleanApertureIsCropped) {
  const std::string lossless = "-c:v libx264 -qp 0 ";
  ffmpeg("-f lavfi -i color=white:s=40x20:d=0.1,pad=64:48:4:18:lime " + lossless + "a.mp4 " + lossless +
         "odd.mp4 " + lossless + "whole.mp4");
  add_clean_aperture("odd.mp4", {39, 1, 19, 1, -15, 2, 9, 2});
  EXPECT_EQ(first_picture("odd.mp4"), Image({39, 19}, white));
  add_clean_aperture("a.mp4", {80, 2, 20, 1, -16, 2, 4, 1});
  EXPECT_EQ(first_picture("a.mp4"), Image({40, 20}, white));
  EXPECT_EQ(index("a.mp4")->video->format_of(0).shown_size, (Vec2{40, 20}));
  EXPECT_THAT(corrections_for("a.mp4"), ElementsAre("footage-aperture"));
  add_clean_aperture("whole.mp4", {64, 1, 48, 1, 0, 1, 0, 1});
  EXPECT_THAT(corrections_for("whole.mp4"), IsEmpty());
}

TEST_F(FootagePictures, AMatroskaCropIsFollowed) {
  // The display's width and height make way for a crop on the left and at the top.
  ffmpeg("-f lavfi -i color=white:s=40x20:d=0.1,pad=64:48:24:28,setsar=2 -c:v ffv1 -write_crc32 0 a.mkv");
  std::string bytes = scratch.read("a.mkv");
  bytes.replace(bytes.find("\x54\xB0\x81"), 4, "\x54\xCC\x81\x18");
  bytes.replace(bytes.find("\x54\xBA\x81"), 4, "\x54\xBB\x81\x1C");
  scratch.write("a.mkv", bytes);
  EXPECT_EQ(first_picture("a.mkv"), Image({40, 20}, white));
}

TEST_F(FootagePictures, APictureThatChangesShapeKeepsItsProportions) {
  scratch.write("list.txt", "file wide.mkv\nfile tall.mkv\nfile wide.mkv\n");
  for (const std::string codec :
       {"libvpx-vp9 -deadline realtime", "libvpx", "libx264", "mjpeg", "prores_ks"}) {
    SCOPED_TRACE(codec);
    ffmpeg(disc("64x48") + disc("32x48") +
           fmt::format("-map 0 -c:v {0} wide.mkv -map 1 -c:v {0} tall.mkv", codec));
    ffmpeg("-f concat -i list.txt -c copy a.mkv");
    const LoadedScene loaded = load_file(write_scene(video("a.mkv", R"("fit": "contain", "hold": true)")));
    const std::vector<Image> frames = render_frames(loaded, {14, 15, 29, 30});
    for (const Image& image : frames) EXPECT_EQ(extent_of_disc(image), (PixelSize{24, 24}));
    EXPECT_EQ(render(loaded, 29), frames[2]);
    EXPECT_THAT(loaded.corrections, ElementsAre("footage-changing-format"));
  }
  // It is fitted anew: here it covers the box.
  const PixelSize covering = extent_of_disc(render(load_file(write_scene(video("a.mkv"))), 20));
  EXPECT_EQ(covering, (PixelSize{48, 48}));
  const LoadedScene unsized =
      load_file(write_scene(R"({"type": "video", "file": "a.mkv", "pin": "center"})"));
  EXPECT_EQ(extent_of_disc(render(unsized, 20)), (PixelSize{24, 24}));
}

TEST_F(FootagePictures, ABroadcastMayChangeItsPixelsAndItsColours) {
  ffmpeg(disc("32x48") + disc("32x48", 2) +
         "-map 0 -c:v libx264 -color_trc smpte2084 -color_primaries bt2020 -colorspace bt2020nc a.ts -map 1 "
         "-c:v libx264 b.ts");
  scratch.write("ab.ts", scratch.read("a.ts") + scratch.read("b.ts"));
  const std::shared_ptr<const MediaIndex> file = index("ab.ts");
  EXPECT_EQ(file->video->format_of(4).shown_size, (Vec2{32, 48}));
  EXPECT_EQ(file->video->format_of(5).shown_size, (Vec2{64, 48}));
  VideoReader reader(file);
  EXPECT_EQ(reader.frame(4), VideoReader(index("a.ts")).frame(4));
  EXPECT_EQ(reader.frame(5), first_picture("b.ts"));
}

}  // namespace
}  // namespace fxreel::test
