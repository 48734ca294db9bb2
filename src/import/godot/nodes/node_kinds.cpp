#include "import/godot/nodes/node_kinds.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace fxreel::godot {
namespace {

using KindTable = std::map<std::string_view, NodeKind>;

KindTable kinds_by_type() {
  KindTable table;
  const auto add = [&table](NodeKind kind, std::string_view types) {
    for (const std::string_view type : split(types, ' ')) table[type] = kind;
  };
  add(NodeKind::plain,
      "Node Timer Tween AnimationPlayer AnimationTree AnimationTreePlayer AudioStreamPlayer WorldEnvironment "
      "Viewport SubViewport Window HTTPRequest ResourcePreloader NavigationAgent2D MultiplayerSpawner "
      "MultiplayerSynchronizer");
  // Godot 3's have no ending that tells.
  add(NodeKind::spatial,
      "Spatial Particles CPUParticles MeshInstance MultiMeshInstance ImmediateGeometry Camera OmniLight "
      "SpotLight DirectionalLight RigidBody StaticBody KinematicBody Area CollisionShape RayCast GridMap "
      "Decal "
      "Skeleton CSGBox CSGSphere CSGCylinder CSGMesh CSGCombiner FogVolume ReflectionProbe");
  add(NodeKind::canvas, "CanvasLayer ParallaxBackground");
  add(NodeKind::undrawn,
      "TileMap TileMapLayer MeshInstance2D MultiMeshInstance2D DirectionalLight2D TouchScreenButton Label "
      "RichTextLabel Button TextureButton Panel NinePatchRect ProgressBar TextureProgress "
      "TextureProgressBar");
  add(NodeKind::emitter, "GPUParticles2D CPUParticles2D Particles2D");
  add(NodeKind::sprite, "Sprite Sprite2D");
  add(NodeKind::animated_sprite, "AnimatedSprite AnimatedSprite2D");
  add(NodeKind::texture_rect, "TextureRect");
  add(NodeKind::color_rect, "ColorRect");
  add(NodeKind::line, "Line2D");
  add(NodeKind::polygon, "Polygon2D");
  add(NodeKind::light, "Light2D PointLight2D");
  add(NodeKind::occluder, "LightOccluder2D");
  add(NodeKind::ambient, "CanvasModulate");
  return table;
}

}  // namespace

NodeKind kind_of(std::string_view type) {
  static const KindTable table = kinds_by_type();
  if (const auto found = table.find(type); found != table.end()) return found->second;
  return type.ends_with("3D") ? NodeKind::spatial : NodeKind::holder;
}

bool is_control(std::string_view type) {
  static const std::vector<std::string_view> endings =
      split("Control Container Rect Button Label Panel Bar Progress Edit Slider Box List Separator", ' ');
  return type != "TouchScreenButton" &&
         std::ranges::any_of(endings, [&](std::string_view ending) { return type.ends_with(ending); });
}

}  // namespace fxreel::godot
