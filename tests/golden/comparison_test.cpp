#include "golden/comparison.hpp"

#include "support/golden_fixture.hpp"

namespace fxreel::test {
namespace {

constexpr Pixel mid_grey{100, 100, 100, 255};

Image plain(Pixel fill = mid_grey) { return Image({64, 48}, fill); }

Image with_patch(int left, int top, PixelSize size, Pixel color, Image image = plain()) {
  for (int y = top; y < top + size.height; ++y) {
    for (int x = left; x < left + size.width; ++x) image.at(x, y) = color;
  }
  return image;
}

/// One pixel in each 8 x 8: 48 of them.
Image speckled(Pixel color) {
  Image image = plain();
  for (int y = 0; y < image.height(); y += 8) {
    for (int x = 0; x < image.width(); x += 8) image.at(x, y) = color;
  }
  return image;
}

bool passes(const Image& actual, const Tolerance& tolerance = {}) {
  return Comparison(plain(), actual, tolerance).within_tolerance();
}

TEST(Comparison, MeasuresAKnownPatch) {
  const Image expected = plain();
  const Image actual =
      with_patch(21, 11, {1, 1}, {100, 150, 100, 255}, with_patch(12, 10, {8, 4}, {110, 100, 100, 255}));
  const Comparison comparison(expected, actual, {});
  EXPECT_EQ(comparison.difference().differing, 33);
  EXPECT_EQ(comparison.difference().channel, 50);
  EXPECT_EQ(comparison.difference().density, 33.0 / 256);  // the window slides, so it holds them all
  EXPECT_EQ(comparison.difference().worst, (Vec2{21, 11}));
  EXPECT_EQ(comparison.sentence(), "33 pixels differ (1.07%), by up to 50 levels");
  EXPECT_EQ(comparison.picture().at(12, 10).r, 255);
  EXPECT_LT(comparison.picture().at(11, 10).r, 80);
}

TEST(Comparison, ByDefaultOneLevelInOnePixelFailsInAnyChannel) {
  EXPECT_TRUE(passes(plain()));
  for (const Pixel off :
       {Pixel{101, 100, 100, 255}, {100, 99, 100, 255}, {100, 100, 101, 255}, {100, 100, 100, 254}})
    EXPECT_FALSE(passes(with_patch(63, 47, {1, 1}, off))) << off;
}

TEST(Comparison, ColourThatCannotShowDoesNotCount) {
  EXPECT_TRUE(Comparison(plain({255, 0, 0, 0}), plain({0, 0, 0, 0}), {}).within_tolerance());
  EXPECT_FALSE(Comparison(plain({0, 0, 0, 1}), plain({0, 0, 0, 0}), {}).within_tolerance());
}

TEST(Comparison, RoundingForgivesOnlyScatteredSingleLevels) {
  const Tolerance rounding{.rounding = true};
  EXPECT_TRUE(passes(speckled({101, 99, 100, 255}), rounding));
  EXPECT_FALSE(passes(speckled({102, 100, 100, 255}), rounding));
  EXPECT_TRUE(passes(with_patch(12, 14, {8, 4}, {101, 100, 100, 255}), rounding));
  EXPECT_FALSE(passes(with_patch(12, 14, {11, 3}, {101, 100, 100, 255}), rounding));
}

TEST(Comparison, ChannelAndCountAreInclusiveLimits) {
  const Image actual = speckled({105, 100, 100, 255});
  EXPECT_TRUE(passes(actual, {.channel = 5}));
  EXPECT_FALSE(passes(actual, {.channel = 4}));
  EXPECT_TRUE(passes(actual, {.pixels = 48}));
  EXPECT_FALSE(passes(actual, {.pixels = 47}));
}

TEST(Comparison, DensityTellsAClusterFromAsManyScatteredPixels) {
  EXPECT_TRUE(passes(speckled(white), {.density = 0.1}));
  EXPECT_FALSE(passes(with_patch(12, 13, {8, 6}, white), {.density = 0.1}));
  EXPECT_FALSE(passes(speckled(white), {.pixels = 47, .density = 0.1}));
}

TEST(Comparison, PerceptualDistanceIsOklab) {
  EXPECT_NEAR(perceptual_distance(black, white), 100, 0.01);
  EXPECT_NEAR(perceptual_distance(black, red), 100 * std::hypot(0.62796, 0.22486, 0.12585), 0.01);
  EXPECT_NEAR(perceptual_distance(black, {0, 0, 0, 0}), 100, 0.01);  // it shows over white
  EXPECT_TRUE(passes(plain({103, 103, 103, 255}), {.perceptual = 2}));
  EXPECT_FALSE(passes(plain({110, 110, 110, 255}), {.perceptual = 2}));
}

TEST(Comparison, MasksHideJustWhatTheyCover) {
  const Image actual = with_patch(40, 8, {8, 4}, red);
  EXPECT_TRUE(passes(actual, {.ignore = {{{40, 8}, {8, 4}}}}));
  EXPECT_FALSE(passes(actual, {.ignore = {{{40, 8}, {7, 4}}}}));
  const auto quarter = [](int x, int y) {
    return ImageFile{
        "", std::make_shared<Texture>(Texture{with_patch(x, y, {1, 1}, white, Image({2, 2}, black))})};
  };
  EXPECT_TRUE(passes(actual, {.mask = quarter(1, 0)}));
  EXPECT_FALSE(passes(actual, {.mask = quarter(1, 1)}));
}

TEST(Comparison, AMaskOverEverythingCannotPass) {
  EXPECT_FALSE(passes(plain(), {.ignore = {{{-5, -5}, {1e6, 1e6}}}}));
}

class Diff : public testing::Test {
 protected:
  Diff() {
    scratch.write("a.png", plain());
    scratch.write("b.png", with_patch(40, 8, {8, 4}, {110, 100, 100, 255}));
  }
  Finished diff(const std::string& words) const { return run(scratch, "fxreel diff " + words); }

  Scratch scratch;
};

TEST_F(Diff, SaysHowImagesDifferAndDrawsIt) {
  EXPECT_TRUE(ends(diff("a.png a.png"), 0, "identical"));
  EXPECT_TRUE(
      ends(diff("a.png b.png -o d.png --report r"), 1, "32 pixels differ (1.04%), by up to 10 levels"));
  EXPECT_EQ(scratch.read_image("d.png").at(40, 8).r, 255);
  EXPECT_THAT(scratch.files("r"), testing::Contains("index.html"));
  EXPECT_EQ(*diff("a.png b.png --json").json().find("difference")->find("differing"), 32);
}

TEST_F(Diff, TakesEachToleranceAsAnOption) {
  scratch.write("mask.png", with_patch(32, 0, {32, 24}, white, plain(black)));
  scratch.write("noise.png", speckled({101, 100, 100, 255}));
  for (const char* option : {"--channel 10", "--pixels 32", "--density 0.125", "--perceptual 3",
                             "--mask mask.png", "--ignore 40,8,8,4"})
    EXPECT_EQ(diff(std::string("a.png b.png ") + option).code, 0) << option;
  EXPECT_EQ(diff("a.png noise.png").code, 1);
  EXPECT_TRUE(ends(diff("a.png noise.png --rounding"), 0, "within the tolerance"));
}

TEST_F(Diff, ReadsAnotherProgramsFiles) {
  run_ok(scratch, "ffmpeg -v error -i b.png -pix_fmt rgba b.tiff");
  EXPECT_TRUE(ends(diff("b.png b.tiff"), 0, "identical"));
}

TEST_F(Diff, GivesEachProblemItsOwnWordsAndCode) {
  scratch.write("small.png", Image({8, 8}, mid_grey));
  EXPECT_TRUE(ends(diff("a.png small.png -o d.png"), 1, "size mismatch: expected 64x48, found 8x8"));
  EXPECT_TRUE(ends(diff("a.png none.png"), 3, "cannot read none.png"));
  EXPECT_TRUE(ends(diff("a.png b.png --channel 256"), 2, "from 0 to 255"));
  EXPECT_TRUE(ends(diff("a.png b.png --ignore 1,2,3"), 2, "X,Y,W,H"));
  EXPECT_TRUE(ends(diff("a.png b.png -o ./a.png"), 2, "would overwrite"));
  EXPECT_TRUE(ends(diff("a.png b.png -o a.png/d.png"), 5, "cannot write"));
}

}  // namespace
}  // namespace fxreel::test
