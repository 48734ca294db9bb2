#include <gmock/gmock.h>

#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "world/stepped_layer.hpp"

namespace fxreel::test {
namespace {

/// Counts its steps, and reports the count between the last two as a particle's age.
struct StepCounter final : SteppedLayer<double> {
  void describe(Table& /*table*/) override {}
  LayerTraits traits() const override { return {.stage = StepStage::particles}; }
  void step(const Step& /*step*/, double& steps) const override {
    ++steps;
    ++*steps_taken;
  }
  void visit_particles(const Moment& moment, const ParticleVisitor& visit) const override {
    visit({.age = mix(state_of(moment) - 1, state_of(moment), moment.through_step)});
  }

  std::shared_ptr<int> steps_taken = std::make_shared<int>();  // by all worlds
};

World counting_world(std::string_view settings) {
  const LoadedScene loaded = load(scene(R"({"type": "group"})", settings));
  auto counting = std::make_shared<Scene>(*loaded.scene);
  counting->layers.front().type = LayerType::of<StepCounter>("counter", "");
  counting->layers.front().behaviour = std::make_shared<StepCounter>();
  return {counting, loaded.stage};
}

double steps_at(World& world, Seconds time) {
  const Moment moment = world.moment(LayerId{0}, world.seek({time}));
  double steps = -1;
  world.layer(LayerId{0}).visit_particles(moment, [&steps](const Particle& particle) {
    steps = particle.age;
  });
  return steps;
}

TEST(World, AFrameBetweenStepsIsInterpolated) {
  World world = counting_world(R"("step_rate": 10)");
  EXPECT_EQ(steps_at(world, 0), 0);
  EXPECT_NEAR(steps_at(world, 0.125), 1.25, 1e-12);
  EXPECT_EQ(world.step(), 2);
}

TEST(World, SeekingBackGoesOnFromASnapshot) {
  World world = counting_world("");
  EXPECT_EQ(steps_at(world, 10), 1200);
  EXPECT_EQ(steps_at(world, 7.5), 900);
  EXPECT_EQ(steps_at(world, 9.25), 1110);
  EXPECT_EQ(*dynamic_cast<const StepCounter&>(world.layer(LayerId{0})).steps_taken, 1200 + 60 + 30);
}

TEST(World, ScenesThatDifferOnlyInLooksShareTheirSnapshots) {
  const auto store = std::make_shared<SnapshotStore>();
  const auto key_with = [&store](const std::string& key, std::string_view value,
                                 const std::string& more = "") {
    const Scratch scratch;
    const std::string file = scratch.write("s.json", scene(R"({"type": "hose", "name": "h"})" + more));
    Assets assets;
    return load_scene(
               {.name = file, .overrides = {Override::from_option(key, value, "")}, .snapshots = store},
               assets)
        .snapshots.key;
  };
  EXPECT_EQ(key_with("h.color", "red"), key_with("h.opacity", "0.5"));
  EXPECT_NE(key_with("h.color", "red"), key_with("h.speed", "5"));
  EXPECT_NE(key_with("seed", "1"), key_with("seed", "2"));
  const std::string heir = R"(, {"type": "hose", "spawn": {"from": "h", "inherit_color": true}})";
  EXPECT_NE(key_with("h.color", "red", heir), key_with("h.color", "blue", heir));
}

TEST(World, AFrameOnAStepDoesNotStartTheNext) {
  World world = counting_world("");
  for (FrameNumber frame = 0; frame < 2000; ++frame) {
    world.seek(FrameRate{30, 1}.time_of(frame));
    ASSERT_EQ(world.step(), 4 * frame);
  }
}

TEST(World, SeekingBackStartsAgain) {
  World world = counting_world("");
  EXPECT_EQ(steps_at(world, 2), 240);
  EXPECT_EQ(steps_at(world, 1), 120);
}

TEST(World, TimeScaleEasesIntoSlowMotionAndBack) {
  World world = counting_world(
      R"("time_scale": {"keys": [{"t": 1, "value": 1}, {"t": 2, "value": 0.2, "ease": "sine_in_out"},
                                                         {"t": 3, "value": 0.2}, {"t": 4, "value": 1}]})");
  EXPECT_NEAR(steps_at(world, 2), 120 * 1.6, 1e-6);
  EXPECT_NEAR(steps_at(world, 2.5), 120 * 1.7, 1e-6);
  EXPECT_NEAR(steps_at(world, 5), 120 * 3.4, 1e-6);
}

TEST(World, HalfSpeedShowsTheSamePictureTwiceAsLate) {
  constexpr std::string_view layers = R"({"type": "points", "size": 6}, {"type": "circle",
      "position": {"keys": [{"t": 0, "value": [0, 0]}, {"t": 2, "value": [480, 320]}]}})";
  EXPECT_EQ(render(scene(layers, R"("time_scale": 0.5)"), 100), render(scene(layers), 50));
}

TEST(StateHash, FollowsEvaluatedParameters) {
  const auto hash = [](std::string_view layer, Seconds time) {
    return Sample(load(scene(layer)), time).hash();
  };
  constexpr std::string_view fading =
      R"({"type": "rect", "opacity": {"keys": [{"t": 0, "value": 1}, {"t": 2, "value": 0}]}})";
  EXPECT_EQ(hash(fading, 0), hash(R"({"type": "rect"})", 0));
  EXPECT_EQ(hash(fading, 1), hash(R"({"type": "rect", "opacity": 0.5})", 1));
  EXPECT_NE(hash(fading, 1), hash(fading, 0));
  EXPECT_NE(hash(R"({"type": "rect", "color": "#fffffe"})", 0), hash(R"({"type": "rect"})", 0));
}

}  // namespace
}  // namespace fxreel::test
