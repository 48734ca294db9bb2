#include "support/hose_scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {

namespace {

class EngineLook : public testing::Test {
 protected:
  /// Of 8 by 4 pixels, with one colour on the left and another on the right.
  std::string texture(const std::string& name, Pixel left, Pixel right) const {
    Image image({8, 4});
    for (int y = 0; y < 4; ++y) {
      for (int x = 0; x < 8; ++x) image.at(x, y) = x < 4 ? left : right;
    }
    return '"' + scratch.write(name, image) + '"';
  }

  /// One particle that rests in the middle of a small canvas, and lives for a second.
  static Image drawn(const std::string& keys, FrameNumber frame = 0) {
    return render(
        scene(
            hose(
                R"("bursts": [{"count": 1}], "dispersion": 0, "speed": 0, "position": [32, 32], "filter": "nearest", )" +
                keys),
            R"("canvas": [64, 64])"),
        frame);
  }

  std::string halves() const { return R"("texture": )" + texture("halves.png", red, green); }

  Scratch scratch;
};

TEST_F(EngineLook, ANaturalSizeIsAFactorOnTheTextures) {
  const std::string keys = halves() + R"(, "natural_size": true, "size": 3)";
  EXPECT_DOUBLE_EQ(particle_at(shot(keys), 0).size, 24);
  EXPECT_NEAR(light_in(drawn(keys)), 12 * 12, 3);
}

TEST_F(EngineLook, WidthAndHeightFollowTheirOwnCurves) {
  EXPECT_NEAR(light_in(drawn(halves() + R"(, "width": {"from": 8, "to": 40, "by": [0, 1]})", 30)), 12 * 12,
              3);
  EXPECT_NEAR(light_in(drawn(halves() + R"(, "width": 24, "height": 30)")), 12 * 30, 6);
  EXPECT_EQ(pixel_at(drawn(halves() + R"(, "width": -24, "height": 30)"), 38, 32), red);
}

TEST_F(EngineLook, ASpriteFacesItsHeadingAndTurnsFromThere) {
  const std::string keys = halves() + R"(, "size": 32, "face_heading": true)";
  EXPECT_EQ(pixel_at(drawn(keys), 32, 42), green);
  EXPECT_EQ(pixel_at(drawn(keys + R"(, "turn": {"to": 180, "by": [0, 1]})", 30), 22, 32), green);
  EXPECT_EQ(pixel_at(drawn(keys + R"(, "spin_acceleration": 720)", 30), 22, 32), green);
}

TEST_F(EngineLook, AFlatSpriteMirrorsAndStretchesWithItsHose) {
  const Image image = drawn(halves() + R"(, "size": 16, "flat": true, "scale": [-1, 4])");
  EXPECT_EQ(pixel_at(image, 36, 44), red);
  EXPECT_NEAR(light_in(image), 8 * 32, 6);
}

TEST_F(EngineLook, ASequenceOfTexturesPlaysFromItsStartAtItsSpeed) {
  const std::string frames =
      fmt::format(R"("size": 32, "texture": [{}, {}, {}], "flip_book": {{"sequence": 3)",
                  texture("1.png", red, red), texture("2.png", green, green), texture("3.png", blue, blue));
  const auto shown = [&](const std::string& keys, FrameNumber frame) {
    return pixel_at(drawn(frames + keys + "}", frame), 32, 32);
  };
  EXPECT_EQ(shown("", 30), green);
  EXPECT_EQ(shown(R"(, "start": 0.7, "speed": 0)", 30), blue);
  EXPECT_EQ(shown(R"(, "speed": 2.2)", 30), blue);
  EXPECT_EQ(shown(R"(, "speed": 2.2, "loop": true)", 30), red);
}

TEST_F(EngineLook, TheOrderOfDrawingIsByBirthInReverseOrWithinACycle) {
  const auto on_top = [](const std::string& keys) {
    const std::string colors =
        R"({"keys": [{"t": 0, "value": "red"}, {"t": 0.2, "value": "lime"}, {"t": 0.4, "value": "blue"}]})";
    return pixel_at(
        render(
            scene(
                hose(
                    R"("cycle": {"count": 5}, "speed": 0, "shape": "square", "position": [32, 32], "color": )" +
                    colors + keys),
                R"("canvas": [64, 64])"),
            30),
        32, 32);
  };
  EXPECT_EQ(on_top(""), blue);
  EXPECT_EQ(on_top(R"(, "newest_behind": true)"), red);
  EXPECT_EQ(on_top(R"(, "draw_cycle": 0.4)"), green);
}

TEST_F(EngineLook, ATintReachesLivingParticlesAndAGainStopsAtWhite) {
  const Particle particle = particle_at(
      shot(R"("color": [0.8, 0.2, 0], "gain": 2, "tint": )" + from_to("[1, 1, 1, 1]", "[1, 1, 1, 0]")), 0.5);
  EXPECT_EQ(particle.color, (Color{1, 0.4, 0, 0.5}));
}

TEST_F(EngineLook, AHueTurnsAndAColourRangeIsDrawnFrom) {
  const Color turned = particle_at(shot(R"("color": "red", "hue": 90)"), 0).color;
  EXPECT_TRUE(is_near({turned.r, turned.g, turned.b}, {0.467, 0.917, 0}));
  const std::vector<Particle> many =
      particles_at(hose(R"("bursts": [{"count": 2000}], "color_range": ["black", "white"])"), 0);
  EXPECT_NEAR(share_of(many, [](const Particle& particle) { return particle.color.g < 0.3; }), 0.3, 0.04);
}

}  // namespace

}  // namespace fxreel::test
