#include "playback/soundtrack.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "playback/sound_track.hpp"
#include "support/media_fixture.hpp"

namespace fxreel::test {
namespace {

using Samples = std::vector<StereoSample>;

class Soundtrack : public MediaFixture {
 protected:
  /// Its left side is a tenth of the file's time, so a level tells a position. The right is 0.25.
  void make_ramp() const { ffmpeg(signal("t/10|0.25", 2) + "-c:a pcm_f32le ramp.wav"); }
  void make_ramp_video() const {
    ffmpeg(numbered(60) + signal("t/10|0.25", 2) + "-c:v libx264 -c:a pcm_f32le ramp.mov");
  }

  std::unique_ptr<SoundFeed> feed(std::string_view layers,
                                  std::string_view settings = R"("duration": 4)") const {
    return soundtrack_of(load_file(write_scene(layers, settings)).scene);
  }
  std::unique_ptr<SoundFeed> tracks(std::string_view list) const {
    return feed("", fmt::format(R"("duration": 4, "sound": [{}])", list));
  }

  static Samples samples_of(SoundFeed& sound, SampleNumber first, std::size_t count) {
    Samples samples(count, {9, 9});
    sound.read(first, samples);
    return samples;
  }
  static StereoSample sample(SoundFeed& sound, SampleNumber number) {
    return samples_of(sound, number, 1)[0];
  }
  static StereoSample at(SoundFeed& sound, Seconds time) {
    return sample(sound, std::llround(time * sound_rate));
  }
  /// Of the ramp, in seconds.
  static double position_at(SoundFeed& sound, Seconds time) {
    const StereoSample found = at(sound, time);
    return 2.5 * found.left / found.right;
  }
  static Seconds loudest_time(SoundFeed& sound, Seconds from, Seconds length) {
    const SampleNumber first = std::llround(from * sound_rate);
    const Samples samples = samples_of(sound, first, static_cast<std::size_t>(length * sound_rate));
    const auto loudest = std::ranges::max_element(samples, {}, &StereoSample::left);
    return static_cast<double>(first + (loudest - samples.begin())) / sound_rate;
  }
  /// A short pulse whose peak is at a time.
  static std::string click_at(Seconds time) { return fmt::format("0.8*exp(-pow((t-{})*4000,2))", time); }

  static constexpr double within_a_sample = 0.2 / sound_rate;
};

TEST_F(Soundtrack, FramesStartOnTheNearestSample) {
  EXPECT_EQ(first_sample_of(1, {30'000, 1001}), 1602);
  EXPECT_EQ(first_sample_of(2, {30'000, 1001}), 3203);
  EXPECT_EQ(first_sample_of(30'000'000, {30'000, 1001}), 48'048'000'000);
}

TEST_F(Soundtrack, ASilentSceneHasNone) {
  make_ramp_video();
  EXPECT_EQ(feed(R"({"type": "points"})"), nullptr);
  EXPECT_EQ(feed(video("ramp.mov", R"("sound": false)")), nullptr);
  EXPECT_EQ(feed(video("ramp.mov", R"("gain": 0)")), nullptr);
}

TEST_F(Soundtrack, OffsetAndTrimAreExactToTheSample) {
  make_ramp();
  const auto sound = tracks(R"({"file": "ramp.wav", "offset": 1, "trim": [0.5, 1.5]})");
  EXPECT_EQ(sample(*sound, 47'999), StereoSample{});
  EXPECT_EQ(sample(*sound, 48'000), (StereoSample{0.05F, 0.25F}));
  EXPECT_EQ(sample(*sound, 95'999), (StereoSample{static_cast<float>(71'999.0 / 480'000), 0.25F}));
  EXPECT_EQ(sample(*sound, 96'000), StereoSample{});
  EXPECT_NEAR(position_at(*tracks(R"({"file": "ramp.wav", "offset": -0.75})"), 0), 0.75, within_a_sample);
}

TEST_F(Soundtrack, GainAndFadesMultiply) {
  make_ramp();
  const auto sound = tracks(R"({"file": "ramp.wav", "offset": 1, "gain": 2, "fade_in": 0.5, "fade_out": 1})");
  EXPECT_NEAR(at(*sound, 1.125).right, 0.125, 1e-6);
  EXPECT_NEAR(at(*sound, 1.75).right, 0.5, 1e-6);
  EXPECT_NEAR(at(*sound, 2.75).right, 0.125, 1e-6);
  const auto keyed = tracks(
      R"({"file": "ramp.wav", "offset": 1, "gain": {"keys": [{"t": 0, "value": 0}, {"t": 4, "value": 4}]}})");
  EXPECT_NEAR(at(*keyed, 2.0005).right, 0.25 * 2.0005, 1e-6);
}

TEST_F(Soundtrack, ALoopRepeatsItsTrimAndFadesWhereItStops) {
  make_ramp();
  const auto sound = tracks(R"({"file": "ramp.wav", "trim": [1, 1.25], "loop": true, "fade_out": 1})");
  EXPECT_EQ(samples_of(*sound, 0, 12'000), samples_of(*sound, 120'000, 12'000));
  EXPECT_NEAR(position_at(*sound, 2.6), 1.1, within_a_sample);
  EXPECT_NEAR(at(*sound, 3.5).right, 0.125, 1e-6);
  const auto ended = tracks(R"({"file": "ramp.wav", "loop": true, "end": 3, "fade_out": 1})");
  EXPECT_NEAR(at(*ended, 2.5).right, 0.125, 1e-6);
  EXPECT_EQ(at(*ended, 3), StereoSample{});
}

TEST_F(Soundtrack, TracksAddUp) {
  make_ramp();
  const auto sound = tracks(R"({"file": "ramp.wav"}, {"file": "ramp.wav", "offset": 0.5})");
  EXPECT_FLOAT_EQ(at(*sound, 1).left, 0.15F);
  EXPECT_EQ(at(*sound, 1).right, 0.5);
}

TEST_F(Soundtrack, EveryFormatKeepsItsTimeAndLength) {
  ffmpeg(signal(click_at(0.5), 1, 44'100) +
         "a.wav a.flac a.mp3 a.m4a a.ogg a.opus a.aiff -c:a libopus a.webm");
  for (const char* name : {"a.wav", "a.flac", "a.mp3", "a.m4a", "a.ogg", "a.opus", "a.aiff", "a.webm"}) {
    const auto sound = tracks(fmt::format(R"({{"file": "{}"}})", name));
    EXPECT_NEAR(loudest_time(*sound, 0, 1), 0.5, 1e-4) << name;
    EXPECT_NEAR(at(*sound, 0.5).right, 0.8, 0.15) << name;  // mono, on both sides
    const Seconds length = load_file(scratch.path("scene.json")).scene->sound.front()->excerpt().length;
    EXPECT_NEAR(length, 1, std::string_view(name) == "a.webm" ? 2e-3 : within_a_sample) << name;
  }
}

TEST_F(Soundtrack, AnyOrderOfReadsGivesTheSameSamples) {
  ffmpeg(numbered(60) + signal("random(0)/4", 2, 44'100) + "-c:v libx264 -b:a 48k a.mp4");
  const auto sound = feed(video("a.mp4", R"("speed": 1.3, "trim": [0.2, 0.6], "loop": true)"),
                          R"("duration": 1, "sound": [{"file": "a.mp4", "offset": 0.1234, "fade_in": 0.3}])");
  const Samples whole = samples_of(*sound, 0, 24'000);
  for (const SampleNumber first : {20'000, 5'900, 14'500, 15'501, 1})
    EXPECT_EQ(samples_of(*sound, first, 1001), Samples(whole.begin() + first, whole.begin() + first + 1001));
}

TEST_F(Soundtrack, FootageSoundsWhereItsPictureIs) {
  make_ramp_video();
  const auto placed = feed(video("ramp.mov", R"("start": 1, "end": 2, "trim": 0.5, "gain": 0.5)"));
  EXPECT_EQ(sample(*placed, 47'999), StereoSample{});
  EXPECT_EQ(sample(*placed, 48'000), (StereoSample{0.025F, 0.125F}));
  EXPECT_EQ(sample(*placed, 96'000), StereoSample{});
  EXPECT_NEAR(position_at(*feed(video("ramp.mov", R"("time_offset": 1)")), 1.5), 0.5, within_a_sample);
  EXPECT_NEAR(position_at(*feed(video("ramp.mov", R"("speed": 1.5)")), 1), 1.5, within_a_sample);
  EXPECT_NEAR(position_at(*feed(video("ramp.mov", R"("loop": true)")), 3.25), 1.25, within_a_sample);
  const auto slowed = feed(video("ramp.mov", R"("start": 1)"), R"("duration": 4, "time_scale": 0.5)");
  EXPECT_EQ(at(*slowed, 1.99), StereoSample{});
  EXPECT_NEAR(position_at(*slowed, 3), 0.5, within_a_sample);
  const auto ramped =
      feed(video("ramp.mov", R"("speed": {"keys": [{"t": 0, "value": 2}, {"t": 1, "value": 0}]})"));
  EXPECT_NEAR(position_at(*ramped, 0.5), 0.75, within_a_sample);
  EXPECT_EQ(at(*ramped, 1.5), StereoSample{});
}

TEST_F(Soundtrack, SpeedChangesPitchCleanly) {
  ffmpeg(numbered(30) + signal("sin(2*PI*3000*t)/2|sin(2*PI*20000*t)/2", 1) + "-c:a pcm_f32le tones.mov");
  const Samples samples = samples_of(*feed(video("tones.mov", R"("speed": 1.7)")), 4800, 500);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Seconds time = static_cast<double>(4800 + i) / sound_rate;
    ASSERT_NEAR(samples[i].left, std::sin(2 * std::numbers::pi * 5100 * time) / 2, 2e-4);
    ASSERT_NEAR(samples[i].right, 0, 2e-4);  // 34 kHz must not fold back
  }
}

TEST_F(Soundtrack, FootageKeepsItsOwnSyncInEveryContainer) {
  ffmpeg(numbered(30) + signal(click_at(0.5), 1) + std::string(h264) + "a.mp4 " + std::string(h264) +
         "a.mkv " + std::string(h264) + "a.ts -c:v libvpx -c:a libvorbis a.webm");
  for (const char* name : {"a.mp4", "a.mkv", "a.ts", "a.webm"})
    EXPECT_NEAR(loudest_time(*feed(video(name)), 0, 1), 0.5, 0.001) << name;
}

TEST_F(Soundtrack, LateAndDroppedSoundKeepsItsPlace) {
  ffmpeg(numbered(30) + signal(click_at(0.3) + "+" + click_at(0.8), 1) +
         "-af \"aselect='between(t,0.2,0.4)+gt(t,0.6)'\" -c:v ffv1 -c:a pcm_s16le a.mkv");
  const auto sound = feed(video("a.mkv"));
  EXPECT_NEAR(loudest_time(*sound, 0, 0.5), 0.3, 0.001);
  EXPECT_NEAR(loudest_time(*sound, 0.5, 0.5), 0.8, 0.001);
}

TEST_F(Soundtrack, ShotsSoundOnTheirOwnClocksAndCrossFadeAtConstantPower) {
  make_ramp();
  ffmpeg(signal("0.5|0", 2) + "left.wav");
  scratch.write("a.json", scene("", R"("sound": [{"file": "left.wav"}])"));
  scratch.write("b.json", scene("", R"("sound": [{"file": "ramp.wav", "offset": 0.25}])"));
  scratch.write("inner.json", scene("", R"("shots": [{"scene": "b.json", "from": 1, "duration": 1}])"));
  const auto sound = feed("", R"("shots": [{"scene": "a.json", "duration": 1.5},
      {"scene": "b.json", "from": 0.5, "duration": 1.25, "transition": {"type": "wipe", "duration": 0.75}},
      {"scene": "inner.json", "from": 0.25, "duration": 0.5}])");
  EXPECT_EQ(at(*sound, 0.7), (StereoSample{0.5F, 0}));
  // A third of the way through: the sine and the cosine of 30 degrees.
  EXPECT_NEAR(at(*sound, 1).right, 0.25 * 0.5, 1e-6);
  EXPECT_NEAR(at(*sound, 1).left, 0.5 * std::sqrt(0.75) + 0.05 * 0.5, 1e-6);
  EXPECT_NEAR(position_at(*sound, 1.75), 1.25, within_a_sample);
  EXPECT_EQ(sample(*sound, 96'000), (StereoSample{0.1F, 0.25F}));
  EXPECT_EQ(sample(*sound, 120'000), StereoSample{});
}

}  // namespace
}  // namespace fxreel::test
