#include "import/godot/files/project.hpp"
#include "import/godot/godot_fixture.hpp"
#include "import/godot/resources/curves.hpp"
#include "import/godot/resources/textures.hpp"

namespace fxreel::test {
namespace {

class GodotResources : public GodotFixture {
 protected:
  godot::Object::Shared resource(std::string_view type, std::string_view properties,
                                 std::string_view others = "") {
    const std::string text =
        fmt::format("[gd_resource type=\"{}\" format=3]\n{}[resource]\n{}\n", type, others, properties);
    return project.open(text, source_of_file(scratch.path(fmt::format("{}.tres", ++count)))).resource();
  }

  Image image(std::string_view type, std::string_view properties, std::string_view others = "") {
    return *godot::bitmap_of(*resource(type, properties, others), context).image;
  }

  Assets assets;
  Diagnostics diagnostics;
  ImportContext context{assets, parse_json, diagnostics};
  godot::Project project{scratch.folder(), context};
  int count = 0;
};

TEST_F(GodotResources, ACurveFollowsItsTangentsAndHoldsItsEnds) {
  const auto curve = godot::curve_of(
      resource("Curve", "_data = [Vector2(0.2, 0), 0.0, 4.0, 0, 0, Vector2(0.8, 1), 0.0, 0.0, 0, 0]"));
  EXPECT_EQ(curve(0), 0);
  EXPECT_NEAR(curve(0.5), 0.8, 1e-12);  // (0 + 3 * 0.8 + 3 * 1 + 1) / 8
  EXPECT_EQ(curve(1), 1);
}

TEST_F(GodotResources, ACurveWithAWiderDomainIsNotSqueezed) {
  const auto curve = godot::curve_of(resource("Curve",
                                              "_limits = [0.0, 1.0, 0.0, 2.0]\n_data = [Vector2(0, 0), 0.0, "
                                              "0.5, 0, 1, Vector2(2, 1), 0.5, 0.0, 1, 0]"));
  EXPECT_NEAR(curve(1), 0.5, 1e-12);
}

TEST_F(GodotResources, AGradientMixesByItsModeAndSpace) {
  const auto red_at_share = [&](std::string_view properties, double offset) {
    return godot::gradient_of(resource("Gradient", properties))(offset).r;
  };
  EXPECT_EQ(red_at_share("", 0.25), 0.25);
  EXPECT_EQ(red_at_share("offsets = PackedFloat32Array(1, 0)", 0.25), 0.75);
  EXPECT_EQ(red_at_share("interpolation_mode = 1", 0.99), 0);
  EXPECT_NEAR(red_at_share("interpolation_mode = 2", 0.25), 0.203125, 1e-12);
  EXPECT_NEAR(red_at_share("interpolation_color_space = 1", 0.5), 0.7354, 1e-3);
  EXPECT_NEAR(red_at_share("interpolation_color_space = 2", 0.5), 0.3886, 1e-3);
}

TEST_F(GodotResources, OnlyAnHdrTextureKeepsWhatPassesWhite) {
  const std::string bright =
      sub_resource("Gradient", "g", "colors = PackedColorArray(3, 0, 0, 1, 3, 0, 0, 1)");
  EXPECT_EQ(godot::gradient_of(resource("GradientTexture1D", "gradient = SubResource(\"g\")", bright))(0).r,
            1);
  EXPECT_EQ(godot::gradient_of(
                resource("GradientTexture1D", "gradient = SubResource(\"g\")\nuse_hdr = true", bright))(0)
                .r,
            3);
}

TEST_F(GodotResources, ARadialFillRunsFromItsCentre) {
  const Image disc = image("GradientTexture2D",
                           "gradient = SubResource(\"g\")\nwidth = 5\nheight = 5\nfill = 1\n"
                           "fill_from = Vector2(0.5, 0.5)\nfill_to = Vector2(1, 0.5)",
                           sub_resource("Gradient", "g"));
  EXPECT_EQ(disc.at(2, 2), black);
  EXPECT_EQ(disc.at(2, 1).r, 128);
  EXPECT_EQ(disc.at(0, 0), white);
}

TEST_F(GodotResources, AnAtlasTextureIsItsRegionWithinItsMargin) {
  write_quarters("a.png");
  const Image part = image(
      "AtlasTexture", "atlas = ExtResource(\"t\")\nregion = Rect2(1, 0, 1, 2)\nmargin = Rect2(1, 0, 2, 0)",
      ext_resource("Texture2D", "t", "a.png"));
  EXPECT_EQ(part.size(), (PixelSize{3, 2}));
  EXPECT_EQ(part.at(1, 0), green);
  EXPECT_EQ(part.at(1, 1), white);
  EXPECT_EQ(part.at(2, 0).a, 0);
}

TEST_F(GodotResources, SavedFloatsComeBackUnclamped) {
  const std::string points = sub_resource(
      "Image", "i",
      R"(data = {"data": PackedByteArray(0, 0, 208, 65, 0, 0, 128, 191), "format": "RGFloat", "width": 1, "height": 1})");
  EXPECT_THAT(godot::texels_of(resource("ImageTexture", "image = SubResource(\"i\")", points), context),
              testing::ElementsAre(Color{26, -1, 0, 1}));
}

TEST_F(GodotResources, SeamlessNoiseSpansBlackToWhiteAndMeetsItself) {
  const Image noise =
      image("NoiseTexture2D", "width = 64\nheight = 64\nseamless = true\nnoise = SubResource(\"n\")",
            sub_resource("FastNoiseLite", "n", "frequency = 0.03\nfractal_type = 0"));
  EXPECT_EQ(std::ranges::min(noise.pixels(), {}, &Pixel::r), black);
  EXPECT_EQ(std::ranges::max(noise.pixels(), {}, &Pixel::r), white);
  for (int y = 0; y < 64; ++y) EXPECT_LT(difference(noise.at(0, y), noise.at(63, y)), 32);
}

TEST_F(GodotResources, TexturesThatAreEndlessOrHugeAreRefused) {
  EXPECT_THROW(image("AtlasTexture", "atlas = SubResource(\"a\")",
                     sub_resource("AtlasTexture", "a", "atlas = SubResource(\"a\")")),
               InvalidInput);
  EXPECT_THROW(image("GradientTexture2D", "width = 9000\nheight = 9000"), InvalidInput);
}

}  // namespace
}  // namespace fxreel::test
