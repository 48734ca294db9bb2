#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "base/text.hpp"
#include "compose/composer.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"
#include "view/picture_of.hpp"

namespace fxreel::test {
namespace {

constexpr auto lamp_layer = R"({"type": "rect", "size": [16, 16], "position": [120, 80]})";

std::string finished(std::string_view layers, std::string_view effects, std::string_view settings = "") {
  return scene(layers, fmt::format(R"("canvas": [240, 160], "effects": [{}], {})", effects, settings));
}

std::string finished_group(std::string_view layers, std::string_view effects) {
  return fmt::format(R"({{"type": "group", "children": [{}], "effects": [{}]}})", layers, effects);
}

Pixel graded_pixel(std::string_view color, std::string_view keys) {
  return render(finished("", fmt::format(R"({{"type": "grade", {}}})", keys),
                         fmt::format(R"("background": "{}")", color)))
      .at(3, 3);
}

double red_deviation(const Image& image) {
  const double mean = light_in(image) * 255 / static_cast<double>(image.size().area());
  double squares = 0;
  for (const Pixel pixel : image.pixels()) squares += (pixel.r - mean) * (pixel.r - mean);
  return std::sqrt(squares / static_cast<double>(image.size().area()));
}

/// Straight alpha, laid over a grey.
Image over_grey(Image image, int level) {
  for (Pixel& pixel : image.pixels()) {
    const auto mixed = [&](int channel) {
      return static_cast<std::uint8_t>((channel * pixel.a + level * (255 - pixel.a) + 127) / 255);
    };
    pixel = {mixed(pixel.r), mixed(pixel.g), mixed(pixel.b), 255};
  }
  return image;
}

TEST(Blur, TurnsAnEdgeIntoTheErrorFunctionAtAnyRadiusAndScale) {
  for (const int scale : {1, 3}) {
    for (const double radius : {1.2, 2.7, 5.0, 11.0, 24.0}) {
      const Image image = render(load(finished(R"({"type": "rect", "size": [121, 160], "pin": "left"})",
                                               fmt::format(R"({{"type": "blur", "radius": {}}})", radius)),
                                      {PixelSize{240 * scale, 160 * scale}}));
      double worst = 0;
      for (int x = 0; x < image.width(); ++x) {
        const double expected = 127.5 * std::erfc(((x + 0.5) / scale - 121) / radius / std::numbers::sqrt2);
        worst = std::max(worst, std::abs(image.at(x, 1).r - expected));
      }
      EXPECT_LE(worst, 4) << radius << " at " << scale;
    }
  }
}

TEST(Blur, KeepsTheLightAndLeavesNoDarkFringeOrEdge) {
  constexpr auto blur = R"({"type": "blur", "radius": 6})";
  const Image image =
      render(finished(finished_group(lamp_layer, blur), "", R"("background": "transparent")"));
  EXPECT_NEAR(light_in(over_grey(image, 0)), 16 * 16, 1.5);
  EXPECT_EQ(difference(over_grey(image, 255), Image(image.size(), white)), 0);
  const Image plain = render(load(finished(finished_group(R"({"type": "rect", "size": "frame"})", blur), ""),
                                  {PixelSize{251, 163}}));
  EXPECT_LE(difference(plain, Image(plain.size(), white)), 1);
}

TEST(Blur, ScalesWithItsLayer) {
  const auto square = [](int side, int scale, int radius) {
    return render(finished(fmt::format(R"({{"type": "rect", "size": [{0}, {0}], "scale": {1}, "pin": "center",
                                           "effects": [{{"type": "blur", "radius": {2}}}]}})",
                                       side, scale, radius),
                           ""));
  };
  EXPECT_LE(difference(square(10, 4, 1), square(40, 1, 4)), 1);
}

TEST(Bloom, AddsTheLightThatPassesTheThreshold) {
  const auto level = [](std::string_view keys) {
    return render(finished("", fmt::format(R"({{"type": "bloom", {}}})", keys), R"("background": "#808080")"))
        .at(9, 9)
        .r;
  };
  const auto with_glow = [](double share) {
    const double light = std::pow(128 / 255.0, 2);
    return 255 * std::sqrt(1 - (1 - light) * std::exp(-share * light));
  };
  EXPECT_EQ(level(R"("threshold": 0.51)"), 128);
  EXPECT_NEAR(level(R"("threshold": 0.2)"), with_glow(1), 1);
  EXPECT_NEAR(level(R"("threshold": 0.302, "knee": 0.4, "intensity": 5)"), with_glow(2.5), 3);
}

TEST(Bloom, IsRoundAndFallsOffWithoutAnEnd) {
  const Image image = render(finished(finished_group(lamp_layer, R"({"type": "bloom", "radius": 16})"), ""));
  EXPECT_GT(image.at(140, 80).r, 30);
  EXPECT_NEAR(image.at(145, 80).r, image.at(135, 100).r, 3);  // both about 25.5 from the middle
  for (int x = 140; x < 239; ++x) EXPECT_NEAR(image.at(x, 80).r - image.at(x + 1, 80).r, 2, 3) << x;
  EXPECT_EQ(image.at(239, 80), black);
}

TEST(Bloom, WithHdrTellsBrighterThanWhiteFromWhite) {
  const auto glow = [](int lamps, bool hdr) {
    std::string layers;
    for (int i = 0; i < lamps; ++i) layers += replace_all(lamp_layer, "}", R"(, "blend": "add"},)");
    return render(finished(layers, R"({"type": "bloom", "threshold": 1, "intensity": 0.1})",
                           fmt::format(R"("hdr": {})", hdr)))
        .at(135, 80)
        .r;
  };
  EXPECT_EQ(glow(1, true), 0);
  EXPECT_EQ(glow(4, false), 0);
  EXPECT_GT(glow(2, true), 20);
  EXPECT_NEAR(glow(8, true), 2 * glow(2, true), 3);
}

TEST(Vignette, FollowsItsCurveOverTheFrameOrTheLayersBox) {
  constexpr auto shade = R"({"type": "vignette", "amount": 0.8, "radius": 0.25, "softness": 0.5})";
  const Image whole = render(finished("", shade, R"("background": "white")"));
  const Image own =
      render(finished(fmt::format(R"({{"type": "rect", "size": [120, 60], "rotation": 90, "pin": "center",
                                                    "effects": [{}]}})",
                                  shade),
                      "", R"("background": "blue")"));
  EXPECT_EQ(whole.at(120, 80), white);
  EXPECT_NEAR(whole.at(180, 119).r, 255 * 0.6, 1);  // half way to the corner
  EXPECT_NEAR(whole.at(0, 0).r, 255 * 0.2, 1);
  EXPECT_NEAR(own.at(135, 110).r, 255 * 0.6, 8);
  EXPECT_EQ(own.at(151, 139), blue);
}

TEST(Grade, GivesKnownColours) {
  for (const auto& [color, keys, expected] : std::vector<std::tuple<std::string, std::string, Pixel>>{
           {"#404040", R"("exposure": 2.2)", {128, 128, 128, 255}},
           {"red", R"("saturation": 0)", {54, 54, 54, 255}},
           {"#60a080", R"("contrast": 2)", {64, 192, 128, 255}},
           {"#404040", R"("gamma": 2)", {128, 128, 128, 255}},
           {"#ff0000", R"("color": "#804020", "lift": "#102030")", {128, 32, 48, 255}},
           {"#808080", R"("temperature": 1)", {150, 125, 88, 255}},
           {"#a08080", R"("hue": 120)", {112, 144, 112, 255}},
           {"#ff4000", R"("shoulder": 0.5)", {191, 64, 0, 255}}})
    EXPECT_LE(difference(graded_pixel(color, keys), expected), 1) << keys;
}

TEST(Grade, WorksOnStraightColourAndKeepsAlpha) {
  const Image image =
      render(finished(R"({"type": "rect", "size": [8, 8], "color": "#40404080", "pin": "center"})",
                      R"({"type": "grade", "lift": "red"})", R"("background": "transparent")"));
  EXPECT_LE(difference(image.at(120, 80), {255, 64, 64, 128}), 2);
  EXPECT_EQ(image.at(0, 0), Pixel{});
}

TEST(Grain, HasItsDeviationAndChangesAtItsRate) {
  const auto frames = [](std::string_view keys) {
    return render_frames(load(finished("", fmt::format(R"({{"type": "grain", "amount": 0.05, {}}})", keys),
                                       R"("background": "#808080")")),
                         {0, 1, 2});
  };
  const std::vector<Image> each = frames("");
  EXPECT_NEAR(red_deviation(each[0]), 0.05 * 255, 0.3);
  EXPECT_NEAR(light_in(each[0]) / (240 * 160), 128 / 255.0, 0.002);
  EXPECT_NE(each[0], each[1]);
  const std::vector<Image> slow = frames(R"("rate": 30, "size": 0.5)");
  EXPECT_NEAR(red_deviation(slow[0]), 0.025 * 255, 0.3);
  EXPECT_EQ(slow[0], slow[1]);
  EXPECT_NE(slow[1], slow[2]);
}

TEST(Filters, LookTheSameAtEveryResolution) {
  for (const std::string_view effect : {R"({"type": "bloom", "intensity": 3})", R"({"type": "blur"})",
                                        R"({"type": "vignette"})", R"({"type": "grain", "size": 6})"}) {
    const std::string text = finished(lamp_layer, effect, R"("background": "#303040")");
    EXPECT_LE(difference(halved(render(load(text, {PixelSize{720, 480}}))),
                         render(load(text, {PixelSize{360, 240}}))),
              8)
        << effect;
  }
}

TEST(Filters, OnTransparentOutputMatchADirectRender) {
  const auto check = [](std::string_view effects, int level) {
    const auto on = [&](const std::string& background) {
      return render(finished(lamp_layer, effects, fmt::format(R"("background": "{}")", background)));
    };
    EXPECT_LE(
        difference(over_grey(on("transparent"), level), on(fmt::format("#{0:02x}{0:02x}{0:02x}", level))), 2)
        << effects << " over " << level;
  };
  check(R"({"type": "bloom", "color": "orange"})", 0);
  for (const int level : {0, 128, 255})
    check(R"({"type": "blur"}, {"type": "vignette", "color": "navy"})", level);
}

TEST(Filters, NeighboursThatReadOnePixelShareAPass) {
  const auto full_size_draws = [](std::string_view effects) {
    const LoadedScene loaded = load(finished("", effects));
    const Plan plan = Composer().plan({{240, 160}, {{picture_of(Sample(loaded, 0).world(), 0, {240, 160})}}});
    return std::ranges::count_if(plan.passes, [](const Pass& pass) {
      const auto* draw = std::get_if<DrawPass>(&pass);
      return draw != nullptr && draw->target.size.width == 240;
    });
  };
  EXPECT_EQ(
      full_size_draws(R"({"type": "bloom"}, {"type": "grade"}, {"type": "vignette"}, {"type": "grain"})"), 1);
  EXPECT_EQ(full_size_draws(R"({"type": "grade"}, {"type": "blur"}, {"type": "grain"})"), 2);
  EXPECT_EQ(full_size_draws(R"({"type": "bloom", "intensity": 0}, {"type": "blur", "radius": 0})"), 0);
}

TEST(Filters, ApplyInOrderWithEachOtherAndWithGrids) {
  constexpr auto redden = R"({"type": "grade", "lift": "red"})";
  constexpr auto grey = R"({"type": "grade", "saturation": 0})";
  constexpr auto clear = R"({"type": "turn_off_tiles", "grid": [2, 1], "start": -1, "duration": 1.5})";
  const auto ends = [](std::string_view first, std::string_view second) {
    const Image image = render(finished("", fmt::format("{}, {}", first, second)));
    return std::vector{image.at(60, 80), image.at(180, 80)};
  };
  EXPECT_EQ(ends(grey, redden).front(), red);
  EXPECT_LE(difference(ends(redden, grey).front(), {54, 54, 54, 255}), 1);
  EXPECT_THAT(ends(redden, clear), testing::UnorderedElementsAre(red, black));
  EXPECT_THAT(ends(clear, redden), testing::Each(red));
}

TEST(Filters, FadeWithTheirEnvelopeAndStayInsideTheBars) {
  const LoadedScene loaded =
      load(finished("", R"({"type": "grade", "lift": "white", "duration": 1, "envelope": "in"})",
                    R"("fit": "contain")"),
           {PixelSize{300, 160}});
  const std::vector<Image> frames = render_frames(loaded, {0, 15, 120});
  EXPECT_EQ(frames[0].at(30, 0), black);
  EXPECT_NEAR(frames[1].at(30, 0).r, 64, 1);
  EXPECT_EQ(frames[2].at(30, 0), white);
  EXPECT_EQ(frames[2].at(29, 0), black);
}

TEST(Filters, GiveTheSameFrameWhateverCameBeforeAndOnEitherBackend) {
  const LoadedScene loaded = load_file(
      project_path("scenes/titles.json"),
      {PixelSize{243, 137}, {R"(above.effects=[{"type": "blur", "radius": 9}, {"type": "grain"}])"}});
  Renderer fresh(Backend::egl, 1);
  const Image alone = render_frames(loaded, {70}, Quality::standard, fresh).front();
  EXPECT_EQ(render_frames(loaded, {20, 68, 69, 70, 200, 70}).back(), alone);
  if (!has_osmesa()) GTEST_SKIP() << "this host has no OSMesa";
  EXPECT_LE(
      difference(render_frames(loaded, {70}, Quality::standard, shared_renderer(Backend::osmesa)).front(),
                 alone),
      2);
}

}  // namespace
}  // namespace fxreel::test
