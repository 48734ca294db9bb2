#include "golden/frame_choice.hpp"
#include "support/golden_fixture.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The classic point field over a soft glow, at its real size.
class GoldenStrictness : public GoldenFixture {
 protected:
  static constexpr std::string_view glow =
      R"({"type": "gradient", "name": "glow", "shape": "radial", "size": [300, 300], "radius": 150,
          "position": [240, 160], "colors": ["#ffd9a040", "#ffd9a000"]})";

  GoldenStrictness() {
    write("sea", fmt::format(R"({}, {{"type": "points", "name": "motes"}})", glow),
          R"("test": {"times": [2]})");
  }

  /// The pixels must fail by themselves, and with all that another driver is forgiven.
  void expect_caught(const std::string& options, const std::string& cause) const {
    const Finished finished = check(options + " --set test.tolerance.rounding=true --json");
    EXPECT_TRUE(ends(finished, 1, cause));
    EXPECT_THAT(finished.out, HasSubstr(R"("verdict": "differs")"));
  }
};

TEST_F(GoldenStrictness, RemovingThePointFieldFails) {
  record();
  write("sea", glow, R"("test": {"times": [2]})");
  expect_caught("", "layer motes: removed");
}

TEST_F(GoldenStrictness, MovingALightOnePointFails) {
  write("sea",
        R"({"type": "gradient", "colors": ["#01060c", "#0b2f4a"]}, {"type": "darkness", "opacity": 0.9},
                  {"type": "light", "name": "lamp", "radius": 200, "position": [240, 160]})",
        R"("test": {"times": [2]})");
  record("--audit");
  expect_caught("--set 'lamp.position=[241,160]'", "layer lamp: simulation changed");
}

TEST_F(GoldenStrictness, MovingASoftGlowOnePointFails) {
  record();
  expect_caught("--set 'glow.position=[241, 160]'", "layer glow: simulation changed");
}

TEST_F(GoldenStrictness, AFivePercentTintFails) {
  record();
  expect_caught("--set 'motes.color=[1, 1, 0.95]'", "layer motes: simulation changed");
}

TEST_F(GoldenStrictness, AChangeOfAlphaAloneFails) {
  record("--set 'background=[0, 0, 0, 0.5]'");
  expect_caught("--set 'background=[0, 0, 0, 0.51]'", "background changed from #00000080 to #00000082");
}

TEST_F(GoldenStrictness, AnotherSeedFails) {
  record();
  expect_caught("--seed 1", "seed changed from 0 to 1");
}

TEST_F(GoldenStrictness, TwentyRerunsPassOnAnyNumberOfThreads) {
  record("--frames 30,120,200 --size 240x160");
  run_ok(scratch,
         "for n in {1..20}; do fxreel test fx --golden gold --frames 30,120,200 --size 240x160 "
         "--threads $((n % 5 + 1)) || exit; done");
}

/// Scenes that use most shaders, in 8 bits and in floating point.
class GoldenDrivers : public GoldenFixture {
 protected:
  GoldenDrivers() {
    run_ok(scratch,
           fmt::format(
               "mkdir fx && cd '{}' && cp --parents ambient.json shapes.json art/heart.png \"$OLDPWD/fx\"",
               project_path("scenes")));
  }

  void expect_same_goldens(const std::string& environment, const std::string& options) const {
    for (const char* hdr : {"false", "true"}) {
      const std::string command = fmt::format("fxreel test fx --golden gold --time 2 --set hdr={}", hdr);
      run_ok(scratch, command + " --backend egl --update");
      const std::string before = stamps();
      EXPECT_TRUE(ends(run(scratch, fmt::format("{} {} {}", environment, command, options)), 0, "2 passed"));
      run_ok(scratch, fmt::format("{} {} {} --update", environment, command, options));
      EXPECT_EQ(stamps(), before);
    }
  }
};

TEST_F(GoldenDrivers, OsMesaPassesWhatEglRecorded) {
  if (!has_osmesa()) GTEST_SKIP() << "this host has no OSMesa";
  expect_same_goldens("", "--backend osmesa");
}

TEST_F(GoldenDrivers, NarrowerVectorsPass) { expect_same_goldens("LP_NATIVE_VECTOR_WIDTH=128", ""); }

TEST_F(GoldenDrivers, AProcessorThatRoundsOtherwisePasses) {
  expect_same_goldens("GALLIUM_OVERRIDE_CPU_CAPS=sse2", "");
}

TEST_F(GoldenDrivers, AFailureOnAnotherDriverSaysSo) {
  if (!has_softpipe()) GTEST_SKIP() << "this Mesa has no softpipe";
  record("--time 2 --filter ambient");
  EXPECT_TRUE(ends(run(scratch, "GALLIUM_DRIVER=softpipe fxreel test fx/ambient.json --golden gold --time 2"),
                   1, "same simulation, different driver"));
}

TEST(GoldenDriver, IsNeverAGpu) {
  EXPECT_TRUE(Driver(Backend::automatic, AllowedDrivers::software).info().is_software());
  EXPECT_FALSE(
      (DriverInfo{.platform = "EGL surfaceless", .renderer = "Mesa Intel(R) Graphics"}.is_software()));
}

using GoldenCheck = GoldenFixture;

TEST_F(GoldenCheck, NamesAChangedAsset) {
  scratch.write("fx/art/logo.png", Image({8, 8}, red));
  write("title", R"({"type": "image", "file": "art/logo.png", "position": [30, 30]})");
  record();
  scratch.write("fx/art/logo.png", Image({8, 8}, green));
  const Finished finished = check();
  EXPECT_TRUE(ends(finished, 1, "art/logo.png changed"));
  EXPECT_THAT(finished.out, Not(HasSubstr("simulation")));
}

TEST_F(GoldenCheck, AChangedStateFailsWhateverThePixels) {
  write("a",
        fmt::format(R"({}, {{"type": "rect", "name": "far", "size": [5, 5], "position": [900, 0]}})", box));
  record();
  const Finished finished = check("--set 'far.position=[901, 0]'");
  EXPECT_TRUE(ends(finished, 1, "the state changed, though the pixels are identical"));
  EXPECT_TRUE(ends(finished, 1, "layer far: simulation changed"));
  EXPECT_EQ(check("--set box.color=red --set test.tolerance.channel=255").code, 1);
}

TEST_F(GoldenCheck, ScenesSetTheirOwnToleranceInPoints) {
  // The logo's pixels are in no state hash. It covers 10..18 by 40..48 on the canvas.
  scratch.write("fx/logo.png", Image({8, 8}, red));
  write("a", R"({"type": "image", "file": "logo.png", "position": [14, 44], "filter": "nearest"})");
  record("--size 192x128");
  scratch.write("fx/logo.png", Image({8, 8}, {250, 0, 0, 255}));
  Image mask({2, 2}, black);
  mask.at(0, 0) = white;
  scratch.write("fx/mask.png", mask);
  const auto code_with = [&](const std::string& tolerance) {
    return check(fmt::format("--size 192x128 --set 'test.tolerance={}'", tolerance)).code;
  };
  EXPECT_EQ(code_with(R"({"channel": 4})"), 1);
  EXPECT_EQ(code_with(R"({"channel": 5})"), 0);
  EXPECT_EQ(code_with(R"({"mask": "mask.png"})"), 0);
  EXPECT_EQ(code_with(R"({"ignore": [{"position": [10, 40], "size": [8, 8]}]})"), 0);
  EXPECT_EQ(code_with(R"({"ignore": [{"position": [10, 41], "size": [8, 8]}]})"), 1);
}

TEST_F(GoldenCheck, EachFailureHasItsOwnWords) {
  write("a");
  EXPECT_TRUE(ends(check(), 1, "missing golden: gold/fx/a/canvas/00060.png does not exist"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path("gold")));
  record();
  EXPECT_TRUE(ends(check("--set 'canvas=[100, 64]'"), 1, "size mismatch: expected 96x64, found 100x64"));
  EXPECT_TRUE(ends(check("--filter 'b*'"), 1, "b*: this filter matches no scene"));
  EXPECT_TRUE(ends(check("'fx/z*.json'"), 1, "fx/z*.json: this matches no scene"));
  scratch.write("empty/notes.txt", "");
  EXPECT_TRUE(ends(check("empty"), 1, "empty: this folder holds no scene"));
  scratch.write("gold/fx/a/canvas/00060.png", "version https://git-lfs.github.com/spec/v1");
  EXPECT_TRUE(ends(check(), 1, "cannot read the golden gold/fx/a/canvas/00060.png: it is a Git LFS pointer"));
}

TEST_F(GoldenCheck, ABrokenSceneStopsNoOther) {
  write("a", R"({"type": "points", "cuont": 5})");
  scratch.write("fx/b.json", "{ not json");
  write("c");
  const Finished finished = check("--update");
  EXPECT_TRUE(ends(finished, 1, "2 failed, 1 recorded"));
  EXPECT_THAT(finished.err, HasSubstr("fx/a.json:1:32: error: layers[0].cuont: unknown key"));
  EXPECT_EQ(check("--filter c").code, 0);
  EXPECT_TRUE(ends(check("--filter a"), 3, "no scene could be tested"));
}

TEST_F(GoldenCheck, BadPlansAndOptionsAreRefused) {
  write("a", box, R"("test": {"devices": ["ipda"]})");
  EXPECT_TRUE(ends(check(), 3, R"(test.devices[0]: unknown device "ipda"; did you mean "ipad"?)"));
  write("a", box, R"("test": {"times": [5]})");
  EXPECT_TRUE(ends(check(), 3, "the test's time 5 s is not before the scene's end"));
  write("a");
  EXPECT_TRUE(ends(check("--frames 300"), 2, "frame 300 is not before the scene's end"));
  EXPECT_TRUE(ends(check("--set nothing.x=1"), 2, "no layer or effect is called"));
  EXPECT_TRUE(ends(check("--prune"), 2, "--prune needs --update"));
  EXPECT_TRUE(ends(run(scratch, "fxreel test fx --golden fx/a.json"), 2, "is not a folder"));
  EXPECT_TRUE(ends(run(scratch, "fxreel test fx --golden fx/a.json/gold --update"), 5, "cannot write"));
}

FrameList chosen_for(std::string_view layers, std::string_view settings = "") {
  return FrameSurvey(load(scene(layers, settings)), {}).best();
}

std::string flash(Seconds start, Seconds end) {
  return fmt::format(R"({{"type": "rect", "size": [9, 9], "position": [20, 20], "start": {}, "end": {}}})",
                     start, end);
}

TEST(FrameChoice, IsSpreadOverASteadyScene) {
  EXPECT_EQ(chosen_for(R"({"type": "points"})"), (FrameList{60, 150, 240}));
  EXPECT_EQ(chosen_for(R"({"type": "points"})", R"("duration": 0.01)"), FrameList{0});
  EXPECT_EQ(chosen_for(R"({"type": "points"})", R"("duration": 100000)"), (FrameList{240, 600, 960}));
}

TEST(FrameChoice, FindsLayersThatShowBriefly) {
  const std::string layers =
      fmt::format(R"({{"type": "points"}}, {}, {})", flash(0.3, 0.31), flash(90, 90.01));
  EXPECT_THAT(chosen_for(layers, R"("duration": 100)"), testing::IsSupersetOf({18, 5400}));
  EXPECT_THAT(chosen_for(flash(3.1, 3.11), R"("time_scale": 2)"), testing::Contains(93));
}

TEST(FrameChoice, WaitsForWhatComesIntoTheFrame) {
  EXPECT_THAT(chosen_for(R"({"type": "rect", "size": [9, 9], "position":
                             {"keys": [{"t": 3.9, "value": [-90, 0]}, {"t": 4, "value": [50, 50]}]}})"),
              testing::Each(testing::Ge(240)));
}

TEST_F(GoldenCheck, GuardsEveryShotAndTransitionOfALongReel) {
  std::string shots;
  for (int i = 0; i < 40; ++i) {
    shots += fmt::format(R"({{"name": "s{}", "duration": 2, "transition": "cross_fade", "scene": {}}},)", i,
                         scene(box, R"("canvas": [96, 64])"));
  }
  scratch.write("fx/a.json", fmt::format(R"({{"canvas": [96, 64], "fps": 10, "shots": [{}]}})", shots));
  EXPECT_THAT(record(), HasSubstr("80 recorded"));
  EXPECT_TRUE(ends(check("--set s39.box.color=red"), 1, "layer s39/box: simulation changed"));
}

TEST_F(GoldenCheck, ARegressionDoesNotMoveTheFrames) {
  write("a", flash(1, 2), R"("canvas": [96, 64])");
  record();
  write("a", flash(3, 4), R"("canvas": [96, 64])");
  const Finished finished = check();
  EXPECT_TRUE(ends(finished, 1, "3 failed"));
  EXPECT_THAT(finished.out, Not(HasSubstr("missing")));
  EXPECT_TRUE(ends(check("--set duration=0.5"), 1, "the scene now ends before this frame"));
  record();
  EXPECT_TRUE(ends(check(), 0, "3 passed"));
}

using GoldenAudit = GoldenFixture;

TEST_F(GoldenAudit, NamesLayersWhoseLossWouldGoUnnoticed) {
  write("a", fmt::format(R"({{"type": "rect", "name": "covered", "size": [5, 5], "position": [30, 30]}}, {},
                            {{"type": "points", "name": "late", "start": 3}},
                            {{"type": "points", "name": "motes"}})",
                         box));
  record();
  const Finished finished = check("--audit");
  EXPECT_TRUE(ends(finished, 1, "would not notice the loss of 2 layers"));
  EXPECT_TRUE(ends(finished, 1, "layer covered: hiding it changes no frame"));
  EXPECT_TRUE(ends(finished, 1, "layer late: exists in none of the frames"));
  EXPECT_TRUE(ends(check("--audit --set test.tolerance.channel=70"), 1, "layer motes: hiding it"));
}

TEST_F(GoldenAudit, PassesWhenSomeFrameGuardsEachLayer) {
  write("a", fmt::format(R"({}, {}, {{"type": "group", "name": "socket"}})", box, flash(4, 4.2)),
        R"("canvas": [96, 64])");
  EXPECT_THAT(record("--audit"),
              HasSubstr("the pixels guard 2 layers; only state hashes guard what draws nothing: socket"));
}

}  // namespace
}  // namespace fxreel::test
