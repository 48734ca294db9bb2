// The step from a loop's last frame to its first. Each measure is also taken without --loop, where it must
// find the jump.

#include <numeric>

#include "support/looped_scenes.hpp"
#include "view/state_hash.hpp"

namespace fxreel::test {
namespace {

using testing::IsEmpty;

struct SeamCase {
  std::string name;
  std::string layers;  // the one called "h" is followed
  std::string settings = R"("duration": 1, "fps": 30)";
};

std::ostream& operator<<(std::ostream& out, const SeamCase& seam) { return out << seam.name; }

std::vector<SeamCase> seam_cases() {
  const std::string jet = R"("position": [80, 40], "rate": 133.3, "life": [0.6, 1.7], "speed": [40, 90],
      "dispersion": 70, "size": 9, )";
  const std::string swaying = R"({"repeat": "ping_pong", "keys": [{"t": 0.1, "value": [20, 30]},
      {"t": 0.8, "value": [120, 50], "ease": "sine_in_out"}]})";
  const std::string box = surface(R"("closed": true, "restitution": 0.95, "position": [80, 50],
      "path": [[-40, -30], [45, -25], [30, 35], [-5, 20], [-35, 30]], "rotation": {"repeat": "loop",
      "keys": [{"t": 0, "value": 0}, {"t": 1.3, "value": 360}]})");
  const std::string shells = R"({"type": "hose", "name": "shells", "position": [80, 10], "rate": 7.4,
      "life": [0.5, 0.9], "speed": 70, "dispersion": 60, "gravity": [0, -300], "collide": true},
      {"type": "surface", "path": [[0, 5], [160, 5]]},)";
  const auto offspring = [&shells](std::string_view on) {
    return shells + hose(fmt::format(R"("spawn": {{"from": "shells", "on": "{}", "count": 25}},
        "life": [0.4, 1.2], "speed": 20, "dispersion": 360)",
                                     on));
  };
  return {
      {"points", R"({"type": "points", "name": "h", "count": 200, "life": [0.3, 4], "size": 6, "max_alpha": 1,
          "time_offset": 0.37})"},
      {"stream", hose(jet + R"("gravity": [0, -60])")},
      {"turbulence", hose(jet + R"("turbulence": {"strength": 300, "size": 20, "speed": 1.6}, "drag": 1)")},
      {"moving_nozzle", hose(R"("rate": 150, "life": 1.4, "speed": 20, "inherit_velocity": 0.3,
          "nozzle": {"parent": "arm"})") +
                            R"(, {"type": "group", "name": "arm", "position": )" + swaying + "}"},
      {"keyed_rate_and_size", hose(R"("position": [80, 20], "life": 1.5, "speed": 50, "dispersion": 90,
          "rate": {"repeat": "ping_pong", "keys": [{"t": 0, "value": 40}, {"t": 0.3, "value": 200}]},
          "size": {"keys": [{"t": 0, "value": 2}, {"t": 1, "value": 20}]})")},
      {"collisions", box + "," + hose(jet + R"("collide": true, "gravity": [0, -200])")},
      {"repeating_burst", hose(R"("position": [80, 50], "bursts": [{"count": 30, "every": 0.3}], "life": 1.1,
          "speed": 40, "dispersion": 360)")},
      {"late_explosion", R"({"type": "group", "start": 0.8, "time_offset": 0.8, "children": [)" +
                             hose(R"("position": [80, 50], "bursts": [{"count": 90}], "life": [0.5, 0.9],
          "speed": [10, 50], "dispersion": 360)") +
                             "]}"},
      {"on_death", offspring("death")},
      {"on_collision", offspring("collision")},
      {"in_flight", offspring("flight")},
      {"odd_clocks", box + "," + hose(jet + R"("collide": true)"),
       R"("duration": 0.93, "fps": 29.97, "step_rate": 77, "time_scale": 1.3)"},
  };
}

/// How many particles of one frame, past their first instants, were not in the frame before.
std::size_t strangers_in(const std::vector<Particle>& next, const std::vector<Particle>& before,
                         Seconds gap) {
  constexpr double fastest = 1500;  // points a second
  const auto is_stranger = [&](const Particle& particle) {
    const auto was_it = [&](const Particle& earlier) {
      return std::abs(earlier.age + gap - particle.age) < 1e-6 &&
             std::abs(earlier.size - particle.size) < 1e-6 &&
             length(particle.position - earlier.position) < fastest * gap;
    };
    return particle.age > gap + 1e-6 && std::ranges::none_of(before, was_it);
  };
  return static_cast<std::size_t>(std::ranges::count_if(next, is_stranger));
}

double change_between(const Image& a, const Image& b) {
  double sum = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) sum += difference(a.at(x, y), b.at(x, y));
  }
  return sum;
}

/// The change from the last frame to the first, over the largest between any other neighbours.
double seam_against_the_rest(const LoadedScene& loaded) {
  std::vector<FrameNumber> frames(static_cast<std::size_t>(loaded.scene->settings.frame_count()));
  std::iota(frames.begin(), frames.end(), 0);
  const std::vector<Image> images = render_frames(loaded, frames);
  double largest = 0;
  for (std::size_t i = 1; i < images.size(); ++i)
    largest = std::max(largest, change_between(images[i - 1], images[i]));
  return change_between(images.back(), images.front()) / largest;
}

class LoopSeam : public testing::TestWithParam<SeamCase> {
 protected:
  static std::string settings() { return R"("canvas": [160, 100], )" + GetParam().settings; }

  LoadedScene loaded = looped(GetParam().layers, settings());
  FrameNumber count = loaded.scene->settings.frame_count();
};

// The world is stepped on from frame 0 through two seams; it is never put back.
TEST_P(LoopSeam, FrameNEqualsFrameZeroToTheByte) {
  EXPECT_THAT(warnings_of(loaded), IsEmpty());
  const std::vector<Image> images = render_frames(loaded, {0, 7, count, count + 7, 2 * count});
  EXPECT_GT(light_in(images[0]), 10);
  EXPECT_NE(images[0], images[1]);
  EXPECT_EQ(images[2], images[0]);
  EXPECT_EQ(images[3], images[1]);
  EXPECT_EQ(images[4], images[0]);

  World world(loaded.scene, loaded.stage);
  const auto hash_at = [&](FrameNumber frame) {
    return state_hashes(world, world.seek(loaded.scene->settings.fps.time_of(frame))).world;
  };
  const Hash first = hash_at(0);
  const Hash last = hash_at(count - 1);
  EXPECT_EQ(hash_at(3 * count), first);
  EXPECT_EQ(hash_at(count - 1), last) << "after seeking back";
}

TEST_P(LoopSeam, EveryParticleOfTheFirstFrameComesFromTheLast) {
  const auto strangers = [this](const LoadedScene& scene, Seconds gap) {
    const Seconds last = scene.scene->settings.fps.time_of(count - 1).seconds;
    return std::pair(strangers_in(Sample(scene, 0).particles("h"), Sample(scene, last).particles("h"), gap),
                     Sample(scene, 0).particles("h").size());
  };
  const auto [unknown, all] =
      strangers(loaded, loaded.scene->loop.value().period() / static_cast<double>(count));
  EXPECT_GT(all, 30U);
  EXPECT_EQ(unknown, 0U);
}

TEST_P(LoopSeam, ThePictureChangesNoMoreThanBetweenOtherFrames) {
  EXPECT_LT(seam_against_the_rest(loaded), 1.15);
}

INSTANTIATE_TEST_SUITE_P(Loop, LoopSeam, testing::ValuesIn(seam_cases()), testing::PrintToStringParamName());

TEST(LoopMeasures, FindTheJumpOfASceneThatIsMerelyPlayedAgain) {
  const LoadedScene plain = load(scene(hose(R"("position": [80, 10], "warmup": 2, "rate": 133.3, "life": 1.7,
      "speed": 40, "dispersion": 70, "size": 9)"),
                                       R"("canvas": [160, 100], "duration": 1, "fps": 30)"));
  EXPECT_GT(strangers_in(Sample(plain, 0).particles("h"), Sample(plain, 29.0 / 30).particles("h"), 1.0 / 30),
            200U);
  EXPECT_GT(seam_against_the_rest(plain), 2);
}

TEST(LoopSeamOfOthers, HoldsWithMotionBlur) {
  const LoadedScene loaded = looped(hose(R"("position": [20, 5], "life": 1.3, "speed": 30)"),
                                    R"("canvas": [40, 40], "duration": 0.5, "fps": 29.97)");
  const std::vector<Image> images = render_frames(loaded, {0, 14, 15, 29}, Quality::final);
  EXPECT_EQ(images[2], images[0]);
  EXPECT_EQ(images[3], images[1]);
}

TEST(LoopSeamOfOthers, ABodyIsNotPutBack) {
  const LoadedScene loaded = looped(R"({"type": "body", "name": "b", "velocity": [10, 0]})");
  EXPECT_NEAR(Sample(loaded, 2).moment("b").pose.origin.x, 20, 1e-9);
}

TEST(LoopSeamOfOthers, FlickerShakeAndALaggingCameraAreSmooth) {
  const std::string room = R"({"type": "gradient", "size": [300, 200], "colors": ["red", "white"]},
      {"type": "circle", "name": "c", "radius": 12, "color": "blue", "position": {"repeat": "loop", "curve": "smooth",
       "keys": [{"t": 0, "value": [0, 0]}, {"t": 0.4, "value": [40, 0]}, {"t": 0.8, "value": [20, 30]},
                {"t": 1.2, "value": [0, 0]}]}})";
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"type": "light", "position": [40, 30], "glow": 1, "flicker": 1, "flicker_rate": 2.4})",
       R"("seed": 4)"},
      {room, R"("camera": {"position": [0, 0], "shake": {"amplitude": 20, "rate": 2.4}})"},
      {room, R"("camera": {"follow": "c", "lag": 0.4})"}};
  for (const auto& [layers, more] : cases) {
    const std::string settings = R"("canvas": [80, 60], "duration": 1, "fps": 40, )" + more;
    const LoadedScene loaded = looped(layers, settings);
    EXPECT_THAT(warnings_of(loaded), IsEmpty());
    EXPECT_LT(seam_against_the_rest(loaded), 1.15) << more;
    EXPECT_GT(seam_against_the_rest(load(scene(layers, settings))), 1.5) << more;
    const std::vector<Image> images = render_frames(loaded, {0, 40});
    EXPECT_EQ(images[1], images[0]);
  }
}

TEST(LoopSeamOfOthers, OscillatingEffectsAreSmooth) {
  for (const std::string_view effect :
       {R"("type": "ripple", "waves": 1.5, "amplitude": 5)", R"("type": "waves", "waves": 1, "duration": 3)",
        R"("type": "twirl", "waves": 1.25)", R"("type": "jump_tiles", "waves": 0.75, "amplitude": 3)",
        R"("type": "heat_haze", "velocity": [7, 33], "amplitude": 8)",
        R"("type": "flip_x", "repeat": "ping_pong", "duration": 0.7)"}) {
    const std::string layers =
        fmt::format(R"({{"type": "gradient", "size": [60, 44], "position": [40, 30], "angle": 40,
        "colors": ["red", "white", "blue", "white", "black", "white"], "effects": [{{"grid": [12, 8], {}}}]}})",
                    effect);
    const std::string settings = R"("canvas": [80, 60], "duration": 1, "fps": 30)";
    const LoadedScene loaded = looped(layers, settings);
    EXPECT_THAT(warnings_of(loaded), IsEmpty());
    EXPECT_LT(seam_against_the_rest(loaded), 1.15) << effect;
    EXPECT_GT(seam_against_the_rest(load(scene(layers, settings))), 1.5) << effect;
  }
}

}  // namespace
}  // namespace fxreel::test
