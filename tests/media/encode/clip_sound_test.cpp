// A flash and a click, written through the clip sink and found again by FFmpeg's own tools.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "output/clip_sink.hpp"
#include "scene/target.hpp"
#include "support/clips.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

constexpr FrameRate ntsc_rate{30000, 1001};
constexpr PixelSize flash_size{16, 16};

/// A millisecond of sound on the left, in silence.
class ClickFeed final : public SoundFeed {
 public:
  explicit ClickFeed(SampleNumber at, float level = 0.8F) : at_(at), level_(level) {}
  void read(SampleNumber first, std::span<StereoSample> samples) override {
    for (StereoSample& sample : samples) {
      sample = {first >= at_ && first < at_ + 48 ? level_ : 0, 0};
      ++first;
    }
  }

 private:
  SampleNumber at_;
  float level_;
};

class ClipSound : public testing::Test {
 protected:
  ClipRequest request_for(const std::string& file, FrameNumber flash) const {
    return {.name = scratch.path(file),
            .size = flash_size,
            .fps = ntsc_rate,
            .frames = static_cast<std::size_t>(flash + 10),
            .sound = std::make_shared<ClickFeed>(first_sample_of(flash, ntsc_rate))};
  }

  static void write(const ClipRequest& request) {
    const std::unique_ptr<Sink> sink = open_clip_sink(request);
    for (std::size_t i = 0; i < request.frames; ++i)
      sink->prepare(static_cast<FrameNumber>(i),
                    Image(flash_size, i + 10 == request.frames ? white : black))();
    sink->commit();
  }

  void expect_in_sync(const std::string& file, FrameNumber flash, std::string_view codec) const {
    std::vector<double> times = probe_numbers(scratch, "packet=pts_time", file, "-select_streams v");
    std::ranges::sort(times);
    ASSERT_EQ(std::ssize(times), flash + 10) << file;
    const Seconds seen = times[static_cast<std::size_t>(flash)];
    EXPECT_NEAR(seen, ntsc_rate.time_of(flash).seconds, 0.001) << file;

    const std::string left =
        run_ok(scratch, fmt::format("ffmpeg -v error -i {} -af 'pan=mono|c0=c0' -f u8 -", file));
    const auto loud =
        std::ranges::find_if(left, [](char level) { return static_cast<std::uint8_t>(level) > 170; });
    EXPECT_NEAR(static_cast<double>(loud - left.begin()) / sound_rate, seen, 0.001) << file;
    EXPECT_NEAR(static_cast<double>(left.size()) / sound_rate, ntsc_rate.time_of(flash + 10).seconds, 0.022)
        << file;
    EXPECT_THAT(probe_clip(scratch, "stream=codec_name,sample_rate,channels", file, "-select_streams a"),
                testing::StartsWith(fmt::format("{},48000,2", codec)));
  }

  Scratch scratch;
};

TEST_F(ClipSound, AFlashAndAClickCoincideInEveryContainer) {
  for (const auto& [file, codec] : std::vector<std::pair<std::string, std::string>>{
           {"a.mp4", "aac"}, {"a.mov", "pcm_s24le"}, {"a.webm", "opus"}, {"a.mkv", "flac"}}) {
    write(request_for(file, 60));
    expect_in_sync(file, 60, codec);
    const std::vector<Image> frames = decode_clip(scratch, file, flash_size);
    EXPECT_LT(frames.at(59).at(8, 8).g, 5) << file;
    EXPECT_GT(frames.at(60).at(8, 8).g, 250) << file;
  }
}

TEST_F(ClipSound, AndWithNoEditList) {
  ClipRequest request = request_for("a.mp4", 60);
  request.target = std::make_shared<TargetChoice>(
      TargetChoice{{.name = "plain", .size = {16, 16}, .edit_lists = false, .b_frames = 2}});
  write(request);
  EXPECT_THAT(scratch.read("a.mp4"), testing::Not(testing::HasSubstr("elst")));
  EXPECT_THAT(probe_numbers(scratch, "stream=start_time", "a.mp4"), testing::ElementsAre(0, 0));
  expect_in_sync("a.mp4", 60, "aac");
}

TEST_F(ClipSound, AndAfterTenMinutes) {
  write(request_for("a.mkv", 17'983));
  expect_in_sync("a.mkv", 17'983, "flac");
}

TEST(SoundOfFrames, FollowsTheFramesThatAreKept) {
  const FrameRate fps{48, 1};  // a thousand samples a frame
  const auto feed = sound_of_frames(std::make_unique<ClickFeed>(20'990), {5, 6, 20, 30}, fps);
  std::vector<StereoSample> samples(4000, {1, 1});
  feed->read(0, samples);
  std::vector<StereoSample> expected(4000);
  std::fill_n(expected.begin() + 2990, 10, StereoSample{0.8F, 0});
  EXPECT_EQ(samples, expected);
}

TEST_F(ClipSound, AnEncoderThatFailsLeavesTheEarlierFile) {
  scratch.write("a.mp4", "earlier");
  ClipRequest request = request_for("a.mp4", 20);
  request.sound = std::make_shared<ClickFeed>(10'000, std::numeric_limits<float>::quiet_NaN());
  try {
    write(request);
    ADD_FAILURE() << "it did not fail";
  } catch (const Failure& failure) {
    EXPECT_EQ(failure.fault(), Fault::host);
    EXPECT_THAT(failure.what(), testing::HasSubstr("the AAC encoder failed"));
  }
  EXPECT_THAT(scratch.files(), testing::ElementsAre("a.mp4"));
  EXPECT_EQ(scratch.read("a.mp4"), "earlier");
}

}  // namespace
}  // namespace fxreel::test
