#include "import/godot/godot_fixture.hpp"

namespace fxreel::test {
namespace {

using GodotNodes = GodotFixture;

constexpr std::string_view in_red = "color = Color(1, 0, 0, 1)\n";
constexpr std::string_view in_blue = "color = Color(0, 0, 1, 1)\n";

/// Each quarter of the image is 20 by 20.
std::string quartered_sprite(std::string_view properties) {
  return ext_resource("Texture2D", "t", "a.png") +
         node("A", "Sprite2D", "",
              "texture = ExtResource(\"t\")\ntexture_filter = 1\nposition = Vector2(50, 50)\nscale = "
              "Vector2(20, 20)\n" +
                  std::string(properties));
}

TEST_F(GodotNodes, TransformsNestWithYDownAndSkew) {
  const LoadedScene scene = load_file(
      write_scene(root_node("position = Vector2(10, 20)\nrotation = 1.57079633") +
                  square("A", ".", "position = Vector2(5, 0)\nscale = Vector2(2, 3)\nskew = 0.52359878")));
  const Transform pose = Sample(scene, 0).moment("A").pose;
  // In the engine (1, 1) is scaled to (2, 3), skewed to (0.5, 2.598), moved, and turned to (-2.598, 5.5).
  EXPECT_LT(length(pose.point({1, -1, 0}) - Vec3{7.402, -25.5, 0}), 1e-3);
}

TEST_F(GodotNodes, APlainNodePassesNothingOn) {
  const Image image = picture(root_node("position = Vector2(50, 50)\nmodulate = Color(1, 0, 0, 1)") +
                              node("Gap", "Node") + square("A", "Gap"));
  EXPECT_EQ(image.at(10, 10), white);
}

TEST_F(GodotNodes, ModulateFadesEachItemAndSelfModulateOnlyItsOwn) {
  const Image image = picture(
      root_node("modulate = Color(1, 1, 1, 0.5)") + square("A", ".", "self_modulate = Color(1, 0, 0, 1)") +
      square("B", "A", "position = Vector2(10, 0)") + square("Unseen", ".", "visible = false"));
  EXPECT_LE(difference(image.at(5, 5), {128, 0, 0, 255}), 1);
  EXPECT_LE(difference(image.at(15, 5), {191, 128, 128, 255}), 1);
}

TEST_F(GodotNodes, TheOrderOfDrawingIsTheEngines) {
  const auto on_top = [&](const std::string& nodes, std::string_view root = "") {
    return picture(root_node(root) + nodes).at(15, 15);
  };
  const std::string reddish(in_red);
  const std::string bluish(in_blue);
  EXPECT_EQ(on_top(square("A", ".", reddish) + square("B", "A", bluish)), blue);
  EXPECT_EQ(on_top(square("A", ".", reddish) + square("B", "A", bluish + "show_behind_parent = true")), red);
  EXPECT_EQ(on_top(square("A", ".", "z_index = 2") + square("B", "A", reddish + "z_index = 1") +
                   square("C", ".", "z_index = 2")),
            red);
  EXPECT_EQ(on_top(square("A", ".", reddish + "z_index = 2") +
                   square("B", "A", "z_index = 1\nz_as_relative = false")),
            red);
  EXPECT_EQ(
      on_top(square("A", ".", reddish + "position = Vector2(0, 5)") + square("B"), "y_sort_enabled = true"),
      red);
  EXPECT_EQ(
      on_top(node("Hud", "CanvasLayer") + square("A", "Hud", reddish) + square("B", ".", "z_index = 99")),
      red);
}

TEST_F(GodotNodes, SpritesFlipShiftAndShowTheirFrame) {
  write_quarters("a.png");
  EXPECT_EQ(picture(quartered_sprite("")).at(40, 40), red);
  EXPECT_EQ(picture(quartered_sprite("flip_h = true")).at(40, 40), green);
  EXPECT_EQ(picture(quartered_sprite("centered = false\noffset = Vector2(0, -1)")).at(60, 60), blue);
  EXPECT_EQ(picture(quartered_sprite("hframes = 2\nvframes = 2\nframe = 2")).at(45, 45), blue);
  EXPECT_EQ(picture(quartered_sprite("region_enabled = true\nregion_rect = Rect2(1, 0, 1, 1)")).at(45, 45),
            green);
}

TEST_F(GodotNodes, AModulateBeyondWhiteBrightens) {
  scratch.write("a.png", Image({2, 2}, {50, 50, 50, 255}));
  EXPECT_LE(
      difference(picture(quartered_sprite("modulate = Color(2, 8, 1, 1)")).at(50, 50), {100, 255, 50, 255}),
      1);
}

TEST_F(GodotNodes, AnAnimatedSpritePlaysItsFramesAndLoops) {
  scratch.write("r.png", Image({20, 20}, red));
  scratch.write("b.png", Image({20, 20}, blue));
  const std::string sections =
      ext_resource("Texture2D", "r", "r.png") + ext_resource("Texture2D", "b", "b.png") +
      sub_resource("SpriteFrames", "f",
                   R"(animations = [{"name": &"default", "loop": true, "speed": 10.0, "frames": [
{"duration": 1.0, "texture": ExtResource("r")}, {"duration": 2.0, "texture": ExtResource("b")}]}])") +
      node("A", "AnimatedSprite2D", "", "sprite_frames = SubResource(\"f\")");
  for (const auto& [frame, color] :
       std::map<FrameNumber, Pixel>{{5, red}, {6, blue}, {17, blue}, {19, red}, {25, blue}})
    EXPECT_EQ(picture(sections, frame).at(5, 5), color) << frame;
}

TEST_F(GodotNodes, ALineHasItsWidthItsCapsAndItsGradient) {
  const Image image =
      picture(sub_resource("Gradient", "g") +
              node("A", "Line2D", "",
                   "points = PackedVector2Array(20, 50, 80, 50)\nwidth = 20.0\nend_cap_mode = 1\n"
                   "gradient = SubResource(\"g\")"));
  EXPECT_NEAR(image.at(55, 58).r, 129, 3);
  EXPECT_GT(image.at(88, 50).r, 240);
  EXPECT_EQ(image.at(55, 62), black);
}

TEST_F(GodotNodes, ControlsFollowTheirAnchorsInBothGenerations) {
  const std::string sections =
      node("A", "Control", "", "offset_left = 20.0\noffset_right = 60.0\noffset_bottom = 40.0") +
      node("B", "ColorRect", ".", "anchor_left = 0.5\nanchor_right = 1.0\nanchor_bottom = 1.0");
  const Image image = picture(sections);
  EXPECT_EQ(light_in(image), 800);
  EXPECT_EQ(image.at(41, 1), white);
  EXPECT_EQ(picture(replace_all(sections, "offset_", "margin_"), 0, 2), image);
}

TEST_F(GodotNodes, AShaderGetsItsParametersAndReachesChildrenThatAskForIt) {
  const std::string shader =
      sub_resource("Shader", "s",
                   "code = \"shader_type canvas_item;\nuniform vec4 paint : source_color;\n"
                   "uniform float level : hint_range(0, 1);\nvoid fragment() { COLOR = vec4(paint.rgb * "
                   "level, 1.0); }\"") +
      sub_resource("ShaderMaterial", "m",
                   "shader = SubResource(\"s\")\nshader_parameter/paint = Color(0, 1, 0, 1)\n"
                   "shader_parameter/level = 1.0\nshader_parameter/renamed = 2.0");
  const std::string nodes = root_node("material = SubResource(\"m\")") +
                            square("A", ".", "use_parent_material = true") +
                            square("B", ".", "position = Vector2(30, 0)");
  const Image image = picture(shader + nodes);
  EXPECT_EQ(image.at(10, 10), green);
  EXPECT_EQ(image.at(40, 10), white);
  EXPECT_THAT(messages(replace_all(shader, "* level", "* nothing") + nodes),
              testing::HasSubstr("warning: this shader is left out; in its line 4"));
}

TEST_F(GodotNodes, ALightCutsWhatACanvasModulateDarkens) {
  scratch.write("lamp.png", Image({20, 20}, white));
  const std::string dark = root_node() + square("Floor", ".", "scale = Vector2(5, 5)") +
                           node("Night", "CanvasModulate", ".", "color = Color(0.2, 0.2, 0.2, 1)");
  EXPECT_NEAR(picture(dark).at(50, 50).r, 51, 1);
  const Image lit =
      picture(ext_resource("Texture2D", "t", "lamp.png") + dark +
              node("Lamp", "PointLight2D", ".", "texture = ExtResource(\"t\")\nposition = Vector2(50, 50)"));
  EXPECT_NEAR(lit.at(50, 50).r, 255, 1);
  EXPECT_NEAR(lit.at(10, 10).r, 51, 1);
}

TEST_F(GodotNodes, EmittersKeepTheirNamesAndMeetOccluders) {
  const Value scene = imported(
      sub_resource("ParticleProcessMaterial", "p", "collision_mode = 2") +
      sub_resource("OccluderPolygon2D", "o", "polygon = PackedVector2Array(0, 1, 9, 1, 9, 5)") + root_node() +
      square("Rain") + node("Rain", "GPUParticles2D", "Rain", "process_material = SubResource(\"p\")") +
      node("Wall.1", "LightOccluder2D", "Rain/Rain", "occluder = SubResource(\"o\")"));
  EXPECT_TRUE(has(layer_in(scene, "Rain"), "collide", R"({"Wall_1": "kill"})"));
  EXPECT_TRUE(has(layer_in(scene, "Rain"), "children", "null"));
  EXPECT_TRUE(has(layer_in(scene, "Wall_1"), "path", "[[0, -1], [9, -1], [9, -5]]"));
  EXPECT_TRUE(has(layer_in(scene, "Rain_2"), "type", R"("polygon")"));
}

TEST_F(GodotNodes, OnlyALoneEmitterAtTheOriginIsTheTopLayer) {
  const auto top_type = [&](std::string_view properties) {
    return imported(node("A", "CPUParticles2D", "", properties))
        .find("layers")
        ->list()
        ->front()
        .text_at("type");
  };
  EXPECT_EQ(top_type(""), "hose");
  EXPECT_EQ(top_type("rotation = 1.0"), "group");
}

}  // namespace
}  // namespace fxreel::test
