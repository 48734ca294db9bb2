// What is said about sound that does not fit its scene.

#include "support/media_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;

class SoundWarnings : public MediaFixture {
 protected:
  void SetUp() override { ffmpeg(signal("0.8*sin(2000*t)", 1) + "tone.wav"); }

  std::string verdict_on_track(std::string_view keys) const {
    return verdict_on("", fmt::format(R"("duration": 0.5, "sound": [{{"file": "tone.wav", {}}}])", keys));
  }

  /// Of a render of half a second.
  std::string warnings_for(std::string_view tracks, const std::string& options) const {
    write_scene("", fmt::format(R"("duration": 0.5, "sound": [{}])", tracks));
    return run_ok(scratch, "fxreel render scene.json --quiet " + options + " 2>&1");
  }
};

TEST_F(SoundWarnings, SoundThatMissesTheSceneOrIsCutOffIsLocated) {
  EXPECT_THAT(
      verdict_on_track(R"("offset": 0.5)"),
      testing::ContainsRegex(R"(scene.json:1:[0-9]+: warning: sound\[0\].offset: it starts at 0.5 s, but )"
                             "the scene ends at 0.5 s"));
  EXPECT_THAT(verdict_on_track(R"("offset": 9, "loop": true, "fade_out": 1)"), HasSubstr("never heard"));
  EXPECT_THAT(verdict_on_track(R"("offset": -2)"), HasSubstr("it is over at -1 s, before the scene starts"));
  EXPECT_THAT(verdict_on_track(R"("offset": 0.2)"),
              HasSubstr("warning: sound[0].file: the scene's end at 0.5 s cuts off the last 0.7 s of it"));
  EXPECT_THAT(verdict_on_track(R"("trim": [0, 0.8])"), HasSubstr("the last 0.3 s"));
  EXPECT_THAT(verdict_on_track(R"("end": 0.6)"), HasSubstr("the last 0.1 s"));
  EXPECT_THAT(warnings_for(R"({"file": "tone.wav"})", "-o a.mkv"), HasSubstr("cuts off"));
}

TEST_F(SoundWarnings, SoundThatWasMadeToFitGetsNone) {
  for (const char* keys : {R"("fade_out": 0.1)", R"("trim": [0.2, 0.7])", R"("trim": 0.48)", R"("end": 0.5)",
                           R"("loop": true)", R"("offset": -0.5)", R"("gain": 0)",
                           R"("gain": {"keys": [{"t": 0, "value": 1}, {"t": 0.5, "value": 0}]})"}) {
    EXPECT_EQ(verdict_on_track(keys), "") << keys;
  }
}

TEST_F(SoundWarnings, AShotMayLeaveItsSceneEarly) {
  const std::string_view inner = R"("scene": {"duration": 0.5, "sound": [{"file": "tone.wav"}]})";
  EXPECT_EQ(verdict_on("", fmt::format(R"("shots": [{{{}, "duration": 0.3}}])", inner)), "");
  EXPECT_EQ(verdict_on("", fmt::format(R"("shots": [{{{}, "duration": 1}}])", inner)), "");
  EXPECT_THAT(verdict_on("", fmt::format(R"("shots": [{{{}}}])", inner)),
              HasSubstr("shots[0].scene.sound[0].file"));
}

TEST_F(SoundWarnings, FootageIsNamedOnlyIfItIsNeverReached) {
  ffmpeg(numbered(30) + "-i tone.wav -c:v ffv1 -c:a copy a.mkv");
  EXPECT_EQ(verdict_on(video("a.mkv", R"("start": 1.5)")), "");
  EXPECT_EQ(verdict_on(video("a.mkv", R"("start": 3, "sound": false)")), "");
  EXPECT_THAT(verdict_on(video("a.mkv", R"("start": 3)")),
              HasSubstr("layers[0].start: its footage starts at 3 s"));
}

TEST_F(SoundWarnings, ALoopNamesTheTracksThatItCutsOff) {
  const std::string_view tracks = R"(
      {"file": "tone.wav", "gain": 0.1, "fade_out": 0.1}, {"file": "tone.wav", "gain": 0.1, "trim": [0, 0.5]},
      {"file": "tone.wav", "gain": 0.1, "end": 0.3},
      {"file": "tone.wav", "gain": 0.1, "trim": [0, 0.25], "loop": true},
      {"file": "tone.wav", "gain": 0.1, "trim": [0, 0.3], "loop": true}, {"file": "tone.wav", "gain": 0.1})";
  const std::string warnings = warnings_for(tracks, "-o a.mkv --loop");
  EXPECT_THAT(
      split(trimmed(warnings), '\n'),
      testing::ElementsAre(HasSubstr("sound[5].file: the scene's end"), HasSubstr("sound[4] is cut off")));
  EXPECT_THAT(warnings_for(tracks, "-o a.mkv"), testing::Not(HasSubstr("sound[4]")));
  EXPECT_THAT(warnings_for(tracks, "-o a.apng --loop"), testing::Not(HasSubstr("sound[4]")));
}

}  // namespace
}  // namespace fxreel::test
