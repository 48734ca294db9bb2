#include <cstdlib>

#include "base/handle.hpp"
#include "base/text.hpp"
#include "import/formats/plist.hpp"
#include "media/encode/png_writer.hpp"
#include "scene/candidates.hpp"
#include "scene/importing.hpp"
#include "support/hose_scenes.hpp"
#include "support/import_files.hpp"
#include "support/process.hpp"

namespace fxreel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string as_binary_plist(const std::string& xml) {
  const Scratch scratch;
  scratch.write("list", xml);
  return run_ok(scratch, R"(python3 -c 'import plistlib as p, sys
p.dump(p.load(open("list", "rb")), sys.stdout.buffer, fmt=p.FMT_BINARY)')");
}

std::string embedded_png(Pixel color) {
  return base64(gzip_packed(encode_png(Image({2, 2}, color), Transparency::opaque)));
}

std::string rising_pex(std::string_view more) {
  return fmt::format(
      R"(<particleEmitterConfig><sourcePosition x="100" y="400"/><maxParticles value="5"/><duration value="-1"/>
    <particleLifeSpan value="5"/><speed value="10"/><angle value="90"/><FinishParticleSizeVariance value="0"/>
    <blendFuncSource value="770"/><blendFuncDestination value="1"/>{}</particleEmitterConfig>)",
      more);
}

class ParticleImport : public testing::Test {
 protected:
  std::string plist(const Settings& changes) const {
    return scratch.write("fx.plist", particle_plist(changes));
  }
  static Particle oldest(const std::string& path, const LoadOptions& options = {}) {
    return Sample(load_file(path, options), 0.9).particles("fx").at(0);
  }
  static Pixel at_source(const std::string& path) { return pixel_at(render(load_file(path), 30), 100, 200); }

  Value emitter_of(const std::string& path) const {
    run_ok(scratch, fmt::format("fxreel import '{}' -o out/fx.json", path));
    return json_value(scratch.read("out/fx.json")).find("layers")->list()->at(0);
  }

  Scratch scratch;
};

TEST_F(ParticleImport, MeansAndVariancesBecomeRanges) {
  const Value emitter = emitter_of(plist({{"speed", "50.000000381"},
                                          {"speedVariance", "-20"},
                                          {"sourcePositionVariancex", "-7"},
                                          {"rotationEnd", "30"},
                                          {"blendFuncSource", "770.0"}}));
  EXPECT_EQ(*emitter.find("speed"), json_value("[30, 70]"));
  EXPECT_EQ(*emitter.find("area"), json_value("[14, 0]"));
  EXPECT_EQ(*emitter.find("end_angle"), Value(-30));
  EXPECT_EQ(*emitter.find("position"), json_value("[100, 200]"));
  EXPECT_EQ(emitter.text_at("blend_source"), "src_alpha");
  EXPECT_EQ(emitter.find("end_size"), nullptr);
  EXPECT_EQ(emitter.find("duration"), nullptr);
}

TEST_F(ParticleImport, BinaryAndXmlGiveTheSameSystem) {
  std::string xml =
      particle_plist({{"speed", "12.5"}, {"angle", "-40"}, {"textureImageData", embedded_png(green)}});
  xml = replace_all(xml, "<string>12.5</string>", "<real>12.5</real>");
  xml = replace_all(xml, "<string>-40</string>", "<integer>-40</integer>");
  const LoadedScene from_xml = load_file(scratch.write("a/fx.plist", xml));
  const LoadedScene from_binary = load_file(scratch.write("b/fx.PLIST", as_binary_plist(xml)));
  EXPECT_EQ(Sample(from_xml, 1).hash(), Sample(from_binary, 1).hash());
  EXPECT_EQ(render(from_xml, 30), render(from_binary, 30));
}

TEST_F(ParticleImport, ABinaryListGivesEachKindOfValue) {
  const std::string bytes = as_binary_plist(R"(<?xml version="1.0" encoding="UTF-8"?><plist><dict>
    <key>a</key><array><true/><false/><integer>300</integer><integer>-7</integer><real>0.25</real></array>
    <key>b</key><data>AAEC</data>
    <key>c</key><dict><key>é</key><string>a name of more than fifteen letters 🔥</string></dict></dict></plist>)");
  EXPECT_EQ(plist_from_binary(bytes, {}), json_value(R"({"a": [true, false, 300, -7, 0.25], "b": "AAEC",
                                                         "c": {"é": "a name of more than fifteen letters 🔥"}})"));
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(plist_from_binary(bytes.substr(0, size), {}), InvalidInput) << size;
}

TEST_F(ParticleImport, ABinaryListThatSharesItsArraysWithoutEndIsRefused) {
  std::string bytes = "bplist00";
  std::string offsets;
  constexpr char levels = 60;  // each holds the next twice
  for (char i = 1; i <= levels; ++i) {
    offsets += static_cast<char>(bytes.size());
    bytes += i < levels ? std::string{'\xA2', i, i} : "\xA0";
  }
  const auto eight_bytes = [](std::size_t number) {
    return std::string(7, '\0') + static_cast<char>(number);
  };
  bytes += offsets + std::string(6, '\0') + "\1\1" + eight_bytes(levels) + eight_bytes(0) +
           eight_bytes(bytes.size());
  EXPECT_THAT(messages_of_file(scratch.write("fx.plist", bytes)), HasSubstr("which is the limit"));
  EXPECT_THAT(messages_of_file(scratch.write("fx.plist", bytes.substr(0, 20))),
              HasSubstr("damaged or cut short"));
}

TEST_F(ParticleImport, TheTextureBesideComesBeforeTheEmbeddedOne) {
  const std::string path =
      plist({{"textureFileName", R"(C:\art\dot.png)"}, {"textureImageData", embedded_png(green)}});
  EXPECT_EQ(messages_of_file(path), "");
  EXPECT_EQ(at_source(path), green);
  scratch.write("dot.png", Image({2, 2}, blue));
  EXPECT_EQ(at_source(path), blue);
}

TEST_F(ParticleImport, ReadsABigEndianTiffWithStraightAlpha) {
  std::string tiff("MM\0*\0\0\0\x0C\xFF\0\0\x80\0\x08", 14);  // one pixel, then the count of tags
  for (const auto& [tag, value] :
       std::map<int, int>{{256, 1}, {257, 1}, {258, 8}, {262, 2}, {273, 8}, {277, 4}, {279, 4}, {338, 2}})
    tiff += std::string{1, static_cast<char>(tag - 256), 0, 3, 0, 0, 0, 1, 0, static_cast<char>(value), 0, 0};
  tiff += std::string(4, '\0');
  const std::string path = plist(
      {{"maxParticles", "1"}, {"particleLifespan", "0.9"}, {"textureImageData", base64(gzip_packed(tiff))}});
  EXPECT_EQ(at_source(path), (Pixel{128, 0, 0, 255}));
}

TEST_F(ParticleImport, ADamagedOrEndlessTextureIsRefusedWithItsCause) {
  std::string data = embedded_png(green);
  data.replace(data.size() / 2, 3, "CC");
  EXPECT_THAT(
      messages_of_file(plist({{"textureImageData", data}})),
      testing::ContainsRegex(
          R"(fx.plist:[0-9]+:[0-9]+: error: cannot read the embedded texture: its compressed data is damaged)"));
  EXPECT_THAT(
      messages_of_file(plist({{"textureImageData", base64(gzip_packed(std::string(81U << 20U, '\0')))}})),
      HasSubstr("unpacks to more than"));
}

TEST_F(ParticleImport, SaysWhatItIgnoresOrGuesses) {
  const std::string said = messages_of_file(plist({{"// a comment", "x"},
                                                   {"speedVariancE", "5"},
                                                   {"configName", "x"},
                                                   {"gravityx", "0,5"},
                                                   {"blendFuncSource", ""},
                                                   {"textureFileName", "gone.png"}}));
  EXPECT_THAT(
      said,
      AllOf(HasSubstr(R"("speedVariancE" is ignored, as it is in the game; did you mean "speedVariance"?)"),
            HasSubstr(R"("configName" is ignored)"), HasSubstr(R"("0,5" is taken as 0.5)"),
            HasSubstr("blendFuncSource is missing"), HasSubstr(R"("gone.png" is neither beside)")));
  EXPECT_THAT(said, testing::Not(testing::AnyOf(HasSubstr("comment"), HasSubstr("error"))));
}

TEST_F(ParticleImport, DecimalCommasGetOneWarning) {
  const std::string path = plist({{"gravityx", "0,5"}, {"gravityy", "-2,25"}, {"speed", "7,5"}});
  EXPECT_EQ(*emitter_of(path).find("gravity"), json_value("[0.5, -2.25]"));
  const std::string said = messages_of_file(path);
  EXPECT_THAT(said, HasSubstr("decimal commas"));
  EXPECT_EQ(said.find("is taken as"), said.rfind("is taken as"));
}

TEST_F(ParticleImport, JsonHasThePropertyListsKeys) {
  const std::string path =
      scratch.write("fx.json", fmt::format(R"({{"maxParticles": 1, "duration": -1, "particleLifespan": 5,
    "sourcePositionx": 100, "sourcePositiony": 200, "angle": 90, "speed": 20, "rotationIsDir": false,
    "startParticleSize": 40, "finishParticleSize": -1, "emissionRate": 60, "blendFuncSource": 1, "blendFuncDestination": 771,
    "startColorRed": 1, "startColorGreen": 1, "startColorBlue": 1, "startColorAlpha": 1,
    "finishColorRed": 1, "finishColorGreen": 1, "finishColorBlue": 1, "finishColorAlpha": 1,
    "textureImageData": "{}"}})",
                                           embedded_png(green)));
  EXPECT_FALSE(examine(path).reason);
  EXPECT_EQ(messages_of_file(path), "");
  const Particle particle = oldest(path);
  EXPECT_GT(particle.age, 0.85);
  EXPECT_TRUE(is_near(particle.position, {100, 200 + 20 * particle.age, 0}, 1e-3));
  EXPECT_EQ(at_source(path), green);
  EXPECT_EQ(*emitter_of(path).find("size"), Value(40));
}

TEST_F(ParticleImport, OtherKindsOfFileAreNotCalledBadJson) {
  EXPECT_THAT(messages_of_file(scratch.write("dot.png", Image({2, 2}, red))),
              HasSubstr("an image or footage"));
  EXPECT_THAT(messages_of_file(scratch.write("LICENSE", "All rights")),
              HasSubstr("no scene, effect, map or shader"));
  EXPECT_EQ(messages_of_file(scratch.write("scene.txt", "// mine\n{}")), "");
}

TEST_F(ParticleImport, BadValuesAndBadXmlAreLocated) {
  EXPECT_THAT(messages_of_file(plist({{"angle", "up"}})),
              HasSubstr("fx.plist:3:17: error: angle: expected a number"));
  EXPECT_THAT(messages_of_file(plist({{"emitterType", "2"}})),
              HasSubstr("expected 0 for gravity or 1 for radius"));
  EXPECT_THAT(messages_of_file(plist({{"angle", "1e30"}})),
              HasSubstr("fx.plist:3:17: error: layers[0].direction: 1e+30 is out of range"));
  EXPECT_THAT(messages_of_file(scratch.write("cut.plist", particle_plist().substr(0, 200))),
              HasSubstr("may be cut short"));
  EXPECT_THAT(messages_of_file(scratch.write("empty.pex", "")), HasSubstr("this file is empty"));
  std::string deep = "<plist>";
  for (int i = 0; i < 10'000; ++i) deep += i < 5000 ? "<array>" : "</array>";
  deep += "</plist>";
  EXPECT_THAT(messages_of_file(scratch.write("deep.plist", deep)), HasSubstr("nested more than"));
}

TEST_F(ParticleImport, GuessesTheYAxisOfAPexAndTakesAnOverride) {
  const std::string down = scratch.write("down/fx.pex", rising_pex(""));
  EXPECT_TRUE(is_near(oldest(down).position, {100, 76, 0}));
  EXPECT_THAT(messages_of_file(down), HasSubstr("taken as down"));
  EXPECT_TRUE(is_near(oldest(down, {.set = {"fx.y_axis=up"}}).velocity, {0, 10, 0}));
  EXPECT_TRUE(
      is_near(oldest(scratch.write("up/fx.pex", rising_pex(R"(<yCoordFlipped value="1"/>)"))).position,
              {100, 404, 0}));
  EXPECT_THAT(run(scratch, "fxreel import down/fx.pex --y-axis up -o up.json").err,
              testing::Not(HasSubstr("which way")));
  EXPECT_TRUE(is_near(oldest(scratch.path("up.json")).position, {100, 404, 0}));
}

TEST_F(ParticleImport, AFlippedPlistReversesBothAxesAsCocos2dXDoes) {
  const Settings motion{{"speed", "40"}, {"angle", "30"}, {"gravityx", "9"}, {"gravityy", "-50"}};
  Settings flipped = motion;
  flipped["yCoordFlipped"] = "-1";
  const Vec3 velocity = oldest(plist(motion)).velocity;
  EXPECT_TRUE(is_near(oldest(plist(flipped)).velocity, velocity * -1));
}

TEST_F(ParticleImport, ALayersOwnKeysOverrideItsFile) {
  plist({{"speed", "10"}, {"textureImageData", "broken"}});
  scratch.write("dot.png", Image({2, 2}, blue));
  const std::string keys =
      R"({"type": "emitter", "name": "fx", "file": "fx.plist", "size": 5, "texture": "dot.png"})";
  const Particle particle = oldest(scratch.write("top.json", scene(keys)));
  EXPECT_EQ(particle.size, 5);
  EXPECT_TRUE(is_near(particle.position, {108.5, 200, 0}));
  EXPECT_TRUE(is_near(
      oldest(scratch.write("child.json", scene(R"({"type": "group", "children": [)" + keys + "]}"))).position,
      {8.5, 0, 0}));
  EXPECT_THAT(
      messages_of_file(scratch.write("gone.json", scene(R"({"type": "emitter", "file": "gone.plist"})"))),
      HasSubstr("layers[0].file: cannot read"));
}

TEST_F(ParticleImport, TellsAnAtlasFromABrokenFile) {
  const std::string atlas =
      scratch.write("atlas.plist", "<plist><dict><key>frames</key><dict/></dict></plist>");
  EXPECT_EQ(examine(atlas).reason, "it is a sprite atlas");
  EXPECT_THAT(messages_of_file(atlas), HasSubstr("this is a sprite atlas"));
  EXPECT_FALSE(examine(scratch.write("cut.plist", "<plist><dict>")).reason);
  EXPECT_FALSE(examine(scratch.write("scene.json", scene(""))).reason);
  EXPECT_FALSE(may_hold_a_scene(scratch.write("notes.txt", particle_plist())));
}

TEST_F(ParticleImport, TheWrittenSceneRendersTheSameAndReplacesNoImage) {
  const std::string path = plist({{"speed", "60"},
                                  {"angleVariance", "180"},
                                  {"startColorVarianceRed", "0.7"},
                                  {"textureImageData", embedded_png({255, 200, 90, 255})}});
  scratch.write("out/fx.png", "someone else's");
  emitter_of(path);
  EXPECT_EQ(emitter_of(path).text_at("texture"), "fx_2.png");
  EXPECT_THAT(scratch.files("out"), testing::ElementsAre("fx.json", "fx.png", "fx_2.png"));
  EXPECT_EQ(scratch.read("out/fx.png"), "someone else's");
  const LoadedScene written_scene = load_file(scratch.path("out/fx.json"));
  EXPECT_EQ(render(written_scene, 40), render(load_file(path), 40));
  EXPECT_EQ(Sample(written_scene, 1).hash(), Sample(load_file(path), 1).hash());
}

TEST_F(ParticleImport, ARefusedImportWritesNothing) {
  plist({{"maxParticles", "-4"}, {"textureImageData", embedded_png(red)}});
  EXPECT_EQ(run(scratch, "fxreel import fx.plist -o out/fx.json").code, 3);
  EXPECT_EQ(run(scratch, "fxreel import fx.plist -o fx.plist").code, 2);
  EXPECT_FALSE(std::filesystem::exists(scratch.path("out")));
}

/// FXREEL_CORPUS names a folder of real files, which are not ours to ship. Those that must be refused have
/// "damaged" in their path.
TEST(Corpus, EveryIntactFileShowsSomething) {
  const char* folder = std::getenv("FXREEL_CORPUS");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr || !std::filesystem::is_directory(folder))
    GTEST_SKIP() << "FXREEL_CORPUS names no folder";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string path = entry.path().string();
    if (!may_hold_a_scene(path) || examine(path).reason) continue;
    if (path.find("damaged") != std::string::npos) {
      EXPECT_THAT(messages_of_file(path), HasSubstr("is damaged"));
    } else {
      const LoadedScene loaded = load_file(path, {.screen = PixelSize{384, 384}});
      const FrameNumber count = loaded.scene->settings.frame_count();
      int contrast = 0;
      for (const FrameNumber frame : {count / 10, count / 4, count / 2}) {
        const Image image = render(loaded, frame);
        contrast = std::max(contrast, difference(image, Image(image.size(), image.at(383, 383))));
      }
      EXPECT_GT(contrast, 40) << path;
    }
  }
}

}  // namespace
}  // namespace fxreel::test
