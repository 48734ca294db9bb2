#include "import/godot/godot_fixture.hpp"

namespace fxreel::test {
namespace {

/// The first track of an animation.
std::string track(std::string_view path, std::string_view times, std::string_view values,
                  std::string_view more_keys = "", std::string_view type = "value") {
  return fmt::format(
      "tracks/0/type = \"{}\"\ntracks/0/path = NodePath(\"{}\")\n"
      "tracks/0/keys = {{\"times\": PackedFloat32Array({}), \"values\": [{}], {}}}\n",
      type, path, times, values, more_keys);
}

constexpr std::string_view discrete = R"("update": 1)";

/// A player of the animations "a" and "b", and a RESET that would show if it were played.
std::string player(const std::string& a, std::string_view properties = "autoplay = &\"a\"",
                   const std::string& b = "") {
  return sub_resource("Animation", "a", a) + sub_resource("Animation", "b", b) +
         sub_resource("Animation", "r", track("A:emitting", "0.9", "true", discrete)) +
         sub_resource(
             "AnimationLibrary", "l",
             R"(_data = {&"RESET": SubResource("r"), &"a": SubResource("a"), &"b": SubResource("b")})") +
         node("Player", "AnimationPlayer", ".",
              "libraries = {&\"\": SubResource(\"l\")}\n" + std::string(properties));
}

class GodotAnimation : public GodotFixture {
 protected:
  /// Of the square "A", in the engine's axes.
  double x_at(Seconds time, const std::string& animation,
              std::string_view properties = "autoplay = &\"a\"") const {
    return Sample(load_file(write_scene(root_node() + square("A") + player(animation, properties))), time)
        .moment("A")
        .pose.origin.x;
  }

  Value emitter_with(std::string_view properties, const std::string& others) const {
    return layer_in(imported(root_node() + node("A", "CPUParticles2D", ".", properties) + others), "A");
  }
};

TEST_F(GodotAnimation, AStraightTrackNeedsTwoKeys) {
  const Value scene = imported(root_node() + square("A") +
                               player(track("A:position", "0, 1", "Vector2(0, 0), Vector2(60, 30)")));
  EXPECT_TRUE(has(layer_in(scene, "A"), "position.keys",
                  R"([{"t": 0, "value": [0, 0]}, {"t": 1, "value": [60, -30]}])"));
  EXPECT_TRUE(has(scene, "duration", "1.1"));
}

TEST_F(GodotAnimation, TracksEaseJumpAndCurve) {
  const auto slide = [](std::string_view more) { return track("A:position:x", "0, 1", "0.0, 100.0", more); };
  EXPECT_NEAR(x_at(0.5, slide(R"("transitions": PackedFloat32Array(2, 1))")), 25, 0.1);
  EXPECT_NEAR(x_at(0.5, slide(R"("transitions": PackedFloat32Array(0.5, 1))")), 75, 0.1);
  EXPECT_NEAR(x_at(0.25, slide(R"("transitions": PackedFloat32Array(-2, 1))")), 12.5, 0.1);
  EXPECT_EQ(x_at(0.99, slide(discrete)), 0);
  EXPECT_EQ(x_at(1, slide(discrete)), 100);
  EXPECT_NEAR(x_at(1.5, "length = 3.0\ntracks/0/interp = 2\n" +
                            track("A:position:x", "0, 1, 2, 3", "0.0, 100.0, 100.0, 0.0")),
              112.5, 0.1);
  // Its handles are a third of the way along in time, so the curve's parameter is the time.
  EXPECT_NEAR(
      x_at(0.5, track("A:position:x", "0, 1", "",
                      R"("points": PackedFloat32Array(0, 0, 0, 0.333333, 80, 100, -0.333333, 0, 0, 0))",
                      "bezier")),
      80, 0.1);
}

TEST_F(GodotAnimation, LoopsWrapOrTurnBackAtThePlayersSpeed) {
  const std::string slide = track("A:position:x", "0, 0.5", "0.0, 100.0");
  EXPECT_NEAR(x_at(1.875, "loop_mode = 1\n" + slide), 25, 0.1);
  EXPECT_NEAR(x_at(1.875, "loop_mode = 1\ntracks/0/loop_wrap = false\n" + slide), 100, 0.1);
  EXPECT_NEAR(x_at(3.9, "loop_mode = 2\n" + slide), 20, 0.1);
  EXPECT_NEAR(x_at(0.1, slide, "autoplay = &\"a\"\nspeed_scale = 2.0"), 40, 0.1);
}

TEST_F(GodotAnimation, AFollowerRidesItsPath) {
  const LoadedScene scene = load_file(write_scene(
      sub_resource("Curve2D", "c",
                   R"(_data = {"points": PackedVector2Array(0,0,0,0,0,0, 0,0,0,0,30,0, 0,0,0,0,30,70)})") +
      root_node() + node("Way", "Path2D", ".", "curve = SubResource(\"c\")") +
      node("Rider", "PathFollow2D", "Way") + square("A", "Way/Rider") +
      player(track("Way/Rider:progress_ratio", "0, 1", "0.0, 1.0"))));
  const Transform pose = Sample(scene, 0.5).moment("A").pose;
  EXPECT_LT(length(pose.origin - Vec3{30, -20, 0}), 0.1);
  EXPECT_LT(length(pose.x_axis - Vec3{0, -1, 0}), 0.01);
}

TEST_F(GodotAnimation, AChangeToAMaterialReachesAllThatShareIt) {
  const std::string uses = "process_material = SubResource(\"p\")";
  const Value scene =
      imported(sub_resource("ParticleProcessMaterial", "p") + root_node() +
               node("A", "GPUParticles2D", ".", uses) + node("B", "GPUParticles2D", ".", uses) +
               player(track("A:process_material:color", "0, 1", "Color(1, 1, 1, 1), Color(1, 0, 0, 1)")));
  for (const char* name : {"A", "B"})
    EXPECT_TRUE(has(layer_in(scene, name), "tint.keys",
                    R"([{"t": 0, "value": [1, 1, 1, 1]}, {"t": 1, "value": [1, 0, 0, 1]}])"));
}

TEST_F(GodotAnimation, AFrameRunsAtTheSpeedOfItsEnd) {
  const Value hose = emitter_with("", player(track("A:speed_scale", "0, 1", "1.0, 2.0")));
  EXPECT_NEAR(*hose.find("pace")->find("keys")->list()->back().find("t")->number(), 1 - 1.0 / 120, 1e-6);
}

TEST_F(GodotAnimation, Godot3SwitchesAnEmitterInTheFrameAfterTheKey) {
  const std::string sections = root_node() + node("A", "CPUParticles2D", ".", "emitting = false") +
                               player(track("A:emitting", "0.24, 0.49", "true, false", discrete));
  EXPECT_TRUE(has(layer_in(imported_file(write_scene(sections, 2)), "A"), "cycle.spans",
                  R"([{"from": 0.25, "to": 0.5}])"));
}

TEST_F(GodotAnimation, TheAnimationThatStartsAnEmitterIsPlayed) {
  const std::string burst = track("A:emitting", "0.25, 0.5", "true, false", discrete);
  const std::string idle = track("A:position:x", "0, 1", "0.0, 9.0");
  const Value hose = emitter_with("emitting = false", player(idle, "autoplay = &\"a\"", burst));
  EXPECT_TRUE(has(hose, "cycle.spans", R"([{"from": 0.25, "to": 0.5}])"));
  EXPECT_TRUE(has(hose, "position", "null"));
  EXPECT_TRUE(
      has(emitter_with("emitting = false", player("loop_mode = 1\n" + burst)), "cycle.spans_every", "1"));
  EXPECT_TRUE(has(emitter_with("", player(idle, "")), "position", "null"));
}

TEST_F(GodotAnimation, CallsRestartAnEmitter) {
  const std::string calls = track(
      "A", "0.2, 0.4", R"({"method": &"set_emitting", "args": [true]}, {"method": &"restart", "args": []})",
      "", "method");
  EXPECT_TRUE(has(emitter_with("emitting = false\none_shot = true", player(calls, "")), "cycle.spans",
                  R"([{"from": 0.2, "to": 0.4}, {"from": 0.4}])"));
}

TEST_F(GodotAnimation, WhatAScriptWouldStartIsShownAtOnce) {
  const std::string burst =
      "emitting = false\none_shot = true\nexplosiveness = 1.0\nlifetime = 0.5\nscale_amount_min = 9.0\n";
  EXPECT_TRUE(has(imported(node("A", "CPUParticles2D", "", burst)), "duration", "0.6"));
  for (const char* hidden :
       {"visible = false", "modulate = Color(1, 1, 1, 0)", "scale = Vector2(1e-05, 1e-05)"})
    EXPECT_GT(light_in(picture(root_node(hidden) + node("A", "CPUParticles2D", ".", burst), 6)), 10)
        << hidden;
  // Beside one that shows, a hidden emitter is hidden on purpose.
  EXPECT_TRUE(has(emitter_with("visible = false", node("B", "CPUParticles2D")), "visible", "false"));
}

TEST_F(GodotAnimation, OnlyItsParentStartsASubEmitter) {
  const auto emitter = [](std::string_view name, std::string_view other) {
    return node(
        name, "GPUParticles2D", ".",
        fmt::format(
            "emitting = false\nprocess_material = SubResource(\"p\")\nsub_emitter = NodePath(\"../{}\")",
            other));
  };
  const std::string sections = sub_resource("ParticleProcessMaterial", "p", "sub_emitter_mode = 2") +
                               root_node() + emitter("A", "B") + emitter("B", "A");
  EXPECT_EQ(messages(sections), "");
  EXPECT_TRUE(has(layer_in(imported(sections), "B"), "spawn.from", R"("A")"));
  EXPECT_TRUE(has(layer_in(imported(sections), "B"), "cycle", "null"));
}

}  // namespace
}  // namespace fxreel::test
