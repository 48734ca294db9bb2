// Files with several streams of sound, or many channels.

#include <cmath>
#include <numbers>

#include "media/footage/sound_reader.hpp"
#include "playback/soundtrack.hpp"
#include "support/media_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;

class SoundStreams : public MediaFixture {
 protected:
  /// Its streams hold silence, 0.125, 0.25 and silence.
  void make_recording() const {
    ffmpeg(numbered(30) + signal("0", 1) + signal("0.125", 1) + signal("0.25", 0.5) +
           "-map 0 -map 1 -map 2 -map 3 -map 1 -metadata:s:a:2 title=Mic -c:v ffv1 -c:a flac a.mkv");
  }

  static std::string track(std::string_view keys) {
    return fmt::format(R"("duration": 1, "sound": [{{"file": "a.mkv", {}}}])", keys);
  }

  float level_of(std::string_view layers, std::string_view settings, Seconds time) const {
    StereoSample sample;
    soundtrack_of(load_file(write_scene(layers, settings)).scene)
        ->read(std::llround(time * sound_rate), {&sample, 1});
    return sample.left;
  }

  /// Of a file whose channels each hold one level. `mask` has a bit for each of their speakers.
  StereoSample folded(const std::vector<float>& levels, std::uint32_t mask) const {
    std::string bytes;
    const auto put = [&bytes](std::size_t number, int count) {
      for (int i = 0; i < count; ++i) bytes += static_cast<char>(number >> (8 * i));
    };
    const std::size_t block = 2 * levels.size();
    bytes += "RIFF";
    put(60 + 480 * block, 4);
    bytes += "WAVEfmt ";
    for (const auto& [number, count] : std::vector<std::pair<std::size_t, int>>{{40, 4},
                                                                                {0xFFFE, 2},
                                                                                {levels.size(), 2},
                                                                                {48'000, 4},
                                                                                {48'000 * block, 4},
                                                                                {block, 2},
                                                                                {16, 2},
                                                                                {22, 2},
                                                                                {16, 2},
                                                                                {mask, 4},
                                                                                {0x0010'0000'0000'0001, 8},
                                                                                {0x719B'3800'AA00'0080, 8}})
      put(number, count);
    bytes += "data";
    put(480 * block, 4);
    for (std::size_t i = 0; i < 480 * levels.size(); ++i)
      put(static_cast<std::size_t>(levels[i % levels.size()] * 32768), 2);
    scratch.write("many.wav", bytes);
    EXPECT_FALSE(index("many.wav")->is_damaged);
    StereoSample sample;
    open_sound({index("many.wav"), {0}})->read(240, {&sample, 1});
    return sample;
  }
};

TEST_F(SoundStreams, ATrackOrAVideoPicksOrMixesThem) {
  make_recording();
  for (const auto& [choice, early, late] : std::vector<std::tuple<std::string, float, float>>{
           {"2", 0.125, 0.125}, {"3", 0.25, 0}, {"[3, 2]", 0.375, 0.125}, {R"("all")", 0.375, 0.125}}) {
    const std::string key = R"("sound_stream": )" + choice;
    EXPECT_EQ(level_of("", track(key), 0.25), early) << choice;
    EXPECT_EQ(level_of("", track(key), 0.75), late) << choice;
    EXPECT_EQ(level_of(video("a.mkv", key), R"("duration": 1)", 0.25), early) << choice;
    EXPECT_EQ(verdict_on(video("a.mkv", key), track(key)), "") << choice;
  }
}

TEST_F(SoundStreams, SoundThatIsLeftOutIsNamed) {
  make_recording();
  const auto names_it = HasSubstr(
      R"(a.mkv plays only its sound stream 1, which is silent, and leaves out the sound in streams )"
      R"(2 and 3 ("Mic"); set "sound_stream")");
  EXPECT_THAT(verdict_on(video("a.mkv")), names_it);
  EXPECT_THAT(verdict_on("", track(R"("gain": 1)")), names_it);
  EXPECT_EQ(verdict_on(video("a.mkv", R"("sound": false, "hold": true)")), "");
  ffmpeg(
      "-i a.mkv -map 0:v -map 0:a:0 -map 0:a:1 -c:v copy -c:a aac -disposition:a:0 0 -disposition:a:1 "
      "default b.mkv");
  EXPECT_EQ(verdict_on(video("b.mkv")), "");
}

TEST_F(SoundStreams, AStreamThatCannotPlayIsRefused) {
  make_recording();
  EXPECT_THAT(verdict_on("", track(R"("sound_stream": [1, 5])")),
              HasSubstr("sound_stream: a.mkv has 4 sound streams, so there is no stream 5"));
  for (const char* choice : {"0", "[]", "1.5", R"("both")"})
    EXPECT_THAT(verdict_on("", track(std::string(R"("sound_stream": )") + choice)), HasSubstr("error"))
        << choice;
  ffmpeg("-i a.mkv -map 0:v -map 0:a:1 -map 0:a:2 -c copy -c:a:0 wavpack b.mkv");
  EXPECT_THAT(verdict_on(video("b.mkv")), HasSubstr("in stream 1 (wavpack, which is not supported)"));
  EXPECT_THAT(verdict_on(video("b.mkv", R"("sound_stream": 1)")),
              HasSubstr("sound stream 1 of b.mkv is wavpack"));
}

TEST_F(SoundStreams, SurroundIsFoldedWithoutClipping) {
  EXPECT_NEAR(folded(std::vector(6, 0.75F), 0x3F).left, 0.75 * (1 + std::numbers::sqrt2), 1e-5);
}

TEST_F(SoundStreams, EachOfTenChannelsIsHeardOnItsSide) {
  constexpr std::uint32_t with_four_overhead = 0x2D03F;
  for (const std::uint32_t mask : {0U, with_four_overhead}) {
    for (const std::size_t channel : {0U, 1U, 4U, 7U, 8U, 9U}) {
      std::vector<float> levels(10);
      levels[channel] = 0.5;
      const StereoSample heard = folded(levels, mask);
      EXPECT_GT(channel % 2 == 0 ? heard.left : heard.right, 0.2) << mask << ' ' << channel;
      EXPECT_EQ(channel % 2 == 0 ? heard.right : heard.left, 0) << mask << ' ' << channel;
    }
  }
}

}  // namespace
}  // namespace fxreel::test
