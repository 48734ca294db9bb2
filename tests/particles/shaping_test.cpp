#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "support/hose_scenes.hpp"
#include "support/pictures.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

constexpr std::string_view two_cards =
    R"({"type": "group", "name": "logo", "visible": false, "position": [100, 50], "children": [
    {"type": "rect", "size": [20, 10], "position": [-30, 0], "color": "red"},
    {"type": "circle", "radius": 13.82, "position": [30, 0], "color": "blue"}]}, )";

bool is_on_the_red_card(const Particle& p) {
  return std::abs(p.position.x - 70) < 10.2 && std::abs(p.position.y - 50) < 5.2;
}
bool is_on_the_blue_card(const Particle& p) { return length(p.position - Vec3{130, 50, 0}) < 14.1; }
bool has_its_cards_color(const Particle& p) {
  return is_on_the_red_card(p) ? p.color == Color{1, 0, 0}
                               : is_on_the_blue_card(p) && p.color == Color{0, 0, 1};
}

TEST(Births, FallEvenlyOnALayersOpaquePartsWithItsColours) {
  const std::vector<Particle> particles = particles_at(
      std::string(two_cards) + hose(R"("position": [7, 9], "bursts": [{"count": 2000}], "speed": 0,
      "nozzle": {"shape": "layer", "layer": "logo", "inherit_color": true})"),
      0.5);
  EXPECT_EQ(share_of(particles, has_its_cards_color), 1);
  EXPECT_NEAR(share_of(particles, is_on_the_red_card), 0.25, 0.03);
}

TEST(Births, LeaveOutWhatIsErasedOrMasked) {
  for (
      const std::string_view disc :
      {R"({"type": "circle", "name": "logo", "radius": 20, "scale": 2, "position": [100, 50], "children": [{"type": "circle", "radius": 15, "blend": "erase"}]})",
       R"({"type": "circle", "name": "logo", "radius": 20, "scale": 2, "position": [100, 50], "mask": {"layer": "m", "invert": true}},
         {"type": "circle", "name": "m", "radius": 30, "position": [100, 50]})"}) {
    const std::vector<Particle> particles = particles_at(
        fmt::format("{}, {}", disc,
                    hose(R"("bursts": [{"count": 500}], "speed": 0, "nozzle": {"layer": "logo"})")),
        0.5);
    ASSERT_EQ(particles.size(), 500U);
    for (const Particle& particle : particles)
      ASSERT_NEAR(length(particle.position.xy() - Vec2{100, 50}), 35, 5.5) << disc;
  }
}

TEST(Births, FollowWhatALayerShowsAsThatChanges) {
  const std::string layers =
      fmt::format(
          R"({{"type": "path", "name": "line", "d": "M0 0h100", "stroke": {{"width": 2}}, "trim": {}}}, )",
          from_to("[0, 0]", "[0, 1]")) +
      hose(R"("bursts": [{"t": 0.5, "count": 300}], "speed": 0, "nozzle": {"layer": "line"})");
  EXPECT_NEAR(std::ranges::max(particles_at(layers, 1), {}, [](const Particle& p) { return p.position.x; })
                  .position.x,
              49.5, 1);
  EXPECT_THAT(messages_for(scene(hose(R"("nozzle": {"layer": "h"})"))),
              one_message(R"("h" has no opaque parts)"));
}

TEST(Births, ByDistanceAreEvenlySpacedAndSkipAJump) {
  const std::vector<Particle> particles =
      particles_at(hose(R"("rate_over_distance": 0.1, "speed": 0, "life": 9, "nozzle": {"position": {"keys": [
      {"t": 0, "value": [0, 0]}, {"t": 1, "value": [100, 0], "ease": "cubic_in"}, {"t": 1.5, "value": [900, 0], "ease": "hold"}]}})"),
                   2);
  ASSERT_EQ(particles.size(), 10U);
  for (std::size_t i = 0; i < 10; ++i)
    EXPECT_NEAR(particles[i].position.x, 5 + 10.0 * static_cast<double>(i), 0.02);
}

TEST(Gather, BringsEachParticleToASpotAndKeepsItThere) {
  const std::string layers =
      std::string(two_cards) +
      hose(R"("bursts": [{"count": 300}], "life": 9, "speed": 300, "dispersion": 360, "gravity": [0, -200],
      "gather": {"layer": "logo", "start": 1, "duration": 1, "end": 4, "inherit_color": true})");
  EXPECT_LT(share_of(particles_at(layers, 1.2), has_its_cards_color), 0.05);
  EXPECT_EQ(share_of(particles_at(layers, 2), has_its_cards_color), 1);
  EXPECT_TRUE(is_near(particle_at(layers, 3.5).position, particle_at(layers, 2).position));
  EXPECT_NEAR(particle_at(layers, 5).position.y, particle_at(layers, 2).position.y - 100, 1e-6);
}

TEST(OverLife, SpeedAndDragFollowTheirCurves) {
  const auto once = [](std::string_view keys) {
    return hose(fmt::format(R"("bursts": [{{"count": 1}}], "dispersion": 0, "life": 2, {})", keys));
  };
  EXPECT_NEAR(particle_at(once(R"("over_life": {"speed": [1, 0]})"), 1).position.y, 75, 1e-3);
  EXPECT_NEAR(particle_at(once(R"("over_life": {"speed": [1, 0, 1]})"), 1.5).position.y, 62.5, 1e-3);
  EXPECT_NEAR(particle_at(once(R"("drag": 2, "over_life": {"drag": [0, 1]})"), 1).velocity.y,
              100 * std::exp(-0.5), 1e-3);
}

Image one_particle(std::string_view keys, FrameNumber frame = 0) {
  return drawn(
      hose(fmt::format(R"("position": [100, 50], "bursts": [{{"count": 1}}], "dispersion": 0, "life": 1, {})",
                       keys)),
      frame);
}

TEST(ParticleLooks, HaveASizeOnEachAxisAPivotAndAHeading) {
  const std::string bar = R"("shape": "square", "size": 20, "size_x": 3, "size_y": 0.5, "speed": 0.001)";
  EXPECT_EQ(lit_box(one_particle(bar)), (Rect{{70, 45}, {130, 55}}));
  EXPECT_EQ(lit_box(one_particle(bar + R"(, "pivot": [0, 0.5])")), (Rect{{100, 45}, {160, 55}}));
  EXPECT_EQ(lit_box(one_particle(bar + R"(, "align": true)")), (Rect{{95, 20}, {105, 80}}));
  EXPECT_NEAR(light_in(one_particle(
                  R"("shape": "disc", "size": 40, "speed": 0, "over_life": {"size_y": [1, 0]})", 30)),
              200 * std::numbers::pi, 6);
}

TEST(ParticleLooks, TumblingShowsThemFromFaceOnToEdgeOn) {
  std::vector<double> areas;
  for (FrameNumber frame = 0; frame < 60; frame += 3)
    areas.push_back(
        light_in(one_particle(R"("shape": "square", "size": 10, "speed": 0, "tumble": 360)", frame)));
  EXPECT_NEAR(std::ranges::max(areas), 100, 4);
  EXPECT_LT(std::ranges::min(areas), 15);
}

TEST(ParticleLooks, ChooseAmongTexturesAndBlendFrames) {
  const Scratch scratch;
  const Image mixed = drawn(hose(fmt::format(
      R"("position": [100, 50], "bursts": [{{"count": 30}}], "speed": 0, "size": 8, "filter": "nearest", "nozzle": {{"size": [180, 80]}},
      "texture": ["{}", "{}"])",
      scratch.write("r.png", Image({4, 4}, red)), scratch.write("b.png", Image({8, 8}, blue)))));
  EXPECT_THAT(colors_in(mixed), testing::IsSupersetOf({"#ff0000ff", "#0000ffff"}));
  Image book({2, 1}, red);
  book.at(1, 0) = blue;
  const std::string keys =
      fmt::format(R"("speed": 0, "size": 20, "texture": "{}", "flip_book": {{"columns": 2, "blend": true)",
                  scratch.write("book.png", book));
  EXPECT_LE(difference(pixel_at(one_particle(keys + "}", 15), 100, 50), {191, 0, 64, 255}), 1);
  EXPECT_LE(difference(pixel_at(one_particle(keys + R"(, "fps": 2})", 54), 100, 50), {204, 0, 51, 255}), 1);
}

TEST(ParticleLooks, MayBeRingsAndArcsOrDissolve) {
  EXPECT_NEAR(light_in(one_particle(R"("speed": 0, "size": 80, "ring": {"width": 10})")),
              700 * std::numbers::pi, 12);
  EXPECT_EQ(lit_box(one_particle(R"("speed": 0, "size": 80, "angle": 90, "ring": {"arc": 180})")).size().y,
            40);
  const std::string fading = R"("speed": 0, "size": 80, "shape": "square", "dissolve": {"scale": 1})";
  EXPECT_NEAR(light_in(one_particle(fading)), 6400, 2);
  EXPECT_NEAR(light_in(one_particle(fading, 30)), 3200, 150);
}

TEST(ParticleLooks, RefractionMovesWhatIsBehindAndAddsNothing) {
  const std::string lens = hose(
      R"("position": [100, 50], "bursts": [{"count": 1}], "speed": 0, "size": 60, "shape": "disc", "refraction": 6)");
  EXPECT_THAT(colors_in(drawn(lens, 0, R"("background": "#345")")), testing::ElementsAre("#334455ff"));
  const Image image = drawn(R"({"type": "rect", "size": [20, 100], "position": [100, 50]}, )" + lens);
  EXPECT_EQ(red_at(image, 114, 50), 255);
  EXPECT_EQ(red_at(image, 117, 50) + red_at(image, 114, 95), 0);
}

TEST(Trails, LieBehindEachParticleAndOutlastIt) {
  const std::string dart = hose(
      R"("position": [0, 50], "bursts": [{"count": 1}], "dispersion": 0, "life": 0.5, "speed": 200, "size": 0,
      "nozzle": {"direction": [1, 0]}, "trail": {"life": 0.2, "width": 6, "cap": "flat", "points": 5})");
  EXPECT_EQ(lit_box(drawn(dart, 24)), (Rect{{40, 47}, {80, 53}}));
  EXPECT_EQ(drawn(dart, 24), drawn(dart, 2, R"("fps": 5)"));
  EXPECT_EQ(lit_box(drawn(dart, 36)), (Rect{{80, 47}, {100, 53}}));
  EXPECT_EQ(light_in(drawn(dart, 43)), 0);
}

TEST(Trails, TakeTheParticlesColourUnlessTheyHaveTheirOwnAndCountTowardsTheLimit) {
  const auto color_with = [](std::string_view keys) {
    return pixel_at(one_particle(fmt::format(R"("color": "red", "trail": {{{}}})", keys), 15), 100, 60);
  };
  EXPECT_EQ(color_with(""), red);
  EXPECT_EQ(color_with(R"("color": "blue")"), blue);
  EXPECT_EQ(color_with(R"("color": "white")").g, 255);
  EXPECT_THAT(messages_for(scene(hose(R"("rate": 1000000, "trail": {})"))), one_message("particles at once"));
}

}  // namespace

}  // namespace fxreel::test
