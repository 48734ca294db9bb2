#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/hose_scenes.hpp"
#include "support/looped_scenes.hpp"
#include "support/pictures.hpp"
#include "support/sounds.hpp"

namespace fxreel::test {
namespace {

std::string mover(std::string_view position) {
  return fmt::format(R"({{"type": "group", "name": "g", "position": {}}})", position);
}
Vec3 place_at(const LoadedScene& loaded, Seconds time, std::string_view name = "g") {
  return Sample(loaded, time).moment(name).pose.origin;
}

TEST(Wiggles, AreSmoothAndKeepWithinTheirAmountOfAKeyframedBase) {
  const LoadedScene loaded = load(scene(
      mover(fmt::format(R"({{"wiggle": 10, "rate": 20, "value": {}}})", from_to("[0, 0]", "[100, 0]")))));
  Rect reach = Rect::nothing();
  Vec3 last = place_at(loaded, 0);
  for (int i = 1; i <= 1000; ++i) {
    const Vec3 offset = place_at(loaded, i / 1000.0) - Vec3{i / 10.0, 0, 0};
    EXPECT_LT(length(offset - std::exchange(last, offset)), 0.9);
    EXPECT_EQ(offset.z, 0);
    reach.include(offset.xy());
  }
  EXPECT_EQ(intersection(reach, Rect::centered({20, 20})), reach);
  EXPECT_GT(std::min(reach.size().x, reach.size().y), 14);
}

TEST(Wiggles, GoByTheSeedsAndTheLayersNameAlone) {
  const std::string wiggling = mover(R"({"wiggle": 10})");
  const Vec3 place = place_at(load(scene(wiggling)), 1);
  EXPECT_EQ(place_at(load(scene(R"({"type": "rect"}, )" + wiggling, R"("fps": 7)")), 1), place);
  for (const char* change : {"seed=1", "g.seed=1", "g.position.seed=1"})
    EXPECT_NE(place_at(load(scene(wiggling), {.set = {change}}), 1), place) << change;
}

TEST(Wiggles, KeepToTheirKeysRangeAndShorthand) {
  const LoadedScene loaded = load(scene(
      R"({"type": "rect", "name": "g", "opacity": {"wiggle": 5}, "scale": {"wiggle": 0.5}, "rotation": {"wiggle": 30}})"));
  for (const Seconds time : {0.1, 0.9, 2.2, 3.4}) {
    const Moment moment = Sample(loaded, time).moment("g");
    EXPECT_THAT(moment.opacity, testing::AllOf(testing::Ge(0), testing::Le(1)));
    EXPECT_NEAR(length(moment.pose.x_axis), length(moment.pose.y_axis), 1e-12);
    EXPECT_EQ(moment.pose.x_axis.z, 0);
  }
  EXPECT_THAT(messages_for(scene(mover(R"({"wiggle": 1, "rat": 2})"))),
              one_message(R"(position.rat: unknown key; did you mean "rate"?)"));
}

TEST(Wiggles, ARateThatWigglesGivesItsIntegral) {
  const std::string rate = R"({"wiggle": 800, "rate": 3, "value": 1000})";
  const LoadedScene loaded = load(scene(hose(R"("life": 9, "rate": )" + rate)));
  const auto parameters = loaded.scene->layers.front().type.copy(*loaded.scene->layers.front().behaviour);
  const auto defaults = loaded.scene->layers.front().type.make();
  double total = 0;
  for (int i = 0; i < 500; ++i)
    total +=
        *table_of(*parameters).changes_from(table_of(*defaults), (i + 0.5) / 200).find("rate")->number() /
        200;
  EXPECT_NEAR(static_cast<double>(Sample(loaded, 2.5).particles("h").size()), total, 1.5);
}

TEST(Wiggles, CloseInALoop) {
  const LoadedScene loaded = looped(mover(R"({"wiggle": 10, "rate": 1.3, "octaves": 3})"));
  EXPECT_THAT(changes_in(loaded), one_message("1.3 a second becomes 1.5 a second"));
  EXPECT_TRUE(is_near(place_at(loaded, 1.9999), place_at(loaded, 0), 0.02));
}

class SoundDriven : public SoundFixture {
 protected:
  /// A bass note in its first second, and a high one in its third at half the level.
  SoundDriven() { make_sound("tune.wav", "0.8*lt(t,1)*sin(2*PI*60*t)+0.4*gte(t,2)*sin(2*PI*3000*t)", 3); }

  double value_at(Seconds time, std::string_view drive, std::string_view track = "",
                  std::string_view more = "") const {
    const std::string layers =
        mover(fmt::format(R"({{"sound": "tune", "range": [[10, 0], [110, 0]] {}}})", drive));
    return place_at(
               load_file(write_scene(
                   layers,
                   fmt::format(R"("duration": 6, "sound": [{{"name": "tune", "file": "tune.wav" {}}}] {})",
                               track, more))),
               time)
        .x;
  }
};

TEST_F(SoundDriven, RunFromSilenceToTheLoudestOfTheirBand) {
  EXPECT_NEAR(value_at(0.5, ""), 110, 3);
  EXPECT_EQ(value_at(1.5, ""), 10);
  EXPECT_NEAR(value_at(2.5, ""), 60, 2);
  EXPECT_NEAR(value_at(0.5, R"(, "band": [20, 150])"), 110, 8);
  EXPECT_EQ(value_at(2.5, R"(, "band": [20, 150])"), 10);
  EXPECT_NEAR(value_at(2.5, R"(, "band": [1000, 8000])"), 110, 1);
  EXPECT_LT(value_at(2.5, R"(, "band": [400, 800])"), 11);
  EXPECT_NEAR(value_at(1.5, R"(, "release": 1)"), 60, 3);
}

TEST_F(SoundDriven, FollowTheTrackAsItIsHeard) {
  EXPECT_EQ(value_at(0.5, "", R"(, "offset": 1)"), 10);
  EXPECT_NEAR(value_at(1.5, "", R"(, "offset": 1, "gain": 0)"), 110, 3);
  EXPECT_NEAR(value_at(3.5, "", R"(, "loop": true)"), 110, 3);
  EXPECT_NEAR(value_at(0.5, "", R"(, "fade_in": 1)"), 60, 2);
  EXPECT_NEAR(value_at(2.5, "", "", R"(, "time_scale": 0.2)"), 60, 2);
  EXPECT_NEAR(value_at(2.5, "", "", R"(, "time_scale": )" + from_to("3", "0.1")), 60, 2);
}

TEST_F(SoundDriven, AnUnknownOrCircularSoundIsLocated) {
  const auto complaints = [this](std::string_view name, std::string_view gain) {
    return messages_for(scene(mover(fmt::format(R"({{"sound": "{}", "range": [[0, 0], [1, 1]]}})", name)),
                              fmt::format(R"("sound": [{{"name": "tune", "file": "{}", "gain": {}}}])",
                                          scratch.path("tune.wav"), gain)));
  };
  EXPECT_THAT(
      complaints("tuen", "1"),
      one_message(
          R"(position.sound: no track or video of this scene is called "tuen"; did you mean "tune"?)"));
  EXPECT_THAT(complaints("tune", R"({"sound": "tune", "range": [0, 1]})"),
              testing::Contains(testing::HasSubstr("circular")));
}

TEST(Morphs, AWholePathOrGradientTakesKeyframes) {
  const std::string triangle = "[[20, 20], [80, 20], [20, 80]]";
  const std::string square = "[[20, 20], [80, 20], [80, 80], [20, 80]]";
  const std::string polygon = fmt::format(R"({{"type": "polygon", "path": {}}})", from_to(triangle, square));
  for (const int frame : {0, 30, 60}) EXPECT_NEAR(light_in(drawn(polygon, frame)), 1800 + 30 * frame, 3);
  const std::string gradient = fmt::format(R"({{"type": "gradient", "colors": {}}})",
                                           from_to(R"(["red", "blue"])", R"(["black", "white", "black"])"));
  EXPECT_LE(difference(drawn(gradient), drawn(R"({"type": "gradient", "colors": ["red", "blue"]})")), 1);
  EXPECT_LE(difference(pixel_at(drawn(gradient, 30), 9, 50), {191, 128, 191, 255}), 3);
  const std::string lift = surface(R"("response": "slide", "path": )" +
                                   from_to("[[-9, -5], [9, -5]]", "[[-9, 30], [0, 30], [9, 30]]"));
  EXPECT_NEAR(
      particle_at(lift + ", " + shot(R"("speed": 0, "gravity": [0, -500], "collide": true)"), 3).position.y,
      30, 0.01);
  EXPECT_THAT(messages_for(scene(replace_all(polygon, "[80, 80]", R"([80, "x"])"))),
              one_message("layers[0].path.keys[1].value[2][1]: expected a number"));
}

}  // namespace

}  // namespace fxreel::test
