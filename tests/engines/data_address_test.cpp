#include <gmock/gmock.h>

#include "base/text.hpp"
#include "json/json.hpp"
#include "media/image/data_url.hpp"
#include "scene/file_mentions.hpp"
#include "scene/imported_files.hpp"
#include "scene/importing.hpp"
#include "support/import_files.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class DataAddress : public testing::Test {
 protected:
  std::string image_of(Pixel color) const {
    return data_url("image/png", contents_of(scratch.write("made.png", Image({8, 8}, color))));
  }
  static std::string shader_of(std::string_view code) { return data_url("text/x-gdshader", code); }
  static std::string small_scene(const std::string& layers) { return scene(layers, R"("canvas": [32, 32])"); }

  /// As the importer of an engine would give it.
  Value shortened(const std::string& layers, const std::string& file) const {
    Diagnostics ignored;
    Value root = parse_json(small_scene(layers), source_of_file(scratch.path(file)), ignored).value();
    Assets assets;
    shorten_file_names(root, assets);
    return root;
  }

  Scratch scratch;
};

constexpr std::string_view map_shader =
    "shader_type canvas_item; uniform sampler2D map; void fragment() { COLOR = texture(map, UV); }";

TEST_F(DataAddress, StandsForAnImageInEveryKey) {
  for (const std::string_view layer : {
           R"({"type": "image", "position": [16, 16], "file": "@"})",
           R"({"type": "sprite", "position": [16, 16], "file": "@"})",
           R"({"type": "hose", "position": [16, 16], "speed": 0, "size": 12, "texture": "@"})",
           R"({"type": "hose", "position": [16, 16], "speed": 0, "size": 12, "texture": ["@", "@"]})",
           R"({"type": "beam", "from": [0, 16], "to": [32, 16], "width": 12, "texture": "@"})",
           R"({"type": "light", "position": [16, 16], "texture": "@"})",
       }) {
    const std::string address = image_of(green);
    const auto picture = [&](const std::string& name) {
      return render(
          load_file(scratch.write("fx.json", small_scene(replace_all(std::string(layer), "@", name)))), 20);
    };
    EXPECT_EQ(picture(address), picture("made.png")) << layer;
  }
}

TEST_F(DataAddress, StandsForAShaderAndItsImages) {
  const std::string layer = fmt::format(R"({{"type": "shader", "file": "{}", "inputs": {{"map": "{}"}}}})",
                                        shader_of(map_shader), image_of(green));
  EXPECT_EQ(pixel_at(render(small_scene(layer)), 16, 16), green);
}

TEST_F(DataAddress, ErrorsNameTheHolderAndTheShadersLine) {
  const std::string broken = shader_of("shader_type canvas_item;\nvoid fragment() {\n  COLOR = nothing;\n}");
  EXPECT_THAT(messages_of_file(scratch.write(
                  "a.json", scene(fmt::format(R"({{"type": "shader", "file": "{}"}})", broken)))),
              HasSubstr("a.json::embedded:3:"));
  EXPECT_THAT(messages_for(scene(R"({"type": "image", "file": "data:image/png;base64,AAAA"})")),
              ElementsAre(HasSubstr("cannot read the embedded image")));
}

TEST_F(DataAddress, NamesDoNotTellWhereAProjectLies) {
  const auto layers_in = [this](const std::string& folder) {
    const std::string file = scratch.write(folder + "/art/dot.png", Image({2, 2}, red));
    return shortened(fmt::format(R"({{"type": "hose", "name": "Fx/Sparks", "texture": ["{}", "{}"]}})", file,
                                 image_of(green)),
                     folder + "/fx.json");
  };
  const Value here = layers_in("here");
  EXPECT_EQ(here, layers_in("far/away"));
  const Value::List& textures = *here.find("layers")->list()->front().find("texture")->list();
  EXPECT_EQ(textures[0], Value("dot.png"));
  EXPECT_EQ(path_named_by(textures[0]), scratch.path("here/art/dot.png"));
  EXPECT_THAT(*textures[1].text(), testing::StartsWith("data:image/png;name=Fx_Sparks.png;base64,"));
}

TEST_F(DataAddress, ImportWritesEachAsAFileAndKeepsPixelsAndHashes) {
  scratch.write("game/project.godot", "config_version=5");
  scratch.write("game/lib/map.gdshaderinc", "uniform sampler2D map;\n");
  const std::string shader = shader_of(
      "shader_type canvas_item;\n#include \"res://lib/map.gdshaderinc\"\nvoid fragment() { COLOR = "
      "texture(map, UV); }");
  const Value root = shortened(
      fmt::format(
          R"({{"type": "hose", "name": "dots", "position": [16, 16], "speed": 0, "size": 12, "blend": "normal",
        "texture": ["{}", "{}"]}},
        {{"type": "hose", "name": "top", "position": [16, 16], "speed": 0, "size": 6, "blend": "normal",
         "shader": {{"file": "{}", "inputs": {{"map": "{}"}}}}}})",
          image_of(red), image_of(blue), shader, image_of(green)),
      "game/fx/dots.json");
  const LoadedScene in_place = load_file(scratch.write("game/fx/dots.json", to_json(root)));

  Assets assets;
  for (const FileToWrite& file : files_for_imported(root, scratch.path("out/fx.json"), assets))
    scratch.write("out/" + file.path.filename().string(), file.bytes);
  EXPECT_THAT(scratch.files("out"),
              ElementsAre("dots.png", "dots_2.png", "fx.json", "top.gdshader", "top.png"));
  const LoadedScene imported = load_file(scratch.path("out/fx.json"));
  EXPECT_EQ(pixel_at(render(imported, 20), 16, 16), green);
  EXPECT_EQ(render(imported, 20), render(in_place, 20));
  EXPECT_EQ(Sample(imported, 0.5).hash(), Sample(in_place, 0.5).hash());
}

}  // namespace
}  // namespace fxreel::test
