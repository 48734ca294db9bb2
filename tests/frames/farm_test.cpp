// Shards, --resume, --plan, --progress, encode and the GNU parallel recipe.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/names.hpp"
#include "base/text.hpp"
#include "frames/fingerprint.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;

class Farm : public testing::Test {
 protected:
  Farm() {
    scratch.write("dot.png", Image({4, 4}, white));
    write_scene("");
  }

  void write_scene(std::string_view more_settings) const {
    scratch.write(
        "s.json",
        scene(R"({"type": "hose", "name": "jet", "pin": "center", "rate": 300, "texture": "dot.png"})",
              fmt::format(R"("canvas": [96, 64], "duration": 1, "fps": 12 {})", more_settings)));
  }

  void add_sound() const {
    run_ok(scratch, "ffmpeg -v error -f lavfi -i sine=440:d=1 tone.wav");
    write_scene(R"(, "sound": [{"file": "tone.wav"}])");
  }

  /// How many frames a resumed render draws.
  double drawn_on_resuming(const std::string& options = "") const {
    const Finished finished = run(scratch, "fxreel render s.json -o f/ --resume --json " + options);
    EXPECT_EQ(finished.code, 0) << finished.err;
    return *finished.json().find("outputs")->list()->front().find("frames")->number();
  }

  std::string refusal_of(const std::string& command) const {
    const Finished finished = run(scratch, command);
    EXPECT_EQ(finished.code, 3) << finished.err;
    EXPECT_FALSE(std::filesystem::exists(scratch.path("c.mp4")));
    return finished.err;
  }

  Scratch scratch;
};

TEST_F(Farm, ShardsGiveTheBytesOfAFullRunWithMotionBlurAndFootage) {
  run_ok(scratch, "fxreel render s.json -o footage.mp4");
  scratch.write(
      "over.json",
      scene(
          R"({"type": "video", "file": "footage.mp4", "size": "frame"}, {"type": "hose", "pin": "left", "speed": 300})",
          R"("canvas": [96, 64], "duration": 0.9, "fps": 10)"));
  run_ok(scratch,
         "fxreel render over.json -o all/ --quality final && "
         "for i in 2 0 1; do fxreel render over.json -o parts/ --quality final --shard $i/3 --threads 1; "
         "done && diff -r all parts");
  EXPECT_NE(scratch.read("parts/00007.png"), scratch.read("parts/00008.png"));
}

TEST_F(Farm, AGlowInsideAGridIsTheSameAtAnyThreadCount) {
  // The veils keep the driver's threads busy while the light copies what is behind it.
  std::string veils;
  for (int i = 0; i < 8; ++i) veils += R"({"type": "gradient", "colors": ["#ff000020", "#0000ff20"]},)";
  scratch.write("s.json",
                scene(R"({"type": "group", "effects": [{"type": "waves", "amplitude": 1}], "children": [
      {"type": "rect", "size": "frame", "color": {"keys": [{"t": 0, "value": "red"}, {"t": 1, "value": "lime"}]}},)" +
                          veils + R"({"type": "light", "position": [400, 40], "radius": 30, "glow": 0.5}]})",
                      R"("duration": 1, "fps": 12)"));
  run_ok(scratch,
         "fxreel render s.json -o a/ --threads 1 && fxreel render s.json -o b/ --threads 2 && diff -r a b");
}

TEST_F(Farm, ResumeDrawsOnlyWhatIsMissingDamagedOrMisplaced) {
  run_ok(scratch, "fxreel render s.json -o f/ && cp -a f whole");
  EXPECT_EQ(drawn_on_resuming("--threads 1 --backend " + name_of(installed_backends().back())), 0);
  run_ok(scratch,
         "rm f/0000[1256].png && truncate -s -5 f/00003.png && cp f/00009.png f/00004.png && cp "
         "whole/00002.png f/ && "
         "cp -a f/00009.png f/00006.png && cp whole/00005.png f/ && rm -f f/.fxreel/00002.* && mkdir -p "
         "f/.fxreel && echo junk >f/.fxreel/00005.png.json");
  EXPECT_EQ(drawn_on_resuming(), 6);
  run_ok(scratch, "diff -r -x .fxreel f whole");
}

TEST_F(Farm, ALongRecordIsKeptWhole) {
  add_sound();
  const std::string options = "--set description=" + std::string(70'000, 'x');
  EXPECT_EQ(drawn_on_resuming(options), 12);
  EXPECT_EQ(drawn_on_resuming(options), 0);
  run_ok(scratch, "cp -r f copy && fxreel encode copy -o c.mp4");
}

TEST_F(Farm, FramesOfTheFirstReleaseAreResumedAndEncodedWithTheirSound) {
  run_ok(scratch, fmt::format("cp -r '{}/.' .", project_path("tests/stored/frames_1")));
  EXPECT_EQ(drawn_on_resuming("--seed 7"), 1);
  run_ok(scratch, "fxreel encode f -o c.mp4");
  EXPECT_EQ(run(scratch, "ffprobe -v error -show_entries stream=codec_type -of csv=p=0 c.mp4").out,
            "video\naudio\n");
}

TEST(JobFingerprint, ChangesWithABuiltInPresetThatTheSceneUses) {
  const FileHashes used = load(scene(R"({"preset": "fire"})")).files;
  EXPECT_TRUE(used.contains("presets/fire.json"));
  EXPECT_FALSE(used.contains("presets/snow.json"));
  const auto with_fire = [](Hash hash) { return job_fingerprint("fire", {{"presets/fire.json", hash}}, {}); };
  const Hash as_first_released = Hasher().add(Hash{0xe1906050a1ed75c6}).finish();
  EXPECT_EQ(with_fire(as_first_released), job_fingerprint("fire", {}, {}));
  EXPECT_NE(with_fire(Hash{1}), with_fire(as_first_released));
}

TEST_F(Farm, ResumeKeepsNothingOfAnotherSceneAssetOrOption) {
  EXPECT_EQ(drawn_on_resuming(), 12);
  scratch.write("dot.png", Image({4, 4}, red));
  EXPECT_EQ(drawn_on_resuming(), 12);
  write_scene(R"(, "seed": 2)");
  EXPECT_EQ(drawn_on_resuming(), 12);
  for (const char* options : {"--seed 3", "--set jet.rate=9", "--size 48x32", "--quality draft", "--debug"})
    EXPECT_EQ(drawn_on_resuming(options), 12) << options;
}

TEST_F(Farm, ResumeKeepsNothingOfAChangedTargetFile) {
  const std::string options = "--target mine --target-file t.json";
  scratch.write("t.json", R"({"targets": {"mine": {"size": [48, 32]}}})");
  EXPECT_EQ(drawn_on_resuming(options), 12);
  EXPECT_EQ(drawn_on_resuming(options), 0);
  scratch.write("t.json", R"({"targets": {"mine": {"size": [96, 64]}}})");
  EXPECT_EQ(drawn_on_resuming(options), 12);
  run_ok(scratch, "fxreel encode f -o c.mp4 --scene s.json --quality draft " + options);
}

TEST_F(Farm, ResumeKnowsItsFramesFromAnotherMountPointAndAmongOtherDevices) {
  run_ok(scratch,
         "mkdir moved && cp s.json dot.png moved && fxreel render moved/s.json -o '{device}/' --device "
         "iphone-4 --device 720p --frames 0-1 && mv 720p f");
  EXPECT_EQ(drawn_on_resuming("--device 720p --frames 0-2"), 1);
}

TEST_F(Farm, ResumeFinishesAfterSigkill) {
  write_scene(R"(, "step_rate": 10000)");
  run_ok(scratch,
         "fxreel render s.json -o f/ --fps 200 & until [ -f f/00005.png ]; do sleep 0.01; done; kill -KILL "
         "$!; wait $! || code=$?; [ $code = 137 ]");
  const double drawn = drawn_on_resuming("--fps 200");
  EXPECT_GT(drawn, 0);
  EXPECT_LE(drawn, 194);
  run_ok(scratch, "fxreel render s.json -o whole/ --fps 200 && diff -r -x '*.part' f whole");
}

TEST_F(Farm, TwoWorkersOnTheSameFramesDoNoHarm) {
  run_ok(scratch,
         "fxreel render s.json -o f/ --resume --fps 100 & fxreel render s.json -o f/ --resume --fps 100 && "
         "wait $! && "
         "fxreel render s.json -o whole/ --fps 100 && diff -r f whole");
  EXPECT_EQ(drawn_on_resuming("--fps 100"), 0);
}

TEST_F(Farm, PlanNamesFramesAndAssetsAndWritesNothing) {
  const Value plan = run(scratch, "fxreel render s.json -o f/ --plan --shard 1/4").json();
  const Value::List& frames = *plan.find("outputs")->list()->front().find("frames")->list();
  ASSERT_EQ(frames.size(), 3U);
  EXPECT_EQ(*frames.front().find("path")->text(), "f/00003.png");
  EXPECT_EQ(*frames.front().find("time")->number(), 0.25);
  EXPECT_THAT(*plan.find("assets")->list()->front().find("path")->text(), testing::EndsWith("/dot.png"));
  EXPECT_THAT(scratch.files(), testing::ElementsAre("dot.png", "s.json"));
}

TEST_F(Farm, ProgressComesAsAJsonLineAFrame) {
  const std::string err = run(scratch, "fxreel render s.json -o f/ --frames 4-8:2 --progress json").err;
  const std::vector<std::string_view> lines = split(trimmed(err), '\n');
  ASSERT_EQ(lines.size(), 3U) << err;
  const Value second = json_value(lines[1]);
  EXPECT_EQ(*second.find("frame")->number(), 6);
  EXPECT_EQ(*second.find("done")->number(), 2);
  EXPECT_EQ(*second.find("total")->number(), 3);
}

TEST_F(Farm, EncodeGivesTheClipOfADirectRenderWithItsSound) {
  add_sound();
  run_ok(scratch,
         "fxreel render s.json -o 'out/take_%03d.png' --set jet.rate=50 && fxreel render s.json -o "
         "direct.mp4 --set jet.rate=50 && "
         "cd out && fxreel encode . -o ../joined.mp4");
  EXPECT_TRUE(scratch.read("joined.mp4") == scratch.read("direct.mp4"));
  EXPECT_THAT(run_ok(scratch, "ffprobe -v error -show_entries stream=codec_name joined.mp4"),
              HasSubstr("aac"));
}

TEST_F(Farm, EncodeRefusesTheSoundOfAChangedSceneUnlessItIsNamed) {
  add_sound();
  run_ok(scratch, "fxreel render s.json -o f/ && ffmpeg -v error -y -f lavfi -i sine=880:d=1 tone.wav");
  EXPECT_THAT(refusal_of("fxreel encode f -o c.mp4"), HasSubstr("s.json, which has changed"));
  run_ok(scratch,
         "fxreel encode f -o named.mp4 --scene s.json && fxreel render s.json -o direct.mp4 && cmp named.mp4 "
         "direct.mp4");
  EXPECT_THAT(run_ok(scratch,
                     "fxreel encode f -o mute.mp4 --no-sound && ffprobe -v error -show_entries "
                     "stream=codec_name mute.mp4"),
              testing::Not(HasSubstr("aac")));
}

TEST_F(Farm, EncodeFindsTheSoundOfAUsersPresetFromAnywhere) {
  add_sound();
  EXPECT_THAT(
      run_ok(scratch,
             "mkdir mine && mv s.json dot.png tone.wav mine && fxreel render s --presets mine -o f/ && "
             "cd f && fxreel encode . -o c.mp4 && ffprobe -v error -show_entries stream=codec_name c.mp4"),
      HasSubstr("aac"));
}

TEST_F(Farm, EncodeTakesAnyFolderNameAndLongNumbers) {
  run_ok(scratch, "fxreel render s.json -o '50%d/' --frames 0 && fxreel encode '50%d' -o a.mp4 --frames 0");
  run_ok(scratch,
         "mkdir g && cp '50%d/00000.png' g/0000000007.png && fxreel encode g -o b.mp4 --fps 12 && cmp a.mp4 "
         "b.mp4");
}

TEST_F(Farm, EncodeNamesEachMissingDamagedOrMixedFrame) {
  run_ok(scratch,
         "fxreel render s.json -o f/ --frames 0 --seed 9 && fxreel render s.json -o f/ --frames 1-11 && "
         "rm f/00002.png f/0001?.png && truncate -s -20 f/00004.png && cp f/00008.png f/00007.png");
  const std::string err = refusal_of("fxreel encode f/ -o c.mp4");
  for (const char* line :
       {"f/00000.png: error: it is stale; it comes from another scene", "f/00002.png: error: it is missing;",
        "f/00004.png: error: it is damaged", "f/00007.png: error: it is not the file",
        "f/00010.png: error: it is missing, as are all up to 00011.png"})
    EXPECT_THAT(err, HasSubstr(line));
  EXPECT_EQ(*run(scratch, "fxreel encode f/ -o c.mp4 --frames 8-9 --json").json().find("frames")->number(),
            2);
}

TEST_F(Farm, EncodeTakesFramesWithoutRecordsAtAGivenRate) {
  run_ok(scratch,
         "fxreel render s.json -o own/ && mkdir f && cp own/*.png f && fxreel render s.json -o direct.mp4");
  EXPECT_EQ(run(scratch, "fxreel encode f -o c.mp4").code, 2);
  run_ok(scratch, "fxreel encode f -o joined.mp4 --fps 12 && cmp joined.mp4 direct.mp4");
  scratch.write("f/00003.png", Image({8, 8}, red));
  EXPECT_THAT(refusal_of("fxreel encode f -o c.mp4 --fps 12"),
              HasSubstr("00003.png: error: it is 8x8, and most frames are 96x64"));
}

TEST_F(Farm, EncodeJudgesAnotherProgramsAlphaByItsPixels) {
  const std::string rgba_frames =
      "ffmpeg -v error -f lavfi -i color=red:s=32x32 -frames:v 4 -pix_fmt rgba f/%d.png";
  run_ok(scratch, "mkdir f && " + rgba_frames);
  scratch.write("f/2.png", Image({32, 32}, blue));
  run_ok(scratch,
         "ffmpeg -v error -y -i f/1.png -pix_fmt rgb24 f/3.png && fxreel encode f -o opaque.mp4 --fps 12");
  EXPECT_EQ(run(scratch, "fxreel encode f -o a.mov --fps 12 --json").json().text_at("codec"), "prores");

  Image holed({32, 32}, red);
  holed.at(31, 31).a = 254;
  scratch.write("f/4.png", holed);
  EXPECT_EQ(run(scratch, "fxreel encode f -o a.mov --fps 12 --json").json().text_at("codec"), "prores_4444");
  const Finished refused = run(scratch, "fxreel encode f -o c.mp4 --fps 12");
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("H.264 has no alpha, and the frames are transparent"));
  run_ok(scratch, "fxreel encode f -o part.mp4 --fps 12 --frames 1-3");
}

TEST_F(Farm, EncodeFindsTheFramesTargetFileFromAnywhere) {
  add_sound();
  scratch.write("t.json", R"({"targets": {"mine": {"size": [48, 32]}}})");
  EXPECT_THAT(run_ok(scratch,
                     "fxreel render s.json -o f/ --target mine --target-file t.json && mkdir moved && "
                     "mv f *.json dot.png tone.wav moved && fxreel encode moved/f -o c.mp4 && "
                     "ffprobe -v error -show_entries stream=codec_name c.mp4"),
              HasSubstr("aac"));
}

TEST_F(Farm, TheFilesOfOneOutputDoNotCountForAnother) {
  scratch.write("other.png", Image({4, 4}, red));
  write_scene(R"(, "variants": {"iphone-4": {"jet.texture": "other.png"}})");
  run_ok(scratch,
         "fxreel render s.json -o '{device}/' --device ipad --device iphone-4 --device 720p --frames 0 && mv "
         "720p f");
  EXPECT_EQ(drawn_on_resuming("--device 720p --frames 0"), 0);
}

TEST_F(Farm, TheGnuParallelRecipeGivesASingleRunsFramesAndClip) {
  add_sound();
  const std::string options = R"(--set 'jet.nozzle={"direction": [1, 1]}')";
  run_ok(scratch, fmt::format("PARALLEL_HOME=$PWD '{0}' 3 s.json 'farm out' farm.mp4 {1} && fxreel render "
                              "s.json -o single/ {1} && "
                              "fxreel render s.json -o single.mp4 {1} && diff -r 'farm out' single",
                              project_path("scripts/farm/fxreel-parallel"), options));
  EXPECT_TRUE(scratch.read("farm.mp4") == scratch.read("single.mp4"));
}

}  // namespace
}  // namespace fxreel::test
