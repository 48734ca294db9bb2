#include "base/text.hpp"
#include "support/golden_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A square of 200 that stands still at (1000, 500), with a worked-out texture and embedded code.
constexpr std::string_view still_square = R"([gd_scene format=3]

[sub_resource type="Gradient" id="Gradient_a"]
colors = PackedColorArray(1, 1, 1, 1, 1, 1, 1, 1)

[sub_resource type="GradientTexture2D" id="Texture_b"]
gradient = SubResource("Gradient_a")
width = 200
height = 200

[sub_resource type="ParticleProcessMaterial" id="Material_c"]
gravity = Vector3(0, 0, 0)

[sub_resource type="Shader" id="Shader_d"]
code = "shader_type canvas_item;
void fragment() { COLOR = vec4(0.0, 1.0, 0.0, 1.0); }"

[sub_resource type="ShaderMaterial" id="Material_e"]
shader = SubResource("Shader_d")

[node name="Root" type="Node2D"]

[node name="Sparks" type="GPUParticles2D" parent="."]
position = Vector2(1000, 500)
material = SubResource("Material_e")
texture = SubResource("Texture_b")
process_material = SubResource("Material_c")
)";

class EngineScene : public GoldenFixture {
 protected:
  void SetUp() override {
    scratch.write("fx/project.godot", "config_version=5\n");
    scratch.write("fx/menu.tscn", "[gd_scene format=3]\n\n[node name=\"Menu\" type=\"Control\"]\n");
    scratch.write("fx/theme.tres", "[gd_resource type=\"Theme\" format=3]\n\n[resource]\n");
    file = scratch.write("fx/square.tscn", still_square);
  }

  std::string file;
};

TEST_F(EngineScene, IsFramedUnlessTheUserSaysOtherwise) {
  const LoadedScene loaded = load_file(file);
  EXPECT_EQ(loaded.screen.size, (PixelSize{224, 224}));
  const Image image = render(loaded, 30);
  EXPECT_EQ(pixel_at(image, 13, 13), green);
  EXPECT_NE(pixel_at(image, 10, 10), green);
  EXPECT_EQ(load_file(file, {.set = {"seed=7", "Sparks.speed=500"}}).screen.size, loaded.screen.size);
  const Image own = render(load_file(file, {.set = {"canvas=[40,20]", "camera.position=[1100,-500]"}}), 30);
  EXPECT_EQ(own.size(), (PixelSize{40, 20}));
  EXPECT_EQ(pixel_at(own, 18, 10), green);
  EXPECT_NE(pixel_at(own, 22, 10), green);
}

TEST_F(EngineScene, IsFramedAsAShotButNotAsAPreset) {
  const auto middle_of = [this](std::string_view text) {
    return pixel_at(render(load_file(scratch.write("outer.json", text)), 30), 32, 32);
  };
  EXPECT_EQ(middle_of(R"({"canvas": [64, 64], "shots": [{"scene": "fx/square.tscn"}]})"), green);
  EXPECT_EQ(middle_of(R"({"canvas": [64, 64], "layers": [{"preset": "fx/square.tscn"}]})"), black);
}

TEST_F(EngineScene, ImportKeepsItsFramePixelsAndHashes) {
  run_ok(scratch, "fxreel import fx/square.tscn -o out/square.json");
  EXPECT_THAT(scratch.files("out"), testing::ElementsAre("Sparks.gdshader", "Sparks.png", "square.json"));
  const LoadedScene imported = load_file(scratch.path("out/square.json"));
  EXPECT_EQ(render(imported, 30), render(load_file(file), 30));
  EXPECT_EQ(Sample(imported, 0.5).hash(), Sample(load_file(file), 0.5).hash());
}

TEST_F(EngineScene, GoldensOutliveAMoveAndASaveButNameAChangeOfSize) {
  EXPECT_THAT(record(), Not(HasSubstr("skipped")));
  scratch.write("fx/square.tscn",
                replace_all(replace_all(std::string(still_square), "Material_", "Other_"), "\n", "\r\n"));
  run_ok(scratch, "mkdir moved && cp -r fx gold moved && cd moved && fxreel test fx --golden gold");

  scratch.write("fx/square.tscn",
                replace_all(std::string(still_square), "Vector3(0, 0, 0)", "Vector3(0, 200, 0)"));
  const Finished failed = check("--json");
  EXPECT_TRUE(ends(failed, 1, "wrong_size"));
  EXPECT_THAT(
      failed.out,
      testing::ContainsRegex(
          R"(square.tscn: Sparks: process_material.gravity changed from .*\(0, 0, 0\) to .*\(0, 200, 0\))"));
}

}  // namespace
}  // namespace fxreel::test
