#include "base/limits.hpp"
#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/nodes/drawings.hpp"
#include "import/godot/resources/pixels.hpp"

namespace fxreel::godot {
namespace {

/// What a light adds to a dark grey floor, which stands in for the level that it would shine on.
constexpr double glow_without_darkness = 0.25;

/// The engine multiplies by a texture's colour as well as its alpha, and a `light` only by the alpha.
TextureName light_shape_of(const Object& texture, const ImportContext& context) {
  return texture.remembered("light", [&] {
    const Bitmap bitmap = bitmap_of(texture, context);
    const Image& source = *bitmap.image;
    const Image shape = painted(source.size(), [&](int x, int y) {
      const Color color = color_from(source.at(x, y));
      return Color::white().faded(color.a * std::max({color.r, color.g, color.b}));
    });
    return TextureName{located(address_of(shape), texture.where), bitmap.size};
  });
}

}  // namespace

Value light_layer(const Drawing& drawing, bool cuts_darkness) {
  const Object& state = drawing.state;
  const Object::Shared texture = state.resource("texture");
  if (!texture || !state.flag("enabled", true) || state.flag("editor_only")) return {};
  if (const int mode = state.integer(state.key_for("mode", "blend_mode")); mode == 1 || mode == 3) {
    drawing.stage.context.warn(state.where, "lights that subtract or mask are left out");
    return {};
  }
  const TextureName shape = light_shape_of(*texture, drawing.stage.context);
  const Color color = state.color("color");
  const double radius = std::max(shape.size.x, shape.size.y) / 2 * std::abs(state.number("texture_scale", 1));
  Value layer = Value::Object{
      {"type", "light"},
      {"texture", shape.name},
      {"position", written_place(state.vec2("offset"))},
      {"radius", without_noise(std::min(radius, limits::coordinate))},
      {"color", written(Color{color.r, color.g, color.b, 1})},
      {"intensity", without_noise(std::clamp(state.number("energy", 1) * color.a, 0.0, 1000.0))}};
  if (!cuts_darkness) layer.set("glow", glow_without_darkness);
  if (state.flag("shadow_enabled")) layer.set("shadows", true);
  return layer;
}

}  // namespace fxreel::godot
