// Frames of footage: which one comes, and in what colours.

#include "media/footage/video_reader.hpp"
#include "base/job_context.hpp"

#include <filesystem>
#include <iterator>

#include "media/footage/stream_reader.hpp"
#include "support/media_fixture.hpp"

namespace fxreel::test {
namespace {

class VideoFile : public MediaFixture {
 protected:
  /// Each frame has its number, and the same pixels in order, backwards, at random and from a new reader.
  void expect_exact(const std::string& name, FrameNumber count, FrameNumber first = 0) const {
    SCOPED_TRACE(name);
    const std::shared_ptr<const MediaIndex> file = index(name);
    ASSERT_EQ(std::ssize(file->video->times), count);
    EXPECT_FALSE(file->is_damaged);
    VideoReader reader(file);
    std::vector<Image> frames;
    for (FrameNumber n = 0; n < count; ++n) {
      frames.push_back(reader.frame(n));
      ASSERT_EQ(number_of(frames.back()), first + n);
    }
    EXPECT_EQ(reader.work().starts, 1);
    const auto is_same = [&](VideoReader& other, FrameNumber n) {
      return other.frame(n) == frames[static_cast<std::size_t>(n)];
    };
    for (FrameNumber n = count - 1; n >= 0; --n) ASSERT_TRUE(is_same(reader, n)) << n;
    for (FrameNumber n = 0; n < 10; ++n) ASSERT_TRUE(is_same(reader, n * 17 % count)) << n;
    VideoReader fresh(file);
    EXPECT_TRUE(is_same(fresh, count - 2));
  }

  /// One 16x16 frame, or larger, whose planes each hold one value.
  Pixel color_of(std::string_view format, std::array<int, 3> planes, std::string_view matrix = "unknown",
                 std::string_view range = "unknown", std::string_view size = "16x16") const {
    // Old FFmpeg tags a file by the options alone. New FFmpeg converts any frames that do not agree with
    // them.
    ffmpeg(fmt::format(
        "-f lavfi -i nullsrc=s={0},format={1},lutyuv=y={2}:u={3}:v={4},setparams=colorspace={5}:range={6} "
        "-frames:v 1 -c:v ffv1 -colorspace {5} -color_range {6} c.mkv",
        size, format, planes[0], planes[1], planes[2], matrix, range));
    return VideoReader(index("c.mkv")).frame(0).at(5, 5);
  }
};

TEST_F(VideoFile, IsExactInEveryContainer) {
  ffmpeg(numbered(40) + std::string(h264) + "a.mp4");
  ffmpeg("-i a.mp4 -c copy a.mkv -c copy a.ts -c copy a.flv -c copy -movflags frag_keyframe pieces.mp4");
  for (const char* name : {"a.mp4", "a.mkv", "a.ts", "a.flv", "pieces.mp4"}) expect_exact(name, 40);
}

TEST_F(VideoFile, IsExactInEveryCodec) {
  ffmpeg(numbered(30) +
         "-c:v libx264 -crf 8 -g 10 -bf 3 -x264-params open-gop=1:b-adapt=0:scenecut=0 open.mp4 "
         "-c:v libx265 -preset ultrafast -crf 4 -g 10 -x265-params log-level=none hevc.mp4 "
         "-c:v libvpx-vp9 -deadline realtime -crf 4 -b:v 0 -g 10 vp9.webm "
         "-c:v libaom-av1 -usage realtime -cpu-used 8 -crf 4 -g 10 av1.mkv "
         "-c:v mpeg2video -q:v 1 -g 10 -bf 2 mpeg2.ts -c:v prores_ks prores.mov -c:v apng a.apng " +
         std::string(h264) + "unstamped.avi");
  for (const char* name :
       {"open.mp4", "hevc.mp4", "vp9.webm", "av1.mkv", "mpeg2.ts", "prores.mov", "a.apng", "unstamped.avi"})
    expect_exact(name, 30);
}

TEST_F(VideoFile, ACutWithoutReencodingStartsWhereItWasCut) {
  ffmpeg(numbered(40) + std::string(h264) + "a.mp4");
  ffmpeg("-ss 0.2 -i a.mp4 -c copy cut.mp4");
  expect_exact("cut.mp4", 34, 6);
}

TEST_F(VideoFile, AFarFrameCostsOneGroupOfPictures) {
  ffmpeg(numbered(70) + std::string(h264) + "a.mp4");
  ffmpeg("-i a.mp4 -c copy a.mkv -c copy a.ts");
  for (const char* name : {"a.mp4", "a.mkv", "a.ts"}) {
    VideoReader reader(index(name));
    EXPECT_EQ(number_of(reader.frame(65)), 65);
    EXPECT_LE(reader.work().packets, 12 + 3) << name;
  }
}

TEST_F(VideoFile, RoundedStampsGiveTheExactRate) {
  ffmpeg(numbered(20, "30000/1001") + "-c:v ffv1 a.mkv");
  const VideoIndex found = *index("a.mkv")->video;
  EXPECT_NEAR(found.times[2], 2 * 1001.0 / 30000, 1e-9);
  EXPECT_NEAR(found.length, 20 * 1001.0 / 30000, 1e-9);
}

TEST_F(VideoFile, FollowsItsMatrixRangeAndDepth) {
  // Each is pure red by its standard's formulas, rounded.
  EXPECT_LE(difference(color_of("yuv420p", {63, 102, 240}, "bt709"), red), 1);
  EXPECT_LE(difference(color_of("yuv422p", {81, 90, 240}, "smpte170m"), red), 1);
  EXPECT_LE(difference(color_of("yuv444p", {54, 99, 255}, "bt709", "pc"), red), 1);
  EXPECT_EQ(color_of("yuv420p10le", {250, 409, 960}, "bt709"), red);
  EXPECT_EQ(color_of("yuv420p", {16, 128, 128}), black);
  EXPECT_EQ(color_of("yuv420p", {235, 128, 128}), white);
  EXPECT_EQ(color_of("yuv420p", {16, 128, 128}, "unknown", "pc"), (Pixel{16, 16, 16, 255}));
  EXPECT_EQ(color_of("yuv420p10le", {502, 512, 512}), (Pixel{128, 128, 128, 255}));
}

TEST_F(VideoFile, WithoutAMatrixHdIs709AndTheRestIs601) {
  EXPECT_LE(difference(color_of("yuv420p", {81, 90, 240}), red), 1);
  EXPECT_LE(difference(color_of("yuv420p", {63, 102, 240}, "unknown", "unknown", "1280x16"), red), 1);
  EXPECT_LE(difference(color_of("yuv411p", {63, 102, 240}, "unknown", "unknown", "1280x16"), red), 1);
}

TEST_F(VideoFile, ChromaIsSmoothAndInPlace) {
  // V rises by 8 a sample, so by 4 a pixel, and red by 4 * 1.402. The size is odd.
  // FFmpeg 7.1 takes the siting from the frames alone, where older ones cannot set it.
  const bool frames_have_siting =
      run_ok(scratch, "ffmpeg -v error -h filter=setparams").find("chroma_location") != std::string::npos;
  const auto red_at = [&](std::string_view ramp, const std::string& siting, int x, int y) {
    ffmpeg(fmt::format(
        "-f lavfi -i nullsrc=s=16x16,scale=15:15,format=yuv420p,geq=lum=100:cb=128:cr=128+8*{},"
        "setparams=range=pc{} -frames:v 1 -c:v ffv1 -color_range pc -chroma_sample_location {} c.mkv",
        ramp, frames_have_siting ? ":chroma_location=" + siting : "", siting));
    return static_cast<double>(VideoReader(index("c.mkv")).frame(0).at(x, y).r);
  };
  EXPECT_NEAR(red_at("X", "left", 5, 14), 100 + 1.402 * 4 * 5, 0.5);
  EXPECT_NEAR(red_at("X", "center", 14, 3), 100 + 1.402 * 4 * 13.5, 0.5);
  EXPECT_NEAR(red_at("Y", "left", 3, 6), 100 + 1.402 * 4 * 5.5, 0.5);
}

TEST_F(VideoFile, ADecoderKeepsToItsThreadsAndGivesTheSamePixels) {
  ffmpeg("-f lavfi -i testsrc2=s=1280x800 -frames:v 1 -c:v ffv1 -level 3 large.mkv");
  const auto threads_running = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  const auto before = threads_running();
  VideoReader alone(index("large.mkv"));
  const Image frame = alone.frame(0);
  EXPECT_LE(threads_running(), before);
  const JobContext::Binding bound({.threads = 4});
  VideoReader shared(index("large.mkv"));
  EXPECT_EQ(shared.frame(0), frame);
  EXPECT_GT(threads_running(), before);
}

}  // namespace
}  // namespace fxreel::test
