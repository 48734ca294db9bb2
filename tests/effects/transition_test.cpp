#include <gmock/gmock.h>

#include "effects/transition_types.hpp"
#include "support/scratch.hpp"
#include "support/shot_scenes.hpp"

namespace fxreel::test {
namespace {

/// The transition runs from frame 10 to frame 20.
std::string red_to_blue(std::string_view transition, std::string_view alpha = "",
                        std::string_view more = "") {
  return sequence_of(flat_shot(fmt::format("#ff0000{}", alpha)) + "," +
                         flat_shot(fmt::format("#0000ff{}", alpha),
                                   fmt::format(R"("transition": {{"duration": 1, {}}})", transition)),
                     more);
}

std::ptrdiff_t pixels_of(Pixel color, const Image& image) {
  return std::ranges::count(image.pixels(), color);
}
constexpr std::ptrdiff_t all_pixels = 3200;

TEST(Transition, ACrossFadeMixesInProportion) {
  EXPECT_LE(difference(pixel_at(render(red_to_blue(R"("type": "cross_fade")"), 12), 5, 5), {204, 0, 51, 255}),
            1);
  EXPECT_LE(difference(pixel_at(render(red_to_blue(R"("type": "cross_fade", "ease": "quad_in")"), 15), 5, 5),
                       {191, 0, 64, 255}),
            1);
}

TEST(Transition, AFadeGoesThroughItsColour) {
  const std::vector<Image> frames =
      render_frames(load(red_to_blue(R"("type": "fade", "color": "lime")")), {11, 15, 18});
  EXPECT_LE(difference(pixel_at(frames[0], 5, 5), {204, 51, 0, 255}), 1);
  EXPECT_EQ(pixels_of(green, frames[1]), all_pixels);
  EXPECT_LE(difference(pixel_at(frames[2], 5, 5), {0, 102, 153, 255}), 1);
}

TEST(Transition, IntoAFirstShotItOpensFromTheColourOrTheBackground) {
  const LoadedScene fade = load(sequence_of(flat_shot("white", R"("transition": "fade")")));
  EXPECT_EQ(fade.scene->settings.duration, 2);
  EXPECT_EQ(pixel_at(render(fade, 0), 5, 5), black);
  EXPECT_LE(difference(pixel_at(render(fade, 2), 5, 5), {51, 51, 51, 255}), 1);
  const Image wiped =
      render(sequence_of(flat_shot("white", R"("transition": {"type": "wipe", "duration": 1})"),
                         R"("background": "red")"),
             5);
  EXPECT_EQ(pixels_of(red, wiped), all_pixels / 2);
}

TEST(Transition, AWipeTravelsAtItsAngle) {
  const Image right = render(red_to_blue(R"("type": "wipe")"), 15);
  EXPECT_EQ(pixel_at(right, 39, 9), blue);
  EXPECT_EQ(pixel_at(right, 40, 9), red);
  const Image up = render(red_to_blue(R"("type": "wipe", "angle": 90, "softness": 20)"), 15);
  EXPECT_EQ(pixel_at(up, 70, 9), blue);
  EXPECT_EQ(pixel_at(up, 70, 30), red);
  EXPECT_NEAR(pixel_at(up, 70, 24).r, 209, 2);  // a smooth step, 72.5% of the way
}

TEST(Transition, ASlideCarriesBothPicturesWithNoSeam) {
  const auto marked = [](std::string_view color, std::string_view more) {
    return fmt::format(R"({{"duration": 2, {} "scene": {{"canvas": [80, 40], "background": "{}", "layers": [
        {{"type": "rect", "size": [4, 4], "position": [40, 20]}}, {{"type": "rect", "size": [30, 40], "position": [-15, 20]}}]}}}})",
                       more, color);
  };
  const auto slid = [&](std::string_view keys) {
    return render(
        sequence_of(
            marked("red", "") + "," +
            marked("blue",
                   fmt::format(R"("transition": {{"type": "slide", "duration": 1, "ease": "linear", {}}},)",
                               keys))),
        16);
  };
  const Image pushed = slid("");  // by 48 pixels; what lies beside the incoming frame stays hidden
  EXPECT_EQ(pixels_of(red, pushed), 32 * 40);
  EXPECT_EQ(pixels_of(blue, pushed), 48 * 40 - 16);
  EXPECT_EQ(pixel_at(pushed, 72, 20), white);
  const Image covered = slid(R"("direction": "down", "push": false)");  // by 24
  EXPECT_EQ(pixel_at(covered, 40, 36), white);
  EXPECT_EQ(pixels_of(red, covered), 16 * 80);
}

TEST(Transition, AGridTakesTheOutgoingShotAwayOrBringsTheIncomingOne) {
  for (const std::string_view reverse : {"false", "true"}) {
    const Image image = render(
        red_to_blue(fmt::format(R"("type": "turn_off_tiles", "grid": [10, 5], "reverse": {})", reverse)), 12);
    EXPECT_EQ(pixels_of(blue, image), all_pixels / 5) << reverse;
    EXPECT_EQ(pixels_of(red, image), all_pixels * 4 / 5) << reverse;
  }
}

TEST(Transition, EachStartsOnOneShotAndEndsOnTheOtherWithAlphaToo) {
  for (const TransitionType& type : transition_types().subspan(1)) {
    const std::string text = red_to_blue(
        fmt::format(R"("type": "{}"{})", type.name,
                    type.name == "shader"
                        ? fmt::format(R"(, "file": "{}")", project_path("scenes/art/diamonds.glsl"))
                        : ""),
        "80", R"("background": "transparent")");
    const std::vector<Image> frames =
        render_frames(load(text, {.set = {"fps=1000"}}), {999, 1000, 1001, 1999, 2000});
    EXPECT_LE(difference(frames[0], frames[1]), 1) << type.name;
    EXPECT_EQ(pixel_at(frames[4], 5, 5), (Pixel{0, 0, 255, 128})) << type.name;
    EXPECT_LE(difference(pixel_at(frames[2], 40, 22), pixel_at(frames[0], 40, 22)), 2) << type.name;
    EXPECT_LE(difference(pixel_at(frames[3], 40, 22), pixel_at(frames[4], 40, 22)), 2) << type.name;
  }
}

TEST(Transition, OnlyEffectsThatClearThePictureWillDo) {
  using testing::ElementsAre;
  using testing::EndsWith;
  EXPECT_THAT(messages_for(red_to_blue(R"("type": "ripple")")),
              ElementsAre(EndsWith(
                  R"(shots[1].transition: the effect "ripple" does not clear the picture; those that do are )"
                  "dissolve, page_turn, turn_off_tiles, split_rows, split_cols and fade_tiles")));
  EXPECT_THAT(messages_for(red_to_blue(R"("type": "split_rows", "distance": 79)")),
              ElementsAre(EndsWith("leaves part of the outgoing shot in view at its end")));
  EXPECT_THAT(messages_for(red_to_blue(R"("type": "cross-fade")")),
              ElementsAre(EndsWith(R"(did you mean "cross_fade"?)")));
  EXPECT_THAT(messages_for(red_to_blue(R"("type": "wipe", "angel": 3)")),
              ElementsAre(EndsWith(R"(shots[1].transition.angel: unknown key; did you mean "angle"?)")));
}

}  // namespace
}  // namespace fxreel::test
