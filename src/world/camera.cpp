#include "world/camera.hpp"

#include "base/limits.hpp"
#include "param/codecs.hpp"
#include "world/common_keys.hpp"
#include "world/lifetime.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {

void CameraShake::describe(Table& table) {
  table.add("amplitude", amplitude, "The farthest that the picture strays on each axis, whatever the zoom.")
      .length()
      .shorthand(Shorthand::every_axis);
  table.add("roll", roll, "The most that it turns either way.").unit(Unit::degrees).within(0, 180);
  table.add("rate", rate, "How often it changes course: 20 is an impact, and 1 a camera held by hand.")
      .unit(Unit::per_second)
      .within(0, 1000);
  table.add("start", start, "When it begins.").moment();
  table.add("duration", duration, "It dies away over this time.")
      .unit(Unit::seconds)
      .within(0, limits::seconds)
      .otherwise("it never does");
  describe_seed(table, seed, "Picks another course for this shake alone.");
}

void Camera::describe(Table& table) {
  table
      .add("position", position,
           "The point that shows in the middle of the frame. A negative z moves the eye in among the layers.")
      .unit(Unit::points)
      .otherwise("the middle of the canvas");
  table.add("zoom", zoom, "Magnifies all depths alike.").within(0.01, 1000);
  table.add("roll", roll, "Turns the camera counter-clockwise, and so the picture clockwise.")
      .unit(Unit::degrees);
  table.add("follow", follow, "A layer to keep in the middle of the frame.").otherwise("none");
  table.add("lag", lag, "How far it trails a layer that moves steadily. It eases after any change.")
      .unit(Unit::seconds)
      .within(0, 1000);
  table.add("offset", offset, "Where it looks, from the layer that it follows.").unit(Unit::points);
  table.add("weight", weight, "On each axis, how far it leaves `position` for the layer that it follows.")
      .within(0, 1)
      .shorthand(Shorthand::every_axis);
  table
      .add("bounds", bounds,
           "Two opposite corners of a rectangle that the frame stays inside, but for shakes.")
      .unit(Unit::points)
      .items({2, 2})
      .otherwise("none");
  table.add("shake", shake, "One seeded tremble, or several that add up.")
      .items({.max = limits::camera_shakes})
      .otherwise("none");
}

void CameraShake::fit_to_loop(LoopFit& fit) {
  if (!duration && start <= 0) {
    rate = fit.rate("camera.shake.rate", rate);
    beats_a_lap = std::round(rate * fit.period());
    return;
  }
  const auto is_under_way = [this](Seconds time) {
    return start < time && (!duration || start + *duration > time);
  };
  if (is_under_way(0) || is_under_way(fit.period()))
    fit.refuse("a shake of its camera is cut off at the seam");
}

void Camera::fit_to_loop(LoopFit& fit) {
  if (follow && rides_on_a_body(fit.scene(), follow->id)) fit.refuse("its camera follows a body");
  if (auto* one = std::get_if<CameraShake>(&shake)) return one->fit_to_loop(fit);
  for (CameraShake& each : std::get<std::vector<CameraShake>>(shake)) each.fit_to_loop(fit);
}

void Camera::check(Findings& findings) const {
  if (follow) return;
  constexpr std::string_view idle = R"(this does nothing without "follow")";
  if (lag != 0) findings.warning("lag", std::string(idle));
  if (offset.values() != Camera().offset.values()) findings.warning("offset", std::string(idle));
  if (weight.values() != Camera().weight.values()) findings.warning("weight", std::string(idle));
}

}  // namespace fxreel
