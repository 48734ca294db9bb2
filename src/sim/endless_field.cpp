#include "sim/endless_field.hpp"

#include "base/limits.hpp"
#include "sim/camera_view.hpp"

namespace fxreel {

std::optional<EndlessField> EndlessField::of(const Moment& moment, const Projection& projection,
                                             double count) {
  const World& world = *moment.world;
  if (!world.scene().camera || view_space_of(world.scene(), moment.layer) == ViewSpace::screen)
    return std::nullopt;
  const Vec2 frame = world.stage().frame.size();
  if (!world.layer(moment.layer).footprint(moment.time, frame).fills_frame ||
      moment.pose != Transform{.origin = moment.pose.origin})
    return std::nullopt;

  const CameraView view = projection.view();
  EndlessField field;
  field.area_ = frame;
  field.depth_ = moment.pose.origin.z;
  field.eye_ = at_depth(world.scene().settings.canvas * 0.5) + view.travel;
  field.extent_ = extent_in_view(frame, view);
  field.inverse_distance_ = 1 / moment.eye_distance;
  field.most_copies_ =
      std::clamp(std::floor(std::sqrt(limits::particles / std::max(count, 1.0))), 1.0, limits::field_copies);
  return field;
}

}  // namespace fxreel
