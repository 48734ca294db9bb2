#include <gmock/gmock.h>
#include <lcms2.h>

#include "assets/assets.hpp"
#include "base/handle.hpp"
#include "media/image/data_url.hpp"
#include "support/image_files.hpp"

namespace fxreel::test {
namespace {

class ImageProfiles : public ImageFiles {
 protected:
  using Profile = Handle<void, cmsCloseProfile>;
  using Curve = Handle<cmsToneCurve, cmsFreeToneCurve>;

  static constexpr Pixel stored{120, 170, 90, 255};
  static constexpr Pixel from_adobe_rgb{90, 172, 84, 255};
  static constexpr cmsCIExyY d65{0.3127, 0.3290, 1};

  ImageProfiles() {
    const Curve gamma(cmsBuildGamma(nullptr, 563.0 / 256));
    const std::array curves{gamma.get(), gamma.get(), gamma.get()};
    constexpr cmsCIExyYTRIPLE adobe{{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
    save("adobe.icc", Profile(cmsCreateRGBProfile(&d65, &adobe, curves.data())));
    scratch.write("in.png", Image({16, 16}, stored));
  }

  void save(const std::string& name, const Profile& profile) const {
    ASSERT_TRUE(cmsSaveProfileToFile(profile.get(), scratch.path(name).c_str()));
  }

  /// A press on which cyan prints as a middle grey, and no other ink shows.
  static Profile grey_press() {
    Profile profile(cmsCreateProfilePlaceholder(nullptr));
    cmsSetProfileVersion(profile.get(), 4.3);
    cmsSetDeviceClass(profile.get(), cmsSigOutputClass);
    cmsSetColorSpace(profile.get(), cmsSigCmykData);
    cmsSetPCS(profile.get(), cmsSigLabData);
    std::vector<std::uint16_t> table;
    for (int corner = 0; corner < 16; ++corner)
      table.insert(table.end(), {corner < 8 ? std::uint16_t{0xFFFF} : std::uint16_t{0x8000}, 0x8080, 0x8080});
    const Handle<cmsPipeline, cmsPipelineFree> steps(cmsPipelineAlloc(nullptr, 4, 3));
    cmsPipelineInsertStage(steps.get(), cmsAT_END, cmsStageAllocToneCurves(nullptr, 4, nullptr));
    cmsPipelineInsertStage(steps.get(), cmsAT_END, cmsStageAllocCLut16bit(nullptr, 2, 4, 3, table.data()));
    cmsPipelineInsertStage(steps.get(), cmsAT_END, cmsStageAllocToneCurves(nullptr, 3, nullptr));
    cmsWriteTag(profile.get(), cmsSigAToB0Tag, steps.get());
    return profile;
  }

  Pixel pixel_from(const std::string& command) {
    run_ok(scratch, command);
    return scratch.read_image("out").at(4, 4);
  }

  static Pixel coded(const std::string& rgb, char primaries, char transfer, char full_range = 1) {
    return decode_image(png_file(1, 8, 2, rgb, png_chunk("cICP", {primaries, transfer, 0, full_range})))
        .at(0, 0);
  }
};

TEST_F(ImageProfiles, EveryFormatFollowsItsProfile) {
  if (!imagemagick_has("lcms")) GTEST_SKIP() << "this ImageMagick embeds no profiles";
  if (!is_installed("avifenc")) GTEST_SKIP() << "this host has no avifenc";
  for (const std::string_view how :
       {"PNG24:", "PNG48:", "PNG8:", "-type TrueColor TIFF:", "-type Palette TIFF:",
        "-type TrueColor -depth 16 TIFF:", "-quality 100 JPEG:", "GIF:"}) {
    EXPECT_LE(
        difference(pixel_from(fmt::format("convert in.png -profile adobe.icc {}out", how)), from_adobe_rgb),
        how.ends_with("JPEG:") ? 3 : 1)
        << how;
    EXPECT_THAT(corrections_for(scratch.path("out")), testing::ElementsAre("image_profile")) << how;
  }
  for (const std::string_view command :
       {"cwebp -quiet -lossless in.png -o out && webpmux -set icc adobe.icc out -o out",
        "avifenc -s 10 --lossless --icc adobe.icc in.png out",
        "avifenc -s 10 -d 12 --min 0 --max 0 --icc adobe.icc in.png out"})
    EXPECT_LE(difference(pixel_from(std::string(command)), from_adobe_rgb), 1) << command;
}

TEST_F(ImageProfiles, GreyFollowsItsProfileAndKeepsItsAlpha) {
  if (!imagemagick_has("lcms")) GTEST_SKIP() << "this ImageMagick embeds no profiles";
  save("linear.icc", Profile(cmsCreateGrayProfile(&d65, Curve(cmsBuildGamma(nullptr, 1)).get())));
  scratch.write("in.png", Image({16, 16}, {55, 55, 55, 102}));
  for (const std::string_view how : {"-define png:color-type=4 PNG:", "TIFF:", "-depth 16 TIFF:"}) {
    EXPECT_EQ(pixel_from(fmt::format("convert in.png -type GrayscaleAlpha -profile linear.icc {}out", how)),
              (Pixel{128, 128, 128, 102}))
        << how;
  }
}

TEST_F(ImageProfiles, InksFollowTheirProfile) {
  if (!imagemagick_has("lcms")) GTEST_SKIP() << "this ImageMagick embeds no profiles";
  save("press.icc", grey_press());
  const auto printed = [this](std::string_view how) {
    return pixel_from(fmt::format("convert -size 16x16 xc:cyan -colorspace CMYK {}out", how));
  };
  for (const std::string_view format : {"JPEG:", "TIFF:"}) {
    EXPECT_LE(difference(printed(fmt::format("-profile press.icc {}", format)), {119, 119, 119, 255}), 2)
        << format;
    EXPECT_LE(difference(printed(format), {0, 255, 255, 255}), 3) << format;
  }
}

TEST_F(ImageProfiles, CodePointsAreFollowed) {
  if (!is_installed("avifenc")) GTEST_SKIP() << "this host has no avifenc";
  const std::string leaf{120, '\xAA', 90};
  constexpr Pixel from_display_p3{105, 172, 79, 255};
  EXPECT_LE(difference(coded(leaf, 12, 13), from_display_p3), 1);
  EXPECT_LE(difference(pixel_from("avifenc -s 10 --lossless --cicp 12/13/0 in.png out"), from_display_p3), 1);
  EXPECT_EQ(coded(leaf, 1, 13), stored);
  EXPECT_EQ(coded(leaf, 1, 1), stored);
  EXPECT_EQ(coded({55, 55, 55}, 1, 8), (Pixel{128, 128, 128, 255}));
  EXPECT_EQ(coded({16, '\xEB', 16}, 1, 13, 0), green);
}

TEST_F(ImageProfiles, HdrIsToneMapped) {
  // In PQ, 97 is 26 nits, which is a grey card, and 148 is reference white.
  EXPECT_NEAR(coded({97, 97, 97}, 9, 16).g, 105, 8);
  EXPECT_GT(coded({'\x94', '\x94', '\x94'}, 9, 16).g, 220);
}

TEST_F(ImageProfiles, SrgbAndUnusableProfilesLeaveEveryCodeValue) {
  Image colors({256, 16});
  for (int y = 0; y < colors.height(); ++y) {
    for (int x = 0; x < colors.width(); ++x) {
      colors.at(x, y) = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y * 17),
                         static_cast<std::uint8_t>(x * y), 255};
    }
  }
  scratch.write("in.png", colors);
  const Profile rounded(cmsCreate_sRGBProfile());
  constexpr cmsCIEXYZ red_in_three_digits{0.436, 0.223, 0.014};
  cmsWriteTag(rounded.get(), cmsSigRedColorantTag, &red_in_three_digits);
  save("srgb.icc", rounded);
  save("press.icc", grey_press());
  scratch.write("broken.icc", scratch.read("adobe.icc").substr(0, 200));
  for (const std::string_view name : {"srgb", "press", "broken"}) {
    run_ok(scratch,
           fmt::format("cwebp -quiet -lossless in.png -o out && webpmux -set icc {}.icc out -o out", name));
    EXPECT_EQ(scratch.read_image("out"), colors) << name;
    EXPECT_THAT(corrections_for(scratch.path("out")), testing::IsEmpty()) << name;
  }
}

TEST_F(ImageProfiles, EachSceneThatUsesAnImageHasItsCorrection) {
  if (!imagemagick_has("lcms")) GTEST_SKIP() << "this ImageMagick embeds no profiles";
  run_ok(scratch, "convert in.png -profile adobe.icc PNG24:adobe.png");
  Assets assets;
  for (int each = 0; each < 2; ++each) {
    assets.texture(scratch.path("adobe.png"));
    EXPECT_THAT(assets.take_corrections(), testing::ElementsAre("image_profile"));
  }
  const std::string embedded =
      fmt::format(R"({{"type": "tiles", "rows": ["1"], "cell": 16, "tilesets": [{{"image": "{}"}}]}})",
                  data_url("image/png", scratch.read("adobe.png")));
  EXPECT_THAT(load(scene(embedded)).corrections, testing::Contains("image_profile"));
}

TEST_F(ImageProfiles, ADisplacementMapKeepsItsNumbers) {
  if (!imagemagick_has("lcms")) GTEST_SKIP() << "this ImageMagick embeds no profiles";
  run_ok(scratch, "convert in.png -profile adobe.icc PNG24:adobe.png");
  const auto moved_by = [this](const std::string& name) {
    return render(scene(fmt::format(R"({{"type": "rect", "size": [200, 200], "pin": "center",
        "effects": [{{"type": "displacement_map", "file": "{}"}}]}})",
                                    scratch.path(name))));
  };
  EXPECT_EQ(moved_by("adobe.png"), moved_by("in.png"));
}

}  // namespace
}  // namespace fxreel::test
