#include "scene/test_plan.hpp"

#include <fmt/format.h>

#include "param/codecs.hpp"

namespace fxreel {

void Region::describe(Table& table) {
  table.add("position", position, "Its bottom left corner on the canvas.").unit(Unit::points).required();
  table.add("size", size, "Its width and height.").length().required();
}

void Tolerance::describe(Table& table) {
  table
      .add("channel", channel,
           "A pixel differs if a channel, alpha included, is off by more levels than this.")
      .within(0, 255);
  table
      .add("rounding", rounding,
           "Forgives differences of one level in up to an eighth of any 16 x 16 pixels.")
      .otherwise("on another driver than the golden's");
  table
      .add("perceptual", perceptual,
           "A pixel differs only if it also looks this far off, in Oklab distance x 100. About 2 is just "
           "noticeable.")
      .within(0, 100)
      .otherwise("not used");
  table.add("pixels", pixels, "How many pixels may differ.")
      .within(0, static_cast<double>(limits::output_side) * limits::output_side)
      .otherwise("0, or any number with `density`");
  table.add("density", density, "The share of any 16 x 16 pixels that may differ.")
      .within(0, 1)
      .otherwise("not limited");
  table.add("mask", mask, "Stretched over the picture; what lies under its white parts is not compared.")
      .otherwise("none");
  table.add("ignore", ignore, "Rectangles that are not compared.").otherwise("none");
}

std::optional<PixelSize> parse_size(std::string_view text) {
  const std::string lower = replace_all(lower_case(text), "×", "x");
  const std::vector<std::string_view> sides = split(lower, 'x');
  const std::int64_t width = parse_integer(sides.front()).value_or(0);
  const std::int64_t height = parse_integer(sides.back()).value_or(0);
  if (sides.size() != 2 || std::min(width, height) < 1 || std::max(width, height) > limits::output_side)
    return std::nullopt;
  return PixelSize{static_cast<int>(width), static_cast<int>(height)};
}

void Codec<TestScreen>::read(const Value& value, TestScreen& out, const Rules& rules, Reader& reader) {
  if (value.text() == nullptr) return reader.mismatch(value, shape(rules).words);
  out = {parse_size(*value.text()), {}};
  if (out.size || lower_case(trimmed(*value.text())) == "canvas") return;
  try {
    out.device = DeviceChoice::parse(*value.text());
  } catch (const Failure& failure) {
    reader.error(value.where, failure.what());
  }
}

Value Codec<TestScreen>::write(const TestScreen& in, Seconds /*time*/) {
  if (!in.device) return in.size ? to_string(*in.size) : "canvas";
  return in.device->name + (in.device->orientation ? ':' + name_of(*in.device->orientation) : "");
}

Shape Codec<TestScreen>::shape(const Rules& /*rules*/) {
  return Shape::of(Shape::Kind::text, R"(a device's name, a size such as "960x640", or "canvas")");
}

void TestPlan::describe(Table& table) {
  table.add("times", times, "The moments to compare, in output time.")
      .moment()
      .within(0, limits::seconds)
      .otherwise("three with something to see");
  table.add("devices", devices, "The screens to compare on.").otherwise("the canvas");
  table.add("variants", variants, "The variants whose timelines are checked too.").otherwise("all");
  table.add("until", until, "How much of the timeline is checked, in output time.")
      .moment()
      .within(0, limits::seconds)
      .otherwise("to the scene's end");
  table.add("tolerance", tolerance, "How far a picture may be from its golden.").otherwise("see below");
  table.add("allow_blank", allow_blank, "Lets a frame of one flat colour be recorded.");
  table.add("skip", skip, "Leaves this file out, as for a preset that cannot stand alone.");
}

}  // namespace fxreel
