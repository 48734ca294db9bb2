#include "support/hose_scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

/// One particle that lives for a second, on a small canvas.
Image sprite(const std::string& keys, FrameNumber frame = 0, Vec2 place = {32, 32}) {
  const std::string base =
      fmt::format(R"("bursts": [{{"count": 1}}], "dispersion": 0, "position": [{}, {}], )", place.x, place.y);
  return render(scene(hose(base + keys), R"("canvas": [64, 64])"), frame);
}

TEST(HoseLook, SizeAndColourRunFromBirthToDeath) {
  const Particle particle = particle_at(
      shot(
          R"("size": 10, "end_size": 30, "color": "red", "end_color": "#0000ff00", "scale": 2, "opacity": 0.5)"),
      25);
  EXPECT_DOUBLE_EQ(particle.size, 30);
  EXPECT_EQ(particle.color, (Color{0.75, 0, 0.25, 0.375}));
}

TEST(HoseLook, CurvesMultiplyOverLifeAndChangeTheHash) {
  const std::string curves =
      shot(R"("size": 10, "over_life": {"color": ["white", "blue", "black"], "opacity": [1, 0], "size": )" +
           from_to("1", "5", "quad_in") + "}");
  const Particle particle = particle_at(curves, 25);
  EXPECT_DOUBLE_EQ(particle.size, 12.5);
  EXPECT_EQ(particle.color, (Color{0.5, 0.5, 1, 0.75}));
  const auto hash_with = [](const std::string& size) {
    return Sample(load(scene(shot(R"("over_life": {"size": )" + size + "}"))), 2).hash();
  };
  EXPECT_NE(hash_with(from_to("1", "5")), hash_with(from_to("2", "5")));
}

TEST(HoseLook, KeyframesApplyAtBirth) {
  for (const Particle& particle : particles_at(hose(R"("size": )" + from_to("0", "100")), 0.75))
    ASSERT_NEAR(particle.size, 100 * (0.75 - particle.age), 1e-9);
}

TEST(HoseLook, TheDefaultSpriteFallsLinearlyToItsRim) {
  const Image image = sprite(R"("size": 40)", 0, {32.5, 32.5});
  for (const int out : {0, 5, 10, 19, 25})
    EXPECT_NEAR(pixel_at(image, 32 + out, 32).r, std::max(0.0, 255 * (1 - out / 20.0)), 1);
}

TEST(HoseLook, EachShapeKeepsItsLightAtAnySizeAndPlace) {
  constexpr double pi = std::numbers::pi;
  const std::map<std::string, double> means{{"disc", pi / 4},  {"soft_disc", pi / 12}, {"ring", 0.09 * pi},
                                            {"star", 0.33063}, {"spark", 0.0773},      {"square", 1}};
  for (const auto& [shape, mean] : means) {
    for (const double size : {1.5, 3.0, 6.0, 40.0}) {
      for (const Vec2 place : {Vec2{32, 32}, Vec2{32.3, 32.5}}) {
        const Image image = sprite(fmt::format(R"("shape": "{}", "size": {})", shape, size), 0, place);
        EXPECT_NEAR(light_in(image) / (size * size * mean), 1, 0.08) << shape << " " << size;
      }
    }
  }
}

TEST(HoseLook, SpinTurnsCounterClockwiseAndFollowsItsCurve) {
  const std::string star = R"("speed": 0, "shape": "star", "size": 60, )";
  EXPECT_EQ(pixel_at(sprite(star + R"("angle": 0)"), 32, 54), white);
  const Image turned = sprite(star + R"("angle": 90)");
  EXPECT_EQ(pixel_at(turned, 10, 32), white);
  EXPECT_EQ(pixel_at(turned, 54, 32), black);
  EXPECT_LE(difference(sprite(star + R"("spin": 180)", 30), turned), 1);
  EXPECT_LE(difference(sprite(star + R"("spin": 360, "over_life": {"spin": [0, 2]})", 30), turned), 1);
}

TEST(HoseLook, StretchTrailsBehindTheParticle) {
  const Image image = sprite(R"("shape": "disc", "size": 6, "speed": 100, "stretch": 0.3)", 30, {32, 0});
  EXPECT_EQ(pixel_at(image, 32, 48), white);
  EXPECT_EQ(pixel_at(image, 32, 22), white);
  EXPECT_EQ(pixel_at(image, 32, 55), black);
  EXPECT_EQ(pixel_at(image, 37, 35), black);
  EXPECT_NEAR(light_in(image), std::numbers::pi * 3 * 18, 3);
}

TEST(HoseLook, AFlipBookPlaysItsFramesWithoutBleeding) {
  const std::array colors{red, green, blue, white};
  Image book({16, 16}, black);
  for (std::size_t i = 0; i < 256; ++i) book.pixels()[i] = colors.at(i % 16 / 8 + i / 128 * 2);
  const Scratch scratch;
  const std::string keys =
      fmt::format(R"("speed": 0, "size": 32, "texture": "{}", "flip_book": {{"columns": 2, "rows": 2}})",
                  scratch.write("book.png", book));
  for (std::size_t frame = 0; frame < colors.size(); ++frame) {
    const Image image = sprite(keys, static_cast<FrameNumber>(7 + 15 * frame));
    EXPECT_LE(difference(pixel_at(image, 16, 16), colors.at(frame)), 1);
    EXPECT_LE(difference(pixel_at(image, 47, 47), colors.at(frame)), 1);
    EXPECT_EQ(pixel_at(image, 49, 32), black);
  }
  EXPECT_THAT(messages_for(scene(hose(R"("flip_book": {})"))), one_message(R"(needs a "texture")"));
}

TEST(HoseLook, NearerParticlesAreLargerAndInFront) {
  // The older, red one is a third of the way to the eye, and the newborn blue one at z = 0.
  const std::string layers = hose(
      R"("position": [32, 32], "bursts": [{"count": 1, "every": 1}], "life": 2, "dispersion": 0, "speed": 18.475,
         "nozzle": {"direction": [0, 0, 1]}, "shape": "disc", "size": 20, "color": )" +
      from_to(R"("red")", R"("blue")"));
  const Image image = render(scene(layers, R"("canvas": [64, 64])"), 60);
  EXPECT_EQ(pixel_at(image, 32, 32), red);
  EXPECT_NEAR(light_in(image), std::numbers::pi * 15 * 15, 3);
}

TEST(HoseLook, DepthFades) {
  EXPECT_DOUBLE_EQ(particle_at(shot(R"("position": [0, 0, 5], "depth_fade": [0, 20])"), 1).color.a, 0.25);
}

}  // namespace
}  // namespace fxreel::test
