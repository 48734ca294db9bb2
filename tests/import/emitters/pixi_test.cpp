#include "import/emitters/emitter_fixture.hpp"

// The answers are worked out from pixi's emitter. scripts/compare-pixi compares with the real one.

namespace fxreel::test::pixi {
namespace {

using testing::HasSubstr;

std::string behaviors(std::string_view list) { return fmt::format(R"("behaviors": [{}])", list); }

class Pixi : public EmitterFixture {
 protected:
  /// Unless the keys change that, it gives one particle, which lasts for 2 s.
  std::string file(std::string_view keys) const {
    std::string text = fmt::format("{{{}", keys);
    if (keys.find("\"lifetime\"") == std::string_view::npos) text += R"(, "lifetime": {"min": 2, "max": 2})";
    if (keys.find("\"frequency\"") == std::string_view::npos) text += R"(, "frequency": 10)";
    return scratch.write("game/fx/fx.json", text + "}");
  }
  std::vector<Particle> at(Seconds time, std::string_view keys) const {
    return Sample(load_file(file(keys)), time).particles("fx");
  }
  Particle after_a_second(std::string_view keys) const { return at(1, keys).at(0); }
};

TEST_F(Pixi, WavesStartAtOnceAndStopAnIntervalBeforeTheLifetimeEnds) {
  EXPECT_EQ(at(1.1, R"("frequency": 0.25, "particlesPerWave": 3)").size(), 15U);
  EXPECT_EQ(at(1.1, R"("frequency": 0.2, "emitterLifetime": 0.41, "emit": false)").size(), 2U);
  EXPECT_EQ(at(1.1, R"("frequency": 0.01, "maxParticles": 12)").size(), 12U);
  EXPECT_NEAR(
      static_cast<double>(at(1, R"("frequency": 0.00001, "spawnChance": 0.02, "maxParticles": 9999)").size()),
      2000, 150);
  EXPECT_THAT(complaints_about(file(R"("emitterLifetime": 1)"), 0), HasSubstr("pixi emits nothing"));
}

TEST_F(Pixi, YRunsDownAndAnglesRunClockwise) {
  EXPECT_TRUE(is_near(
      after_a_second(
          R"("pos": {"x": 5, "y": 7}, "speed": {"start": 100, "end": 100}, "startRotation": {"min": 90, "max": 90})")
          .position,
      {5, -107, 0}, 1e-6));
}

TEST_F(Pixi, ASpeedIsReadAtTheEndOfEachFrameUnlessThereIsAcceleration) {
  // The sum of 120 * (1 - k / 120) / 60 for k from 1 to 60.
  EXPECT_NEAR(after_a_second(R"("speed": {"start": 120, "end": 0})").position.x, 89.5, 1e-3);
  EXPECT_TRUE(is_near(
      after_a_second(R"("speed": {"start": 120, "end": 0}, "acceleration": {"x": 0, "y": 50})").position,
      {120, -25, 0}, 1e-6));
  EXPECT_EQ(after_a_second(R"("speed": {"start": 0, "end": 120})").position.x, 0);
}

TEST_F(Pixi, ListsStepAndEase) {
  const std::string list =
      R"("list": [{"time": 0, "value": 1}, {"time": 0.25, "value": 0.8}, {"time": 1, "value": 0.2}])";
  EXPECT_NEAR(after_a_second(fmt::format(R"("alpha": {{{}}})", list)).color.a, 0.6, 0.003);
  EXPECT_NEAR(after_a_second(fmt::format(R"("alpha": {{{}, "isStepped": true}})", list)).color.a, 0.8, 0.003);
  const Color eased =
      after_a_second(
          R"("color": {"start": "#000000", "end": "0xff0000"}, "ease": [{"s": 0, "cp": 1, "e": 1}])")
          .color;
  EXPECT_NEAR(eased.r, 0.75, 0.003);
}

TEST_F(Pixi, TheEditorsBurstIgnoresTheStartRotation) {
  const std::vector<Particle> wave =
      at(1, R"("spawnType": "burst", "particlesPerWave": 2, "angleStart": 90, "particleSpacing": 90,
      "startRotation": {"min": 0, "max": 360}, "speed": {"start": 10, "end": 10})");
  EXPECT_TRUE(is_near(wave.at(0).position, {0, -10, 0}, 1e-6));
  EXPECT_TRUE(is_near(wave.at(1).position, {-10, 0, 0}, 1e-6));
}

TEST_F(Pixi, ATorusMakesEveryRadiusAsLikely) {
  const std::vector<Particle> all =
      at(1, R"("particlesPerWave": 1000, )" + behaviors(R"({"type": "spawnShape",
      "config": {"type": "torus", "data": {"radius": 100, "innerRadius": 20}}})"));
  EXPECT_NEAR(share_of(all, [](const Particle& p) { return length(p.position) < 60; }), 0.5, 0.05);
  EXPECT_EQ(share_of(all, [](const Particle& p) { return length(p.position) < 20; }), 0);
}

TEST_F(Pixi, APathIsOnlyEverAFormula) {
  const auto path = [](std::string_view formula) {
    return behaviors(fmt::format(
        R"({{"type": "movePath", "config": {{"path": "{}", "speed": {{"list": [{{"time": 0, "value": 50}}]}}}}}})",
        formula));
  };
  EXPECT_TRUE(is_near(after_a_second(path("sin(x * PI / 100) * 20 + pow(-2, 3) + max(1, 2)")).position,
                      {50, -14, 0}, 0.05));
  EXPECT_THAT(complaints_about(file(path("alert(x)")), 3), HasSubstr("is not a formula in x"));
}

TEST_F(Pixi, ASpriteHasItsImagesSizeAndFacesItsWay) {
  scratch.write("game/fx/fx.png", halves(red, green, {10, 10}));
  const Image image =
      picture_of(file(R"("scale": {"start": 2, "end": 2}, "startRotation": {"min": 90, "max": 90})"));
  EXPECT_EQ(pixel_at(image, 20, 13), green);
  EXPECT_EQ(pixel_at(image, 20, 26), red);
  EXPECT_EQ(pixel_at(image, 20, 32), black);
}

TEST_F(Pixi, ImagesComeByTheRule) {
  const std::string keys = R"("spawnType": "point")";
  const auto size = [&](std::string_view more) { return after_a_second(more).size; };
  EXPECT_THAT(complaints_about(file(keys), 0), HasSubstr("--set fx.texture=FILE"));
  EXPECT_EQ(size(keys), 44);
  const std::string own = scratch.write("own.png", Image({3, 3}, white));
  EXPECT_EQ(Sample(load_file(file(keys), {.set = {"fx.texture=" + own}}), 1).particles("fx").at(0).size, 3);

  scratch.write("game/fx/fx.png", Image({5, 5}, white));
  EXPECT_EQ(size(keys), 5);
  scratch.write("game/images/paired.png", Image({7, 7}, white));
  scratch.write(
      "game/fx/config.json",
      R"({"images": {"p": "assets/images/paired.png"}, "emitters": [{"config": "assets/fx/fx.json", "images": ["p"]}]})");
  EXPECT_EQ(size(keys), 7);
  scratch.write("game/images/named.png", Image({9, 9}, white));
  EXPECT_EQ(size(behaviors(R"({"type": "textureSingle", "config": {"texture": "named"}})")), 9);
  EXPECT_THAT(complaints_about(scratch.path("game/fx/config.json"), 3),
              HasSubstr("the pixi editor's list of effects"));
}

TEST_F(Pixi, FramesOfASheetPlayAtTheirRate) {
  scratch.write("game/images/sheet.png", halves(red, blue, {20, 10}));
  scratch.write(
      "game/images/sheet.json",
      R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 10, "h": 10}}, "b": {"frame": {"x": 10, "y": 0, "w": 10, "h": 10}}}})");
  const std::string path =
      file(behaviors(R"({"type": "animatedSingle", "config": {"anim": {"framerate": 6, "loop": true,
      "textures": [{"texture": "a", "count": 2}, "b"]}}})"));
  EXPECT_EQ(pixel_at(picture_of(path, 15), 20, 20), red);
  EXPECT_EQ(pixel_at(picture_of(path, 25), 20, 20), blue);
  EXPECT_EQ(pixel_at(picture_of(path, 35), 20, 20), red);
  expect_import_to_match(path);
}

TEST_F(Pixi, WhatIsUnknownOrWrongIsNamed) {
  EXPECT_THAT(complaints_about(file(behaviors(R"({"type": "wobble"})")), 0),
              HasSubstr("\"wobble\" is not one of pixi's own"));
  EXPECT_THAT(complaints_about(file(R"("color": {"start": "red", "end": "ffffff"})"), 3),
              HasSubstr("fx.json:1:21: error: start: expected a colour"));
  EXPECT_THAT(complaints_about(file(R"("spawnType": "rect")"), 3), HasSubstr("\"spawnRect\" is missing"));
}

TEST_F(Pixi, AGoldenNamesTheProperty) {
  const auto with_alpha = [](double alpha) {
    return behaviors(fmt::format(R"({{"type": "alphaStatic", "config": {{"alpha": {}}}}})", alpha));
  };
  file(with_alpha(1));
  scratch.write("game/package.json", R"({"name": "game", "version": "1.0.0", "type": "module"})");
  run_ok(scratch, "fxreel test game --golden gold --update");
  file(with_alpha(0.5));
  const Finished finished = run(scratch, "fxreel test game --golden gold");
  EXPECT_THAT(finished.out + finished.err,
              HasSubstr("fx: behaviors.alphaStatic.alpha changed from 1 to 0.5"));
}

}  // namespace
}  // namespace fxreel::test::pixi
