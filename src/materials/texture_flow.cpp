#include "materials/texture_flow.hpp"

#include "base/maths.hpp"
#include "base/tiling_noise.hpp"
#include "param/codecs.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {
namespace {

Field& describe_scroll(Table& table, Vec2& scroll, std::string_view sentence) {
  return table.add("scroll", scroll, sentence)
      .unit(Unit::per_second)
      .within(-1000, 1000)
      .shorthand(Shorthand::along_x);
}

/// A texture's first row is its top.
Vec2 offset_after(Seconds time, Vec2 scroll) {
  return {maths::wrap(-scroll.x * time, 1), maths::wrap(scroll.y * time, 1)};
}

}  // namespace

void Distortion::describe(Table& table) {
  table.add("amount", amount, "The farthest that it pushes, as a share of the texture's sides.").within(0, 1);
  table.add("repeats", repeats, "How often the noise repeats over the texture.")
      .within(0, 1000)
      .shorthand(Shorthand::every_axis);
  describe_scroll(table, scroll, "How fast the noise slides, in its own repeats.");
}

void TextureFlow::describe(Table& table) {
  describe_scroll(table, scroll, "Slides the texture, in repeats of it. A number is along its x.");
  table.add("distortion", distortion, "Pushes it about with moving noise, as for flames and water.")
      .otherwise("none");
}

void TextureFlow::fit_to_loop(LoopFit& fit) {
  const auto fit_scroll = [&fit](std::string_view key, Vec2& rates) {
    rates = {fit.rate(key, rates.x), fit.rate(key, rates.y)};
  };
  fit_scroll("scroll", scroll);
  if (distortion) fit_scroll("distortion.scroll", distortion->scroll);
}

shader::Flow TextureFlow::at(Seconds time) const {
  if (!distortion) return {offset_after(time, scroll)};
  return {offset_after(time, scroll), distortion->amount.at(time), distortion->repeats,
          offset_after(time, distortion->scroll)};
}

Input noise_input() {
  return {.source = noise_texture(), .sampling = Sampling::mipmap, .wrap = Wrap::repeat};
}

}  // namespace fxreel
