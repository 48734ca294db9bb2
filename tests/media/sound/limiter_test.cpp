// The mix stays under -1 dBTP, cleanly, and the same however it is read.

#include "media/sound/limiter.hpp"

#include "support/sounds.hpp"

namespace fxreel::test {
namespace {

class Limiting : public SoundFixture {
 protected:
  std::unique_ptr<SoundFeed> limited_formula(std::string_view level, Seconds length,
                                             bool loop = false) const {
    make_sound("a.wav", level, length);
    return mix_of(fmt::format(R"("duration": {}, "sound": [{{"file": "a.wav"}}])", length), "", loop);
  }

  /// What is left of the output once the input is taken from it at the best steady gain, against the output.
  static Decibels distortion(const Sound& in, const Sound& out) {
    double in_in = 0;
    double in_out = 0;
    double out_out = 0;
    for (std::size_t i = 0; i < in.size(); ++i) {
      const double x = in[i].left;
      const double y = out[i].left;
      in_in += x * x;
      in_out += x * y;
      out_out += y * y;
    }
    return 10 * std::log10(std::max(1e-15, 1 - in_out * in_out / in_in / out_out));
  }
};

TEST_F(Limiting, HoldsEveryKindOfSoundJustUnderTheCeiling) {
  for (const std::string_view level :
       {dense_music, std::string_view("1.8*sin(2*PI*440*t)"), std::string_view("sgn(sin(2*PI*220*t))"),
        std::string_view("0|4*(random(0)-0.5)"), std::string_view("90*eq(n,12345)"),
        std::string_view("1.2*sin(2*PI*12000*t+PI/4)")}) {  // whose samples are all at 0.85
    const SoundReading reading(read_sound(*limited_formula(level, 0.5), 0, 24'000));
    EXPECT_LE(reading.true_peak, -1) << level;
    EXPECT_GT(reading.true_peak, -2) << level;
  }
}

TEST_F(Limiting, DoesNotDistortTonesEvenInTheDeepBass) {
  for (const char* level : {"0.9*sin(2*PI*440*t)+0.9*sin(2*PI*660*t)|0", "4*sin(2*PI*20*t)|0"}) {
    const Sound out = read_sound(*limited_formula(level, 1), 0, 48'000);
    EXPECT_LT(distortion(part_of(decode_sound("a.wav"), 0.3, 0.9), part_of(out, 0.3, 0.9)), -70) << level;
  }
}

TEST_F(Limiting, LeavesAMixUnderTheCeilingAsItIs) {
  const auto sound = limited_formula("0.885*sin(2*PI*440*t)|0.3*random(0)", 0.5);  // -1.06 dBTP
  EXPECT_EQ(read_sound(*sound, 0, 24'000), decode_sound("a.wav"));
}

TEST_F(Limiting, DipsBothSidesSmoothlyAboutAPeakAndNowhereElse) {
  const Sound out = read_sound(*limited_formula("3*between(t,0.4,0.41)*sin(2*PI*500*t)|0.5", 1), 0, 48'000);
  const Sound in = decode_sound("a.wav");
  EXPECT_EQ(part_of(out, 0, 0.38), part_of(in, 0, 0.38));
  EXPECT_EQ(part_of(out, 0.62, 0.99), part_of(in, 0.62, 0.99));
  EXPECT_NEAR(out[19'500].right, 0.5 * 0.871 / 3, 0.002);
  for (std::size_t i = 1; i < out.size(); ++i) ASSERT_NEAR(out[i].right, out[i - 1].right, 0.002) << i;
}

TEST_F(Limiting, AnyPartHasTheSamplesOfTheWhole) {
  for (const bool loop : {false, true}) {
    const auto sound = limited_formula(dense_music, 1.5, loop);
    const Sound whole = read_sound(*sound, 0, 72'000);
    for (const SampleNumber first : {60'001, 4'799, 9'000, 31'234, 70'000, 0}) {
      const Sound part(whole.begin() + first, whole.begin() + first + 2000);
      EXPECT_EQ(read_sound(*sound, first, 2000), part) << first;
      const auto fresh = mix_of(R"("duration": 1.5, "sound": [{"file": "a.wav"}])", "", loop);
      EXPECT_EQ(read_sound(*fresh, first, 2000), part) << first;
    }
  }
}

/// Counts the times that it is asked to go back, each of which would decode a file from its start.
struct RewindCounter final : SoundFeed {
  void read(SampleNumber first, std::span<StereoSample> samples) override {
    rewinds += first < end ? 1 : 0;
    end = first + std::ssize(samples);
    std::ranges::fill(samples, StereoSample{2, 2});
  }
  SampleNumber end = -sound_rate;
  int rewinds = 0;
};

TEST(Limiter, ReadsItsFeedInRisingOrderWhenFramesAreSkipped) {
  for (const SampleNumber stride : {1600, 3200, 9000, 17'000, 21'000, 26'000, 50'000}) {
    const auto counter = std::make_shared<RewindCounter>();
    const auto sound = limited(counter, {});
    for (int i = 0; i < 12; ++i) read_sound(*sound, i * stride, 1600);
    EXPECT_EQ(counter->rewinds, 0) << stride;
  }
}

TEST_F(Limiting, ReachesAcrossTheSeamOfALoop) {
  for (const char* level : {"3*lt(t,0.01)*sin(2*PI*500*t)|0.5", "3*gt(t,0.99)*sin(2*PI*500*t)|0.5"}) {
    const Sound lap = read_sound(*limited_formula(level, 1, true), 0, 48'000);
    EXPECT_LT(lap.front().right, 0.2) << level;
    EXPECT_NEAR(lap.front().right, lap.back().right, 0.001) << level;
  }
}

TEST_F(Limiting, ALoopIsUnderTheCeilingFromSilenceToo) {
  // Steady as a circle, but its first sample is a step.
  EXPECT_LE(
      SoundReading(read_sound(*limited_formula("0.88*cos(2*PI*100*t)", 0.5, true), 0, 24'000)).true_peak, -1);
}

TEST_F(Limiting, ShotsAreLimitedOnceWithAllElse) {
  make_sound("a.wav", "1.6*sin(2*PI*440*t)|0", 1);
  const auto sound = mix_of(R"("sound": [{"file": "a.wav"}],
      "shots": [{"scene": {"duration": 1, "sound": [{"file": "a.wav"}]}}])");
  const Sound out = read_sound(*sound, 0, 48'000);
  EXPECT_LT(distortion(part_of(decode_sound("a.wav"), 0.3, 0.9), part_of(out, 0.3, 0.9)), -70);
}

}  // namespace
}  // namespace fxreel::test
