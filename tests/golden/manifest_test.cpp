#include "golden/manifest.hpp"

#include <gmock/gmock.h>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "golden/blame.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Users have such files under version control, so every release must read it.
constexpr std::string_view version_1 = R"({
  "version": 1,
  "source": "../fx/fire.json",
  "devices": {
    "ipad": [
      {
        "frame": 30,
        "picked_by": "scene",
        "screen_by_option": true,
        "pixels": "0000000000000123",
        "driver": "llvmpipe",
        "settings": {"seed": "7"},
        "files": {"art/logo.png": "ffffffffffffffff"},
        "layers": [
          {"name": "logo", "type": "image", "hash": "00000000000000aa"},
          {"name": "sparks", "type": "points", "parent": "logo", "hash": "00000000000000bb"}
        ]
      }
    ]
  }
}
)";

FrameRecord sample() {
  return {30,
          Picker::scene,
          true,
          Hash{0x123},
          "llvmpipe",
          {{"seed", "7"}},
          {{"art/logo.png", Hash{~0ULL}}},
          {{"logo", "image", "", Hash{0xaa}}, {"sparks", "points", "logo", Hash{0xbb}}}};
}

std::string error_with(std::string_view text, std::string_view replacement) {
  try {
    parse_manifest(replace_all(std::string(version_1), text, replacement), "manifest.json");
  } catch (const InvalidInput& invalid) {
    return invalid.what();
  }
  return "";
}

TEST(Manifest, Version1IsRead) {
  const Manifest manifest{"../fx/fire.json", {{"ipad", {sample()}}}};
  EXPECT_EQ(parse_manifest(version_1, "manifest.json"), manifest);
  EXPECT_EQ(parse_manifest(manifest_text(manifest), "manifest.json"), manifest);
  EXPECT_EQ(parse_manifest("\xEF\xBB\xBF" + replace_all(std::string(version_1), "\n", "\r\n"), "m"),
            manifest);
}

constexpr std::string_view version_2 = R"json({
  "version": 2,
  "source": "a.json",
  "devices": {},
  "timelines": {
    "canvas": {
      "settings": {"fps": "30"},
      "layers": {"box": "0000000000000001", "logo": "0000000000000002", "title": "0000000000000003"},
      "sounds": {"tone.wav": "0000000000000004"},
      "hash": "0000000000000005",
      "frames": "ABAB__(3)BA",
      "variants": {
        "ja": {"layers": {"title": "0000000000000006"}, "hash": "0000000000000007", "frames": "AA", "without": ["logo"]}
      }
    }
  }
}
)json";

TEST(Manifest, Version2IsReadAndWritten) {
  const Manifest manifest = parse_manifest(version_2, "manifest.json");
  const TimelineRecord& record = manifest.timelines.at("canvas");
  EXPECT_THAT(record.frames.marks, ElementsAre(1, 1, 4095, 4095, 4095, 64));
  EXPECT_THAT(record.variants.at("ja").layers,
              ElementsAre(std::pair("box", Hash{1}), std::pair("title", Hash{6})));
  const auto tokens = [](std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    return text;
  };
  EXPECT_EQ(tokens(manifest_text(manifest)), tokens(std::string(version_2)));
}

TEST(Manifest, BadMarksOfFramesAreRefused) {
  for (const char* marks :
       {"A", "A!", "AA(", "AA(0)", "AA(x)", "(3)", "AA(216000)AB", "AA(9223372036854775807)"}) {
    EXPECT_THAT(error_with(version_1, replace_all(std::string(version_2), "ABAB__(3)BA", marks)),
                HasSubstr("timelines.canvas.frames: expected two letters for each frame"))
        << marks;
  }
}

TEST(Blame, GivesTheValueOfADefault) {
  EXPECT_THAT(changed_settings(
                  {{"fps", "30"}, {"background", "#ff0000ff"}, {"fit", R"("cover")"}, {"loudness", "-14"}},
                  {{"canvas", "[9, 9]"}, {"quality", "draft"}}),
              ElementsAre("background changed from #ff0000ff to #000000ff",
                          "canvas changed from [480, 320] to [9, 9]",
                          R"(fit changed from "cover" to "expand")", "fps changed from 30 to 60",
                          "loudness changed from -14 to none", "quality changed from standard to draft"));
}

TEST(Manifest, ANewerVersionIsRefusedWithThatAlone) {
  EXPECT_EQ(error_with(R"("version": 1)", R"("version": 3, "novel": 1)"),
            "manifest.json:2:14: error: version: this manifest is version 3, but this fxreel reads up to "
            "version 2; "
            "it needs a newer fxreel");
}

TEST(Manifest, ErrorsAreLocated) {
  EXPECT_EQ(
      error_with("00000000000000bb", "bb"),
      R"(manifest.json:16:74: error: devices.ipad[0].layers[1].hash: expected 16 hexadecimal digits, found "bb")");
  EXPECT_THAT(error_with(R"("frame": 30,)", ""),
              HasSubstr(R"(6:7: error: devices.ipad[0]: the key "frame" is missing)"));
  EXPECT_THAT(error_with(R"(        "pixels")", "<<<<<<< HEAD\n\"pixels\""),
              HasSubstr("10:1: error: a merge conflict"));
  EXPECT_THAT(error_with(version_1, "[]"), HasSubstr("expected an object"));
  EXPECT_THAT(error_with(version_1, ""), HasSubstr("manifest.json:1:1: error"));
}

TEST(Manifest, ADeviceCannotLeadOutOfItsFolder) {
  for (const char* device : {"..", "../x", "/tmp", ""})
    EXPECT_THAT(error_with("ipad", device), HasSubstr("not the name of a device's folder")) << device;
}

TEST(Manifest, AFrameCannotBeThereTwice) {
  const std::string text = manifest_text({"a.json", {{"ipad", {sample(), sample()}}}});
  EXPECT_THAT(error_with(version_1, text), HasSubstr("frame 30 is recorded twice"));
}

TEST(Blame, NamesEachKindOfChange) {
  const auto causes = [](const auto& change) {
    FrameRecord now = sample();
    change(now);
    return causes_of_failure(sample(), now, sample().pixels);
  };
  EXPECT_THAT(causes([](FrameRecord& now) { now.layers[1].hash = {}; }),
              ElementsAre("layer sparks: simulation changed"));
  EXPECT_THAT(causes([](FrameRecord& now) { now.layers[1].name = "ash"; }),
              ElementsAre("layer ash: added", "layer sparks: removed"));
  EXPECT_THAT(causes([](FrameRecord& now) { now.layers[1].parent = ""; }),
              ElementsAre("layer sparks: has another parent"));
  EXPECT_THAT(causes([](FrameRecord& now) { std::swap(now.layers[0], now.layers[1]); }),
              ElementsAre("the layers are in another order"));
  EXPECT_THAT(causes([](FrameRecord& now) { now.files["art/logo.png"] = {}; }),
              ElementsAre("art/logo.png changed"));
  EXPECT_THAT(causes([](FrameRecord& now) { now.settings = {}; }), ElementsAre("seed changed from 7 to 0"));
  EXPECT_THAT(causes([](FrameRecord& now) { now.driver = "softpipe"; }),
              ElementsAre("same simulation, different driver", "recorded with llvmpipe", "now softpipe"));
  EXPECT_THAT(causes([](FrameRecord&) {}), ElementsAre(HasSubstr("fxreel draws it differently")));
  EXPECT_THAT(causes_of_failure(sample(), sample(), Hash{}), ElementsAre(HasSubstr("it was edited")));
}

}  // namespace
}  // namespace fxreel::test
