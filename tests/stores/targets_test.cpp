// --target and the check command.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "scene/target_table.hpp"
#include "stores/store_rules.hpp"
#include "support/clips.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Targets : public testing::Test {
 protected:
  /// The stores' rules at sizes that encode quickly.
  Targets() {
    scratch.write("s.json", R"({"canvas": [96, 54], "duration": 0.1,
        "variants": {"app-store": {"background": "blue"}, "app-store-ipad": {"background": "red"}}})");
    scratch.write("t.json", R"({"version": 1, "targets": {
        "small-preview": {"like": "app-store-iphone", "size": [32, 64], "mbps": 1.1, "min_mbps": 1, "max_mbps": 1.2},
        "youtube": {"size": [64, 36]}}})");
  }

  std::vector<std::string> failed_rules(const std::string& words) const {
    const Finished finished = run(scratch, "fxreel check --json --target-file t.json " + words);
    const Value result = finished.json();
    std::vector<std::string> failed;
    for (const Value& rule : *result.find("targets")->list()->front().find("rules")->list()) {
      if (*rule.find("passed") == Value(false)) failed.push_back(rule.text_at("rule"));
    }
    EXPECT_EQ(finished.code, failed.empty() ? 0 : 1) << words;
    EXPECT_EQ(*result.find("passed"), Value(failed.empty())) << words;
    return failed;
  }

  Scratch scratch;
};

TEST_F(Targets, SteamGetsItsSizeRateAndBitRateFromABlackScene) {
  run_ok(scratch, "fxreel render s.json -o a.mp4 --target steam --codec-option preset=superfast");
  EXPECT_THAT(
      probe_clip(scratch, "stream=codec_name,width,height,level,r_frame_rate", "a.mp4", "-select_streams v"),
      HasSubstr("h264,1920,1080,42,60/1"));
  EXPECT_GE(probe_numbers(scratch, "stream=bit_rate", "a.mp4").at(0), 19.9e6);
  EXPECT_THAT(run_ok(scratch, "fxreel check a.mp4 --target steam"),
              HasSubstr("pass  size          1920x1080"));
  EXPECT_THAT(failed_rules("a.mp4 --target app-store-mac"),
              ElementsAre("length", "level", "bit rate", "frame rate"));
}

TEST_F(Targets, AThirtySecondPreviewIsNoLongerByAnyCount) {
  for (const auto& [fps, frames] : std::vector<std::pair<std::string, double>>{{"60", 900}, {"59.94", 899}}) {
    scratch.write("long.json", fmt::format(R"({{"duration": 30, "fps": {}}})", fps));
    run_ok(scratch, "fxreel render long.json -o a.mp4 --target small-preview --target-file t.json");
    EXPECT_EQ(probe_numbers(scratch, "stream=nb_frames", "a.mp4").at(0), frames);
    const auto just_under = testing::AllOf(testing::Le(30), testing::Gt(29.97));
    EXPECT_THAT(probe_numbers(scratch, "stream=duration:format=duration", "a.mp4"),
                ElementsAre(just_under, just_under, just_under));
    // With the priming, too.
    const std::string sound = run_ok(scratch, "ffmpeg -v error -ignore_editlist 1 -i a.mp4 -f u8 -");
    EXPECT_THAT(static_cast<double>(sound.size()) / 2 / 48'000, just_under);
    EXPECT_EQ(sound.find_first_not_of('\x80'), std::string::npos);
    EXPECT_THAT(failed_rules("a.mp4 --target small-preview"), ElementsAre());
  }
  EXPECT_THAT(failed_rules("a.mp4 --target small-preview:portrait"), ElementsAre("size"));
  scratch.write("cut.mp4", scratch.read("a.mp4").substr(0, 2'000'000));
  EXPECT_THAT(failed_rules("cut.mp4 --target small-preview"), ElementsAre("file"));
}

TEST_F(Targets, ProresGoesToTheAppStoreWithPcm) {
  run_ok(scratch,
         "fxreel render s.json -o a.mov --set duration=15 --fps 2 --target small-preview --target-file "
         "t.json --codec prores");
  EXPECT_THAT(probe_clip(scratch, "stream=codec_name,profile", "a.mov"),
              testing::ContainsRegex("prores,HQ.*pcm_s24le"));
  EXPECT_THAT(failed_rules("a.mov --target small-preview"), ElementsAre());
}

TEST_F(Targets, CheckNamesWhatIsWrongWithAnotherProgramsClip) {
  run_ok(scratch,
         "ffmpeg -v error -f lavfi -i color=s=64x36:r=30:d=2 -f lavfi -i anullsrc=r=44100:cl=mono:d=2 a.mp4");
  EXPECT_THAT(failed_rules("a.mp4 --target youtube"),
              ElementsAre("index", "edit lists", "B-frames", "GOP length", "colour", "sample rate"));
  EXPECT_THAT(failed_rules("a.mp4 --target small-preview"),
              ElementsAre("length", "bit rate", "size", "audio tracks"));
  run_ok(scratch, "fxreel render s.json -o b.mp4 --set duration=2 --target youtube --target-file t.json");
  EXPECT_THAT(failed_rules("b.mp4 --target youtube"), ElementsAre());
}

TEST_F(Targets, CheckSeesTheRateOfARecordingThatWasOnceMatroska) {
  run_ok(scratch,
         "ffmpeg -v error -f lavfi -i color=s=64x36:r=60:d=2 -preset ultrafast a.mkv && ffmpeg -v error -i "
         "a.mkv -c copy a.mp4");
  ASSERT_THAT(probe_clip(scratch, "stream=avg_frame_rate", "a.mp4"), testing::Not(HasSubstr("60/1")));
  EXPECT_THAT(run(scratch, "fxreel check a.mp4 --target steam").out, HasSubstr("pass  frame rate    60 fps"));
}

TEST_F(Targets, CheckOpensOnlyTheFileThatItIsGiven) {
  run_ok(scratch, "fxreel render s.json -o 'take:1.mp4'");
  EXPECT_EQ(run(scratch, "fxreel check take:1.mp4 --target steam").code, 1);
  run_ok(scratch, "cp take:1.mp4 a.mp4");
  scratch.write("list.mp4", "ffconcat version 1.0\nfile a.mp4\n");
  for (const std::string file : {"list.mp4", "concat:a.mp4", "s.json", "missing.mp4", "."}) {
    const Finished finished = run(scratch, "fxreel check --target steam " + file);
    EXPECT_EQ(finished.code, 3) << file;
    EXPECT_THAT(finished.err, HasSubstr("cannot read " + file));
  }
}

TEST_F(Targets, SeveralApplyTheirVariantsAndOrientations) {
  run_ok(scratch,
         "fxreel render s.json -o '{target}.png' --target app-store-ipad:portrait --target APP-STORE-IPHONE "
         "--target steam --set 'canvas=[54,50]'");
  EXPECT_EQ(scratch.read_image("app-store-ipad-portrait.png"), Image({1200, 1600}, red));
  EXPECT_EQ(scratch.read_image("app-store-iphone.png"), Image({1920, 886}, blue));
  EXPECT_THAT(
      run_ok(scratch, "fxreel render s.json -o a.png --target steam --device 1080p --set 'canvas=[50,90]'"),
      HasSubstr("1920x1080"));
  EXPECT_THAT(run_ok(scratch, "fxreel render s.json -o a.png --target youtube --size 1080x1920"),
              HasSubstr("1080x1920"));
}

TEST_F(Targets, WhatTheStoreWouldRefuseIsRefusedBeforeRendering) {
  const std::string preview = "render s.json --target app-store-iphone --set duration=20 ";
  for (const auto& [words, message] : std::vector<std::pair<std::string, std::string>>{
           {"render s.json -o '{target}.mp4' --target steam --target app-store-ipad",
            "takes 15 to 30 s, not 0.1 s"},
           {"validate s.json --target app-store-ipad --set duration=30.1", "takes 15 to 30 s, not 30.1 s"},
           {"inspect s.json --target steam --fps 24", "steam takes 30, 60, 29.97 or 59.94 fps"},
           {preview + "-o a.mp4 --fps 60", "at most 30 fps"},
           {preview + "-o a.mp4 --set fps=60", "at most 30 fps"},
           {preview + "-o a.mp4 --frames 0-99", "15 to 30 s"},
           {preview + "-o a.mp4 --size 640x480", "--size contradicts"},
           {preview + "-o a.mp4 --device ipad", "--device contradicts"},
           {preview + "-o a.mp4 --quality draft", "contradicts"},
           {preview + "-o a.mp4 --codec hevc", "takes h264 or prores, not hevc"},
           {preview + "-o a.mp4 --codec-option crf=30", "contradicts"},
           {preview + "-o a.webm", "takes mp4 or mov, not webm"},
           {preview + "-o a.mov --set background=transparent", "no alpha"},
           {preview + "-o a.mov --codec prores --set duration=30", "at most 500 MB"},
           {"render s.json -o a.mp4 --target steam:portrait", "takes only 1920x1080"},
           {"render s.json -o a.mp4 --target staem", "did you mean \"steam\""},
           {"render s.json -o a.mp4 --target steam --target youtube", "needs {target}"},
           {"render s.json -o '{target}.mp4' --target steam --target steam", "twice"},
           {"render s.json -o '{target}.mp4'", "needs --target"},
           {"check a.mp4", "needs --target"}}) {
    const Finished finished = run(scratch, "fxreel " + words);
    EXPECT_EQ(finished.code, 2) << words;
    EXPECT_THAT(finished.err, HasSubstr(message)) << words;
    EXPECT_THAT(finished.err, testing::Not(HasSubstr("drawing with"))) << words;
  }
  EXPECT_THAT(scratch.files(), ElementsAre("s.json", "t.json"));
}

TEST_F(Targets, AClipThatBreaksARuleAfterAllGetsNoName) {
  const Finished finished = run(
      scratch,
      "fxreel render s.json -o a.mp4 --target youtube --target-file t.json --codec-option preset=ultrafast");
  EXPECT_EQ(finished.code, 2);
  EXPECT_THAT(finished.err, HasSubstr("for its profile, youtube takes High"));
  EXPECT_THAT(scratch.files(), ElementsAre("s.json", "t.json"));
}

TEST_F(Targets, AUsersFileChangesRulesAndItsErrorsAreLocated) {
  const std::string file = scratch.write("t.json", R"({"dated": "2030-01-01", "targets": {
      "app-store": {"max_seconds": 60, "min_seconds": null}, "steam": {"mbps": 30}}})");
  const TargetTable table(file);
  EXPECT_TRUE(judge_length(table.choose("app-store-ipad").target, 45).passed);
  EXPECT_TRUE(judge_length(table.choose("app-store-ipad").target, 1).passed);
  EXPECT_FALSE(judge_length(TargetTable().choose("app-store-ipad").target, 30.02).passed);
  EXPECT_EQ(table.choose("steam").target.dated, "2030-01-01");
  EXPECT_THAT(run_ok(scratch, "fxreel list targets --json --target-file t.json"), HasSubstr(R"("mbps": 30)"));

  scratch.write("t.json", "{\"targets\": {\n\"steam\": {\"mbsp\": 3},\n\"a\": {\"like\": \"a\"}}}");
  const Finished finished = run(scratch, "fxreel list targets --target-file t.json");
  EXPECT_EQ(finished.code, 3);
  EXPECT_THAT(finished.err,
              HasSubstr(R"(t.json:2:11: error: targets.steam.mbsp: unknown key; did you mean "mbps"?)"));
  EXPECT_THAT(finished.err,
              HasSubstr("t.json:3:15: error: targets.a.like: these targets are like each other"));
}

TEST(RateRule, PicksTheRateThatSuitsBest) {
  const RateRule preview{.most = 30};
  EXPECT_EQ(preview.fitted({24, 1}), (FrameRate{24, 1}));
  EXPECT_EQ(preview.fitted({50, 1}), (FrameRate{25, 1}));
  EXPECT_EQ(preview.fitted({120, 1}), (FrameRate{30, 1}));
  const RateRule steam = TargetTable().choose("steam").target.rate_rule();
  EXPECT_EQ(steam.fitted({24, 1}), (FrameRate{30, 1}));
  EXPECT_EQ(steam.fitted({30000, 1001}), (FrameRate{30000, 1001}));
  EXPECT_EQ(steam.fitted({144, 1}), (FrameRate{60, 1}));
}

}  // namespace
}  // namespace fxreel::test
