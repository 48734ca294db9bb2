// A flash and a click, from the files that a scene names to the finished clip.

#include <algorithm>
#include <cstdlib>

#include "support/clips.hpp"
#include "support/media_fixture.hpp"

namespace fxreel::test {
namespace {

class FlashAndClick : public MediaFixture {
 protected:
  static constexpr PixelSize size{16, 16};
  static constexpr Seconds tolerance = 0.001;

  void SetUp() override { ffmpeg(signal("0.8*exp(-pow((t-0.01)*4000,2))", 0.02, 44'100) + "click.wav"); }

  /// Renders ten frames from `first`, and gives the time from the flash to the click's peak.
  Seconds lag_in(const std::string& clip, FrameNumber first) const {
    run_ok(scratch, fmt::format("fxreel render s.json --frames {}-{} -o {}", first, first + 9, clip));
    const std::vector<Image> frames = decode_clip(scratch, clip, size);
    const auto flash =
        std::ranges::max_element(frames, {}, [](const Image& image) { return image.at(8, 8).g; });
    EXPECT_EQ(flash - frames.begin(), 5) << clip;
    std::vector<double> times = probe_numbers(scratch, "packet=pts_time", clip, "-select_streams v");
    std::ranges::sort(times);
    const std::string levels = run_ok(scratch, fmt::format("ffmpeg -v error -i {} -ac 1 -f u8 -", clip));
    const auto peak =
        std::ranges::max_element(levels, {}, [](char level) { return static_cast<std::uint8_t>(level); });
    return static_cast<double>(peak - levels.begin()) / 48'000 - times.at(5);
  }
};

TEST_F(FlashAndClick, OfALayerAndATrackStayTogether) {
  scratch.write("s.json", scene(R"({"type": "rect", "size": "frame", "start": 2, "end": 2.02},
                                   {"type": "rect", "size": "frame", "start": 600, "end": 600.02})",
                                R"("canvas": [16, 16], "fps": 30, "duration": 601, "sound": [
                                   {"file": "click.wav", "offset": 1.99}, {"file": "click.wav", "offset": 599.99}])"));
  EXPECT_NEAR(lag_in("early.mp4", 55), 0, tolerance);
  EXPECT_NEAR(lag_in("late.mp4", 17'995), 0, tolerance);
}

TEST_F(FlashAndClick, OfARecordingStayTogetherAtTheNtscRate) {
  // Frames 60 and 17,982 come at 2.002 s and 599.9994 s.
  ffmpeg(
      "-f lavfi -i \"color=black:s=16x16:r=30000/1001:d=601,negate=enable='eq(n,60)+eq(n,17982)'\" -i "
      "click.wav "
      "-af 'aresample=11025,asplit[a][b];[a]adelay=21962S[c];[b]adelay=6614883S[d];[c][d]amix=normalize=0,"
      "apad=pad_dur=0.5' -c:v libx264 -preset ultrafast -threads 1 -aac_coder fast recording.mp4");
  scratch.write("s.json",
                scene(video("recording.mp4"), R"("canvas": [16, 16], "fps": 29.97, "duration": 601)"));
  EXPECT_NEAR(lag_in("early.mp4", 55), 0, tolerance);
  EXPECT_NEAR(lag_in("late.webm", 17'977), 0, tolerance);
  // What fxreel writes is in step when it reads it back.
  for (const char* clip : {"early.mp4", "late.webm"}) {
    scratch.write("s.json", scene(video(clip), R"("canvas": [16, 16], "fps": 29.97)"));
    EXPECT_NEAR(lag_in("again.mov", 0), 0, 2 * tolerance) << clip;
  }
}

}  // namespace
}  // namespace fxreel::test
