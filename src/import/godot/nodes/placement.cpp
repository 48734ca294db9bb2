#include "import/godot/nodes/placement.hpp"

#include <array>
#include <numbers>
#include <set>

#include "base/limits.hpp"
#include "base/maths.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/nodes/node_kinds.hpp"
#include "import/godot/resources/curves.hpp"

namespace fxreel::godot {
namespace {

/// In the engine's axes, so angles run clockwise.
struct Pose {
  Vec2 position;
  Degrees rotation = 0;
  Vec2 scale{1, 1};
  Degrees skew = 0;
};

Vec2 turned_by(Vec2 vector, Degrees angle) {
  const Vec2 heading = maths::heading(angle);
  return heading * vector.x + left_of(heading) * vector.y;
}

Rect box_of_control(const SceneNode& node, Seconds time, const Stage& stage) {
  const Object::Shared state = stage.timeline.at(node, time);
  const bool is_inside = node.parent != nullptr && is_control(node.parent->type());
  const bool is_on_item =
      !is_inside && node.parent != nullptr && is_canvas_item(kind_of(node.parent->type()));
  const Vec2 room = is_inside    ? box_of_control(*node.parent, time, stage).size()
                    : is_on_item ? Vec2{}
                                 : stage.settings.viewport;
  const auto edge = [&](const std::string& side, double extent) {
    return state->number("anchor_" + side) * extent +
           state->number(std::string(state->key_for("margin_", "offset_")) + side);
  };
  const Vec2 saved_corner{edge("left", room.x), edge("top", room.y)};
  // Only animations set these two.
  const Vec2 corner = state->vec2(state->key_for("rect_position", "position"), saved_corner);
  const Vec2 size = state->vec2(state->key_for("rect_size", "size"),
                                Vec2{edge("right", room.x), edge("bottom", room.y)} - saved_corner);
  const Vec2 least = state->vec2(state->key_for("rect_min_size", "custom_minimum_size"));
  return {corner, corner + Vec2{std::max(size.x, least.x), std::max(size.y, least.y)}};
}

Pose pose_of_control(const Object& state, const Rect& box) {
  Pose pose;
  pose.rotation = state.number("rect_rotation", maths::degrees(state.number("rotation")));
  pose.scale = state.vec2(state.key_for("rect_scale", "scale"), {1, 1});
  const Vec2 pivot = state.vec2(state.key_for("rect_pivot_offset", "pivot_offset")) +
                     state.vec2("pivot_offset_ratio") * box.size();
  pose.position = box.min + pivot - turned_by(pivot * pose.scale, pose.rotation);
  return pose;
}

/// Null unless the node follows a path.
std::shared_ptr<const BakedPath> path_followed_by(const SceneNode& node) {
  if (node.type() != "PathFollow2D" || node.parent == nullptr || node.parent->type() != "Path2D")
    return nullptr;
  const Object::Shared curve = node.parent->object->resource("curve");
  const std::shared_ptr<const BakedPath> path = curve ? path_of(*curve) : nullptr;
  return path && path->points.size() > 1 ? path : nullptr;
}

void follow_path(const BakedPath& path, const Object& state, Pose& pose) {
  const std::string_view ratio = state.key_for("unit_offset", "progress_ratio");
  double distance = state.has(ratio) ? state.number(ratio) * path.length()
                                     : state.number(state.key_for("offset", "progress"));
  if (state.flag("loop", true) && (distance < 0 || distance > path.length() * (1 + 1e-9)))
    distance = maths::wrap(distance, path.length());
  const BakedPath::Spot spot = path.at(distance);
  const bool turns = state.flag(state.key_for("rotate", "rotates"), true);
  if (turns) pose.rotation = maths::angle_of(spot.heading);
  pose.position = spot.position +
                  turned_by({state.number("h_offset"), state.number("v_offset")}, turns ? pose.rotation : 0);
}

Pose pose_at(const SceneNode& node, Seconds time, const Stage& stage) {
  const Object::Shared state = stage.timeline.at(node, time);
  if (is_control(node.type())) return pose_of_control(*state, box_of_control(node, time, stage));
  Pose pose{state->vec2(kind_of(node.type()) == NodeKind::canvas ? "offset" : "position"),
            maths::degrees(state->number("rotation")), state->vec2("scale", {1, 1}),
            maths::degrees(state->number("skew"))};
  if (const auto path = path_followed_by(node)) follow_path(*path, *state, pose);
  return pose;
}

Value keys_of_pose(const Pose& pose) {
  const auto within = [](double number) {
    return std::clamp(number, -limits::coordinate, limits::coordinate);
  };
  return Value::Object{{"position", written_place(pose.position)},
                       {"rotation", without_noise(within(-pose.rotation))},
                       {"scale", written(Vec2{within(pose.scale.x), within(pose.scale.y)})}};
}

/// A skew is an uneven scale between two turns, along the line that halves the angle between its axes.
std::array<Pose, 2> without_skew(const Pose& pose) {
  const Degrees half = 45 + pose.skew / 2;
  return {Pose{pose.position, pose.rotation + half, maths::heading(half) * std::numbers::sqrt2},
          Pose{{}, -45, pose.scale}};
}

}  // namespace

Value written_place(Vec2 place) {
  const auto within = [](double number) {
    return std::clamp(number, -limits::coordinate, limits::coordinate);
  };
  return written(Vec2{within(place.x), within(-place.y)});
}

const SceneNode* canvas_of(const SceneNode& node) {
  const SceneNode* canvas = node.parent;
  while (canvas != nullptr && kind_of(canvas->type()) != NodeKind::canvas) canvas = canvas->parent;
  return canvas;
}

const SceneNode* carrier_of(const SceneNode& node) {
  if (node.parent == nullptr || kind_of(node.type()) == NodeKind::canvas) return nullptr;
  if (is_canvas_item(kind_of(node.parent->type())) && !node.object->flag("top_level")) return node.parent;
  return canvas_of(node);
}

bool is_placing(std::string_view property) {
  static const std::set<std::string_view> keys{"position",       "rotation",      "scale",      "skew",
                                               "rect_position",  "rect_rotation", "rect_scale", "progress",
                                               "progress_ratio", "unit_offset",   "h_offset",   "v_offset"};
  return keys.contains(property);
}

std::vector<Value> placement_of(const SceneNode& node, const Stage& stage) {
  const Tracks tracks = stage.timeline.tracks_on(node, [&](std::string_view key) {
    return is_placing(key) || key.starts_with("offset") || is_control(node.type());
  });
  const SampleTimes times = SampleTimes::of(tracks, stage.duration, 480);
  const bool follows_path = path_followed_by(node) != nullptr;
  std::vector<Pose> poses;
  for (const Seconds time : times.times) {
    Pose pose = pose_at(node, time, stage);
    if (follows_path && !poses.empty())
      pose.rotation =
          poses.back().rotation + maths::wrap(pose.rotation - poses.back().rotation + 180, 360) - 180;
    poses.push_back(pose);
  }
  const bool is_skewed =
      std::ranges::any_of(poses, [](const Pose& pose) { return std::abs(pose.skew) > 1e-3; });
  const Value at_rest = keys_of_pose({});
  std::vector<Value> layers;
  for (std::size_t level = 0; level < (is_skewed ? 2U : 1U); ++level) {
    std::vector<Value> samples;
    samples.reserve(poses.size());
    for (const Pose& pose : poses)
      samples.push_back(keys_of_pose(is_skewed ? without_skew(pose).at(level) : pose));
    Value& keys = layers.emplace_back(merged(samples, times, [](std::string_view) { return false; }));
    std::erase_if(*keys.object(),
                  [&](const Member& member) { return member.value == *at_rest.find(member.key); });
  }
  return layers;
}

Vec2 size_of_control(const SceneNode& node, Seconds time, const Stage& stage) {
  return box_of_control(node, time, stage).size();
}

}  // namespace fxreel::godot
