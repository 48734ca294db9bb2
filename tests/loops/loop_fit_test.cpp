// What --loop rounds, what it says, and what it names as unable to loop.

#include "loops/looping.hpp"
#include "support/looped_scenes.hpp"
#include "support/process.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::size_t alive_in(const LoadedScene& loaded, Seconds time) {
  return Sample(loaded, time).particles("h").size();
}

TEST(LoopFit, RoundsARateToWholeParticlesALap) {
  const LoadedScene loaded = looped(hose(R"("rate": 10.3, "life": 4)"));
  EXPECT_THAT(changes_in(loaded), ElementsAre("h.rate: 10.3 a second becomes 10.5 a second"));
  for (const Seconds time : {0.0, 0.5, 1.9}) EXPECT_EQ(alive_in(loaded, time), 42U);
  EXPECT_EQ(alive_in(looped(hose(R"("rate": 0.01, "life": 2)")), 0), 1U) << "a slow stream is not lost";
}

TEST(LoopFit, LeavesAloneWhatFits) {
  const LoadedScene loaded =
      looped(hose(R"("rate": 10, "life": 1)") + R"(, {"type": "points", "life": 0.5})");
  EXPECT_THAT(changes_in(loaded), IsEmpty());
  EXPECT_THAT(warnings_of(loaded), IsEmpty());
}

TEST(LoopFit, FitsTheLivesOfPoints) {
  EXPECT_THAT(changes_in(looped(R"({"type": "points", "name": "p", "life": 0.7})")),
              ElementsAre("p.life: 0.7 s becomes 0.6667 s"));
  const LoadedScene loaded = looped(R"({"type": "points", "name": "p", "count": 1})");
  EXPECT_THAT(changes_in(loaded), ElementsAre("p.life: 10 s becomes 2 s"));
  EXPECT_NEAR(Sample(loaded, 0.5).particles("p").at(0).age, 1.5, 1e-9);
}

TEST(LoopFit, LeavesTheSceneThatItWasCopiedFrom) {
  const LoadedScene plain = load(scene(R"({"type": "rect", "effects": [{"type": "waves", "waves": 2.3}]})"));
  const Hash before = Sample(plain, 1).hash();
  Scene copy = *plain.scene;
  Diagnostics diagnostics;
  EXPECT_EQ(make_loop(copy, {}, diagnostics).changes.size(), 1U);
  EXPECT_EQ(Sample(plain, 1).hash(), before);
}

TEST(LoopFit, FitsFramesAndSteps) {
  const LoadedScene loaded = looped("", R"("duration": 1.01, "fps": 29.97)");
  EXPECT_THAT(changes_in(loaded),
              ElementsAre("duration: 1.01 s is played over 31 frames, which take 1.034367 s",
                          "step_rate: 120 a second becomes 119.8 a second"));
  EXPECT_EQ(loaded.scene->loop.value().steps, 121);
}

TEST(LoopFit, TheSimulationDoesNotDependOnTheFrameRate) {
  const std::string layers = hose(R"("rate": 33.3, "life": 3, "turbulence": {})");
  EXPECT_EQ(Sample(looped(layers, R"("duration": 2, "fps": 24)"), 1.5).hash(),
            Sample(looped(layers, R"("duration": 2, "fps": 50)"), 1.5).hash());
}

TEST(LoopFit, StretchesRepeatingKeyframesAndKeepsTheFirstFrame) {
  const LoadedScene loaded = looped(R"({"type": "group", "name": "g", "time_offset": -0.3, "position":
      {"repeat": "ping_pong", "keys": [{"t": 0, "value": [0, 0]}, {"t": 0.6, "value": [60, 0]}]}})");
  EXPECT_THAT(changes_in(loaded), ElementsAre("g.position (one cycle of its keyframes): 1.2 s becomes 1 s"));
  EXPECT_NEAR(Sample(loaded, 0).moment("g").pose.origin.x, 30, 1e-9);
  EXPECT_NEAR(Sample(loaded, 0.25).moment("g").pose.origin.x, 60, 1e-9);
}

TEST(LoopFit, ABurstAtTimeZeroIsThereInFrameZeroAndOnlyOnce) {
  const LoadedScene loaded = looped(hose(R"("bursts": [{"count": 5}], "life": 2, "end": 0.1)"));
  for (const Seconds time : {0.0, 0.1, 119.0 / 60, 2.0}) EXPECT_EQ(alive_in(loaded, time), 5U) << time;
  EXPECT_EQ(Sample(loaded, 0).particles("h").at(0).age, 0);
}

TEST(LoopFit, RoundsTheIntervalOfBursts) {
  const LoadedScene loaded = looped(hose(R"("bursts": [{"count": 1, "every": 0.3}], "life": 2)"));
  EXPECT_THAT(changes_in(loaded), ElementsAre("h.bursts[0].every: 0.3 s becomes 0.2857 s"));
  for (const Seconds time : {0.0, 0.1, 1.95}) EXPECT_EQ(alive_in(loaded, time), 7U) << time;
}

TEST(LoopFit, ParticlesThatNeverChangeAreLeftAsTheyAre) {
  const LoadedScene loaded = looped(hose(R"("bursts": [{"count": 3}], "life": 1000, "speed": 0)"));
  EXPECT_THAT(warnings_of(loaded), IsEmpty());
  EXPECT_EQ(alive_in(loaded, 0), 3U);
  EXPECT_EQ(Sample(loaded, 2).hash(), Sample(loaded, 0).hash());
}

TEST(LoopFit, NamesWhatCannotLoop) {
  const auto reasons = [](const std::string& layers) { return warnings_of(looped(layers)); };
  EXPECT_THAT(reasons(R"({"type": "rect", "name": "r", "position": )" + from_to("[0, 0]", "[9, 0]") + "}"),
              one_message(R"("r" cannot loop: the keyframes of "position" do not end as they start)"));
  EXPECT_THAT(reasons(R"({"type": "rect", "stroke": {"width": )" + from_to("1", "2") + "}}"),
              one_message(R"("stroke.width")"));
  EXPECT_THAT(reasons(R"({"type": "rect", "start": 1})"), one_message("at the end but not at the start"));
  EXPECT_THAT(reasons(R"({"type": "rect", "end": 1})"), one_message("at the start but not at the end"));
  EXPECT_THAT(
      reasons(R"({"type": "rect", "name": "r", "effects": [{"type": "page_turn"}]})"),
      one_message(
          R"(the page_turn on "r" cannot loop: its progress is 100% at the end but 0% at the start)"));
  EXPECT_THAT(reasons(R"({"type": "rect", "effects": [{"type": "ripple", "envelope": "out"}]})"),
              one_message("its strength is 0% at the end but 100% at the start"));
  EXPECT_THAT(reasons(hose(R"("life": 700)")), one_message("live up to 700 s"));
  EXPECT_THAT(reasons(hose(R"("life": 9, "warmup": 2, "end": -1)")),
              one_message("ends before the loop starts"));
  EXPECT_THAT(
      reasons(R"({"type": "body", "name": "b"}, )" + hose(R"("nozzle": {"parent": "b"})")),
      ElementsAre(HasSubstr(R"("b" cannot loop)"), HasSubstr(R"("h" cannot loop: it depends on "b")")));
}

TEST(LoopFit, IsSilentAboutJumpsThatCannotBeSeen) {
  const std::string away = R"("position": )" + from_to("[0, 0]", "[9, 0]");
  for (const std::string& keys :
       {R"("rotation": )" + from_to("0", "720"), R"("start": 0.5, "end": 1.5, )" + away,
        away + R"(, "opacity": {"keys": [{"t": 0, "value": 0}, {"t": 1, "value": 1}, {"t": 2, "value": 0}]})",
        std::string(R"("end": 2, "effects": [{"type": "shockwave"}, {"type": "lens"}, {"type": "shaky"}])"),
        std::string(R"("effects": [{"type": "waves", "waves": 2.5, "envelope": "in_out"}])")}) {
    EXPECT_THAT(warnings_of(looped(R"({"type": "rect", )" + keys + "}")), IsEmpty()) << keys;
  }
}

TEST(LoopFit, CountsTheParticlesOfAllLapsAgainstTheLimit) {
  const std::string layers = hose(R"("bursts": [{"count": 1000000}], "life": 100)");
  EXPECT_THAT(messages_for(scene(layers)), IsEmpty());
  EXPECT_THROW(looped(layers), InvalidInput);
}

TEST(LoopFit, TakesAClockThatStandsStillAndRefusesLessThanTwoSteps) {
  EXPECT_EQ(alive_in(looped(hose(R"("warmup": 1)"), R"("time_scale": 0)"), 3), 100U);
  EXPECT_THROW(looped(hose(R"("warmup": 1)"), R"("duration": 0.001)"), InvalidInput);
}

TEST(LoopFit, TheCommandsSayWhatWasDone) {
  const Scratch scratch;
  scratch.write("s.json", scene(hose(R"("rate": 10.3)") + R"(, {"type": "body", "name": "b"})",
                                R"("duration": 2, "canvas": [16, 16])"));
  for (const std::string command : {"validate s.json", "inspect s.json", "render s.json -o s.png"}) {
    const Finished said = run(scratch, "fxreel " + command + " --loop");
    EXPECT_EQ(said.code, 0);
    EXPECT_THAT(said.err, HasSubstr("loop: 120 frames and 240 steps in 2 s; to fit that:\n  h.rate: 10.3"));
    EXPECT_THAT(said.err,
                testing::ContainsRegex(R"(s.json:1:[0-9]+: warning: layers\[1\]: "b" cannot loop)"));
    const Finished quiet = run(scratch, "fxreel " + command + " --loop --quiet --json");
    EXPECT_THAT(quiet.err, testing::Not(HasSubstr("h.rate")));
    EXPECT_THAT(quiet.out, HasSubstr(R"("seamless": false)"));
    EXPECT_THAT(quiet.out, HasSubstr(R"("h.rate")"));
    EXPECT_THAT(run_ok(scratch, "fxreel " + command + " --json"), testing::Not(HasSubstr("loop")));
  }
}

}  // namespace
}  // namespace fxreel::test
