#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "base/maths.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "view/picture_of.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view on_white = R"("background": "white")";

/// White under full darkness, so that a pixel's level is the light that reaches it.
std::string in_the_dark(std::string_view layers, std::string_view darkness = "") {
  return scene(fmt::format(R"({}, {{"type": "darkness", {}}})", layers, darkness), on_white);
}

/// On the centre of the pixel at (240, 160).
std::string lamp(std::string_view keys) {
  return fmt::format(R"({{"type": "light", "position": [240.5, 160.5], {}}})", keys);
}

/// It gives full light everywhere on the canvas, but for its shadows.
std::string floodlight(Vec2 at, double softness) {
  return fmt::format(
      R"({{"type": "light", "position": [{}, {}], "radius": 2000, "intensity": 9, "shadows": true, "softness": {}}})",
      at.x, at.y, softness);
}

double light_at(const Image& image, int x, int y) { return pixel_at(image, x, y).r / 255.0; }
double light_at(const Image& image, Vec2 point) {
  return light_at(image, static_cast<int>(point.x), static_cast<int>(point.y));
}

constexpr double a_level = 1.2 / 255;

TEST(Lights, FallLinearlyAtEveryScale) {
  for (const int scale : {1, 3, 5}) {  // the larger ones use a coarse map
    const Image image = render(load(in_the_dark(lamp(R"("radius": 120)"), R"("opacity": 0.8)"),
                                    {PixelSize{480 * scale, 320 * scale}}));
    for (const int d : {0, 1, 30, 60, 119, 120, 200}) {
      EXPECT_NEAR(light_at(image, (240 + d) * scale + scale / 2, 160 * scale + scale / 2),
                  1 - 0.8 * std::min(d / 120.0, 1.0), 1.5 * a_level)
          << d << " at " << scale;
    }
  }
}

TEST(Lights, FollowIntensityFalloffOpacityAndScale) {
  const auto at_fifty = [](std::string_view keys) {
    return light_at(render(in_the_dark(lamp(keys))), 290, 160);
  };
  EXPECT_NEAR(at_fifty(R"("intensity": 0.5)"), 0.25, a_level);
  EXPECT_EQ(at_fifty(R"("intensity": 3)"), 1);
  EXPECT_NEAR(at_fifty(R"("falloff": 3)"), 0.125, a_level);
  EXPECT_NEAR(at_fifty(R"("opacity": 0.5)"), 0.25, a_level);
  EXPECT_NEAR(at_fifty(R"("scale": 2)"), 0.75, a_level);
  EXPECT_EQ(at_fifty(R"("start": 1)"), 0);
}

TEST(Lights, OverlapsMultiplyTheDarknessLeftInAnyOrder) {
  const std::string warm = R"({"type": "light", "position": [190.5, 160.5], "color": [1, 0.5, 0]})";
  const std::string plain = R"({"type": "light", "position": [315.5, 160.5]})";
  const Image image = render(in_the_dark(warm + ',' + plain));
  EXPECT_LE(difference(pixel_at(image, 240, 160), {159, 112, 64, 255}), 1);  // 1 - (1 - 0.5 c)(1 - 0.25)
  EXPECT_LE(difference(image, render(scene(plain + R"(, {"type": "darkness"},)" + warm, on_white))), 1);
}

TEST(Lights, AConeOpensAboutItsXAxisWithASoftEdge) {
  const Image image = render(
      in_the_dark(lamp(R"("radius": 1000, "intensity": 9, "cone": 90, "feather": 20, "rotation": 90)")));
  const auto at_angle = [&](Degrees angle) {
    return light_at(image, Vec2{240.5, 160.5} + maths::heading(angle) * 150);
  };
  EXPECT_EQ(at_angle(90), 1);
  EXPECT_EQ(at_angle(113), 1);
  EXPECT_NEAR(at_angle(125), 0.5, 0.03);
  EXPECT_NEAR(at_angle(55), 0.5, 0.03);
  EXPECT_EQ(at_angle(136), 0);
  EXPECT_EQ(at_angle(270), 0);
}

TEST(Lights, AnImagesAlphaIsAShape) {
  const Scratch scratch;
  Image shape({8, 8}, {0, 0, 0, 0});
  for (int y = 0; y < 4; ++y) std::ranges::fill(shape.row(y), Pixel{0, 0, 0, 204});
  const std::string light =
      lamp(fmt::format(R"("texture": "{}", "shadows": true)", scratch.write("shape.png", shape)));
  for (const std::string_view more : {"", R"(, {"type": "surface", "path": [[200, 100], [200, 300]]})"}) {
    const Image image = render(in_the_dark(light + std::string(more)));
    EXPECT_NEAR(light_at(image, 330, 250), 0.8, a_level);
    EXPECT_EQ(light_at(image, 330, 100), 0);
  }
}

TEST(Lights, FlickerIsSeededSmoothAndBounded) {
  const auto levels = [](int seed) {
    std::vector<FrameNumber> frames(60);
    std::iota(frames.begin(), frames.end(), 0);
    const std::string light =
        fmt::format(R"({{"type": "light", "radius": 1e5, "flicker": 0.5, "seed": {}}})", seed);
    std::vector<int> found;
    for (const Image& image : render_frames(load(in_the_dark(light), {PixelSize{3, 2}}), frames))
      found.push_back(image.at(0, 0).r);
    return found;
  };
  const std::vector<int> first = levels(1);
  EXPECT_EQ(first, levels(1));
  EXPECT_NE(first, levels(2));
  EXPECT_GE(std::ranges::min(first), 126);
  EXPECT_GT(std::ranges::max(first) - std::ranges::min(first), 25);
  for (std::size_t i = 1; i < first.size(); ++i) EXPECT_LE(std::abs(first[i] - first[i - 1]), 19);
}

TEST(Lights, AGlowAddsItsColour) {
  EXPECT_LE(
      difference(
          pixel_at(render(scene(lamp(R"("glow": 0.8, "color": [1, 0.5, 0])"), R"("background": "blue")")),
                   290, 160),
          {102, 51, 255, 255}),
      1);
}

TEST(Lights, ThoseOffScreenAreNotDrawn) {
  const Sample sample(
      load(in_the_dark(
          lamp("") +
          R"(, {"type": "light", "position": [-101, 160], "glow": 1}, {"type": "light", "position": [-99, 160]})")),
      0);
  const Group nodes = picture_of(sample.world(), 0, {480, 320}).nodes;
  ASSERT_EQ(nodes.size(), 1U);
  EXPECT_EQ(std::get<LightMap>(nodes.front().content).lamps.size(), 2U);
}

TEST(Lights, ADarkFalloffShowsNoBands) {
  const Image image = render(scene(
      R"({"type": "light", "position": [-20000, 160], "radius": 20480, "intensity": 40}, {"type": "darkness"})",
      R"("background": "#080808")"));
  for (int left = 0; left < 480; left += 8) {
    int sum = 0;
    for (int i = 0; i < 64; ++i) sum += pixel_at(image, left + i % 8, 156 + i / 8).r;
    EXPECT_NEAR(sum / 64.0, 8 * 40 * (476.0 - left) / 20480, 0.05) << left;
  }
}

TEST(Darkness, HasAColourAndSparesLaterLayers) {
  const Image image = render(scene(
      lamp("") +
          R"(, {"type": "darkness", "color": "blue", "opacity": 0.8}, {"type": "rect", "size": [9, 9], "color": "red"})",
      on_white));
  EXPECT_EQ(pixel_at(image, 20, 20), (Pixel{51, 51, 255, 255}));
  EXPECT_LE(difference(pixel_at(image, 290, 160), {153, 153, 255, 255}), 1);
  EXPECT_EQ(pixel_at(image, 1, 1), red);
}

TEST(Darkness, OnATransparentBackgroundIsAnOverlay) {
  const Image image =
      render(scene(lamp("") + R"(, {"type": "darkness", "opacity": 0.8})", R"("background": "transparent")"));
  EXPECT_EQ(pixel_at(image, 20, 20), (Pixel{0, 0, 0, 204}));
  EXPECT_LE(difference(pixel_at(image, 290, 160), {0, 0, 0, 102}), 1);
  EXPECT_EQ(pixel_at(image, 240, 160).a, 0);
}

TEST(Darkness, InAGroupCoversOnlyThatGroup) {
  for (const std::string_view children : {"", R"("children": [{"type": "circle", "radius": 1}])"}) {
    const Image image =
        render(scene(fmt::format(R"({{"type": "group", "children": [{{"type": "rect", "size": [80, 80]}},
        {{"type": "darkness", "opacity": 0.8, {}}}]}})",
                                 children),
                     R"("background": "red")"));
    EXPECT_LE(difference(pixel_at(image, 20, 20), {51, 51, 51, 255}), 1);
    EXPECT_EQ(pixel_at(image, 100, 100), red);
  }
}

TEST(Darkness, TakesOnlyTheLightsThatItLists) {
  const std::string two =
      lamp(R"("name": "lamp")") + R"(, {"type": "light", "name": "other"}, {"type": "group", "name": "box"})";
  const Image image = render(in_the_dark(two, R"("lights": ["lamp", "lamp"])"));
  EXPECT_NEAR(light_at(image, 290, 160), 0.5, a_level);
  EXPECT_EQ(light_at(image, 5, 5), 0);
  EXPECT_THAT(messages_for(in_the_dark(two, R"("lights": ["lamb", "box"])")),
              ElementsAre(HasSubstr(R"(did you mean "lamp"?)"), HasSubstr("lights[1]")));
}

TEST(Darkness, WarnsWhenItCoversNothing) {
  EXPECT_THAT(messages_for(scene(R"({"type": "light"}, {"type": "darkness"}, {"type": "rect"})")),
              ElementsAre(HasSubstr("scene.json:1:32: warning: layers[1]: nothing")));
  EXPECT_THAT(
      messages_for(scene(R"({"type": "rect"}, {"type": "group", "children": [{"type": "darkness"}]})")),
      ElementsAre(HasSubstr("warning")));
  EXPECT_THAT(messages_for(scene(R"({"type": "rect", "children": [{"type": "darkness"}]})")), IsEmpty());
  EXPECT_THAT(messages_for(scene(R"({"type": "darkness"})", R"("background": "transparent")")), IsEmpty());
  EXPECT_THAT(messages_for(in_the_dark(lamp(""), R"("blend": "add")")),
              ElementsAre(HasSubstr("has no blend mode")));
}

TEST(Shadows, AHardOneFollowsTheLinesOfSight) {
  const std::string light = floodlight({40, 160}, 0);
  const Image image =
      render(in_the_dark(light + R"(, {"type": "surface", "path": [[140, 140], [140, 180]]})"));
  EXPECT_EQ(light_at(image, 138, 160), 1);
  EXPECT_EQ(light_at(image, 141, 160), 0);
  EXPECT_EQ(light_at(image, 439, 238), 0);
  EXPECT_EQ(light_at(image, 439, 241), 1);
  EXPECT_NEAR(480 * 320 - light_in(image), (40 + 176) / 2.0 * 340, 30);
  EXPECT_EQ(render(in_the_dark(
                light + R"(, {"type": "surface", "path": [[140, 140], [140, 180]], "shadows": false})")),
            Image({480, 320}, white));
}

TEST(Shadows, APenumbraIsTheSameAtEveryAngleAndForASolid) {
  const Vec2 source{100, 20};
  for (const std::string_view path : {R"("path": [[100, 0], [100, -200]])",
                                      R"("closed": true, "path": [[100, 0], [80, -200], [120, -200]])"}) {
    for (const Degrees angle : {0.0, 30.0, 44.0, 45.0, 46.0, 90.0}) {
      const Image image = render(in_the_dark(
          floodlight(source, 10) +
          fmt::format(R"(, {{"type": "surface", "position": [100, 20], "rotation": {}, {}}})", angle, path)));
      for (int step = -18; step <= 18; ++step) {
        const Vec2 aim = source + maths::heading(angle) * 250 + maths::heading(angle + 90) * step;
        const Vec2 pixel = Vec2{std::floor(aim.x) + 0.5, std::floor(aim.y) + 0.5} - source;
        // The edge is 100 from a source of radius 10, so 150 further on the penumbra reaches 15 each way.
        const double u = std::clamp(cross(maths::heading(angle), pixel) / 15, -1.0, 1.0);
        const double share_of_disc = 0.5 + (u * std::sqrt(1 - u * u) + std::asin(u)) / maths::pi;
        ASSERT_NEAR(light_at(image, aim), share_of_disc, 0.045) << angle << " degrees, " << step;
      }
    }
  }
}

TEST(Shadows, NoLightLeaksIntoARoomThatALightCircles) {
  std::string round_room;
  for (int i = 0; i < 2000; ++i)
    round_room += fmt::format("[{}, {}],", 240 + 60 * maths::heading(i * 0.18).x,
                              160 + 60 * maths::heading(i * 0.18).y);
  for (
      const std::string& room :
      {std::string(
           R"({"type": "surface", "closed": true, "path": [[190, 110], [290, 110], [290, 210], [190, 210]]})"),
       std::string(
           R"({"type": "surface", "path": [[190, 110], [290, 110], [290, 210]]}, {"type": "surface", "path": [[190, 110], [190, 210], [290, 210]]})"),
       fmt::format(R"({{"type": "surface", "closed": true, "path": [{}]}})", round_room)}) {
    for (int step = 0; step < 16; ++step) {
      const Vec2 source = Vec2{240, 160} + maths::heading(step * 22.5) * 75;
      const Image image = render(in_the_dark(floodlight(source, step % 3 == 0 ? 0 : 12) + ',' + room));
      int brightest = 0;
      for (int i = 0; i < 80 * 80; ++i)
        brightest = std::max<int>(brightest, pixel_at(image, 200 + i % 80, 120 + i / 80).r);
      ASSERT_EQ(brightest, 0) << step << " in " << room.substr(0, 60);
      ASSERT_EQ(light_at(image, source + (source - Vec2{240, 160})), 1);
    }
  }
}

TEST(Shadows, ALightOnALineOrItsEndShinesBothWays) {
  for (const Vec2 source : {Vec2{240, 160}, Vec2{140, 110}}) {
    EXPECT_EQ(render(in_the_dark(floodlight(source, 5) +
                                 R"(, {"type": "surface", "path": [[140, 110], [140, 110], [340, 210]]})")),
              Image({480, 320}, white));
  }
}

TEST(Shadows, MoveWithTheirSurfaceBetweenSteps) {
  const std::string wall =
      R"({"type": "surface", "path": [[0, -900], [0, 900]], "position": {"keys": [{"t": 0, "value": [100, 0]}, {"t": 1, "value": [400, 0]}]}})";
  const Image image =
      render(load(in_the_dark(floodlight({10, 160}, 0) + ',' + wall), {.set = {"step_rate=2"}}), 20);
  EXPECT_EQ(light_at(image, 198, 160), 1);
  EXPECT_EQ(light_at(image, 201, 160), 0);
}

}  // namespace
}  // namespace fxreel::test
