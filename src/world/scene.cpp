#include "world/scene.hpp"

#include "param/codecs.hpp"

namespace fxreel {

void SceneSettings::describe(Table& table) {
  table.add("canvas", canvas, "The design size. Its bottom left is the origin, and y is up.")
      .unit(Unit::points)
      .within(1, limits::coordinate);
  table.add("fit", fit, "On a screen of another shape: show more of the world, add bars, or crop.");
  table
      .add("duration", duration,
           "The length of the output. Frame n shows time n / fps, and the end is excluded.")
      .moment()
      .within(0.001, limits::seconds);
  table.add("fps", fps, "Frames a second. 29.97 and its kin mean the exact NTSC fractions.")
      .within(0.01, limits::fps);
  table.add("step_rate", step_rate, "Simulation steps a second. A frame between two steps is interpolated.")
      .unit(Unit::per_second)
      .within(1, limits::step_rate);
  describe_seed(table, seed, "With a layer's name and its own seed, this decides all its randomness.");
  table.add("time_scale", time_scale, "The speed of the scene's clock. Its keyframes are in output time.")
      .within(0, 1000);
  table.add("background", background, R"(A colour, or "transparent".)");
  table.add("hdr", hdr,
            "Blends in floating point and dithers once at the end, instead of in 8 bits as 2D engines do.");
  table.add("loop", loop, "Makes the scene periodic over its duration, so that its end meets its start.");
  describe_hold_rate(table, hold_rate);
  table.add("loudness", loudness, "Brings the whole mix to this integrated loudness, in LUFS.")
      .within(-70, -5)
      .otherwise("as mixed");
}

std::vector<LayerId> Scene::layer_ids() const {
  std::vector<LayerId> ids(layers.size());
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = static_cast<LayerId>(i);
  return ids;
}

bool make_pixel_art(const std::vector<SceneEffect>& effects) {
  return std::ranges::any_of(
      effects, [](const SceneEffect& effect) { return effect.behaviour->filter_traits().is_pixel_art; });
}

}  // namespace fxreel
