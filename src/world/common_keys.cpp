#include "world/common_keys.hpp"

#include <fmt/format.h>

#include "param/codecs.hpp"

namespace fxreel {

Vec2 fraction_of(Anchor anchor) {
  constexpr std::array<Vec2, 9> fractions{
      {{0.5, 0.5}, {0, 1}, {0.5, 1}, {1, 1}, {0, 0.5}, {1, 0.5}, {0, 0}, {0.5, 0}, {1, 0}}};
  return fractions.at(static_cast<std::size_t>(anchor));
}

void describe_seed(Table& table, std::int64_t& seed, std::string_view sentence) {
  constexpr double largest = 9'007'199'254'740'991;  // 2^53 - 1
  table.add("seed", seed, sentence).within(-largest, largest);
}

void describe_hold_rate(Table& table, std::optional<double>& rate) {
  table
      .add("hold_rate", rate, "Holds each picture, and shows only so many a second: 12 is on twos at 24 fps.")
      .unit(Unit::per_second)
      .within(0.01, limits::fps)
      .otherwise("every frame");
}

void CommonKeys::describe(Table& table) {
  table
      .add(
          "position", position,
          R"(Where its anchor sits in the parent's space. "25%" is of the parent's picture, else of the frame.)")
      .unit(Unit::points)
      .otherwise("[0, 0], or over the frame if it fills it");
  table.add("rotation", rotation, "Counter-clockwise about z, or about x, y and z in that order.")
      .unit(Unit::degrees)
      .shorthand(Shorthand::about_z);
  table.add("scale", scale, "About its anchor; a negative one mirrors.")
      .within(-10'000, 10'000)
      .shorthand(Shorthand::every_axis);
  table.add("turn_along_path", turn_along_path, "Points its +x the way that its keyframed position travels.");
  table.add("along", along, "Carries it along a path, from which `position` is then an offset.")
      .otherwise("none");
  table.add("pin", pin, "Makes `position` an offset from this point of the frame, however its parent moves.")
      .otherwise("none");
  table.add("safe_area", safe_area,
            "Measures `pin` and percentages in the device's safe area instead of the frame.");
  table.add("anchor", anchor, "The point of its own box that sits at `position`.")
      .otherwise("its pin, else center");
  table
      .add("parallax", parallax,
           "How fast its picture scrolls as the camera moves, on each axis: 0 stays in the frame. Its size "
           "stays, and so do its surfaces and lights.")
      .within(-10'000, 10'000)
      .shorthand(Shorthand::every_axis);
  table
      .add("parallax_origin", parallax_origin,
           "With the camera on this point of the parent's space, `parallax` leaves it where it is placed.")
      .unit(Unit::points)
      .otherwise("the middle of the canvas");
  table.add("opacity", opacity, "Fades it and its children as one.").within(0, 1);
  table.add("blend", blend, "How it and its children mix with what is behind.");
  table
      .add("mask", mask, "It and its children show only where that layer is, which is then not drawn itself.")
      .otherwise("none");
  table.add("visible", visible,
            "False hides it and its children. They still move, collide and serve other layers.");
  describe_hold_rate(table, hold_rate);
  table.add("start", start, "When it appears.").moment().otherwise("always");
  table.add("end", end, "When it disappears.").moment().otherwise("never");
  table
      .add("time_offset", time_offset,
           "Delays its keyframes and children, but not its own `start` and `end`. From a preset, it defaults "
           "to `start`.")
      .moment();
  describe_seed(table, seed, "Picks another random arrangement for this layer alone.");
}

void CommonKeys::check(Findings& findings) const {
  if (start && end && *end < *start)
    findings.error("end", fmt::format("it ends at {}, before it starts at {}", *end, *start));
  if (turn_along_path && !along && (!position || position->is_constant())) {
    findings.warning("turn_along_path", "this does nothing unless \"position\" has keyframes");
  }
}

}  // namespace fxreel
