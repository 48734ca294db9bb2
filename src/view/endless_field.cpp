#include "view/endless_field.hpp"

#include <fmt/format.h>

#include "draw/draw_limit.hpp"
#include "view/camera_view.hpp"

namespace fxreel {

std::optional<EndlessField> EndlessField::of(const Moment& moment, const Projection& projection) {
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
  return field;
}

void EndlessField::check_copies(std::span<const Particle> sample, double count) const {
  double copies = 0;
  for (const Particle& particle : sample) {
    const Copies seen = copies_of(particle);
    copies += seen.across.count * seen.up.count * count / static_cast<double>(sample.size());
  }
  // At rest a camera sees each particle about once, and those at the edges twice.
  if (copies > std::max(limits::particles, 4 * count)) refuse(copies);
}

void EndlessField::refuse(double copies) {
  throw DrawLimitPassed(
      fmt::format("the camera sees so far that this field repeats to about {:.0f} particles, and the limit "
                  R"(is {:.0f}; lower its "count", or zoom out less)",
                  copies, limits::particles));
}

}  // namespace fxreel
