#include "base/maths.hpp"
#include "support/hose_scenes.hpp"

namespace fxreel::test {

namespace {

/// One particle that leaves (100, 0) along +y at 100 points a second.
Particle moved(std::string_view motion, Seconds time = 1, std::string_view keys = R"("speed": 100)") {
  return particle_at(
      shot(fmt::format(R"("nozzle": {{"position": [100, 0]}}, "motion": {{{}}}, {})", motion, keys)), time);
}

constexpr std::string_view at_rest = R"("speed": 0)";

TEST(Motion, AnAccelerationIsExactOrFollowsAnEnginesTicks) {
  EXPECT_TRUE(is_near(moved(R"("acceleration": [60, 0])").position, {130, 100, 0}));
  // Thirty ticks of 2 pt/s each: 2 * (1 + ... + 30) / 30.
  EXPECT_TRUE(is_near(moved(R"("acceleration": [60, 0], "tick_rate": 30)").position, {131, 100, 0}));
}

TEST(Motion, AccelerationsActAlongTheWayAndAboutTheOrigin) {
  EXPECT_TRUE(is_near(moved(R"("linear_acceleration": -40)").position, {100, 80, 0}));
  EXPECT_TRUE(is_near(moved(R"("radial_acceleration": 40)", 1, at_rest).position, {120, 0, 0}));
  EXPECT_TRUE(is_near(moved(R"("tangential_acceleration": 4)", 1, at_rest).position, {100, 2, 0}, 0.01));
}

TEST(Motion, DampingBringsItToRestAndHoldsItThere) {
  EXPECT_TRUE(is_near(moved(R"("damping": 200)", 3).position, {100, 25, 0}));
  EXPECT_TRUE(
      is_near(moved(R"("damping": 200)", 1, R"("speed": 0, "gravity": [0, -150])").position, {100, 0, 0}));
  // v = 100 / (1 + t)
  EXPECT_NEAR(moved(R"("friction": 0.01)").position.y, 100 * maths::log(2), 0.2);
}

TEST(Motion, ASpeedLimitHolds) {
  EXPECT_NEAR(length(moved(R"("acceleration": [500, 0], "speed_limit": 120)").velocity), 120, 0.1);
}

TEST(Motion, OrbitsAndRadialVelocitiesCarryIt) {
  const Particle orbiting = moved(R"("orbit": 90)", 1, at_rest);
  EXPECT_TRUE(is_near(orbiting.position, {0, 100, 0}));
  EXPECT_TRUE(is_near(orbiting.velocity, {-50 * maths::pi, 0, 0}, 1.1));
  EXPECT_TRUE(
      is_near(moved(R"("radial_velocity": -300, "pivot": [20, 0])", 1, at_rest).position, {20, 0, 0}, 0.02));
}

TEST(Motion, AVelocityFollowsItsCurveAndItsHeading) {
  const std::string falling = R"("velocity": {"from": 10, "to": 30, "by": [1, 0]}, "velocity_x": 5)";
  EXPECT_TRUE(is_near(moved(falling, 50, at_rest).position, {350, 1250, 0}, 1e-3));
  EXPECT_TRUE(is_near(moved(R"("velocity": {"from": 10, "to": 30, "relative": true})", 1, at_rest).position,
                      {100, 40, 0}, 1e-3));
  // A quarter of a circle whose radius is 200 / pi.
  const Particle turning = moved(R"("velocity": 100, "direction": {"to": 9000, "by": [0, 1]})", 1, at_rest);
  EXPECT_TRUE(is_near(turning.position, {100 - 200 / maths::pi, 200 / maths::pi, 0}, 0.01));
}

TEST(Motion, ASwayIsToTheLeftOfTheWay) {
  const std::string zigzag = R"("velocity": 100, "sway": {"length": 200, "offset": [5, 25, 5]})";
  EXPECT_TRUE(is_near(moved(zigzag, 0.5, at_rest).position, {85, 50, 0}, 1e-3));
  EXPECT_THAT(messages_for(scene(shot(R"("motion": {"sway": {"offset": [0, 1]}})"))),
              one_message("velocity"));
}

TEST(Motion, WanderingTurnsItAndKeepsItsSpeed) {
  const Particle particle = moved(R"("wander": {"influence": 1})", 2);
  EXPECT_NEAR(length(particle.velocity), 100, 10);
  EXPECT_GT(length(particle.position - Vec3{100, 200, 0}), 20);
}

TEST(Motion, ItBouncesAtItsRadiusAndThenCoasts) {
  const std::string ceiling = surface(R"("path": [[-500, 60], [500, 60]], "restitution": 0.5)");
  const Particle particle = particle_at(
      shot(R"("speed": 0, "collide": true, "motion": {"velocity": 100, "radius": 10})") + "," + ceiling, 1.5);
  EXPECT_TRUE(is_near(particle.position, {0, 0, 0}, 0.01));
}

TEST(Motion, APaceThatChangesPlaysTheSameEffectOnAnotherClock) {
  const std::string keys =
      R"("cycle": {"count": 5, "duration": 0.9}, "life": 0.9, "end_size": 20, "motion": {"acceleration": [80, 0], "orbit": 3})";
  // The pace adds up to 2 s by time 1.
  const std::vector<Particle> hastened =
      particles_at(hose(keys + R"(, "pace": )" + from_to("0.5", "3.5")), 1);
  const std::vector<Particle> plain = particles_at(hose(keys), 2);
  ASSERT_EQ(hastened.size(), 5U);
  for (std::size_t i = 0; i < hastened.size(); ++i) {
    EXPECT_TRUE(is_near(hastened[i].position, plain.at(i).position, 0.1));
    EXPECT_NEAR(hastened[i].size, plain.at(i).size, 1e-6);
  }
}

TEST(ParticleSpace, OnTheCanvasTheyStayBehind) {
  const std::string moving =
      R"("speed": 10, "rotation": -90, "position": )" + from_to("[50, 0]", "[50, 300]");
  EXPECT_TRUE(is_near(particle_at(shot(moving), 1).position, {60, 300, 0}));
  EXPECT_TRUE(is_near(particle_at(shot(moving + R"(, "space": "canvas")"), 1).position, {60, 0, 0}));
}

TEST(ParticleSpace, OnTheCanvasTheyKeepAScaleFromTheirBirth) {
  const std::string scaled =
      R"("space": "canvas", "speed": 10, "size": 4, "motion": {"acceleration": [2, 0]}, "scale": )" +
      from_to("3", "9");
  const Particle own = particle_at(shot(scaled), 1);
  EXPECT_TRUE(is_near(own.position, {3, 30, 0}));
  EXPECT_DOUBLE_EQ(own.size, 12);
  const Particle other =
      particle_at(shot(scaled + R"(, "scaled_by": "g")") + R"(, {"type": "group", "name": "g"})", 1);
  EXPECT_TRUE(is_near(other.position, {1, 30, 0}));
  EXPECT_DOUBLE_EQ(other.size, 4);
}

TEST(ParticleSpace, OffspringStartWhereTheirParentsAreSeen) {
  const std::string layers = shot(R"("space": "canvas", "position": [40, 0])") +
                             R"(, {"type": "hose", "name": "young", "position": [7, 7],
      "space": "canvas", "speed": 0, "life": 5, "spawn": {"from": "h", "on": "birth", "count": 9, "most": 3}})";
  const std::vector<Particle> young = particles_at(layers, 1, "young");
  ASSERT_EQ(young.size(), 3U);
  EXPECT_TRUE(is_near(young.front().position, {40, 0, 0}));
}

}  // namespace

}  // namespace fxreel::test
