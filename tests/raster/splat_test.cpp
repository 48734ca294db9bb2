// What the CPU draws for a software driver, against what GLES draws.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "compose/composer.hpp"
#include "raster/splat.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

// Both on the software driver, since a GPU never splats. Neither is destroyed, like the shared renderer.
Image render_plainly(const LoadedScene& loaded, FrameNumber frame) {
  return render_frames(loaded, {frame}, Quality::standard, plain_renderer()).front();
}

Image render_splatted(const LoadedScene& loaded, FrameNumber frame) {
  static auto& renderer = *new Renderer(Driver(std::vector{software_platform()}), 1);
  return render_frames(loaded, {frame}, Quality::standard, renderer).front();
}

std::ptrdiff_t patch_passes_in(const LoadedScene& loaded) {
  const Plan plan = Composer(Splatting::on).plan(FrameSampler(loaded, Quality::standard).expose(0));
  return std::ranges::count_if(plan.passes,
                               [](const Pass& pass) { return std::holds_alternative<PatchPass>(pass); });
}

double share_that_differs(const Image& a, const Image& b) {
  double differing = 0;
  for (std::size_t i = 0; i < a.pixels().size(); ++i) differing += a.pixels()[i] != b.pixels()[i] ? 1 : 0;
  return differing / static_cast<double>(a.pixels().size());
}

void expect_splatted_like_gles(const std::string& text, int most_levels, double most_share) {
  SCOPED_TRACE(text);
  const LoadedScene loaded = load(text);
  ASSERT_EQ(patch_passes_in(loaded), 1);
  const Image splatted = render_splatted(loaded, 7);
  const Image plain = render_plainly(loaded, 7);
  EXPECT_LE(difference(splatted, plain), most_levels);
  EXPECT_LE(share_that_differs(splatted, plain), most_share);
  EXPECT_GT(difference(plain, render_plainly(loaded, 70)), 10);
}

TEST(Splat, ATinyDiscGivesItsAreaInLight) {
  if (!can_splat()) GTEST_SKIP() << "this CPU has no vectors";
  Image image({8, 10});
  const PixelRect area{0, 0, 8, 8};
  const Sprite sprite{.x = 3.3F, .y = 4.6F, .half_width = 1, .half_height = 1, .color = {1, 1, 1, 1}};
  splat(std::span(&sprite, 1), {}, {image.pixels(), area}, area);
  EXPECT_NEAR(light_in(image), 3.1416, 0.02);
  EXPECT_EQ(image.at(3, 4), (Pixel{255, 255, 255, 255}));
}

TEST(Splat, SpritesMatchGlesInEveryShapeBlendAndSize) {
  for (const std::string_view shape : {"disc", "soft_disc"}) {
    for (const std::string_view blend : {"normal", "add", "screen"}) {
      const std::string points = fmt::format(
          R"({{"type": "points", "count": 2500, "size": [0.3, 9], "shape": "{}", "blend": "{}", "opacity": 0.9,
              "max_alpha": 1, "max_speed": 30, "palette": ["#f84", "#48f8"], "pin": "center", "area": [400, 300]}})",
          shape, blend);
      expect_splatted_like_gles(scene(points, R"("canvas": [333, 217], "background": "#234")"), 2, 0.02);
    }
  }
}

TEST(Splat, SpinningSpritesMatchGlesBetweenBars) {
  const std::string hose = R"({"type": "hose", "rate": 3000, "life": 1, "warmup": 1, "dispersion": 360,
                               "speed": [0, 200], "size": [1, 6], "spin": [-300, 300]})";
  const LoadedScene loaded =
      load(scene(hose, R"("canvas": [200, 200], "fit": "contain")"), {.screen = PixelSize{301, 200}});
  ASSERT_EQ(patch_passes_in(loaded), 1);
  const Image splatted = render_splatted(loaded, 3);
  EXPECT_LE(difference(splatted, render_plainly(loaded, 3)), 2);
  for (int y = 0; y < 200; ++y) EXPECT_EQ(splatted.at(252, y), black);
}

TEST(Splat, AStreamedFieldMatchesGlesAndItsOwnParticles) {
  const std::string text =
      scene(R"({"type": "points", "name": "storm", "count": 30000, "size": 1, "max_alpha": 0.5,
                                     "blend": "add", "pin": "center", "area": [400, 240], "max_speed": 3})");
  expect_splatted_like_gles(text, 2, 0.02);
  double light = 0;
  for (const Particle& particle : Sample(load(text), 0).particles("storm"))
    light += particle.color.a * 0.7854;
  EXPECT_NEAR(light_in(render(text)), light, 0.01 * light);
}

TEST(Splat, PlainLightsMatchGles) {
  expect_splatted_like_gles(scene(R"(
      {"type": "gradient", "colors": ["#fc8", "#8cf"]}, {"type": "darkness", "color": "#102", "opacity": 0.85},
      {"type": "light", "radius": 250, "color": "#f96", "intensity": 1.5, "scale": [1, 0.5], "rotation": 30,
       "position": {"keys": [{"t": 0, "value": [100, 300]}, {"t": 2, "value": [900, 300]}]}},
      {"type": "light", "radius": 400, "position": [950, 500, 50]})",
                                  R"("canvas": [1001, 600])"),
                            1, 0.125);
}

TEST(Splat, LeavesToGlesWhatItCannotDraw) {
  for (const std::string_view keys :
       {R"("count": 100)", R"("count": 5000, "shape": "star")", R"("count": 5000, "blend": "multiply")"})
    EXPECT_EQ(patch_passes_in(load(scene(fmt::format(R"({{"type": "points", {}}})", keys)))), 0) << keys;
  EXPECT_EQ(patch_passes_in(load(scene(R"({"type": "points", "count": 5000})", R"("hdr": true)"))), 0);
  EXPECT_EQ(
      patch_passes_in(load(scene(R"({"type": "rect"}, {"type": "darkness"}, {"type": "light", "cone": 40})",
                                 R"("canvas": [1001, 600])"))),
      0);
}

TEST(Splat, EveryInstructionSetGivesTheSameBytes) {
  const LoadedScene loaded =
      load(scene(R"({"type": "points", "count": 5000, "size": [0.5, 12], "max_alpha": 1},
      {"type": "darkness"}, {"type": "light", "radius": 500})",
                 R"("canvas": [1001, 600])"));
  const auto device = Driver(std::vector{software_platform()}).make_device();
  const auto splatted = [&] {
    Image image;
    device->run(Composer(Splatting::on).plan(FrameSampler(loaded, Quality::standard).expose(0)), image);
    return image;
  };
  const Image best = splatted();
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    if (can_splat()) {
      EXPECT_EQ(splatted(), best) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Splat, GoldensAreDrawnPlainly) {
  const Scratch scratch;
  scratch.write("s.json",
                scene(R"({"type": "points", "count": 30000, "size": [1, 6]})", R"("test": {"times": [0]})"));
  run_ok(scratch,
         "fxreel test s.json --golden g --update && fxreel render s.json -o plain.png --plain && fxreel "
         "render s.json -o fast.png && cp g/*/*/*.png golden.png");
  EXPECT_EQ(scratch.read_image("golden.png"), scratch.read_image("plain.png"));
  EXPECT_LE(difference(scratch.read_image("golden.png"), scratch.read_image("fast.png")), 2);
}

TEST(Stats, ChargeEachLayerForItsOwnStages) {
  const Scratch scratch;
  scratch.write("s.json", scene(R"({"type": "gradient", "name": "sky", "colors": ["red", "blue"]},
                                   {"type": "hose", "name": "jet", "rate": 3000, "warmup": 1})"));
  const Value stats = *run(scratch, "fxreel render s.json -o f/ --frames 0-3 --stats --json")
                           .json()
                           .find("outputs")
                           ->list()
                           ->front()
                           .find("stats");
  for (const std::string_view stage :
       {"simulate", "sample", "draw", "splat", "read_back", "compress", "write"})
    EXPECT_NE(stats.find("stages")->find(stage), nullptr) << stage;
  const Value& layers = *stats.find("layers");
  EXPECT_NE(layers.find("jet")->find("simulate"), nullptr);
  EXPECT_NE(layers.find("sky")->find("draw"), nullptr);
  EXPECT_EQ(layers.find("sky")->find("simulate"), nullptr);
  EXPECT_THAT(run(scratch, "fxreel render s.json -o f.png --stats").err,
              testing::ContainsRegex("splat +layer\n.*jet"));
}

TEST(Stats, TellApartLayersOfOneNameInDifferentShots) {
  const Scratch scratch;
  scratch.write("part.json", scene(R"({"type": "hose", "name": "jet", "warmup": 1})", R"("duration": 0.1)"));
  scratch.write("s.json", scene(R"({"type": "rect", "name": "jet", "size": [9, 9]})", R"("fps": 20, "shots": [
      {"name": "a", "scene": "part.json"}, {"name": "b", "scene": {"shots": [{"name": "c", "scene": "part.json"}]}}])"));
  const Value result = run(scratch, "fxreel render s.json -o f/ --size 48x32 --stats --json").json();
  std::vector<std::string> names;
  for (const Member& layer : *result.find("outputs")->list()->front().find("stats")->find("layers")->object())
    names.push_back(layer.key);
  EXPECT_THAT(names, testing::UnorderedElementsAre("jet", "a/jet", "b/c/jet"));
}

TEST(EglDevice, IsChosenByNumberAndNeverSwapped) {
  const Scratch scratch;
  EXPECT_THAT(run(scratch, "fxreel render motes -o a.png --egl-device 0").err,
              testing::HasSubstr("EGL device 0"));
  const Finished absent = run(scratch, "fxreel render motes -o b.png --egl-device 99");
  EXPECT_EQ(absent.code, 4);
  EXPECT_THAT(absent.err, testing::HasSubstr("no usable EGL device 99"));
  EXPECT_EQ(run(scratch, "fxreel render motes -o b.png --egl-device 0 --backend osmesa").code, 2);
  EXPECT_THAT(scratch.files(), testing::ElementsAre("a.png"));
}

// Goldens are drawn plainly, so these hold the path that a render takes by default. To record one again:
// fxreel render NAME.json --time 0.5 -o NAME.png
TEST(Splatting, GivesTheRecordedPictures) {
  for (const std::string name : {"sprites", "lights"}) {
    const std::string stem = project_path("tests/raster/pictures/" + name);
    const LoadedScene loaded = load_file(stem + ".json");
    ASSERT_GT(patch_passes_in(loaded), 0) << name;
    EXPECT_EQ(render_splatted(loaded, 30), Assets().image(stem + ".png")) << name;
  }
}

}  // namespace
}  // namespace fxreel::test
