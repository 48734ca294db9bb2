#include "base/text.hpp"
#include "support/golden_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// 40 frames, of which only frame 20 has a picture.
class GoldenTimeline : public GoldenFixture {
 protected:
  static constexpr std::string_view motes =
      R"({"type": "points", "name": "motes", "count": 5, "max_alpha": 1})";

  void write_with(std::string_view keys, std::string_view more_layers = "") const {
    write("a", fmt::format("{}, {}, {}", box, motes, more_layers),
          fmt::format(R"({} "canvas": [96, 64], "duration": 2, "fps": 20, "test": {{"times": [1]}})", keys));
  }
  void edit(std::string_view text, std::string_view replacement) const {
    const std::string before = scratch.read("fx/a.json");
    ASSERT_THAT(before, HasSubstr(text));
    scratch.write("fx/a.json", replace_all(before, text, replacement));
  }
  void add_tone() const {
    scratch.write("fx/tone.wav", contents_of(project_path("tests/stored/frames_1/tone.wav")));
  }
  /// The picture that a report shows for its only failure.
  Image shown(const std::string& options = "") const {
    check("--report report " + options);
    const std::vector<std::string> pictures = scratch.files("report/images");
    EXPECT_THAT(pictures, testing::ElementsAre(testing::EndsWith("timeline.actual.png")));
    return scratch.read_image("report/images/" + pictures.at(0));
  }
  /// An option that turns the box magenta for one frame.
  static std::string flash_in(FrameNumber frame) {
    return fmt::format(R"(--set 'box.color={{"keys": [{{"t": -1, "value": "white"}},
        {{"t": {}, "value": "magenta", "ease": "hold"}}, {{"t": {}, "value": "white", "ease": "hold"}}]}}')",
                       (static_cast<double>(frame) - 0.5) / 20, (static_cast<double>(frame) + 0.5) / 20);
  }
};

TEST_F(GoldenTimeline, AChangeInAnySingleFrameFailsAndIsShown) {
  write_with("");
  record();
  for (const FrameNumber frame : {0, 7, 39}) {
    const Finished finished = check(flash_in(frame));
    EXPECT_TRUE(
        ends(finished, 1, fmt::format("fx/a/canvas/timeline: the state changed in frame {} (", frame)));
    EXPECT_TRUE(ends(finished, 1, "layer box: simulation changed"));
    EXPECT_THAT(finished.out, Not(HasSubstr("motes")));
  }
  EXPECT_EQ(shown(flash_in(0)).at(30, 34), (Pixel{255, 0, 255, 255}));
  const Value result = check("--json " + flash_in(7)).json().find("results")->list()->back();
  EXPECT_EQ(*result.find("frame"), Value(7));
  EXPECT_EQ(*result.find("timeline"), Value(true));
}

TEST_F(GoldenTimeline, WhatAPictureHasCaughtIsOneFailureThatSaysWhen) {
  write_with("");
  record();
  const Finished finished = check(flash_in(20));
  EXPECT_TRUE(ends(finished, 1, "levels; the state changed in frame 20 (1 s)"));
  EXPECT_TRUE(ends(finished, 1, "1 failed"));
  EXPECT_TRUE(ends(check(flash_in(20) + " --set duration=3"), 1, "2 failed"));
}

TEST_F(GoldenTimeline, AnotherDurationFailsAndBlamesNoLayer) {
  write_with("");
  record();
  const Finished longer = check("--set duration=6");
  EXPECT_TRUE(ends(longer, 1, "from frame 40 (2 s)\n           duration changed from 2 to 6"));
  const Finished shorter = check("--set duration=1.5");
  EXPECT_TRUE(ends(shorter, 1, "from frame 30 (1.5 s)\n           duration changed from 2 to 1.5"));
  EXPECT_THAT(longer.out + shorter.out, Not(HasSubstr("layer")));
  EXPECT_THAT(record("--set duration=6"), HasSubstr("duration changed from 2 to 6"));
  EXPECT_EQ(check("--set duration=6").code, 0);
}

TEST_F(GoldenTimeline, TheScenesOwnEffectsAndTheOrderOfLayersCount) {
  write_with(R"("effects": [{"type": "waves", "amplitude": 3, "duration": 0.2}],)");
  record();
  EXPECT_TRUE(ends(check("--set 'effects[0].amplitude=4'"), 1, "layer (effects): simulation changed"));
  EXPECT_TRUE(ends(check("--set 'effects=[]'"), 1, "layer (effects): removed"));
  edit(fmt::format("{}, {}", box, motes), fmt::format("{}, {}", motes, box));
  EXPECT_TRUE(ends(check(), 1, "in another order, or under other parents"));
}

TEST_F(GoldenTimeline, EachChangeOfSoundFails) {
  add_tone();
  write_with(R"("sound": [{"file": "tone.wav", "offset": 0.5, "loop": true}],)");
  record();
  EXPECT_EQ(check().code, 0);
  for (const char* key :
       {"gain=0", "gain=0.99", "offset=0.501", "fade_out=0.1", "loop=false", "trim=0.001"}) {
    const Finished finished = check(fmt::format("--set 'sound[0].{}'", key));
    EXPECT_TRUE(ends(finished, 1, "sound tone.wav: plays differently")) << key;
    EXPECT_TRUE(ends(finished, 1, "from frame 10 (0.5 s)")) << key;
  }
  EXPECT_TRUE(ends(check("--set 'sound[0].end=1.52'"), 1, "from frame 30 (1.5 s)"));
  EXPECT_TRUE(ends(check(R"(--set 'sound[0].gain={"keys": [{"t": 1.01, "value": 1}, {"t": 1.02, "value": 0},
                                                           {"t": 1.03, "value": 1}]}')"),
                   1, "in frame 20 (1 s)"));
  EXPECT_TRUE(ends(check("--set 'sound=[]'"), 1, "sound tone.wav: removed"));
  EXPECT_TRUE(ends(check("--set loudness=-14"), 1, "loudness changed from none to -14"));

  std::string samples = scratch.read("fx/tone.wav");
  samples.back() ^= 1;
  scratch.write("fx/tone.wav", samples);
  EXPECT_TRUE(ends(check(), 1, "from frame 10 (0.5 s)\n           tone.wav changed"));
}

TEST_F(GoldenTimeline, ReachesTheSoundOfAShot) {
  add_tone();
  write_with(
      R"("shots": [{"name": "intro", "duration": 2, "scene": {"layers": [], "sound": [{"file": "tone.wav"}]}}],)");
  record();
  edit(R"("tone.wav")", R"("tone.wav", "gain": 0)");
  EXPECT_TRUE(ends(check(), 1, "sound intro/tone.wav: plays differently"));
}

TEST_F(GoldenTimeline, DuckingCounts) {
  add_tone();
  write_with(
      R"("sound": [{"name": "voice", "file": "tone.wav"}, {"file": "tone.wav", "duck": {"by": "voice", "gain": 0.3}}],
                "shots": [{"name": "intro", "duration": 2, "duck": {"by": "voice", "gain": 0.3},
                           "scene": {"layers": [], "sound": [{"file": "tone.wav"}]}}],)");
  record();
  edit("0.3", "0.4");
  const Finished finished = check();
  EXPECT_TRUE(ends(finished, 1, "sound tone.wav#2: plays differently"));
  EXPECT_TRUE(ends(finished, 1, "sound intro/(duck): plays differently"));
}

TEST_F(GoldenTimeline, AnImageThatNoPictureShowsIsJudgedByItsBytes) {
  scratch.write("fx/late.png", Image({8, 8}, red));
  write_with("", R"({"type": "image", "file": "late.png", "position": [70, 30], "start": 1.5})");
  record();
  scratch.write("fx/late.png", Image({8, 8}, green));
  EXPECT_TRUE(ends(check(), 1, "from frame 30 (1.5 s)\n           late.png changed"));
  EXPECT_EQ(shown().at(70, 34).r, 0);
}

TEST_F(GoldenTimeline, SoIsOneThatOnlyServesAnotherLayer) {
  for (const std::string_view user :
       {R"("visible": false})", R"("seed": 0}, {"type": "rect", "start": 1.5, "mask": "art"})"}) {
    scratch.write("fx/art.png", Image({8, 8}, red));
    write_with("", R"({"type": "image", "name": "art", "file": "art.png", "position": [70, 30], )" +
                       std::string(user));
    record();
    scratch.write("fx/art.png", Image({8, 8}, green));
    EXPECT_TRUE(ends(check(), 1, "art.png changed")) << user;
  }
}

TEST_F(GoldenTimeline, EachVariantIsGuarded) {
  write_with(R"("variants": {"de": {"title.text": "Hallo"}, "fr": {"title.text": "Salut"}},)",
             R"({"type": "text", "name": "title", "text": "Hi", "position": [60, 30],
                 "opacity": {"keys": [{"t": 0, "value": 0}, {"t": 1, "value": 1}]}})");
  record();
  EXPECT_TRUE(ends(check(flash_in(3)), 1, "so too under the variants de and fr"));

  edit("Hallo", "Hullo");
  const Finished finished = check();
  EXPECT_TRUE(ends(finished, 1, "fx/a/canvas+de/timeline: the state changed from frame 0 (0 s) to frame 39"));
  EXPECT_TRUE(ends(finished, 1, "layer title: simulation changed"));
  EXPECT_TRUE(ends(finished, 1, "1 failed"));
  run_ok(scratch, "fxreel render fx/a.json --variant de --frames 10 --plain -o half.png");
  EXPECT_EQ(shown(), scratch.read_image("half.png"));  // where the title has faded in far enough

  edit(R"("fr")", R"("es")");
  EXPECT_TRUE(ends(check(), 1, "canvas+es/timeline: the variant is new"));
  EXPECT_TRUE(ends(check(), 1, "canvas+fr/timeline: the variant is gone"));
  record();
  EXPECT_EQ(check().code, 0);
}

TEST_F(GoldenTimeline, AVariantsOwnSettingsAndAssetsAreGuarded) {
  scratch.write("fx/logo.png", Image({8, 8}, red));
  scratch.write("fx/night.png", Image({8, 8}, red));
  write_with(R"("variants": {"night": {"logo.file": "night.png", "background": "navy"}},)",
             R"({"type": "image", "name": "logo", "file": "logo.png", "position": [70, 30]})");
  record();
  scratch.write("fx/night.png", Image({8, 8}, green));
  edit("navy", "teal");
  EXPECT_TRUE(ends(check(), 1, "night.png changed"));
  EXPECT_TRUE(ends(check(), 1, "background changed from #000080"));
}

TEST_F(GoldenTimeline, ABrokenVariantFailsUnlessItIsLeftOut) {
  write_with(R"("variants": {"good": {"seed": 1}, "bad": {"box.colour": "red"}},)");
  EXPECT_TRUE(ends(check("--update"), 1, "unknown key"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path("gold")));
  record(R"(--set 'test.variants=["good"]')");
  EXPECT_TRUE(ends(check(R"(--set 'test.variants=["goof"]')"), 3, R"(did you mean "good"?)"));
}

TEST_F(GoldenTimeline, MayBeCutShortButNotUnnoticed) {
  write_with("");
  record("--set test.until=1.5");
  EXPECT_EQ(check("--set test.until=1.5 " + flash_in(29)).code, 1);
  EXPECT_EQ(check("--set test.until=1.5 " + flash_in(30)).code, 0);
  EXPECT_TRUE(ends(check("--set test.until=1"), 1, "test.until changed from 1.5 to 1"));
}

TEST_F(GoldenTimeline, AnotherClockIsTheCauseAndNoLayer) {
  write_with("");
  record("--loop");
  for (const auto& [options, cause] :
       {std::pair("", "loop changed from true to false: it was recorded with --loop"),
        std::pair("--loop --fps 60", "fps changed from 20 to 60"),
        std::pair("--loop --set duration=3", "duration changed from 2 to 3")}) {
    const Finished finished = check(options);
    EXPECT_TRUE(ends(finished, 1, cause));
    EXPECT_THAT(finished.out, Not(HasSubstr("layer")));
  }
  EXPECT_EQ(check("--set loop=true").code, 0);
}

TEST_F(GoldenTimeline, TakesLittleRoom) {
  write("a", box, R"("canvas": [96, 64], "duration": 60, "test": {"times": [1]})");
  record();
  EXPECT_LT(scratch.read("gold/fx/a/manifest.json").size(), 1000U);
}

/// What earlier releases recorded. No stored file may ever be changed to make these pass.
class StoredGoldens : public GoldenFixture {
 protected:
  void restore(std::string_view name) const {
    run_ok(scratch, fmt::format("cp -r '{}/{}'/* .", project_path("tests/stored"), name));
  }
};

TEST_F(StoredGoldens, Version1ChecksWhatItRecordedUntilItIsUpgraded) {
  restore("goldens_1");
  const std::string before = stamps();
  const std::string pictures = stamps("gold/fx/a/canvas");
  EXPECT_TRUE(ends(check("--loop"), 0, "1 scene with version 1 goldens; --update adds"));
  const Finished changed = check("--loop --set box.color=red");
  EXPECT_TRUE(ends(changed, 1, "layer box: simulation changed"));
  EXPECT_THAT(changed.out, Not(HasSubstr("changed from")));
  EXPECT_EQ(check("--loop --set 'sound=[]'").code, 0);
  EXPECT_EQ(stamps(), before);

  record("--loop");
  EXPECT_EQ(stamps("gold/fx/a/canvas"), pictures);
  EXPECT_THAT(scratch.read("gold/fx/a/manifest.json"), HasSubstr(R"("version": 2)"));
  EXPECT_EQ(check("--loop --set 'sound=[]'").code, 1);
}

TEST_F(StoredGoldens, TheTracesOfVersion2StillHold) {
  restore("goldens_2");
  EXPECT_TRUE(ends(check(), 0, "1 passed"));
  EXPECT_EQ(check("--set 'sound=[]'").code, 1);
}

}  // namespace
}  // namespace fxreel::test
