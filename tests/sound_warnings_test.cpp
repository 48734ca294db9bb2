// What render and encode say about a clip's sound.

#include "support/media_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;

class SoundWarnings : public MediaFixture {
 protected:
  void SetUp() override { ffmpeg(signal("0.8*sin(2000*t)", 1) + "tone.wav"); }

  /// Of a render of half a second.
  std::string warnings_for(std::string_view tracks, const std::string& options) const {
    write_scene("", fmt::format(R"("duration": 0.5, "sound": [{}])", tracks));
    return run_ok(scratch, "fxreel render scene.json --quiet " + options + " 2>&1");
  }
};

TEST_F(SoundWarnings, AMixThatClipsIsNamedWithItsTime) {
  const std::string_view loud = R"({"file": "tone.wav"}, {"file": "tone.wav", "offset": 0.2, "trim": 0.2})";
  // The sum is 1.6 sin t, which is beyond 1 for 57% of the last three fifths.
  const auto names_it = testing::ContainsRegex(R"(a.mkv: warning: 34\..% of the sound .* first at 0.20 s)");
  EXPECT_THAT(warnings_for(loud, "-o a.mkv"), names_it);
  EXPECT_EQ(warnings_for(loud, "-o f/"), "");
  EXPECT_THAT(run_ok(scratch, "fxreel encode f -o a.mkv 2>&1"), names_it);
  EXPECT_EQ(warnings_for(R"({"file": "tone.wav", "gain": 1.2})", "-o a.mkv"), "");
}

TEST_F(SoundWarnings, ALoopNamesTheTracksThatItCutsOff) {
  const std::string_view tracks = R"(
      {"file": "tone.wav", "gain": 0.1, "fade_out": 0.1}, {"file": "tone.wav", "gain": 0.1, "trim": [0, 0.5]},
      {"file": "tone.wav", "gain": 0.1, "end": 0.3}, {"file": "tone.wav", "gain": 0.1, "offset": 0.7},
      {"file": "tone.wav", "gain": 0.1, "trim": [0, 0.25], "loop": true},
      {"file": "tone.wav", "gain": 0.1, "trim": [0, 0.3], "loop": true}, {"file": "tone.wav", "gain": 0.1})";
  const std::string warnings = warnings_for(tracks, "-o a.mkv --loop");
  EXPECT_THAT(split(trimmed(warnings), '\n'),
              testing::ElementsAre(HasSubstr("sound[5] is cut off"), HasSubstr("sound[6] is cut off")));
  EXPECT_EQ(warnings_for(tracks, "-o a.mkv"), "");
  EXPECT_THAT(warnings_for(tracks, "-o a.apng --loop"), testing::Not(HasSubstr("cut off")));
}

}  // namespace
}  // namespace fxreel::test
