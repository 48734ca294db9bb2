#include "import/godot/files/sections.hpp"
#include "import/godot/godot_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

godot::Object properties_in(std::string_view lines) {
  return godot::parse_sections(lines, std::make_shared<const Source>(Source{"a.tscn"}), nullptr).back().body;
}

std::string refusal_of(std::string_view bytes) try {
  godot::parse_resource_file(bytes, std::make_shared<const Source>(Source{"a.tscn"}), nullptr);
  return "";
} catch (const InvalidInput& invalid) {
  return to_string(invalid.diagnostics().sorted().front());
}

TEST(GodotSyntax, ReadsTheValuesOfBothGenerations) {
  const godot::Object read = properties_in(R"(; a comment
old = Vector2( 1e-05, -2.5 ) ; another
# and one by hand
name = &"idle"
path = NodePath("A/B:c")
"odd = key" = true
tracks/0/keys = {
"times": PoolRealArray( 0, 0.5 ),
3: [Color(1, 2, 3, 4), null,],
}
typed = Array[ExtResource("1")]([1, 2])
table = Dictionary[String, int]({"a": 7})
event = Object(InputEventKey,"device":-1,"script":null)
words = PackedStringArray("4.3", "Mobile")
ends = PackedFloat32Array(inf, inf_neg, nan)
text = "a \"b\"
\u00e9\ud83d\ude00\\"
)");
  EXPECT_EQ(read.vec2("old"), (Vec2{1e-5, -2.5}));
  EXPECT_EQ(read.text("name"), "idle");
  EXPECT_EQ(read.text("path"), "A/B:c");
  EXPECT_TRUE(read.flag("odd = key"));
  EXPECT_THAT(read.resource("tracks/0/keys")->numbers("times"), ElementsAre(0, 0.5));
  EXPECT_THAT(read.resource("tracks/0/keys")->numbers("3"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(read.numbers("typed"), ElementsAre(1, 2));
  EXPECT_EQ(read.resource("table")->integer("a"), 7);
  EXPECT_EQ(read.resource("event")->integer("device"), -1);
  EXPECT_EQ(read.list("words").size(), 2U);
  EXPECT_THAT(read.numbers("ends"), ElementsAre(testing::Gt(1e38), testing::Lt(-1e38), 0));
  EXPECT_EQ(read.text("text"), "a \"b\"\n\u00e9\U0001F600\\");
}

TEST(GodotSyntax, BytesAreNumbersOrBase64) {
  const godot::Object read = properties_in("a = PackedByteArray(1, 2, 255)\nb = PackedByteArray(\"AQL/\")");
  EXPECT_THAT(read.numbers("a"), ElementsAre(1, 2, 255));
  EXPECT_EQ(read.numbers("b"), read.numbers("a"));
}

TEST(GodotSyntax, WindowsLineEndsAndAByteOrderMarkChangeNothing) {
  const godot::Object read = properties_in("\xEF\xBB\xBF[resource]\r\ncode = \"a\r\nb\"\r\nsize = 2\r\n");
  EXPECT_EQ(read.text("code"), "a\nb");
  EXPECT_EQ(to_string(read.place_of("size")), "a.tscn:4:8");
}

TEST(GodotSyntax, DamageIsNamedWithItsPlace) {
  EXPECT_THAT(refusal_of(tscn("a = Vector2(1, 2\nb = 3")),
              HasSubstr(R"x(:3:1: error: expected "," or ")")x"));
  EXPECT_THAT(refusal_of(tscn("a = \"open\n")), HasSubstr(":2:5: error: this text has no closing quote"));
  EXPECT_THAT(refusal_of(tscn("a = 1,5\n")), HasSubstr(":2:6:"));
  EXPECT_THAT(refusal_of(tscn("a = 1\n<<<<<<< HEAD\n")),
              HasSubstr(":3:1: error: this is a marker of a merge"));
  EXPECT_THAT(refusal_of(tscn("a = [1,\n=======\n")), HasSubstr("merge conflict"));
  EXPECT_THAT(refusal_of(tscn("a = " + std::string(500, '['))), HasSubstr("nested more than 128 deep"));
  EXPECT_THAT(refusal_of(tscn("", 1)), HasSubstr("format 1 cannot be read"));
  EXPECT_THAT(refusal_of("RSRC\1\2"), HasSubstr("binary format"));
  EXPECT_THAT(refusal_of("version https://git-lfs.github.com/spec/v1\noid sha256:12\nsize 3\n"),
              HasSubstr("LFS"));
  EXPECT_THAT(refusal_of(""), HasSubstr("empty"));
}

using GodotFiles = GodotFixture;

std::string instance(std::string_view name, std::string_view parent, std::string_view properties = "") {
  return fmt::format("[node name=\"{}\"{} instance=ExtResource(\"s\")]\n{}\n", name,
                     parent.empty() ? "" : fmt::format(" parent=\"{}\"", parent), properties);
}

TEST_F(GodotFiles, AValueOfTheWrongKindIsRefusedWhereItStands) {
  EXPECT_THAT(messages(node("A", "CPUParticles2D", "", "amount = \"many\"")),
              HasSubstr("main.tscn:3:10: error: amount: expected a number, found a text"));
}

TEST_F(GodotFiles, SectionsMayComeInAnyOrder) {
  const std::string material = sub_resource("CanvasItemMaterial", "m", "blend_mode = 1");
  const std::string child = square("B", "A", "material = SubResource(\"m\")");
  const std::string parent = node("A", "Node2D", ".", "position = Vector2(3, 4)");
  EXPECT_EQ(imported(child + parent + root_node() + material),
            imported(material + root_node() + parent + child));
}

TEST_F(GodotFiles, InstancesAndHeirsTakeOverrides) {
  scratch.write("base.tscn", tscn(root_node("position = Vector2(1, 1)") +
                                  square("Box", ".", "color = Color(1, 0, 0, 1)")));
  scratch.write("heir.tscn", tscn(ext_resource("PackedScene", "s", "res://base.tscn") + instance("Heir", "") +
                                  node("Box", "", ".", "position = Vector2(5, 0)") + square("Extra", "Box")));
  const Value scene =
      imported(ext_resource("PackedScene", "s", "res://heir.tscn") + root_node() + instance("One", ".") +
               instance("Two", ".", "position = Vector2(9, 8)") +
               node("Box", "", "Two", "color = Color(0, 0, 1, 1)") + node("Gone", "", "Two", "a = 1"));
  EXPECT_TRUE(has(layer_in(scene, "One"), "position", "[1, -1]"));
  EXPECT_TRUE(has(layer_in(scene, "Two"), "position", "[9, -8]"));
  EXPECT_TRUE(has(layer_in(scene, "Box"), "color", "[1, 0, 0, 1]"));
  EXPECT_TRUE(has(layer_in(scene, "Box_2"), "color", "[0, 0, 1, 1]"));
  EXPECT_TRUE(has(layer_in(scene, "Box_node"), "position", "[5, 0]"));
  EXPECT_FALSE(layer_in(layer_in(scene, "Two"), "Extra_2").is_null());
}

TEST_F(GodotFiles, CyclesAndFloodsOfInstancesAreRefused) {
  scratch.write("other.tscn", tscn(ext_resource("PackedScene", "s", "res://main.tscn") + instance("A", "")));
  EXPECT_THAT(
      messages(ext_resource("PackedScene", "s", "res://other.tscn") + root_node() + instance("B", ".")),
      HasSubstr("main.tscn would contain itself"));

  scratch.write("0.tscn", tscn(root_node()));
  std::string sections;
  for (int level = 1; level <= 20; ++level) {
    sections = ext_resource("PackedScene", "s", fmt::format("{}.tscn", level - 1)) + root_node() +
               instance("A", ".") + instance("B", ".");
    scratch.write(fmt::format("{}.tscn", level), tscn(sections));
  }
  EXPECT_THAT(messages(sections), HasSubstr("more than 200000 nodes"));
}

TEST_F(GodotFiles, AMovedFileIsFoundByItsUid) {
  scratch.write("project.godot", "config_version=5\n");
  write_quarters("art/moved.png");
  scratch.write("art/moved.png.import", "[remap]\nuid=\"uid://abc1\"\n");
  write_quarters(".godot/a.png");
  scratch.write(".godot/a.png.import", "[remap]\nuid=\"uid://abc1\"\n");
  scratch.write(
      "looks/add.tres",
      "[gd_resource type=\"CanvasItemMaterial\" format=3 uid=\"uid://abc2\"]\n[resource]\nblend_mode = 1\n");
  const std::string sections =
      "[ext_resource type=\"Texture2D\" uid=\"uid://abc1\" path=\"res://old.png\" id=\"t\"]\n" +
      ext_resource("Material", "m", "uid://abc2") +
      node("A", "Sprite2D", "", "texture = ExtResource(\"t\")\nmaterial = ExtResource(\"m\")");
  EXPECT_EQ(messages(sections), "");
  EXPECT_TRUE(has(layer_in(imported(sections), "A"), "file", R"("moved.png")"));
  EXPECT_TRUE(has(layer_in(imported(sections), "A"), "blend", R"("add")"));
}

TEST_F(GodotFiles, WithoutAProjectTheRootIsWhereThePathsFit) {
  write_quarters("art/above.png");
  write_quarters("fx/beside.png");
  for (const char* path : {"res://art/above.png", "res://left/behind/Beside.png"}) {
    const std::string sections =
        ext_resource("Texture2D", "t", path) + node("A", "Sprite2D", "", "texture = ExtResource(\"t\")");
    EXPECT_EQ(messages_of_file(scratch.write("fx/a.tscn", tscn(sections))), "") << path;
  }
}

TEST_F(GodotFiles, WhatIsMissingIsSaidOnceAndWhatIsUnusedNever) {
  scratch.write("lfs.png", "version https://git-lfs.github.com/spec/v1\noid sha256:12\nsize 3\n");
  const std::string uses =
      "texture = ExtResource(\"t\")\nscript = ExtResource(\"s\")\nmaterial = SubResource(\"m\")";
  const std::string said = messages(
      ext_resource("Texture2D", "t", "res://gone.png") + ext_resource("Texture2D", "l", "res://lfs.png") +
      ext_resource("Script", "s", "res://gone.gd") + ext_resource("Shader", "h", "res://gone.gdshader") +
      ext_resource("Material", "u", "res://unused.tres") +
      sub_resource("ShaderMaterial", "m", "shader = ExtResource(\"h\")") + root_node() +
      node("A", "CPUParticles2D", ".", uses) + node("B", "Sprite2D", ".", uses) +
      node("C", "Sprite2D", ".", "texture = ExtResource(\"l\")") + node("D", "Node3D") +
      node("E", "Camera3D"));
  for (const char* words :
       {"gone.png is missing", "gone.gd is missing", "gone.gdshader is missing", "LFS", "3D nodes"})
    EXPECT_THAT(said, HasSubstr(words));
  EXPECT_EQ(split(trimmed(said), '\n').size(), 5U) << said;
}

TEST_F(GodotFiles, TheProjectGivesTheFilterAndTheBackground) {
  write_quarters("a.png");
  scratch.write("project.godot",
                "[rendering]\ntextures/canvas_textures/default_texture_filter=0\n"
                "environment/defaults/default_clear_color=Color(0, 0, 0.2, 1)\n");
  const std::string texture = "texture = ExtResource(\"t\")\n";
  const Value scene = imported(ext_resource("Texture2D", "t", "res://a.png") + root_node() +
                               node("Hard", "CPUParticles2D", ".", texture) +
                               node("Soft", "Sprite2D", ".", texture + "texture_filter = 2"));
  EXPECT_TRUE(has(scene, "background", R"("#000033")"));
  EXPECT_TRUE(has(layer_in(scene, "Hard"), "filter", R"("nearest")"));
  EXPECT_TRUE(has(layer_in(scene, "Soft"), "filter", "null"));
  EXPECT_TRUE(has(imported(node("Soot", "CPUParticles2D", "", "color = Color(0, 0, 0.1, 1)")), "background",
                  R"("#808085")"));
}

}  // namespace
}  // namespace fxreel::test
