#include <fmt/format.h>
#include <gmock/gmock.h>

#include "compose/composer.hpp"
#include "render/frame_sampler.hpp"
#include "support/hose_scenes.hpp"
#include "support/pictures.hpp"

namespace fxreel::test {
namespace {

constexpr std::string_view window =
    R"({"type": "rect", "name": "m", "size": [40, 20], "position": [60, 50], "color": "#808080"})";

std::string sheet_with(std::string_view keys) {
  return fmt::format(R"({{"type": "rect", "color": "red", {}}})", keys);
}

Image masked_by(std::string_view mask, std::string_view key) {
  return drawn(fmt::format("{}, {}", sheet_with(fmt::format(R"("mask": {})", key)), mask), 0,
               R"("background": "blue")");
}

TEST(Masks, GoByAlphaOrLumaAndHideTheirLayer) {
  const Image alpha = masked_by(window, R"("m")");
  EXPECT_EQ(lit_box(alpha), (Rect{{40, 40}, {80, 60}}));
  EXPECT_THAT(colors_in(alpha), testing::ElementsAre("#0000ffff", "#ff0000ff"));
  EXPECT_LE(difference(pixel_at(masked_by(window, R"({"layer": "m", "mode": "luma"})"), 60, 50),
                       {128, 0, 127, 255}),
            1);
  const Image inverted = masked_by(window, R"({"layer": "m", "invert": true})");
  EXPECT_EQ(pixel_at(inverted, 60, 50), blue);
  EXPECT_EQ(pixel_at(inverted, 150, 50), red);
  EXPECT_EQ(pixel_at(masked_by(window, R"({"layer": "m", "show": true})"), 60, 50),
            (Pixel{128, 128, 128, 255}));
}

TEST(Masks, TakeOverridesInTheirShortFormToo) {
  const std::string layers = fmt::format("{}, {}", sheet_with(R"("name": "sheet", "mask": "m")"), window);
  const Image image =
      render(load(scene(layers, R"("canvas": [200, 100])"), {.set = {"sheet.mask.invert=true"}}), 0);
  EXPECT_EQ(red_at(image, 60, 50), 0);
  EXPECT_EQ(red_at(image, 150, 50), 255);
}

TEST(Masks, MayBeParticlesInAnotherBranch) {
  const std::string mask =
      R"({"type": "group", "position": [100, 0], "opacity": 0, "children": [)" +
      shot(R"("position": [20, 50], "speed": 0, "size": 20, "shape": "square", "blend": "add")") + "]}";
  EXPECT_EQ(lit_box(masked_by(mask, R"("h")")), (Rect{{110, 40}, {130, 60}}));
}

TEST(Masks, AnAbsentOneShowsNothingOrAll) {
  const std::string late = replace_all(std::string(window), R"("size")", R"("start": 1, "size")");
  EXPECT_THAT(colors_in(masked_by(late, R"("m")")), testing::ElementsAre("#0000ffff"));
  EXPECT_THAT(colors_in(masked_by(late, R"({"layer": "m", "invert": true})")),
              testing::ElementsAre("#ff0000ff"));
}

TEST(Masks, LeaveBlendsAndFiltersAsTheyWouldBe) {
  const auto picture = [](std::string_view more) {
    return drawn(
        fmt::format(
            R"({{"type": "circle", "radius": 20, "position": [25, 50], "blend": "multiply", "color": "#f80", "effects": [{{"type": "blur", "radius": 6}}] {}}})",
            more),
        0, R"("background": "#ccc")");
  };
  const Image plain = picture("");
  const Image masked = picture(fmt::format(R"(, "mask": "m"}}, {} )", window.substr(0, window.size() - 1)));
  for (const int x : {40, 45, 55})
    EXPECT_LE(difference(pixel_at(masked, x, 59), pixel_at(plain, x, 59)), 1) << x;
  EXPECT_EQ(pixel_at(masked, 39, 50), (Pixel{204, 204, 204, 255}));
}

TEST(Masks, DrawOnlyWhereBothLayersReach) {
  const LoadedScene loaded = load(scene(sheet_with(R"("mask": "m", "size": [400, 10], "position": [0, 50])") +
                                        ", " + std::string(window)));
  int draws = 0;
  for (const Pass& pass : Composer().plan(FrameSampler(loaded, Quality::standard).expose(0)).passes) {
    const auto* draw = std::get_if<DrawPass>(&pass);
    if (draw == nullptr) continue;
    ++draws;
    EXPECT_EQ(draw->area.size(), (PixelSize{40, 10}));
  }
  EXPECT_EQ(draws, 3);
}

TEST(Masks, CirclesAndEndlessGrowthAreRefused) {
  EXPECT_THAT(
      messages_for(scene(
          R"({"type": "rect", "name": "a", "mask": "b"}, {"type": "rect", "name": "b", "mask": {"layer": "a"}})")),
      one_message(".mask: this is circular: "));
  EXPECT_THAT(
      messages_for(scene(
          R"({"type": "group", "name": "g", "children": [{"type": "rect", "name": "c", "mask": "g"}]})")),
      one_message("layers[0].children[0].mask: this is circular: c -> g -> c"));
  EXPECT_THAT(
      messages_for(scene(R"({"type": "group", "mask": "c", "children": [{"type": "rect", "name": "c"}]})")),
      testing::IsEmpty());
  std::string doubling = R"({"type": "rect", "name": "0"})";
  for (int i = 1; i < 30; ++i)
    doubling += fmt::format(
        R"(, {{"type": "rect", "name": "{0}", "mask": "{1}", "children": [{{"type": "rect", "mask": "{1}"}}]}})",
        i, i - 1);
  EXPECT_THAT(messages_for(scene(doubling)), one_message("passes that limit"));
}

TEST(Blends, EraseCutsItsEarlierSiblingsAndSubtractDarkens) {
  const std::string cut = sheet_with(R"("seed": 0)") +
                          R"(, {"type": "rect", "size": [20, 20], "position": [50, 50], "blend": "erase"})";
  const Image in_group =
      drawn(R"({"type": "rect", "color": "lime"}, {"type": "group", "children": [)" + cut + "]}");
  EXPECT_EQ(pixel_at(in_group, 50, 50), green);
  EXPECT_EQ(pixel_at(in_group, 80, 50), red);
  EXPECT_EQ(pixel_at(drawn(cut, 0, R"("background": "blue")"), 50, 50), blue);
  EXPECT_EQ(pixel_at(drawn(cut, 0, R"("background": "transparent")"), 50, 50).a, 0);
  EXPECT_EQ(pixel_at(drawn(R"({"type": "rect", "color": "#4080c0", "blend": "subtract"})", 0,
                           R"("background": "#a0a0a0")"),
                     9, 9),
            (Pixel{96, 32, 0, 255}));
}

TEST(Visible, HidesALayerItsChildrenAndItsLight) {
  EXPECT_EQ(light_in(drawn(R"({"type": "rect", "visible": false, "children": [{"type": "rect"}]})")), 0);
  EXPECT_EQ(
      light_in(drawn(
          R"({"type": "rect"}, {"type": "darkness"}, {"type": "group", "visible": false, "children": [{"type": "light"}]})")),
      0);
}

}  // namespace

}  // namespace fxreel::test
