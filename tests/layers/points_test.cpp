#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>
#include <numeric>
#include <set>

#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

LoadedScene field(std::string_view keys, std::string_view settings = "", const LoadOptions& setup = {}) {
  return load(scene(fmt::format(R"({{"type": "points", "name": "p", {}}})", keys), settings), setup);
}

std::vector<Particle> points_at(const LoadedScene& loaded, Seconds time) {
  return Sample(loaded, time).particles("p");
}

/// One still point that is at its brightest at time 0.
std::string one_point(std::string_view keys) {
  return fmt::format(R"("count": 1, "area": [0, 0], "max_speed": 0, "max_alpha": 1, "life": 1e6, {})", keys);
}

TEST(Points, CountAndTotalBrightnessAreSteadyFromTheStart) {
  const LoadedScene loaded = field("");
  for (const Seconds time : {0.0, 0.37, 5.0, 12.345, 86400.0}) {
    const std::vector<Particle> points = points_at(loaded, time);
    double total = 0;
    for (const Particle& point : points) total += point.color.a;
    EXPECT_EQ(points.size(), 100U);
    EXPECT_NEAR(total, 100 * 0.25 / 2, 1e-6) << time;
  }
}

TEST(Points, FadeLinearlyUpToHalfTheirLifeAndBack) {
  for (const Particle& point : points_at(field(R"("life": 4, "max_alpha": 0.8)"), 1.3)) {
    EXPECT_NEAR(point.color.a, 0.8 * std::min(point.age, 4 - point.age) / 2, 1e-12);
  }
}

TEST(Points, DriftStraightAndAreRebornElsewhere) {
  const LoadedScene loaded = field(R"("count": 1, "life": 10)");  // born at -5 s
  const Particle first = points_at(loaded, 0).front();
  const Particle later = points_at(loaded, 4).front();
  EXPECT_NEAR(length(later.position - (first.position + first.velocity * 4)), 0, 1e-9);
  const Particle reborn = points_at(loaded, 5.5).front();
  EXPECT_NEAR(reborn.age, 0.5, 1e-9);
  EXPECT_NE(reborn.velocity, first.velocity);
  EXPECT_GT(length(reborn.position - later.position), 20);
}

TEST(Points, AreBornAllOverTheFrameWithVelocitiesUpToTheLimit) {
  Rect births = Rect::nothing();
  Rect velocities = Rect::nothing();
  for (const Particle& point : points_at(field(R"("count": 20000)", "", {DeviceChoice::parse("ipad")}), 1)) {
    births.include((point.position - point.velocity * point.age).xy());
    velocities.include(point.velocity.xy());
  }
  // 4:3 shows 20 points more than the canvas above and below.
  EXPECT_NEAR(length(births.min - Vec2{0, -20}) + length(births.max - Vec2{480, 340}), 0, 0.5);
  EXPECT_NEAR(length(velocities.min + Vec2{10, 10}) + length(velocities.max - Vec2{10, 10}), 0, 0.05);
}

TEST(Points, AStrongDriftLeavesNoSideEmpty) {
  const std::vector<Particle> points = points_at(field(R"("count": 8000, "drift": [0, -200])"), 3);
  const auto in_top_quarter =
      std::ranges::count_if(points, [](const Particle& p) { return p.position.y > 240; });
  EXPECT_NEAR(static_cast<double>(in_top_quarter), 2000, 150);
}

TEST(Points, TakeSizesFromTheRangeAndColoursFromThePalette) {
  std::set<double> reds;
  Rect sizes = Rect::nothing();
  for (const Particle& point :
       points_at(field(R"("count": 2000, "size": [1, 3], "palette": ["red", "blue"])"), 0)) {
    EXPECT_EQ(point.color.r + point.color.b, 1);
    reds.insert(point.color.r);
    sizes.include(Vec2{point.size, 0});
  }
  EXPECT_THAT(reds, testing::ElementsAre(0, 1));
  EXPECT_NEAR(sizes.min.x, 1, 0.01);
  EXPECT_NEAR(sizes.max.x, 3, 0.01);
}

TEST(Points, DistantOnesLookSmallerAndStillFillTheFrame) {
  const std::string twice_as_far = fmt::format(R"("depth": {})", -160 * std::numbers::sqrt3);
  const Image one = render(field(one_point(R"("size": 40, "position": [240, 160], )" + twice_as_far)));
  EXPECT_NEAR(light_in(one), std::numbers::pi * 10 * 10, 1);
  const Image many =
      render(field(R"("count": 20000, "size": 30, "max_alpha": 1, "max_speed": 0, )" + twice_as_far));
  EXPECT_GT(pixel_at(many, 8, 8).r, 200);
}

TEST(Points, KeepTheirLightAsTheyCrossPixelsAtAnySize) {
  std::vector<FrameNumber> frames(24);
  std::iota(frames.begin(), frames.end(), 0);
  for (const double size : {0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 9.0}) {
    const std::string keys = fmt::format(
        R"("size": {}, "position": {{"keys": [{{"t": 0, "value": [15, 15]}}, {{"t": 0.4, "value": [17, 16]}}]}})",
        size);
    const double area = std::numbers::pi * size * size / 4;
    for (const Image& image : render_frames(field(one_point(keys), R"("canvas": [32, 32])"), frames)) {
      EXPECT_NEAR(light_in(image), area, std::max(0.02 * area, 2.0 / 255)) << size;
    }
  }
}

TEST(Points, AHugeOneIsRoundWithItsCentreOffScreen) {
  const Image image = render(field(one_point(R"("size": 600, "position": [-100, 160])")));
  for (int y = 0; y < 320; y += 7) {
    for (int x = 0; x < 480; ++x) {
      const double inside = std::clamp(300.5 - length(Vec2{x + 100.5, y + 0.5 - 160}), 0.0, 1.0);
      ASSERT_NEAR(pixel_at(image, x, y).r, 255 * inside, 2) << x << ", " << y;
    }
  }
}

TEST(Points, ASoftDiscFallsLinearlyToItsRim) {
  const Image image =
      render(field(one_point(R"("size": 200, "shape": "soft_disc", "position": [240.5, 160.5])")));
  EXPECT_EQ(pixel_at(image, 240, 160).r, 255);
  EXPECT_NEAR(pixel_at(image, 265, 160).r, 191, 1);
  EXPECT_EQ(pixel_at(image, 340, 160).r, 0);
}

TEST(Points, ATextureIsUprightAndKeepsItsProportions) {
  const Scratch scratch;
  Image texture({8, 4}, blue);
  for (const int y : {0, 1}) std::ranges::fill(texture.row(y), red);
  const Image image = render(field(one_point(fmt::format(
      R"("size": 80, "position": [240, 160], "texture": "{}")", scratch.write("t.png", texture)))));
  EXPECT_EQ(pixel_at(image, 275, 175), red);
  EXPECT_EQ(pixel_at(image, 205, 145), blue);
  EXPECT_EQ(pixel_at(image, 240, 185), black);
}

TEST(Points, AddingALayerChangesNoNamedOne) {
  const Sample alone(load(scene(R"({"type": "points", "name": "p"})")), 1);
  const Sample second(load(scene(R"({"type": "points"}, {"type": "points", "name": "p"})")), 1);
  EXPECT_EQ(alone.hash("p"), second.hash("p"));
  EXPECT_NE(second.hash("points#1"), second.hash("p"));
}

TEST(Points, EitherSeedGivesAnotherField) {
  const auto first_place = [](const LoadedScene& loaded) { return points_at(loaded, 0).front().position.x; };
  const std::set places{first_place(field("")), first_place(field(R"("seed": 1)")),
                        first_place(field("", R"("seed": 1)"))};
  EXPECT_EQ(places.size(), 3U);
}

}  // namespace
}  // namespace fxreel::test
