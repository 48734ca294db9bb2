#include "base/limits.hpp"
#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/nodes/drawings.hpp"
#include "import/godot/nodes/materials.hpp"

namespace fxreel::godot {
namespace {

Value subject_of_quad(const Quad& quad) {
  if (quad.image.is_null()) return "#ffffff";
  Value subject = Value::Object{{"file", quad.image}};
  if (quad.is_nearest) subject.set("filter", "nearest");
  if (quad.repeats) subject.set("wrap", "repeat");
  return subject;
}

Quad quad_of_texture(const TextureName& shown, const Object::Shared& texture, const Rect& box,
                     const Drawing& drawing) {
  // It would show a whole view, whose nodes are drawn where they are instead.
  if (texture->type == "ViewportTexture") return {};
  return {shown.name,
          box,
          Color::white(),
          drawing.is_nearest(texture) && !shown.is_stand_in,
          drawing.repeats(*texture),
          drawing.state.flag("flip_h"),
          drawing.state.flag("flip_v")};
}

Value layer_at_offset(const TextureName& shown, const Object::Shared& texture, const Drawing& drawing) {
  const Vec2 corner =
      drawing.state.vec2("offset") - shown.size * (drawing.state.flag("centered", true) ? 0.5 : 0);
  return layer_of_quad(quad_of_texture(shown, texture, {corner, corner + shown.size}, drawing), drawing);
}

enum class Stretch {
  scale,
  tile,
  keep,
  keep_centered,
  keep_aspect,
  keep_aspect_centered,
  keep_aspect_covered
};

}  // namespace

bool Drawing::is_nearest(const Object::Shared& texture) const {
  const bool inherited = look.is_nearest.value_or(stage.settings.filters_nearest);
  return texture && godot::is_nearest(*texture).value_or(inherited);
}

Value layer_of_quad(const Quad& quad, const Drawing& drawing) {
  if (quad.box.empty()) return {};
  Color color = quad.color * drawing.look.modulate;
  std::optional<Value> shader =
      shader_of(drawing.look.material, subject_of_quad(quad), drawing.stage.context);
  // Such a rectangle is only there for its shader, and would hide the rest.
  if (!shader && quad.image.is_null() && has_shader(drawing.look.material)) return {};
  if (!shader && drawing.passes_white && !quad.image.is_null()) {
    shader = brightening_shader(color, subject_of_quad(quad));
    color = Color::white().faded(color.a);
  }
  Value layer = Value::Object{{"type", shader ? "shader" : quad.image.is_null() ? "rect" : "image"}};
  if (shader) {
    overlay(layer, *shader);
  } else if (!quad.image.is_null()) {
    layer.set("file", quad.image);
    layer.set("fit", "stretch");
    if (quad.is_nearest) layer.set("filter", "nearest");
  }
  const Vec2 size = quad.box.size();
  layer.set("size",
            written(Vec2{std::min(size.x, limits::coordinate), std::min(size.y, limits::coordinate)}));
  layer.set("color", written(color));
  layer.set("position", written_place(quad.box.center()));
  layer.set("scale", written(Vec2{quad.flips_x ? -1.0 : 1.0, quad.flips_y ? -1.0 : 1.0}));
  add_blend(drawing.look.material, layer);
  return layer;
}

Value sprite_layer(const Drawing& drawing) {
  const Object& state = drawing.state;
  const Object::Shared texture = state.resource("texture");
  const std::optional<TextureName> whole = texture_of(texture, drawing.stage.context);
  if (!whole) return {};
  const bool has_region = state.flag("region_enabled");
  const Vec2 grid{std::max(state.number("hframes", 1), 1.0), std::max(state.number("vframes", 1), 1.0)};
  if (!has_region && (grid == Vec2{1, 1} || whole->is_stand_in))
    return layer_at_offset(*whole, texture, drawing);

  const Rect sheet = has_region ? state.rect("region_rect") : Rect{{}, whole->size};
  if (sheet.empty()) return {};
  // The slack keeps a frame that a track has just reached.
  const double frame = std::clamp(std::floor(state.number("frame") + 1e-6), 0.0, grid.x * grid.y - 1);
  const Vec2 cell = state.vec2("frame_coords", {std::fmod(frame, grid.x), std::floor(frame / grid.x)});
  const Vec2 size = sheet.size() * reciprocal(grid);
  const Vec2 corner = sheet.min + Vec2{std::floor(cell.x), std::floor(cell.y)} * size;
  const Rect region{corner, corner + size};
  return layer_at_offset(part_of(*texture, region, drawing.repeats(*texture), drawing.stage.context), texture,
                         drawing);
}

Value animated_sprite_layer(const Drawing& drawing) {
  const Object::Shared frames = frames_shown_by(drawing.state);
  const Object::Shared texture = frames ? texture_of_frame(*frames, drawing.state.integer("frame")) : nullptr;
  const std::optional<TextureName> shown = texture_of(texture, drawing.stage.context);
  return shown ? layer_at_offset(*shown, texture, drawing) : Value();
}

Value texture_rect_layer(const Drawing& drawing) {
  const Object& state = drawing.state;
  const Object::Shared texture = state.resource("texture");
  std::optional<TextureName> shown = texture_of(texture, drawing.stage.context);
  if (!shown || Rect{{}, shown->size}.empty()) return {};
  const bool is_old = state.generation == Generation::three;
  const bool may_shrink =
      state.flag("expand") || state.flag("ignore_texture_size") || state.flag("expand_mode");
  Vec2 room = size_of_control(drawing.node, drawing.time, drawing.stage);
  if (!may_shrink) room = {std::max(room.x, shown->size.x), std::max(room.y, shown->size.y)};
  if (Rect{{}, room}.empty()) return {};

  // Godot 3 has one more mode before the others, which scales only what may shrink.
  const int saved = std::clamp(state.integer("stretch_mode"), 0, is_old ? 7 : 6) - (is_old ? 1 : 0);
  const Stretch stretch = saved >= 0   ? static_cast<Stretch>(saved)
                          : may_shrink ? Stretch::scale
                                       : Stretch::keep;
  const Vec2 ratio = room * reciprocal(shown->size);
  Vec2 size = room;
  if (stretch == Stretch::keep || stretch == Stretch::keep_centered) size = shown->size;
  if (stretch == Stretch::keep_aspect || stretch == Stretch::keep_aspect_centered)
    size = shown->size * std::min(ratio.x, ratio.y);
  if (stretch == Stretch::tile) shown = part_of(*texture, {{}, room}, true, drawing.stage.context);
  if (stretch == Stretch::keep_aspect_covered) {
    const Rect kept = Rect::centered(room * (1 / std::max(ratio.x, ratio.y))).moved(shown->size * 0.5);
    shown = part_of(*texture, kept, false, drawing.stage.context);
  }
  const bool is_centered = stretch == Stretch::keep_centered || stretch == Stretch::keep_aspect_centered;
  const Vec2 corner = (room - size) * (is_centered ? 0.5 : 0);
  return layer_of_quad(quad_of_texture(*shown, texture, {corner, corner + size}, drawing), drawing);
}

Value color_rect_layer(const Drawing& drawing) {
  const Vec2 size = size_of_control(drawing.node, drawing.time, drawing.stage);
  return layer_of_quad({{}, {{}, size}, drawing.state.color("color")}, drawing);
}

bool is_fixed_drawing_key(std::string_view path) {
  return path == "stroke.tile" || path.starts_with("stroke.over_length");
}

}  // namespace fxreel::godot
