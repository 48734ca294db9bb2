#include "base/names.hpp"
#include "layers/emitter_blend.hpp"
#include "support/hose_scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

std::vector<Particle> emitted_at(std::string_view keys, Seconds time) {
  const std::string layer = fmt::format(R"({{"type": "emitter", "name": "e", {}}})", keys);
  return Sample(load(scene(layer, R"("step_rate": 60)")), time).particles("e");
}

/// The keys for one particle, born at time 0.
std::string lone_particle(std::string_view keys) {
  return fmt::format(R"("max_particles": 1, "rate": 1000, "duration": 0, "life": 2, {})", keys);
}

TEST(Emitter, FillsItsPoolOverOneLifeAndKeepsItFull) {
  EXPECT_EQ(emitted_at(R"("max_particles": 200, "life": 2)", 1).size(), 100U);
  EXPECT_EQ(emitted_at(R"("max_particles": 200, "life": 2)", 7).size(), 200U);
}

TEST(Emitter, NeverHasMoreThanItsPoolThoughLivesAreLongerThanTheirMean) {
  const std::size_t count = emitted_at(R"("max_particles": 300, "life": [-1.8, 2.2])", 3).size();
  EXPECT_LE(count, 300U);
  EXPECT_GE(count, 285U);
}

TEST(Emitter, AMeanLifeOfZeroIsABurstOfWhichHalfDieAtOnce) {
  const std::vector<Particle> particles =
      emitted_at(R"("max_particles": 1000, "life": [-10, 10], "duration": 0.01)", 0.1);
  EXPECT_NEAR(static_cast<double>(particles.size()), 495, 50);
  for (const Particle& particle : particles) EXPECT_DOUBLE_EQ(particle.age, 0.1);
}

TEST(Emitter, StopsAfterItsDurationAndLetsTheRestFinish) {
  EXPECT_EQ(emitted_at(R"("max_particles": 120, "life": 2, "duration": 0.99)", 1.9).size(), 60U);
  EXPECT_THAT(emitted_at(R"("max_particles": 120, "life": 2, "duration": 0.99)", 3), testing::IsEmpty());
}

TEST(Emitter, GravityFollowsTheGamesEulerSteps) {
  // After n steps of dt: v0 t + g dt^2 n (n + 1) / 2.
  const Particle particle =
      emitted_at(lone_particle(R"("direction": 0, "speed": 30, "gravity": [0, -120])"), 1).at(0);
  EXPECT_TRUE(is_near(particle.position, {30, -61, 0}));
  EXPECT_TRUE(is_near(particle.velocity, {30, -120, 0}));
}

TEST(Emitter, RadialIsOutwardAndTangentialIsCounterClockwise) {
  // There is no way out from the very centre, so the first step has no push.
  const std::string keys =
      R"("direction": 90, "speed": 60, "radial_acceleration": 120, "tangential_acceleration": 600)";
  EXPECT_TRUE(is_near(emitted_at(lone_particle(keys), 2.0 / 60).at(0).velocity, {-10, 62, 0}));
}

TEST(Emitter, RadiusModeStartsOnTheLeftAndSpirals) {
  const std::string keys =
      lone_particle(R"("mode": "radius", "direction": 0, "radius": 100, "end_radius": 20, "orbit": 90)");
  EXPECT_TRUE(is_near(emitted_at(keys, 0).at(0).position, {-100, 0, 0}));
  EXPECT_TRUE(is_near(emitted_at(keys, 1).at(0).position, {0, -60, 0}));
  EXPECT_TRUE(is_near(emitted_at(keys + R"(, "y_axis": "down")", 1).at(0).position, {0, 60, 0}));
}

TEST(Emitter, SizeAndColourAreClampedAtTheEndsAndThenMixed) {
  const Particle particle =
      emitted_at(
          lone_particle(R"("size": 40, "end_size": -40, "color": [1, 0, 0, 1], "end_color": [0, 0, 1, 0])"),
          0.5)
          .at(0);
  EXPECT_DOUBLE_EQ(particle.size, 30);
  EXPECT_EQ(particle.color, (Color{0.75, 0, 0.25, 0.75}));
  const std::vector<Particle> varied =
      emitted_at(R"("max_particles": 2000, "color": [1, 0.5, 0], "color_variance": [1, 0.25, 0, 0])", 1);
  EXPECT_NEAR(share_of(varied, [](const Particle& one) { return one.color.r == 1; }), 0.5, 0.04);
  EXPECT_NEAR(share_of(varied, [](const Particle& one) { return one.color.r == 1 && one.color.g > 0.625; }),
              0.125, 0.03);
}

TEST(Emitter, FreeParticlesStayBehindAndGroupedOnesFollow) {
  const std::string keys = lone_particle(R"("speed": 0, "position": )" + from_to("[10, 0]", "[110, 0]"));
  EXPECT_TRUE(is_near(emitted_at(keys, 1).at(0).position, {10, 0, 0}));
  EXPECT_TRUE(is_near(emitted_at(keys + R"(, "position_type": "grouped")", 1).at(0).position, {110, 0, 0}));
}

LoadedScene looping_emitter(std::string_view keys) {
  const Scratch scratch;
  Assets assets;
  const std::string layer = fmt::format(R"({{"type": "emitter", "name": "e", {}}})", keys);
  SceneRequest request{.name =
                           scratch.write("loop.json", scene(layer, R"("duration": 1.5, "step_rate": 60)"))};
  request.loop = true;
  return load_scene(request, assets);
}

TEST(Emitter, LoopsWithThePoolThatItHasWithoutALoop) {
  const std::string moving =
      R"("position": {"keys": [{"t": 0, "value": [0, 0]}, {"t": 0.75, "value": [90, 0]}], "repeat": "ping_pong"})";
  for (const std::string keys : {R"("life": 2.3)", R"("life": [-1.8, 2.2], "radial_acceleration": 50)",
                                 R"("life": [-2, 2], "mode": "radius", "orbit": 70)"}) {
    const LoadedScene loaded = looping_emitter(fmt::format(R"("max_particles": 400, {}, {})", moving, keys));
    EXPECT_THAT(loaded.loop->obstacles, testing::IsEmpty());
    const std::vector<Particle> first = Sample(loaded, 0).particles("e");
    const std::vector<Particle> again = Sample(loaded, 1.5).particles("e");
    EXPECT_NEAR(static_cast<double>(first.size()), 400, 40) << keys;
    EXPECT_TRUE(std::ranges::equal(first, again, {}, &Particle::position, &Particle::position)) << keys;
    // Over the seam, the oldest that stays has moved by one frame's worth.
    const std::vector<Particle> last = Sample(loaded, 1.5 - 1.0 / 60).particles("e");
    EXPECT_TRUE(std::ranges::any_of(last, [&](const Particle& one) {
      return std::abs(one.age + 1.0 / 60 - first.at(0).age) < 1e-6 &&
             length(one.position - first.at(0).position) < 6;
    })) << keys;
  }
}

TEST(Emitter, ABurstFiresAgainInEachLap) {
  const LoadedScene loaded = looping_emitter(R"("max_particles": 1000, "life": [-1, 1], "duration": 0.01)");
  EXPECT_NEAR(static_cast<double>(Sample(loaded, 1.6).particles("e").size()), 450, 50);
  EXPECT_THAT(Sample(loaded, 1.2).particles("e"), testing::IsEmpty());
}

class EmitterPixels : public testing::Test {
 protected:
  /// One still particle in the middle of 16 by 16 pixels.
  Image drawn(const Image& texture, std::string_view keys, std::string_view background = "black") const {
    const std::string own =
        fmt::format(R"("position": [8, 8], "speed": 1e-6, "size": 8, "texture": "{}", {})",
                    scratch_.write("texture.png", texture), keys);
    return render(scene(fmt::format(R"({{"type": "emitter", {}}})", lone_particle(own)),
                        fmt::format(R"("canvas": [16, 16], "background": "{}")", background)),
                  1);
  }

 private:
  Scratch scratch_;
};

/// OpenGL's factor for one channel, on a screen without alpha.
double gl_factor_of(GameFactor factor, double source, double alpha, double behind) {
  const std::array<double, 11> factors{0, 1, source, 1 - source, alpha, 1 - alpha,
                                       1, 0, behind, 1 - behind, 0};
  return factors.at(static_cast<std::size_t>(factor));
}

TEST_F(EmitterPixels, EveryBlendFactorFollowsOpenGlWithAPremultipliedTexture) {
  const Image texture({2, 2}, {204, 0, 0, 153});
  for (const std::string& from : all_names<GameFactor>()) {
    for (const std::string& to : all_names<GameFactor>()) {
      // The driver compiles a program for each pair, so each factor meets only the common ones.
      if (from != "src_alpha" && to != "one_minus_src_alpha" && (from != "one" || to != "one")) continue;
      const Image image =
          drawn(texture,
                fmt::format(R"("color": [0.9, 1, 1, 0.5], "blend_source": "{}", "blend_destination": "{}")",
                            from, to),
                "#660000");
      const double source = 0.8 * 0.6 * 0.9 * (from == "one" && to == "one_minus_src_alpha" ? 0.5 : 1);
      const double expected = source * gl_factor_of(*from_name<GameFactor>(from), source, 0.3, 0.4) +
                              0.4 * gl_factor_of(*from_name<GameFactor>(to), source, 0.3, 0.4);
      EXPECT_NEAR(image.at(8, 8).r, 255 * std::min(expected, 1.0), 1.6) << from << ' ' << to;
      EXPECT_EQ(image.at(8, 8).a, 255);
    }
  }
}

TEST_F(EmitterPixels, ATransparentBackgroundChangesNoFactor) {
  const Image texture({2, 2}, red);
  EXPECT_EQ(pixel_at(drawn(texture, R"("blend_source": "dst_alpha")", "transparent"), 8, 8), red);
  const Image light =
      drawn(texture, R"("blend_source": "src_alpha", "blend_destination": "dst_alpha")", "transparent");
  EXPECT_EQ(pixel_at(light, 8, 8).r, 255);
  EXPECT_EQ(pixel_at(light, 1, 1), Pixel{});
}

TEST_F(EmitterPixels, OpacityFadesEvenAPairThatReplacesTheBackground) {
  const Image image = drawn(Image({2, 2}, red), R"("blend_destination": "zero", "opacity": 0.25)", "blue");
  EXPECT_LE(difference(pixel_at(image, 8, 8), Pixel{64, 0, 191, 255}), 1);
}

TEST_F(EmitterPixels, ATextureIsStretchedOverASquareOrKeepsItsShape) {
  const Image wide({4, 2}, white);
  EXPECT_NEAR(light_in(drawn(wide, R"("angle": 0)")), 64, 0.1);
  EXPECT_NEAR(light_in(drawn(wide, R"("texture_fit": "width")")), 32, 0.1);
}

TEST_F(EmitterPixels, ASpriteCanFaceItsLaunch) {
  Image arrow({8, 8}, red);
  for (int i = 0; i < 32; ++i) arrow.at(4 + i % 4, i / 4) = green;
  EXPECT_EQ(pixel_at(drawn(arrow, R"("angle": 90)"), 8, 10), green);
  EXPECT_EQ(pixel_at(drawn(arrow, R"("angle": 90, "end_angle": 90, "y_axis": "down")"), 8, 10), green);
  EXPECT_EQ(pixel_at(drawn(arrow, R"("direction": 270, "face_direction": true)"), 8, 5), green);
}

}  // namespace
}  // namespace fxreel::test
