#include "base/maths.hpp"
#include "support/hose_scenes.hpp"

namespace fxreel::test {

namespace {

std::vector<Particle> born_in(std::string_view nozzle, std::string_view keys = R"("dispersion": 0)",
                              int count = 4000) {
  return particles_at(
      hose(fmt::format(R"("cycle": {{"count": {}, "explosiveness": 1}}, "nozzle": {{{}}}, {})", count, nozzle,
                       keys)),
      0);
}

double share_within(double radius, const std::vector<Particle>& particles) {
  return share_of(particles,
                  [radius](const Particle& particle) { return length(particle.position) < radius; });
}

TEST(BirthArea, AHoleStaysEmptyAndTheRestIsEvenByAreaOrByRadius) {
  const std::string ring = R"("shape": "disc", "size": 200, "hole": 0.2)";
  EXPECT_EQ(share_within(20, born_in(ring)), 0);
  EXPECT_NEAR(share_within(60, born_in(ring)), 1.0 / 3, 0.03);
  EXPECT_NEAR(share_within(60, born_in(ring + R"(, "by_radius": true)")), 0.5, 0.03);
  EXPECT_NEAR(share_within(50, born_in(R"("shape": "ball", "size": 200, "by_radius": true)")), 0.5, 0.03);
}

TEST(BirthArea, SpacingFansARoundOutFromTheStartOfItsArc) {
  const std::vector<Particle> fan = born_in(
      R"("shape": "ring", "size": 20, "arc": 90, "spacing": 90, "direction": [1, 0], "turn_with_shape": true)",
      R"("dispersion": 0)", 3);
  EXPECT_TRUE(is_near(fan.at(0).position, {0, 10, 0}));
  EXPECT_TRUE(is_near(fan.at(1).velocity, {-100, 0, 0}));
  EXPECT_TRUE(is_near(fan.at(2).position, {0, -10, 0}));
}

TEST(BirthArea, AConeLiesAlongItsAxis) {
  for (const Particle& particle :
       born_in(R"("shape": "disc", "size": 20, "depth": 100, "taper": 1, "axis": [1, 0, 0])")) {
    const Vec3 place = particle.position;
    ASSERT_LE(length(Vec2{place.y, place.z}), (50 - place.x) / 10 + 1e-9);
  }
}

TEST(BirthArea, PointsGiveTheirNormalsAndColours) {
  const std::vector<Particle> particles = born_in(
      R"("shape": "points", "points": [[1, 2], [30, 0]], "normals": [0, 90], "colors": ["red", "blue"], "turn_with_shape": true)");
  EXPECT_NEAR(share_within(5, particles), 0.5, 0.03);
  for (const Particle& particle : particles) {
    const bool is_first = particle.position.x == 1;
    ASSERT_TRUE(is_near(particle.velocity, is_first ? Vec3{0, 100, 0} : Vec3{-100, 0, 0}));
    ASSERT_EQ(particle.color, (is_first ? Color{1, 0, 0} : Color{0, 0, 1}));
  }
  EXPECT_THAT(
      messages_for(scene(hose(R"("nozzle": {"shape": "points", "points": [[0, 0]], "normals": [1, 2]})"))),
      one_message("2 of these for 1 points"));
}

TEST(BirthArea, BirthsAreEvenAlongLines) {
  const std::vector<Particle> particles = born_in(
      R"("shape": "lines", "lines": [[[0, 0], [10, 0]], [[100, 0], [100, 20], [100, 20], [110, 20]]])");
  EXPECT_NEAR(share_within(11, particles), 0.25, 0.03);
  EXPECT_NEAR(share_of(particles, [](const Particle& particle) { return particle.position.x == 100; }), 0.5,
              0.03);
}

TEST(BirthArea, JitterAddsABox) {
  const std::vector<Particle> particles = born_in(R"("jitter": [40, 0])");
  EXPECT_EQ(share_within(20, particles), 1);
  EXPECT_NEAR(share_within(5, particles), 0.25, 0.03);
}

TEST(BirthArea, YawLeavesTheScreenAndFlatHidesThat) {
  const std::string yawing = R"("yaw_pitch": {"yaw": 60, "pitch": 0})";
  const auto leans = [](const Particle& particle) { return std::abs(particle.velocity.z) > 50; };
  EXPECT_NEAR(share_of(born_in(R"("direction": [1, 0])", yawing), leans), 0.5, 0.03);
  for (const Particle& particle : born_in(R"("direction": [1, 0])", yawing + R"(, "flat": true)")) {
    ASSERT_EQ(particle.velocity.y, 0);
    ASSERT_EQ(particle.velocity.z, 0);
    ASSERT_GE(particle.velocity.x, 50);
  }
}

}  // namespace

}  // namespace fxreel::test
