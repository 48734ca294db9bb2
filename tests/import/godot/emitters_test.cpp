#include "base/maths.hpp"
#include "import/godot/godot_fixture.hpp"
#include "support/hose_scenes.hpp"

namespace fxreel::test {

namespace {

// The answers are worked out from Godot 4's source. scripts/compare-godot holds Godot 3 to the engine itself.
class GodotEmitters : public GodotFixture {
 protected:
  /// With a planar material that has no gravity and no spread.
  static std::string emitter(std::string_view material, std::string_view of_node,
                             std::string_view name = "P") {
    return sub_resource(
               "ParticleProcessMaterial", name,
               fmt::format("particle_flag_disable_z = true\ngravity = Vector3(0, 0, 0)\nspread = 0.0\n{}",
                           material)) +
           node(name, "GPUParticles2D", ".",
                fmt::format("process_material = SubResource(\"{}\")\n{}", name, of_node));
  }

  std::vector<Particle> particles(std::string_view sections, Seconds time,
                                  std::string_view name = "P") const {
    return Sample(load_file(write_scene(root_node() + std::string(sections))), time).particles(name);
  }

  /// The one particle of a burst that lives for 2 s.
  Particle lone(std::string_view material, Seconds time, const std::string& of_node = "",
                const std::string& resources = "") const {
    return particles(resources + emitter(material, "amount = 1\nlifetime = 2.0\n" + of_node), time).at(0);
  }

  std::vector<Particle> burst(std::string_view material, Seconds time = 0) const {
    return particles(emitter(material, "amount = 3000\nexplosiveness = 1.0"), time);
  }

  static std::string both(std::string_view name, double value) {
    return fmt::format("{0}_min = {1}\n{0}_max = {1}\n", name, value);
  }

  /// A curve texture "c" that rises straight from 0 to 1.
  static std::string rising() {
    return sub_resource(
               "Curve", "line",
               "_data = [Vector2(0, 0), 0.0, 1.0, 0, 1, Vector2(1, 1), 1.0, 0.0, 1, 0]\npoint_count = 2") +
           sub_resource("CurveTexture", "c", "curve = SubResource(\"line\")");
  }
};

TEST_F(GodotEmitters, ANewMaterialFallsAt98InThirtyTicksASecond) {
  const std::string sections =
      sub_resource("ParticleProcessMaterial", "m") +
      node("P", "GPUParticles2D", ".", "amount = 1\nlifetime = 2.0\nprocess_material = SubResource(\"m\")");
  EXPECT_TRUE(is_near(particles(sections, 1).at(0).position, {0, -98.0 * 31 / 60, 0}, 1e-6));
}

TEST_F(GodotEmitters, ACpuEmitterFallsAt980InGodot4AndAt98InGodot3) {
  const std::string sections = node("P", "CPUParticles2D", "", "emission_shape = 6");
  EXPECT_TRUE(has(layer_in(imported(sections), "P"), "motion.acceleration", "[0, -980, 0]"));
  EXPECT_TRUE(has(layer_in(imported(sections), "P"), "nozzle.hole", "0.8"));
  EXPECT_TRUE(has(layer_in(imported(sections, 2), "P"), "motion.acceleration", "[0, -98, 0]"));
}

TEST_F(GodotEmitters, AScaleOfNothingIsNamed) {
  EXPECT_THAT(messages(root_node() + emitter(both("scale", 0), "")), testing::HasSubstr("a scale of 0"));
}

TEST_F(GodotEmitters, AColourPastWhiteBrightensItsTexture) {
  scratch.write("blue.png", Image({4, 4}, Pixel{50, 100, 200, 255}));
  const auto middle = [this](const std::string& modulate) {
    return picture(ext_resource("Texture2D", "t", "res://blue.png") + root_node() +
                       emitter(both("scale", 10),
                               "amount = 1\nposition = Vector2(50, 50)\ntexture = ExtResource(\"t\")\n" +
                                   modulate),
                   6)
        .at(50, 50);
  };
  EXPECT_EQ(middle("modulate = Color(2, 0.5, 2, 1)"), (Pixel{100, 50, 255, 255}));
  EXPECT_EQ(middle(""), (Pixel{50, 100, 200, 255}));
}

TEST_F(GodotEmitters, DirectionsTurnAsOnTheEnginesScreen) {
  EXPECT_TRUE(is_near(lone(both("initial_velocity", 50) + "direction = Vector3(3, -4, 0)", 1).position,
                      {30, 40, 0}, 1e-6));
  const std::string offset = "emission_shape_offset = Vector3(100, 0, 0)\n";
  EXPECT_TRUE(is_near(lone(offset + both("orbit_velocity", 0.25), 1).position, {0, 100, 0}, 1e-6));
  EXPECT_TRUE(is_near(lone(offset + both("tangential_accel", 6), 1).position, {100, -3.1, 0}, 0.03));
  EXPECT_TRUE(is_near(lone(offset + both("radial_accel", -60), 1).position, {69, 0, 0}, 1e-6));
  EXPECT_TRUE(is_near(lone(offset + both("radial_velocity", 25), 1).position, {125, 0, 0}, 1e-6));
}

TEST_F(GodotEmitters, CurvesMultiplyTheirRanges) {
  const Particle particle = lone(
      both("scale", 8) +
          "scale_curve = SubResource(\"c\")\nalpha_curve = SubResource(\"c\")\ncolor = Color(2, 0.25, 0, 1)",
      0.5, "modulate = Color(0.25, 2, 1, 1)", rising());
  EXPECT_NEAR(particle.size, 2, 0.01);
  EXPECT_TRUE(is_near({particle.color.r, particle.color.g, particle.color.a}, {0.5, 0.5, 0.25}, 0.003));
}

TEST_F(GodotEmitters, AnEndOfARangePushesTheOtherAlong) {
  EXPECT_DOUBLE_EQ(lone("scale_min = 3.0", 0.5).size, 3);
  EXPECT_DOUBLE_EQ(lone("scale_max = 0.5", 0.5).size, 0.5);
}

TEST_F(GodotEmitters, SpeedScaleAndPreprocessMoveItsClock) {
  EXPECT_NEAR(
      lone(both("initial_velocity", 10) + both("damping", 5), 0.4, "speed_scale = 2.0\nfixed_fps = 1000")
          .position.x,
      6.4, 0.01);
  // Sixteen ticks pass half a second.
  EXPECT_NEAR(lone(both("initial_velocity", 30), 0, "preprocess = 0.5").position.x, 16, 1e-4);
}

TEST_F(GodotEmitters, OnlyLocalParticlesTakeTheirNodesTurnAndScale) {
  const std::string turned = "rotation = 1.5707963\nscale = Vector2(2, 2)\nposition = Vector2(5, 0)\n";
  const std::string material = both("initial_velocity", 10) + both("linear_accel", 60);
  const Particle global = lone(material, 1, turned);
  EXPECT_TRUE(is_near(global.position, {5, -51, 0}, 1e-3));
  EXPECT_DOUBLE_EQ(global.size, 1);
  const Particle local = lone(material, 1, turned + "local_coords = true");
  EXPECT_TRUE(is_near(local.position, {5, -82, 0}, 1e-3));
  EXPECT_NEAR(local.size, 2, 1e-6);
}

TEST_F(GodotEmitters, ShapesHaveTheEnginesDensities) {
  const auto within = [this](double radius, std::string_view shape) {
    return share_of(burst(shape),
                    [radius](const Particle& particle) { return length(particle.position) < radius; });
  };
  // A sphere's surface seen from the front has 1 - sqrt(1 - r²) within r; a solid one is that at every scale.
  EXPECT_NEAR(within(60, "emission_shape = 2\nemission_sphere_radius = 100.0"), 0.2, 0.025);
  EXPECT_NEAR(within(60, "emission_shape = 1\nemission_sphere_radius = 100.0"), 0.756, 0.025);
  EXPECT_NEAR(within(10, "emission_shape = 3\nemission_box_extents = Vector3(40, 0, 99)"), 0.25, 0.025);
  const std::string ring =
      "emission_shape = 6\nemission_ring_radius = 100.0\nemission_ring_inner_radius = 20.0\n";
  EXPECT_NEAR(within(60, ring), 0.5, 0.025);
  EXPECT_NEAR(within(60, ring + "emission_ring_cone_angle = 90.0"), 1.0 / 3, 0.025);
}

TEST_F(GodotEmitters, DirectedPointsMirrorTheDirection) {
  const Particle particle =
      particles(node("P", "CPUParticles2D", ".",
                     "amount = 1\ngravity = Vector2(0, 0)\nspread = 0.0\ndirection = Vector2(4, 3)\n" +
                         both("initial_velocity", 50) +
                         "emission_shape = 5\nemission_points = PackedVector2Array(7, 9)\nemission_normals = "
                         "PackedVector2Array(0, 1)\nemission_colors = PackedColorArray(0, 1, 0, 1)"),
                0.5)
          .at(0);
  EXPECT_TRUE(is_near(particle.position, {22, -29, 0}, 1e-4));
  EXPECT_EQ(particle.color, (Color{0, 1, 0}));
}

TEST_F(GodotEmitters, CountsFollowRatioRandomLivesAndOneShot) {
  EXPECT_NEAR(static_cast<double>(burst("lifetime_randomness = 0.5", 0.75).size()), 1500, 90);
  EXPECT_NEAR(static_cast<double>(particles(emitter("", "amount = 3000\namount_ratio = 0.2"), 2).size()), 600,
              70);
  const std::string once = emitter("", "amount = 10\none_shot = true");
  EXPECT_EQ(particles(once, 1.45).size(), 5U);
  EXPECT_THAT(particles(once, 1.95), testing::IsEmpty());
}

TEST_F(GodotEmitters, ASubEmitterBearsUpToItsAmountWhereItsParentsEnd) {
  const std::string parent =
      emitter(both("initial_velocity", 40) +
                  "sub_emitter_mode = 2\nsub_emitter_amount_at_end = 4\nsub_emitter_keep_velocity = true",
              "amount = 3\none_shot = true\nexplosiveness = 1.0\nsub_emitter = NodePath(\"../Young\")");
  const std::vector<Particle> young = particles(parent + emitter("", "amount = 10", "Young"), 1.5, "Young");
  ASSERT_EQ(young.size(), 10U);
  EXPECT_TRUE(is_near(young.back().position, {60, 0, 0}, 1e-6));
}

TEST_F(GodotEmitters, AFlipBookPlaysFromItsOffset) {
  write_quarters("sheet.png");
  const std::string resources =
      ext_resource("Texture2D", "t", "res://sheet.png") +
      sub_resource("CanvasItemMaterial", "book",
                   "particles_animation = true\nparticles_anim_h_frames = 2\nparticles_anim_v_frames = 2");
  const std::string sections = resources + root_node() +
                               emitter(both("scale", 40) + both("anim_offset", 0.3) + both("anim_speed", 0.5),
                                       "amount = 1\nposition = Vector2(50, 50)\ntexture_filter = 1\ntexture "
                                       "= ExtResource(\"t\")\nmaterial = SubResource(\"book\")");
  EXPECT_EQ(picture(sections, 6).at(50, 50), green);
  EXPECT_EQ(picture(sections, 36).at(50, 50), blue);
}

TEST_F(GodotEmitters, AnglesRunCounterClockwiseAndAlignedSpritesLeadWithTheirFoot) {
  write_quarters("sheet.png");
  const auto top_left = [this](const std::string& material) {
    return picture(ext_resource("Texture2D", "t", "res://sheet.png") + root_node() +
                       emitter(both("scale", 20) + material,
                               "amount = 1\nposition = Vector2(50, 50)\ntexture_filter = 1\ntexture = "
                               "ExtResource(\"t\")"),
                   30)
        .at(40, 40);
  };
  EXPECT_EQ(top_left(both("angle", 90)), green);
  // Half a second times the rate that the curve gives then.
  EXPECT_EQ(
      top_left(both("angular_velocity", 720) + "angular_velocity_curve = SubResource(\"c\")\n" + rising()),
      white);
  EXPECT_EQ(top_left(both("initial_velocity", 1) + "particle_flag_align_y = true"), green);
}

}  // namespace

}  // namespace fxreel::test
