// The true peak of finished clips, as FFmpeg's own program decodes them.

#include "support/sounds.hpp"

namespace fxreel::test {
namespace {

class ClipPeak : public SoundFixture {
 protected:
  Sound render(const std::string& clip, std::string_view options = "") const {
    EXPECT_EQ(run_ok(scratch, fmt::format("fxreel render scene.json --quiet --quality draft -o {} {} 2>&1",
                                          clip, options)),
              "");
    return decode_sound(clip);
  }

  void write_loud_scene(std::string_view level, std::string_view settings = "") const {
    make_sound("a.wav", level, 1);
    write_scene("", fmt::format(R"({} "duration": 1, "sound": [{{"file": "a.wav"}}])", settings));
  }

  void expect_under_ceiling_in_every_format() const {
    const SoundReading lossless(render("a.mkv"));
    EXPECT_LE(lossless.true_peak, -1);
    for (const char* clip : {"a.mp4", "a.webm"}) {
      const SoundReading lossy(render(clip));
      EXPECT_LE(lossy.true_peak, -1) << clip;
      EXPECT_GT(lossy.true_peak, -3) << clip;
    }
  }
};

TEST_F(ClipPeak, OfTwoTones) {
  write_loud_scene("0.9*sin(2*PI*440*t)+0.9*sin(2*PI*660*t)");
  expect_under_ceiling_in_every_format();
  EXPECT_LE(SoundReading(render("a.mov")).true_peak, -1);
}

TEST_F(ClipPeak, OfASquareWave) {
  write_loud_scene("sgn(sin(2*PI*220*t))");
  expect_under_ceiling_in_every_format();
}

TEST_F(ClipPeak, OfNoise) {
  write_loud_scene("2*random(0)-1|sgn(random(1)*random(1)-0.2)");
  expect_under_ceiling_in_every_format();
}

TEST_F(ClipPeak, OfDenseMusic) {
  write_loud_scene(dense_music);
  expect_under_ceiling_in_every_format();
  EXPECT_LE(SoundReading(render("a.mp4", "--frames 3-9,20-28:2")).true_peak, -1);
}

TEST_F(ClipPeak, OfSurroundFoldedToStereo) {
  write_loud_scene(
      "0.9*sin(900*t)|0.9*sin(1300*t)|0.9*sin(2100*t)|0.9*sin(300*t)|random(0)-0.5|0.9*sin(5000*t)");
  expect_under_ceiling_in_every_format();
}

TEST_F(ClipPeak, LeavesTheLoudnessAsItWasAskedFor) {
  write_loud_scene(dense_music, R"("loudness": -8.5,)");
  for (const char* clip : {"a.mkv", "a.mp4", "a.webm"}) {
    const SoundReading reading(render(clip));
    EXPECT_LE(reading.true_peak, -1) << clip;
    EXPECT_NEAR(reading.loudness, -8.5, 0.3) << clip;
  }
}

TEST_F(ClipPeak, SomeFramesAndEncodeGetTheSamplesOfTheWhole) {
  write_loud_scene(dense_music, R"("loudness": -8.5,)");
  const Sound whole = render("a.mkv");
  EXPECT_EQ(render("b.mkv", "--frames 15-20"), part_of(whole, 0.5, 0.7));
  run_ok(scratch,
         "fxreel render scene.json --shard 0/2 -o f/ && fxreel render scene.json --shard 1/2 -o f/ && "
         "fxreel encode f -o c.mkv && fxreel encode f -o c.mp4");
  EXPECT_EQ(decode_sound("c.mkv"), whole);
  EXPECT_EQ(decode_sound("c.mp4"), render("a.mp4"));
}

}  // namespace
}  // namespace fxreel::test
