#include "support/hose_scenes.hpp"
#include "support/scratch.hpp"
#include "view/state_hash.hpp"

namespace fxreel::test {
namespace {

double degrees_of(double y, double x) { return std::atan2(y, x) * 180 / std::numbers::pi; }

std::vector<Particle> burst_of(const std::string& keys) {
  return particles_at(hose(R"("bursts": [{"count": 20000}], )" + keys), 0);
}

TEST(Hose, FollowsAParabolaExactly) {
  const Particle ball = particle_at(
      shot(R"("position": [10, 20], "speed": 500, "nozzle": {"direction": [3, 4, 0]}, "gravity": [0, -400])"),
      1.5);
  EXPECT_TRUE(is_near(ball.position, {10 + 300 * 1.5, 20 + 400 * 1.5 - 200 * 1.5 * 1.5, 0}));
  EXPECT_TRUE(is_near(ball.velocity, {300, 400 - 400 * 1.5, 0}));
  EXPECT_DOUBLE_EQ(ball.age, 1.5);
}

TEST(Hose, DragDecaysTowardsTheWind) {
  for (const double drag : {0.01, 2.0, 1000.0}) {
    const Particle ball = particle_at(shot(fmt::format(R"("drag": {}, "wind": [50, 0])", drag)), 1);
    const double lost = 1 - std::exp(-drag);
    EXPECT_TRUE(is_near(ball.velocity, {50 * lost, 100 * (1 - lost), 0}, 1e-8));
    EXPECT_TRUE(is_near(ball.position, {50 * (1 - lost / drag), 100 * lost / drag, 0}, 1e-8));
  }
}

TEST(Hose, AnAttractorHoldsACircularOrbit) {
  const std::string orbit =
      shot(R"("nozzle": {"position": [50, 0]}, "attractors": [{"strength": 200}])");  // v²/r
  EXPECT_TRUE(is_near(particle_at(orbit, 20).position, {50 * std::cos(40), 50 * std::sin(40), 0}, 0.1));
}

TEST(Hose, AVortexPushesCounterClockwiseAndFadesOverItsRadius) {
  const Particle ball = particle_at(
      shot(R"("speed": 0, "nozzle": {"position": [75, 0]}, "vortices": [{"strength": 40, "radius": 100}])"),
      0.1);
  EXPECT_TRUE(is_near(ball.velocity, {0, 1, 0}, 1e-3));
}

TEST(Hose, CountsFollowRateLifeWarmupAndEnd) {
  const auto count = [](std::string_view keys, Seconds time) {
    return particles_at(hose(keys), time).size();
  };
  EXPECT_EQ(count(R"("rate": 100, "life": 2)", 1), 100U);
  EXPECT_EQ(count(R"("rate": 100, "life": 2)", 3), 200U);
  EXPECT_EQ(count(R"("rate": 100, "life": 2, "warmup": 1.5)", 0), 150U);
  EXPECT_EQ(count(R"("rate": 100, "life": 2, "warmup": 1.5, "start": 3)", 3), 150U);
  EXPECT_EQ(count(R"("rate": 100, "life": 2, "end": 1)", 2.5), 50U);
  EXPECT_EQ(count(R"("life": 9, "rate": )" + from_to("0", "1000"), 1), 500U);
  EXPECT_EQ(count(R"("life": 9, "time_offset": 1, "bursts": [{"t": 0.5, "count": 7, "every": 1}])", 3.5),
            21U);
}

TEST(Hose, ParticlesOutlastItsEndButItsChildrenDoNot) {
  const Sample sample(load(scene(hose(R"("end": 1, "children": [{"type": "rect", "name": "art"}])"))), 1.2);
  EXPECT_TRUE(sample.moment("h").present);
  EXPECT_FALSE(sample.moment("art").present);
}

TEST(Hose, AFastNozzleLaysParticlesEvenly) {
  const std::vector<Particle> trail = particles_at(
      hose(R"("rate": 600, "speed": 0, "nozzle": {"parent": "jet"})") +
          R"(, {"type": "group", "name": "jet", "position": )" + from_to("[0, 0]", "[3000, 0]") + "}",
      0.5);
  ASSERT_EQ(trail.size(), 300U);
  for (std::size_t i = 1; i < trail.size(); ++i)
    ASSERT_NEAR(trail[i].position.x - trail[i - 1].position.x, 5, 1e-9);
}

TEST(Hose, AHoldKeyLeavesNoSmearAndGivesNoVelocity) {
  const std::vector<Particle> all = particles_at(
      hose(R"("rate": 50000, "speed": 0, "inherit_velocity": 1, "start": 0.9, "nozzle": {"parent": "jet"})") +
          R"(, {"type": "group", "name": "jet", "time_offset": 0.003, "position": )" +
          from_to("[0, 0]", "[300, 0]", "hold") + "}",
      1.1);
  EXPECT_DOUBLE_EQ(share_of(all, [](const Particle& p) { return p.position.x == 0; }), 0.515);
  EXPECT_DOUBLE_EQ(share_of(all, [](const Particle& p) { return p.position.x == 300; }), 0.485);
}

TEST(Hose, ANozzleIsShutWhileItsLayerIsAbsent) {
  const std::string jet = R"(, {"type": "group", "name": "jet", "start": 1, "end": 1.5})";
  EXPECT_EQ(particles_at(hose(R"("life": 9, "nozzle": {"parent": "jet"})") + jet, 2).size(), 50U);
  EXPECT_EQ(particles_at(hose(R"("life": 9, "nozzle": {"parent": "jet"}, "start": 1, "warmup": 2)") + jet, 2)
                .size(),
            250U);
}

TEST(Hose, InheritsTheNozzlesVelocity) {
  const Particle ball = particle_at(
      shot(R"("inherit_velocity": 0.5, "nozzle": {"position": )" + from_to("[0, 0]", "[80, 0]") + "}"), 0.5);
  EXPECT_TRUE(is_near(ball.velocity, {40, 100, 0}, 1e-6));
}

TEST(Hose, CarriesItsParticlesWhileItsNozzleLeavesThemBehind) {
  const std::string turning = R"("rotation": )" + from_to("[0, 0, 0]", "[90, 0, 0]");
  EXPECT_TRUE(is_near(particle_at(shot(turning), 1).position, {0, 0, 100}));
  const std::string on_child = R"("nozzle": {"parent": "n"}, "children": [{"type": "group", "name": "n", )";
  EXPECT_TRUE(is_near(particle_at(shot(on_child + turning + "}]"), 1).position, {0, 100, 0}));
  EXPECT_TRUE(is_near(particle_at(shot(on_child + R"("rotation": -90}])"), 1).position, {100, 0, 0}));
}

TEST(Hose, BothFramesMoveAtOnce) {
  // Born half way through, at (40, 0) on the canvas, when the hose had turned by 45 degrees.
  const std::string layers =
      hose(R"("bursts": [{"t": 0.5, "count": 1}], "speed": 0, "nozzle": {"parent": "n"}, "rotation": )" +
           from_to("0", "90")) +
      R"(, {"type": "group", "name": "n", "position": )" + from_to("[0, 0]", "[80, 0]") + "}";
  EXPECT_TRUE(
      is_near(particle_at(layers, 1).position, {40 / std::numbers::sqrt2, 40 / std::numbers::sqrt2, 0}));
}

TEST(Hose, GravityActsOnTheCanvasWhateverItsPose) {
  const Particle ball =
      particle_at(shot(R"("speed": 0, "gravity": [0, -10], "rotation": [20, 30, 70], "scale": 3)"), 2);
  EXPECT_TRUE(is_near(ball.position, {0, -20, 0}));
}

TEST(Hose, SamplesOnAnglesOrTangents) {
  const auto inner_share = [](const std::string& keys, Degrees within) {
    return share_of(burst_of(keys), [=](const Particle& p) {
      return std::abs(degrees_of(p.velocity.x, p.velocity.y)) < within;
    });
  };
  const auto tan = [](Degrees angle) { return std::tan(angle * std::numbers::pi / 180); };
  EXPECT_NEAR(inner_share(R"("dispersion": [160, 40], "sampling": "angles")", 40), 0.5, 0.01);
  EXPECT_NEAR(inner_share(R"("dispersion": [160, 40], "sampling": "tangents")", 40), tan(40) / tan(80), 0.01);
  EXPECT_NEAR(inner_share(R"("dispersion": [89, 10])", 22), tan(22) / tan(44.5), 0.01);
  EXPECT_NEAR(inner_share(R"("dispersion": [89, 90])", 22), 22 / 44.5, 0.01);
  EXPECT_NEAR(inner_share(R"("dispersion": 360)", 135), 0.75, 0.01);
}

TEST(Hose, WidthOpensInTheScreensPlaneAndHeightAcrossIt) {
  const auto flat_in = [](double Vec3::*axis, const std::string& keys) {
    return share_of(burst_of(keys), [=](const Particle& p) { return std::abs(p.velocity.*axis) < 1e-6; });
  };
  EXPECT_EQ(flat_in(&Vec3::z, R"("dispersion": [60, 0], "nozzle": {"direction": [1, 2, 0]})"), 1);
  EXPECT_EQ(flat_in(&Vec3::x, R"("dispersion": [0, 60])"), 1);
  EXPECT_EQ(flat_in(&Vec3::y, R"("dispersion": [60, 0], "nozzle": {"direction": [0, 0, 1]})"), 1);
  EXPECT_EQ(flat_in(&Vec3::z, R"("dispersion": 200, "nozzle": {"direction": [0, 0, 1]})"), 1);
}

TEST(Hose, WideTangentsMakeAFlatBurstThatCanFaceTheCamera) {
  const std::vector<Particle> burst = particles_at(
      R"({"type": "group", "rotation": [30, 50, 0], "children": [)" +
          hose(
              R"("bursts": [{"count": 2000}], "dispersion": [180, 180], "sampling": "tangents", "face_camera": true,
                  "nozzle": {"direction": [0, 0, 1]})") +
          "]}",
      0.5);
  EXPECT_EQ(share_of(burst,
                     [](const Particle& p) {
                       return std::abs(length(p.position.xy()) - 50) + std::abs(p.position.z) < 1e-6;
                     }),
            1);
  EXPECT_NEAR(share_of(burst, [](const Particle& p) { return p.position.x < 0 && p.position.y < 0; }), 0.25,
              0.03);
}

TEST(Hose, RoundSamplingAndBirthShapesAreEven) {
  const auto high = [](const Particle& p) { return p.velocity.y > 50; };  // a cap of a quarter of the sphere
  EXPECT_NEAR(share_of(burst_of(R"("sampling": "round", "dispersion": 360)"), high), 0.25, 0.01);
  EXPECT_NEAR(
      share_of(burst_of(R"("dispersion": 0, "nozzle": {"shape": "sphere", "size": 9, "outward": true})"),
               high),
      0.25, 0.01);
  const auto inner_share = [](std::string_view shape) {
    return share_of(burst_of(fmt::format(R"("nozzle": {{"shape": "{}", "size": 40}})", shape)),
                    [](const Particle& p) { return length(p.position) < 10; });
  };
  EXPECT_NEAR(inner_share("box"), std::numbers::pi / 16, 0.01);
  EXPECT_NEAR(inner_share("disc"), 0.25, 0.01);
  EXPECT_NEAR(inner_share("ball"), 0.125, 0.01);
  EXPECT_EQ(inner_share("ring"), 0);
}

TEST(Hose, AFrameBetweenStepsIsInterpolated) {
  const std::vector<Particle> stream =
      particles_at(hose(R"("rate": 1000, "life": 0.25, "dispersion": 0)"), 0.503);
  EXPECT_EQ(stream.size(), 250U);
  for (const Particle& particle : stream) ASSERT_NEAR(particle.position.y, 100 * particle.age, 1e-9);
}

TEST(SubHose, IsBornWhereAndWhenAParticleDies) {
  const std::vector<Particle> stars = particles_at(
      R"({"type": "hose", "name": "stars", "speed": 0, "inherit_velocity": 0.5,
          "spawn": {"from": "h", "count": 30, "inherit_color": true}}, )" +
          hose(R"("bursts": [{"count": 2}], "dispersion": 0, "life": 0.703, "color": "red")"),
      1, "stars");
  ASSERT_EQ(stars.size(), 60U);
  EXPECT_TRUE(is_near(stars[59].position, {0, 70.3 + 50 * 0.297, 0}));
  EXPECT_EQ(stars[0].color, (Color{1, 0, 0, 1}));
}

TEST(SubHose, SplashesAlongTheNormal) {
  const std::vector<Particle> splash = particles_at(
      shot(R"("collide": true, )") + "," + surface(R"("path": [[-50, 0], [50, 100]], "response": "kill")") +
          R"(, {"type": "hose", "name": "splash", "dispersion": 0, "spawn": {"from": "h", "on": "collision", "count": 3}})",
      1, "splash");
  ASSERT_EQ(splash.size(), 3U);
  EXPECT_TRUE(
      is_near(splash[0].position, {50 / std::numbers::sqrt2, 50 - 50 / std::numbers::sqrt2, 0}, 0.01));
}

TEST(SubHose, LeavesAnEvenTrail) {
  const std::vector<Particle> trail = particles_at(
      shot("") +
          R"(, {"type": "hose", "name": "t", "speed": 0, "spawn": {"from": "h", "on": "flight", "count": 500}})",
      0.5, "t");
  ASSERT_EQ(trail.size(), 250U);
  for (std::size_t i = 1; i < trail.size(); ++i)
    ASSERT_NEAR(trail[i].position.y - trail[i - 1].position.y, 0.2, 1e-9);
}

TEST(Hose, TheHashIsTheSameAtAnyFrameRateAndAfterGoingBack) {
  const LoadedScene loaded = load_file(project_path("scenes/rain.json"));
  const Hash direct = Sample(loaded, 0.5).hash();
  World world(loaded.scene, loaded.stage);
  for (const int fps : {24, 30, 60}) {
    for (int frame = 0; frame < fps / 2; ++frame) world.seek({static_cast<double>(frame) / fps});
    EXPECT_EQ(state_hashes(world, world.seek({0.5})).world, direct) << fps;
  }
  EXPECT_NE(state_hashes(world, world.seek({0.6})).world, direct);
}

TEST(Hose, AWarmUpOfMinutesIsAnnounced) {
  // A million particles, for 100 s at 120 steps a second.
  EXPECT_THAT(messages_for(scene(hose(R"("rate": 1e6, "life": 1, "warmup": 100)"))),
              one_message("warning: layers[0]: it takes up to 12 billion particle steps"));
  EXPECT_THAT(messages_for(scene(hose(R"("rate": 1e6, "life": 1, "warmup": 80)"))), testing::IsEmpty());
}

TEST(Hose, TooManyParticlesAreRefusedWithTheFigure) {
  EXPECT_THAT(messages_for(scene(hose(R"("rate": 1e7, "life": [1, 3])"))),
              one_message("30000000 particles at once"));
  EXPECT_THAT(messages_for(scene(hose(R"("rate": 1e7, "life": 100, "end": 0.01)"))), testing::IsEmpty());
  EXPECT_THAT(messages_for(scene(hose(R"("bursts": [{"count": 10000}])") +
                                 R"(, {"type": "hose", "spawn": {"from": "h", "count": 5000}})")),
              one_message("layers[1]: this brings the scene to 50010000 particles"));
}

}  // namespace
}  // namespace fxreel::test
