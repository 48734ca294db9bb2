#include "support/hose_scenes.hpp"
#include "surfaces/sweep.hpp"

namespace fxreel::test {
namespace {

constexpr double wall_slack = 2 * skin;

std::string floor_with(const std::string& keys) {
  return "," + surface(R"("name": "floor", "path": [[-9000, 0], [9000, 0]], )" + keys);
}

std::string dropped(std::string_view collide = "true") {
  return shot(
      fmt::format(R"("position": [0, 100], "speed": 0, "gravity": [0, -200], "collide": {})", collide));
}

bool encloses(const std::vector<Vec2>& corners, Vec2 point) {
  bool inside = false;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 a = corners[i];
    const Vec2 b = corners[(i + 1) % corners.size()];
    if ((a.y > point.y) != (b.y > point.y) && point.x < mix(a.x, b.x, (point.y - a.y) / (b.y - a.y)))
      inside = !inside;
  }
  return inside;
}

/// The share of a burst at 10,000 pt/s that is inside a closed shape after some time.
double share_kept(const std::vector<Vec2>& corners, const std::string& keys, int count, Seconds time) {
  std::string path;
  for (const Vec2 corner : corners) path += fmt::format("[{}, {}],", corner.x, corner.y);
  const std::string layers =
      hose(fmt::format(
          R"("bursts": [{{"count": {}}}], "speed": 10000, "dispersion": 360, "life": 99, "collide": true,
                          "gravity": [0, -500])",
          count)) +
      "," + surface(fmt::format(R"("name": "box", "closed": true, "path": [{}], {})", path, keys));
  const Sample sample(load(scene(layers)), time);
  std::vector<Vec2> placed;
  placed.reserve(corners.size());
  for (const Vec2 corner : corners) placed.push_back(sample.moment("box").pose.point(at_depth(corner)).xy());
  const std::vector<Particle> particles = sample.particles("h");
  EXPECT_EQ(particles.size(), static_cast<std::size_t>(count));
  return share_of(particles, [&](const Particle& p) { return encloses(placed, p.position.xy()); });
}

/// With a corner of 3 degrees, a notch and a repeated point.
std::vector<Vec2> awkward_shape() {
  return {{-200, -90}, {20, -20}, {150, -140}, {150, -140}, {60, 10}, {600, 30}, {55, 38}, {-30, 170}};
}

TEST(Collision, BounceHeightIsRestitutionSquared) {
  for (const double restitution : {0.5, 0.8, 1.0}) {
    // It lands after 1 s, and is at the top `restitution` seconds later.
    const Particle ball = particle_at(
        dropped() + floor_with(fmt::format(R"("restitution": {})", restitution)), 1 + restitution);
    EXPECT_NEAR(ball.position.y, 100 * restitution * restitution, 0.01);
    EXPECT_NEAR(ball.velocity.y, 0, 0.01);
  }
}

TEST(Collision, SlidesDownASlopeAgainstCoulombFriction) {
  for (const double friction : {0.0, 0.25, 0.76}) {
    const Particle block = particle_at(
        shot(R"("position": [0, 0.0007], "speed": 0, "gravity": [0, -100], "collide": true)") + "," +
            surface(fmt::format(R"("path": [[-400, 300], [400, -300]], "response": "slide", "friction": {})",
                                friction)),
        2);
    const double distance = std::max(0.0, 100 * (0.6 - friction * 0.8)) * 2 * 2 / 2;
    EXPECT_TRUE(is_near(block.position, {0.8 * distance, -0.6 * distance, 0}, 0.01)) << friction;
  }
}

TEST(Collision, RestingParticlesNeitherJitterNorSink) {
  for (const std::string path :
       {"[[-90, 0], [90, 0]]", "[[-90, 40], [5, 0], [90, 30]]", "[[-10, 200], [2, 0], [9, 200]]"}) {
    const std::string layers = dropped() + "," + surface(R"("friction": 0.2, "path": )" + path);
    const Particle early = particle_at(layers, 20);
    EXPECT_NEAR(early.position.y, 0, 0.02) << path;
    EXPECT_GT(early.position.y, 0) << path;
    EXPECT_TRUE(is_near(early.velocity, {})) << path;
    for (const Seconds later : {20.0 + 1.0 / 120, 20.504, 90.0})
      EXPECT_TRUE(is_near(particle_at(layers, later).position, early.position)) << path;
  }
}

TEST(Collision, NoneOfAHundredThousandLeavesABox) {
  EXPECT_EQ(share_kept(awkward_shape(), R"("restitution": 1)", 100'000, 0.25), 1);
}

TEST(Collision, NoneLeavesInTenSecondsWhateverTheResponse) {
  for (const std::string keys :
       {R"("restitution": 1)", R"("restitution": 0.3, "friction": 0.1)", R"("response": "slide")",
        R"("response": "stick")", R"("restitution": 1, "sides": "left")"}) {
    EXPECT_EQ(share_kept(awkward_shape(), keys, 500, 10), 1) << keys;
  }
}

TEST(Collision, NoneLeavesABoxThatMovesAndTurns) {
  const std::string moving =
      R"("rotation": )" + from_to("0", "400") + R"(, "position": )" + from_to("[0, 0]", "[900, 200]");
  for (const std::string keys :
       {R"(, "restitution": 0.9)", R"(, "response": "slide")", R"(, "response": "stick")"})
    EXPECT_EQ(share_kept(awkward_shape(), moving + keys, 2000, 0.9), 1) << keys;
}

TEST(Collision, AShotAtASharedEndPointComesBack) {
  for (const std::string path :
       {"[[-50, 0], [0, 50], [50, 0]]", "[[-50, 50], [0, 50], [50, 50]]", "[[-50, 90], [0, 50], [50, 90]]"})
    EXPECT_LT(particle_at(shot(R"("collide": true)") + "," + surface(R"("path": )" + path), 0.6).position.y,
              50)
        << path;
}

TEST(Collision, OneSidedSurfacesLetThingsThroughFromBehind) {
  EXPECT_GT(particle_at(dropped() + floor_with(R"("sides": "left")"), 2).position.y, 0);
  EXPECT_NEAR(particle_at(dropped() + floor_with(R"("sides": "right")"), 2).position.y, -300, 1e-6);
  EXPECT_GT(particle_at(dropped() + floor_with(R"("sides": "left", "scale": [-1, 1])"), 2).position.y, 0);
}

TEST(Collision, ALayerChoosesItsSurfacesAndItsResponses) {
  const std::string floor = floor_with(R"("response": "kill")");
  EXPECT_EQ(particles_at(dropped() + floor, 0.99).size(), 1U);
  EXPECT_EQ(particles_at(dropped(R"(["floor"])") + floor, 1.01).size(), 0U);
  EXPECT_NEAR(particle_at(dropped("false") + floor, 2).position.y, -300, 1e-6);
  EXPECT_NEAR(particle_at(dropped(R"({"floor": "none"})") + floor, 2).position.y, -300, 1e-6);
  EXPECT_NEAR(particle_at(dropped(R"({"floor": "stick"})") + floor, 1.5).position.y, 0, wall_slack);
  EXPECT_NEAR(
      particle_at(dropped(R"({"floor": {"response": "bounce", "restitution": 1}})") + floor, 2).position.y,
      100, 0.01);
}

TEST(Collision, AParticleBornOnALineLeavesIt) {
  EXPECT_NEAR(particle_at(shot(R"("collide": true)") + floor_with(R"("rotation": 200)"), 1).position.y, 100,
              1e-9);
}

TEST(Collision, AMovingPaddlePushesRestingParticles) {
  const std::string paddle =
      "," + surface(R"("response": "slide", "path": [[0, -5], [0, 20]], "position": )" +
                    from_to("[-50, 0]", "[150, 0]"));
  const Particle pushed =
      particle_at(shot(R"("position": [0, 1], "speed": 0, "gravity": [0, -200], "collide": true)") +
                      floor_with(R"("friction": 1)") + paddle,
                  0.75);
  EXPECT_TRUE(is_near(pushed.position, {100, 0, 0}, wall_slack));
  EXPECT_TRUE(is_near(pushed.velocity, {200, 0, 0}, 1e-3));
}

TEST(Collision, StuckParticlesRideOnTheirSurfaceUntilItEnds) {
  const std::string layers =
      shot(R"("position": [50, -1], "collide": true)") +
      floor_with(R"("response": "stick", "end": 3, "time_offset": 1, "rotation": )" + from_to("0", "90"));
  EXPECT_TRUE(is_near(particle_at(layers, 2.5).position, {0, 50, 0}, wall_slack));
  EXPECT_NEAR(particle_at(dropped() + floor_with(R"("response": "stick", "end": 2)"), 3).position.y, -100,
              wall_slack);
}

TEST(Collision, ASurfaceThatJumpsSweepsNothingAlong) {
  const std::string layers = shot(R"("speed": 0, "collide": true)") +
                             floor_with(R"("position": )" + from_to("[0, -50]", "[0, 50]", "hold"));
  EXPECT_TRUE(is_near(particle_at(layers, 2).position, {}));
}

TEST(Collision, AMovingHoseCannotCarryParticlesThroughAWall) {
  const std::string layers =
      shot(R"("speed": 0, "collide": true, "position": )" + from_to("[0, 50]", "[0, -50]")) +
      floor_with(R"("response": "slide")");
  EXPECT_TRUE(is_near(particle_at(layers, 0.9).position, {}, wall_slack));
}

TEST(Collision, ZeroLengthSegmentsAreHarmless) {
  EXPECT_NEAR(particle_at(dropped() + "," + surface(R"("closed": true, "path": [[0, 0], [0, 0], [0, 0]])"), 2)
                  .position.y,
              -300, 1e-6);
}

TEST(SegmentIndex, FindsAllThatASearchOfEverySegmentFinds) {
  const auto point = [](int number, int channel, double spread) {
    const RandomKey random = RandomKey(5).child(number);
    return Vec2{random.symmetric(channel), random.symmetric(channel + 1)} * spread;
  };
  std::vector<Segment> segments;
  std::vector<SegmentId> ids;
  for (int i = 0; i < 200; ++i) {
    const Vec2 start = point(i, 0, 300);
    const Vec2 end = start + point(i, 2, i % 20 == 0 ? 400 : 10);
    segments.push_back(Segment::between(start, end, start, end, 0));
    ids.push_back(static_cast<SegmentId>(i));
  }
  SegmentIndex index(segments, ids);
  index.add_shortcuts(segments);
  int touches = 0;
  for (int i = 0; i < 3000; ++i) {
    const Vec2 from = point(i, 4, 400);
    const Vec2 to = from + point(i, 6, 1 << (i % 10));
    std::vector<bool> found(segments.size());
    index.visit(Swath::along(from, to, 2), [&](SegmentId id) { found[static_cast<std::size_t>(id)] = true; });
    for (std::size_t k = 0; k < segments.size(); ++k) {
      if (!sweep(segments[k].to_own(from, 1), segments[k].to_own(to, 1), 2, segments[k].length, Sides::both))
        continue;
      ++touches;
      ASSERT_TRUE(found[k]);
    }
  }
  EXPECT_GT(touches, 500);
}

TEST(ShadowCasters, AreThoseNearAnAreaAtTheSampledTime) {
  const Sample sample(load(scene(surface(R"("name": "door", "path": [[0, 0], [0, 10]], "position": )" +
                                         from_to("[0, 0]", "[1000, 0]")) +
                                 "," + surface(R"("path": [[500, 0], [510, 0]], "shadows": false)") + "," +
                                 surface(R"("path": [[500, 0], [510, 0]], "start": 2)") + "," +
                                 surface(R"("path": [[0, 0], [9, 9]])"))),
                      0.503);
  const std::vector<ShadowCaster> casters =
      sample.world().surfaces().shadow_casters({{450, -50}, {550, 50}}, sample.moment("door"));
  ASSERT_EQ(casters.size(), 1U);
  EXPECT_TRUE(is_near(at_depth(casters[0].end), {503, 10, 0}));
}

}  // namespace
}  // namespace fxreel::test
