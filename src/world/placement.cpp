#include "world/placement.hpp"

#include "base/maths.hpp"

namespace fxreel {
namespace {

/// The space that a layer's `position` is given in.
struct Reference {
  Transform pose;
  Rect frame;
  Rect percent_of;
  Vec2 pin;
};

Reference reference_for(const Moment& parent, const CommonKeys& keys, const Stage& stage) {
  const Rect area = keys.safe_area ? stage.safe_area : stage.frame;
  if (keys.pin) return {{}, stage.frame, {{}, area.size()}, area.at(fraction_of(*keys.pin))};
  return {
      parent.pose, parent.frame, parent.picture.value_or(area.moved(parent.frame.min - stage.frame.min)), {}};
}

}  // namespace

Moment moment_within(const Moment& parent, const CommonKeys& keys, const Layer& layer, const Stage& stage) {
  Moment moment = parent;
  moment.time = parent.time - keys.time_offset;
  moment.ended = parent.ended || (keys.end && parent.time >= *keys.end);
  moment.present = parent.present && (!keys.start || parent.time >= *keys.start) &&
                   (!moment.ended || layer.traits().outlasts_end);
  moment.opacity = parent.opacity * keys.opacity.at(moment.time);
  moment.visible = parent.visible && keys.visible;

  const Footprint footprint = layer.footprint(moment.time, stage.frame.size());
  const std::optional<Anchor> anchor = keys.anchor ? keys.anchor : keys.pin;
  moment.box = anchor ? footprint.box.moved(-footprint.box.at(fraction_of(*anchor))) : footprint.box;

  const Reference reference = reference_for(parent, keys, stage);
  const Vec2 home = footprint.fills_frame && !keys.pin ? reference.frame.min - moment.box.min : reference.pin;
  moment.frame = reference.frame.moved(-home);

  Vec3 position = at_depth(home);
  Vec3 rotation = keys.rotation.at(moment.time);
  if (keys.position) {
    position = at_depth(reference.pin) + keys.position->at(moment.time).in(reference.percent_of);
    if (keys.turn_along_path) {
      rotation.z += maths::angle_of(keys.position->heading_at(moment.time).in(reference.percent_of).xy());
    }
  }
  moment.pose = reference.pose * Transform::from(position, rotation, keys.scale.at(moment.time));
  moment.picture = layer.picture_area(moment);
  return moment;
}

void carry_along(Moment& moment, const Moment& parent, const CommonKeys& keys) {
  Transform carrier = keys.along->pose_at(*moment.world, moment.time, moment.scene_time);
  const bool turns = keys.along->turn || keys.turn_along_path;
  carrier = turns
                ? carrier * Transform::from({}, {0, 0, -maths::angle_of(parent.pose.x_axis.xy())}, {1, 1, 1})
                : Transform{.origin = carrier.origin};
  moment.pose.origin = moment.pose.origin - parent.pose.origin;
  moment.pose = carrier * moment.pose;
}

}  // namespace fxreel
