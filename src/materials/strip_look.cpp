#include "materials/strip_look.hpp"

#include "base/vector_image.hpp"

namespace fxreel {

void OverLength::describe(Table& table) {
  table.add("width", width, "Multiplies the width.").within(0, 10'000).otherwise("1");
  table.add("color", color, "Multiplies the colour.").otherwise("white");
  table.add("opacity", opacity, "Multiplies the alpha.").within(0, 1).otherwise("1");
}

void StripCore::describe(Table& table) {
  table.add("width", width, "Its share of the strip's width.").within(0, 1);
  table.add("color", color, "Its colour.");
}

void StripLook::describe(Table& table, std::string_view usual_width) {
  table.add("width", width, "The strip's width at its start.").length().otherwise(usual_width);
  table.add("end_width", end_width, "Its width at its end.").length().otherwise("its `width`");
  table.add("taper", taper, "The shares of its length over which its start and its end narrow to a point.")
      .within(0, 1)
      .shorthand(Shorthand::every_axis);
  table.add("color", color, "Its colour at its start.").otherwise("white");
  table.add("end_color", end_color, "Its colour at its end.").otherwise("its `color`");
  table.add("over_length", over_length, "Curves from its start, at 0, to its end, at 1.").otherwise("none");
  table.add("softness", softness, "The share of its width that fades towards its sides.").within(0, 1);
  table.add("core", core, "A line of another colour down its middle.").otherwise("none");
  table.add("texture", texture, "An image whose x runs along it, and whose y runs across.").otherwise("none");
  table.add("tile", tile, "Repeats the texture at this length.")
      .unit(Unit::points)
      .within(0.01, limits::coordinate)
      .otherwise("it stretches");
  table.add("repeats", repeats, "How often a texture that stretches fits along it.").within(0, 1000);
  flow.describe(table);
  table
      .add("cutoff", cutoff,
           "What is fainter than this alpha goes, and the rest is solid, so a fade eats it away.")
      .within(0, 1)
      .otherwise("none");
  table
      .add("shader", shader,
           "Paints it in place of its softness, core, flow and cutoff. Its x runs along the strip, and it "
           "gets the `texture`.")
      .otherwise("none");
}

void StripLook::fit_to_loop(LoopFit& fit) {
  flow.fit_to_loop(fit);
  if (shader) shader->fit_to_loop(fit);
}

Paint StripLook::paint_at(Seconds time, double pixels_across) const {
  shader::Strip strip{
      .softness = softness.at(time), .textured = texture.texture != nullptr, .flow = flow.at(time)};
  if (core) {
    strip.core = core->width.at(time);
    strip.core_color = core->color.at(time);
  }
  if (cutoff) strip.cutoff = cutoff->at(time);
  if (!texture.texture && !flow.distortion) return {strip};
  Input image = noise_input();
  if (texture.texture) {
    const Vec2 size = natural_size(*texture.texture);
    image.source = sharp_at(texture.texture, size * (pixels_across / size.y));
    if (flow.scroll.y == 0)
      image.wrap = tile || repeats > 1 || flow.scroll.x != 0 ? Wrap::repeat_x : Wrap::clamp;
  }
  return {strip, {image, noise_input()}};
}

}  // namespace fxreel
