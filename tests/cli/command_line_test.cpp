#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class CommandLine : public testing::Test {
 protected:
  CommandLine() {
    scratch.write("s.json", scene(R"({"type": "points", "name": "motes", "count": 3})", R"("duration": 1)"));
  }
  Scratch scratch;
};

/// EGL's loader finds no driver, and the loader of libraries finds a broken OSMesa first.
constexpr std::string_view without_egl = "export __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent; ";
constexpr std::string_view without_osmesa =
    "mkdir -p lib; touch lib/libOSMesa.so.{6,8}; export LD_LIBRARY_PATH=lib; ";

TEST_F(CommandLine, ABadOneExitsWithTwoAndSaysWhy) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no command given"},
      {"rendr", R"(did you mean "render"?)"},
      {"render s.json", "--output is required"},
      {"render s.json a.png", "if it is the output, put -o before it"},
      {"test s.json --goldens g", R"(did you mean "--golden"?)"},
      {"help tset", R"(did you mean "test"?)"},
      {"render s.json extra -o a.png", R"(does not expect "extra")"},
      {"render s.json -o a.png --devise ipad", R"(did you mean "--device"?)"},
      {"render s.json -o a.png --device ipda", R"(did you mean "ipad"?)"},
      {"render s.json -o a.png --device ipad:sideways", "portrait or landscape"},
      {"render s.json -o a.png --device ipad --size 4x4", "not both"},
      {"render s.json -o a.png --device ipad --device iphone", "needs {device}"},
      {"render s.json -o a.png --size 0x4", "--size"},
      {"render s.json -o a.png --size 99999x4", "16384"},
      {"render s.json -o a.png --fps fast", "frame rate"},
      {"render s.json -o a.png --seed 1.5", "whole number"},
      {"render s.json -o a.png --threads 0", "--threads"},
      {"render s.json -o a.png --quality best", "draft, standard or final"},
      {"render s.json -o a.png --backend vulkan", "auto, egl or osmesa"},
      {"render s.json -o a.png --set nobody.count=1", "no layer or effect"},
      {"render s.json -o a.png --set motes.count", "KEY=VALUE"},
      {"render s.json -o a.png --variant night", "no such variant"},
      {"render s.json -o a.png --frames 0-3", "holds one frame"},
      {"render s.json -o a.png --time 1", "scene's end"},
      {"render s.json -o a.png --time -1", "--time"},
      {"render s.json -o a.png --codec-option crf=1", "for clips"},
      {"render s.json -o d/ --frames 60", "last, which is 59"},
      {"render s.json -o d/ --frames 9-3", "ends before it starts"},
      {"render s.json -o d/ --frames 0-9:0", "step of 0"},
      {"render s.json -o d/ --frames 1,,2", "--frames"},
      {"render s.json -o d/ --frames 0-999999999", "limit"},
      {"render s.json -o d/ --shard 2/2", "--shard"},
      {"render s.json -o a.bmp", "-o a.bmp"},
      {"render s.json -o a.mp4 --set background=transparent", "no alpha"},
      {"list colours", "devices, targets, presets or types"},
  };
  for (const auto& [words, message] : cases) {
    const Finished finished = run(scratch, "fxreel " + words);
    EXPECT_EQ(finished.code, 2) << words;
    EXPECT_THAT(finished.err, HasSubstr(message)) << words;
    EXPECT_EQ(finished.out, "") << words;
  }
  EXPECT_THAT(scratch.files(), ElementsAre("s.json"));
}

TEST_F(CommandLine, HelpHasExamples) {
  EXPECT_THAT(run_ok(scratch, "fxreel --help"), HasSubstr("doctor"));
  EXPECT_THAT(run_ok(scratch, "fxreel render --help"), HasSubstr("fxreel render scene.json -o clip.mp4"));
  EXPECT_THAT(run_ok(scratch, "fxreel --version"), testing::MatchesRegex("fxreel [0-9.]+\n"));
}

TEST_F(CommandLine, HelpIsACommandToo) {
  EXPECT_EQ(run_ok(scratch, "fxreel help"), run_ok(scratch, "fxreel --help"));
  EXPECT_EQ(run_ok(scratch, "fxreel help test"), run_ok(scratch, "fxreel test --help"));
}

// Those of the commands that write clips and galleries would take minutes.
TEST_F(CommandLine, TheExamplesInTheHelpWork) {
  const Finished finished = run(scratch, R"(
    fxreel render s.json -o expected.png --size 8x8
    for copy in actual engine fxreel; do cp expected.png $copy.png; done
    fxreel new -o effects/fire.json
    for command in new validate inspect test diff list schema; do
      fxreel $command --help | sed '1,/^Examples:/d' | while read -r example; do
        if [[ $command == new ]]; then rm -f scene.json; fi
        eval "$example" >/dev/null
        echo "$example"
      done
      cp s.json scene.json
    done)");
  EXPECT_EQ(finished.code, 0) << finished.out << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("fxreel schema --markdown"));
}

TEST_F(CommandLine, NewSaysWhenItsOutputIsNoSceneFile) {
  EXPECT_THAT(run(scratch, "fxreel new -o fx/snow").err, HasSubstr("does not end with .json"));
  const Finished folder = run(scratch, "fxreel new -o fx");
  EXPECT_EQ(folder.code, 5);
  EXPECT_THAT(folder.err, HasSubstr("name a file, such as fx/scene.json"));
}

TEST_F(CommandLine, ValidateSearchesFolders) {
  scratch.write("fx/deep/a.json", scratch.read("s.json"));
  scratch.write("fx/other/package.json", R"({"name": "game"})");
  EXPECT_EQ(run_ok(scratch, "fxreel validate fx"), "fx/deep/a.json: ok\n");
  const Finished empty = run(scratch, "fxreel validate fx/other");
  EXPECT_EQ(empty.code, 3);
  EXPECT_THAT(empty.err, HasSubstr("fx/other: error: this folder holds no scene"));
  EXPECT_EQ(run_ok(scratch, "mkdir snow; fxreel validate snow"), "snow: ok\n");
  scratch.write("fx/b.json", R"({"layers": 3})");
  EXPECT_EQ(run(scratch, "fxreel validate fx").code, 3);
}

TEST_F(CommandLine, OptionsMayComeBeforeTheScene) {
  EXPECT_THAT(run_ok(scratch, "fxreel inspect --set 'motes.size=[1,2]' --set=motes.count=5 --seed -3 s.json"),
              HasSubstr(R"("count": 5)"));
}

TEST_F(CommandLine, ResultsGoToStdoutAndProgressToStderr) {
  const Finished plain = run(scratch, "fxreel render s.json -o d/ --size 8x8");
  EXPECT_THAT(plain.out, testing::StartsWith("d/: 60 frames, 8x8, 60 fps"));
  EXPECT_THAT(plain.err, testing::ContainsRegex("d/: 60/60 frames, [0-9.]+ fps, 0:00 left\n"));
  EXPECT_THAT(plain.err, Not(HasSubstr("\r")));
  const Finished quiet = run(scratch, "fxreel render s.json -o d/ --size 8x8 --quiet");
  EXPECT_EQ(quiet.out + quiet.err, "");
  EXPECT_THAT(run_ok(scratch, "script -qec 'fxreel render s.json -o d/ --size 8x8' /dev/null"),
              HasSubstr("[########################] 60/60 frames"));
}

TEST_F(CommandLine, InspectPrintsTheStateWithoutGl) {
  const Value state =
      run(scratch, fmt::format("{}{}fxreel inspect s.json --time 2 --particles", without_egl, without_osmesa))
          .json();
  EXPECT_EQ(*state.find("time"), Value(2));
  EXPECT_EQ(*state.find("step"), Value(240));
  const Sample sample(load_file(scratch.path("s.json")), 2);
  EXPECT_EQ(state.text_at("hash"), to_string(sample.hash()));
  const Value& motes = *state.find("layers")->find("motes");
  EXPECT_EQ(motes.text_at("type"), "points");
  EXPECT_EQ(*motes.find("count"), Value(3));
  const Particle last = sample.particles("motes").back();
  const Value expected = Value::Object{{"position", Value::List{last.position.x, last.position.y, 0}},
                                       {"velocity", Value::List{last.velocity.x, last.velocity.y, 0}},
                                       {"age", last.age},
                                       {"size", 2},
                                       {"color", Value::List{1, 1, 1, last.color.a}}};
  EXPECT_EQ(motes.find("particles")->list()->at(2), expected);
}

TEST_F(CommandLine, ValidateChecksEveryFileAndVariant) {
  scratch.write("bad.json", R"({"variants": {"night": {"background": "blak"}}})");
  const Finished finished = run(scratch, "fxreel validate gone.json bad.json s.json snow");
  EXPECT_EQ(finished.code, 3);
  EXPECT_EQ(finished.out, "s.json: ok\nsnow: ok\n");
  EXPECT_THAT(finished.err, HasSubstr("cannot read gone.json"));
  EXPECT_THAT(finished.err, HasSubstr("bad.json:1:39: error: background: unknown colour"));
  const Value report = run(scratch, "fxreel validate bad.json --json").json();
  EXPECT_EQ(*report.find("scenes")->list()->front().find("messages")->list()->front().find("column"),
            Value(39));
}

TEST_F(CommandLine, ListNamesDevicesPresetsAndTypes) {
  EXPECT_THAT(run_ok(scratch, "fxreel list devices"), testing::ContainsRegex("iphone-16 +1179x2556"));
  const Value all = run(scratch, "fxreel list --json").json();
  for (const std::string_view topic : {"devices", "presets", "types"})
    EXPECT_NE(all.find(topic)->list()->front().text_at("name"), "");
}

TEST_F(CommandLine, ANamedBackendIsNeverSwapped) {
  const Finished egl =
      run(scratch, fmt::format("{}fxreel render s.json -o a.png --backend egl", without_egl));
  EXPECT_EQ(egl.code, 4);
  EXPECT_THAT(egl.err, HasSubstr("libegl-mesa0"));
  const Finished osmesa =
      run(scratch, fmt::format("{}fxreel render s.json -o a.png --backend osmesa", without_osmesa));
  EXPECT_EQ(osmesa.code, 4);
  EXPECT_THAT(osmesa.err, HasSubstr("libosmesa6"));
  EXPECT_THAT(scratch.files(), Not(testing::Contains("a.png")));
}

TEST_F(CommandLine, EitherBackendIsEnough) {
  const auto backend_used = [this](std::string_view setup) {
    return run(scratch, fmt::format("{}fxreel render s.json -o a.png --json", setup))
        .json()
        .text_at("backend");
  };
  EXPECT_EQ(backend_used(without_osmesa), "egl");
  if (!has_osmesa()) GTEST_SKIP() << "this host has no OSMesa";
  EXPECT_EQ(backend_used(without_egl), "osmesa");
}

TEST_F(CommandLine, DoctorSaysWhatWorksAndWhatToInstall) {
  EXPECT_THAT(run_ok(scratch, "fxreel doctor"), testing::ContainsRegex("use  EGL.*yes  H.264"));
  const Finished bare = run(scratch, fmt::format("{}{}fxreel doctor", without_egl, without_osmesa));
  EXPECT_EQ(bare.code, 4);
  EXPECT_THAT(bare.out, testing::ContainsRegex("libegl-mesa0.*libosmesa6"));
}

}  // namespace
}  // namespace fxreel::test
