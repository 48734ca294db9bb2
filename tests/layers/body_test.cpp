#include "support/hose_scenes.hpp"
#include "support/process.hpp"

namespace fxreel::test {
namespace {

constexpr double body_slack = 0.002;

std::string body(std::string_view keys) {
  return fmt::format(R"({{"type": "body", "name": "b", "align": true, {}}})", keys);
}

std::string square(std::string_view keys = R"("response": "stick")") {
  return "," +
         surface(fmt::format(
             R"("closed": true, "path": [[-100, -100], [100, -100], [100, 100], [-100, 100]], {})", keys));
}

Transform pose_at(const std::string& layers, Seconds time) {
  return Sample(load(scene(layers)), time).moment("b").pose;
}

TEST(Body, FallsOnAParabolaFromItsStart) {
  const std::string layers =
      body(R"("position": [5, 50], "velocity": [10, 0], "gravity": [0, -20], "start": 0.503)");
  EXPECT_TRUE(is_near(pose_at(layers, 2).origin, {5 + 14.97, 50 - 10 * 1.497 * 1.497, 0}));
}

TEST(Body, LandsUprightOnFloorsWallsAndCeilingsOnTheSideThatItCameFrom) {
  for (const Vec3 way : {Vec3{0, -1, 0}, Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{-1, 0, 0}}) {
    const Transform pose =
        pose_at(body(fmt::format(R"("velocity": [{}, {}])", way.x * 1e6, way.y * 1e6)) + square(), 1);
    EXPECT_TRUE(is_near(pose.origin, way * 90, body_slack));
    EXPECT_TRUE(is_near(pose.y_axis, way * -1, 1e-6));
  }
  EXPECT_TRUE(is_near(pose_at(body(R"("position": [300, 0], "velocity": [-9000, 0])") + square(), 1).origin,
                      {110, 0, 0}, body_slack));
}

TEST(Body, StandsOnASlope) {
  const Transform pose = pose_at(body(R"("position": [0, 99], "gravity": [0, -300])") + "," +
                                     surface(R"("path": [[-40, -30], [40, 30]], "response": "stick")"),
                                 2);
  EXPECT_TRUE(is_near(pose.origin, {0, 12.5, 0}, body_slack));
  EXPECT_TRUE(is_near(pose.y_axis, {-0.6, 0.8, 0}, 1e-6));
}

TEST(Body, ALaunchLetsGoAtItsExactTime) {
  const std::string layers =
      body(R"("gravity": [0, -300], "time_offset": 1, "launches": [{"t": 1.003, "velocity": [30, 200]}])") +
      square();
  EXPECT_TRUE(is_near(pose_at(layers, 2.5).origin, {30 * 0.497, -90 + 200 * 0.497 - 150 * 0.497 * 0.497, 0},
                      body_slack));
}

TEST(Body, BouncesAndComesToRest) {
  const std::string layers = body(R"("position": [0, 10], "gravity": [0, -200])") + square("");
  EXPECT_NEAR(pose_at(layers, 1.5).origin.y, -65, 0.01);
  EXPECT_TRUE(is_near(pose_at(layers, 9).origin, {0, -90, 0}, body_slack));
  EXPECT_TRUE(is_near(pose_at(layers, 9).origin, pose_at(layers, 30.004).origin));
}

TEST(Body, IsPushedOutOfASurfaceThatItWasPlacedIn) {
  EXPECT_TRUE(
      is_near(pose_at(body(R"("position": [97, -95])") + square(), 0.1).origin, {90, -90, 0}, body_slack));
}

TEST(Body, WalksRoundTheInsideOfCorners) {
  const std::string layers = body(R"("position": [0, -90], "gravity": [0, -300], "walk": 90)") + square();
  EXPECT_TRUE(is_near(pose_at(layers, 2).origin, {90, 0, 0}, 1));
  EXPECT_TRUE(is_near(pose_at(layers, 4).origin, {0, 90, 0}, 1));
  EXPECT_TRUE(is_near(pose_at(layers, 4).y_axis, {0, -1, 0}, 1e-6));
}

TEST(Body, WalksRoundTheOutsideOfCornersAtASteadyDistance) {
  const double half_way_round = 400 + 10 * std::numbers::pi;
  const LoadedScene loaded = load(scene(
      body(fmt::format(R"("position": [0, 110], "gravity": [0, -300], "walk": {})", -half_way_round / 4)) +
      square("")));
  World world(loaded.scene, loaded.stage);
  Vec3 center;
  for (int step = 1; step <= 480; ++step) {
    center = world.moment(LayerId{}, world.seek({step / 120.0})).pose.origin;
    const Vec2 outside{std::max(std::abs(center.x) - 100, 0.0), std::max(std::abs(center.y) - 100, 0.0)};
    ASSERT_NEAR(length(outside), 10, body_slack) << step;
  }
  EXPECT_TRUE(is_near(center, {0, -110, 0}, 1.5));
}

TEST(Body, RidesOnAMovingSurface) {
  const Transform pose =
      pose_at(body(R"("velocity": [0, -900])") +
                  square(R"("response": "stick", "time_offset": 1, "rotation": )" + from_to("0", "90")),
              2.5);
  EXPECT_TRUE(is_near(pose.origin, {90, 0, 0}, body_slack));
  EXPECT_TRUE(is_near(pose.y_axis, {-1, 0, 0}, 1e-6));
}

TEST(Body, JumpsUpThroughAOneSidedPlatform) {
  const std::string layers = body(R"("position": [0, -50], "velocity": [0, 200], "gravity": [0, -200])") +
                             "," +
                             surface(R"("path": [[-50, 0], [50, 0]], "sides": "left", "response": "slide")");
  EXPECT_NEAR(pose_at(layers, 1).origin.y, 50, 1e-6);
  EXPECT_NEAR(pose_at(layers, 3).origin.y, 10, body_slack);
}

TEST(Body, IsGoneWithItsChildrenOnceKilled) {
  const LoadedScene loaded =
      load(scene(body(R"("velocity": [90, 0], "children": [{"type": "rect", "name": "art"}])") +
                 square(R"("response": "kill")")));
  EXPECT_TRUE(Sample(loaded, 0.99).moment("art").present);
  EXPECT_FALSE(Sample(loaded, 1.01).moment("art").present);
}

TEST(Body, TakesItsNozzlesAndSurfacesWithItWhenKilled) {
  const std::string layers =
      body(
          R"("velocity": [90, 0], "children": [{"type": "surface", "name": "hat", "path": [[-9, 9], [9, 9]]}])") +
      square(R"("response": "kill")") + "," + shot(R"("position": [90, -150], "collide": ["hat"])") +
      R"(, {"type": "hose", "name": "trail", "life": 9, "nozzle": {"parent": "b"}})";
  EXPECT_NEAR(particle_at(layers, 2).position.y, 50, 1e-6);
  EXPECT_EQ(particles_at(layers, 2, "trail").size(), 100U);
}

TEST(Body, CarriesNozzlesAndSurfaces) {
  const std::string layers =
      body(
          R"("velocity": [600, 0], "children": [{"type": "surface", "response": "slide", "path": [[5, -9], [5, 9]]}])") +
      "," + shot(R"("position": [50, 0], "speed": 0, "collide": true)") +
      R"(, {"type": "hose", "name": "trail", "rate": 300, "speed": 0, "nozzle": {"parent": "b"}})";
  EXPECT_TRUE(is_near(particle_at(layers, 0.5).position, {305, 0, 0}, body_slack));
  const std::vector<Particle> trail = particles_at(layers, 0.5, "trail");
  ASSERT_EQ(trail.size(), 150U);
  for (std::size_t i = 1; i < trail.size(); ++i)
    ASSERT_NEAR(trail[i].position.x - trail[i - 1].position.x, 2, 1e-9);
}

TEST(Body, InspectShowsItsPositionVelocityAndRotation) {
  const Scratch scratch;
  scratch.write("s.json", scene(body(R"("velocity": [500, 0])") + square()));
  const Value entry = *run(scratch, "fxreel inspect s.json --time 1").json().find("layers")->find("b");
  EXPECT_NEAR(*entry.find("position")->list()->at(0).number(), 90, body_slack);
  EXPECT_EQ(*entry.find("velocity"), json_value("[0, 0, 0]"));
  EXPECT_NEAR(*entry.find("rotation")->number(), 90, 1e-6);
}

TEST(DebugOverlay, MarksWhatIsInvisible) {
  const Scratch scratch;
  scratch.write("s.json", scene(surface(R"("path": [[100.5, 100.5], [300.5, 100.5]], "sides": "left")") +
                                "," + hose(R"("rate": 0, "position": [50.5, 200])")));
  run_ok(scratch,
         "fxreel render s.json -o plain.png --time 0 && fxreel render s.json -o debug.png --time 0 --debug");
  EXPECT_EQ(light_in(scratch.read_image("plain.png")), 0);
  const Image marked = scratch.read_image("debug.png");
  EXPECT_GT(pixel_at(marked, 150, 100).g, 200) << "the surface";
  EXPECT_GT(pixel_at(marked, 200, 103).g, 200) << "its normal";
  EXPECT_EQ(pixel_at(marked, 200, 97), black) << "its back";
  EXPECT_GT(pixel_at(marked, 50, 210).b, 200) << "the nozzle";
  EXPECT_GT(pixel_at(marked, 240, 1).r, 50) << "the safe area";
}

}  // namespace
}  // namespace fxreel::test
