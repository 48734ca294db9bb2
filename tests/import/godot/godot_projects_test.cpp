#include "import/godot/effect_search.hpp"
#include "import/godot/godot_fixture.hpp"
#include "support/golden_fixture.hpp"

namespace fxreel::test {
namespace {

class GodotProjects : public GodotFixture {
 protected:
  void SetUp() override {
    scratch.write("game/project.godot", "config_version=5\n");
    write_quarters("game/art/spark.png");
    write_material("Vector3(0, 98, 0)");
    scratch.write("game/fx/sparks.tscn",
                  tscn(ext_resource("Material", "p", "res://fx/sparks.tres") +
                       ext_resource("Texture2D", "t", "res://art/spark.png") +
                       node("Sparks", "GPUParticles2D", "",
                            "process_material = ExtResource(\"p\")\ntexture = ExtResource(\"t\")")));
  }

  void write_material(std::string_view gravity) const {
    scratch.write("game/fx/sparks.tres",
                  fmt::format("[gd_resource type=\"ParticleProcessMaterial\" format=3]\n[resource]\n"
                              "particle_flag_disable_z = true\nscale_min = 4.0\ngravity = {}\n",
                              gravity));
  }

  bool is_effect(std::string_view sections) const {
    return godot::kind_if_no_effect(tscn(sections), source_of_file(scratch.path("game/a.tscn"))).empty();
  }
};

TEST_F(GodotProjects, AnEffectHasParticlesAShaderOrAStyledLine) {
  const std::string sparks = ext_resource("PackedScene", "s", "res://fx/sparks.tscn");
  const std::string shaded =
      sub_resource("ShaderMaterial", "m") + square("A", "", "material = SubResource(\"m\")");
  const std::string line = node("A", "Line2D", "", "points = PackedVector2Array(0, 0, 9, 9)");
  EXPECT_TRUE(is_effect(sparks + "[node name=\"A\" instance=ExtResource(\"s\")]"));
  EXPECT_FALSE(is_effect(sparks + root_node("spawns = ExtResource(\"s\")")));
  EXPECT_TRUE(is_effect(shaded));
  EXPECT_FALSE(is_effect(shaded + node("B", "Camera3D")));
  EXPECT_TRUE(is_effect(line + "gradient = SubResource(\"g\")"));
  EXPECT_FALSE(is_effect(line));
  EXPECT_FALSE(is_effect(node("A", "GPUParticles3D", "")));
}

TEST_F(GodotProjects, AGoldenNamesTheNodeAndTheProperty) {
  scratch.write("game/menu.tscn", tscn(root_node()));
  scratch.write("game/.godot/copy.tscn", scratch.read("game/fx/sparks.tscn"));
  const std::string check = "fxreel test game --golden gold --size 64x64";
  EXPECT_TRUE(ends(run(scratch, check + " --update"), 0, "3 recorded"));
  run_ok(scratch, check);
  write_material("Vector3(0, 50, 0)");
  const Finished changed = run(scratch, check);
  EXPECT_TRUE(ends(changed, 1, "Sparks"));
  EXPECT_TRUE(ends(changed, 1, "process_material.gravity"));
}

TEST_F(GodotProjects, AProcessMaterialIsShownOnAnEmitter) {
  EXPECT_TRUE(
      has(layer_in(imported_file(scratch.path("game/fx/sparks.tres")), "sparks"), "cycle.count", "64"));
  EXPECT_THAT(
      messages_of_file(scratch.write("a.tres", "[gd_resource type=\"Curve\" format=3]\n[resource]\n")),
      testing::HasSubstr("not a scene or a particles' process material"));
}

TEST_F(GodotProjects, ItServesAsAPresetAndImportsToTheSamePixels) {
  scratch.write(
      "use.json",
      scene(
          R"({"preset": "game/fx/sparks.tscn", "collide": true}, {"type": "surface", "path": [[-9, -9], [9, -9]]})"));
  EXPECT_EQ(messages_of_file(scratch.path("use.json")), "");
  run_ok(scratch, "fxreel import game/fx/sparks.tscn -o out/sparks.json");
  EXPECT_EQ(render(load_file(scratch.path("out/sparks.json")), 40),
            render(load_file(scratch.path("game/fx/sparks.tscn")), 40));
}

}  // namespace
}  // namespace fxreel::test
