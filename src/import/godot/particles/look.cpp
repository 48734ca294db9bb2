#include <utility>
#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/particles/hose_parts.hpp"
#include "import/godot/resources/curves.hpp"
#include "import/godot/resources/textures.hpp"

namespace fxreel::godot {

namespace {

using Ramp = std::function<Color(double)>;

Value& over_life_of(Value& hose) {
  Value* curves = hose.find("over_life");
  return curves != nullptr ? *curves : hose.set("over_life", Value::Object{});
}

Value written_within(const std::function<double(double)>& curve, double least, double most) {
  return written_curve([&](double lived) { return std::clamp(curve(lived), least, most); });
}

/// What it must be divided by to stay within white.
double excess_of(Color color) { return std::max({color.r, color.g, color.b, 1.0}); }
Color divided(Color color, double by) { return {color.r / by, color.g / by, color.b / by, color.a}; }

Ramp ramp_of(const Process& process) {
  Ramp ramp = gradient_of(process->resource("color_ramp"));
  const std::function<double(double)> glow = curve_of(process->resource("emission_curve"));
  if (!glow) return ramp;
  return [ramp, glow](double lived) {
    return divided(ramp ? ramp(lived) : Color::white(), 1 / std::max(1 + glow(lived), 1e-6));
  };
}

/// In Godot 3 a material's ramp replaces its colour.
Color color_beside(const Ramp& ramp, const Process& process) {
  return ramp && process.is_three() && !process.is_on_cpu() ? Color::white() : process->color("color");
}

/// How far each channel passes white, as a mean over what is seen of a life, in twentieths.
Color usual_excess(const Process& process, Color modulate) {
  constexpr int samples = 32;
  const Ramp ramp = ramp_of(process);
  const Color base = color_beside(ramp, process) * modulate;
  Color sum{0, 0, 0, 0};
  for (int i = 0; i < samples; ++i) {
    const Color shade = ramp ? ramp((i + 0.5) / samples) : Color::white();
    const Color color = base * shade;
    sum = sum + Color{std::max(color.r, 1.0), std::max(color.g, 1.0), std::max(color.b, 1.0), 1} *
                    std::clamp(shade.a, 1e-6, 1.0);
  }
  const auto mean = [&sum](double total) { return std::round(std::min(total / sum.a, 255.0) * 20) / 20; };
  return {mean(sum.r), mean(sum.g), mean(sum.b), 1};
}

/// Colours may pass white, and count in full until they have all been multiplied. The excess goes into
/// `gain`.
void add_colors(const Emitter& emitter, Value& hose) {
  const Process& process = emitter.process;
  double gain = 1;
  const auto within_white = [&gain](const Ramp& ramp) {
    double excess = 1;
    for (int i = 0; i <= 1000; ++i) excess = std::max(excess, excess_of(ramp(i / 1000.0)));
    gain *= excess;
    return written_ramp([&](double at) { return divided(ramp(at), excess); });
  };
  const Ramp ramp = ramp_of(process);
  if (ramp) over_life_of(hose).set("color", within_white(ramp));
  if (const Ramp initial = gradient_of(process->resource("color_initial_ramp")))
    hose.set("color_range", within_white(initial));
  if (const auto alpha = curve_of(process->resource("alpha_curve")))
    over_life_of(hose).set("opacity", written_within(alpha, 0, 1));

  if (process->integer("trail_divisor", 1) > 1) {
    Value curves;
    if (const Ramp shade = gradient_of(process->resource("trail_color_modifier")))
      curves.set("color", within_white(shade));
    if (const auto size = curve_of(process->resource("trail_size_modifier")))
      curves.set("size", written_within(size, 0, 10'000));
    if (!curves.is_null()) hose.set("over_strand", std::move(curves));
  }

  // Godot 4's CPU emitter varies the hue only by a curve.
  const Quantity hue = process.quantity("hue_variation") * 360;
  const bool turns_hue = !hue.is_zero() && (hue.curve || process.is_three() || !process.is_on_cpu());
  if (turns_hue) hose.set("hue", hue.written());

  // An animated colour reaches living particles, as a tint does.
  Color color = color_beside(ramp, process);
  Color tint = emitter.setting.modulate;
  if (emitter.setting.is_animated && !turns_hue) tint = tint * std::exchange(color, Color::white());
  if (color != Color::white()) hose.set("color", written(divided(color, excess_of(color))));
  hose.set("tint", written(divided(tint, excess_of(tint))));
  hose.set("gain", without_noise(std::min(gain * excess_of(color) * excess_of(tint), 1000.0)));
}

void add_angles(const Emitter& emitter, Value& hose) {
  const Process& process = emitter.process;
  if (process.flag("align_y")) {
    hose.set("align", true);
    hose.set("angle", 90);
    return;
  }
  if (!process.is_planar()) return;
  const Quantity angle = process.quantity("angle");
  emitter.set_if(!angle.is_zero(), hose, angle.curve ? "turn" : "angle", angle.written());
  const Quantity spin = process.quantity("angular_velocity") * process.pace();
  emitter.set_if(!spin.is_zero(), hose, "spin", written(spin.range));
  if (spin.is_zero() || !spin.curve) return;
  // The engine multiplies the present rate by the whole age. This is the slope of that.
  const auto turned = [&](double lived) { return lived * spin.curve(lived); };
  const auto slope = [&](double lived) {
    const auto [from, to] = std::pair(std::max(lived - 0.002, 0.0), std::min(lived + 0.002, 1.0));
    return (turned(to) - turned(from)) / (to - from);
  };
  over_life_of(hose).set("spin", written_within(slope, -10'000, 10'000));
}

void add_flip_book(const Emitter& emitter, Value& hose) {
  const Object::Shared& material = emitter.setting.material;
  if (!material || !material->flag("particles_animation")) return;
  const Process& process = emitter.process;
  const auto side = [&](std::string_view key) {
    return std::clamp(material->integer(key, 1), 1, limits::flip_book_side);
  };
  Value book = Value::Object{{"columns", side("particles_anim_h_frames")},
                             {"rows", side("particles_anim_v_frames")},
                             {"speed", process.quantity("anim_speed").written()},
                             {"loop", material->flag("particles_anim_loop")}};
  if (const Quantity start = process.quantity("anim_offset");
      start.curve && !process.is_three() && !process.is_on_cpu()) {
    book.set("start", Value::Object{{"from", written(start.range)},
                                    {"to", 1},
                                    {"relative", true},
                                    {"by", written_curve(start.curve)}});
  } else if (!start.is_zero()) {
    book.set("start", start.written());
  }
  hose.set("flip_book", std::move(book));
}

/// The texture runs along the trail, and no sprite is drawn.
void add_trail(const Emitter& emitter, Range scale, Value& hose) {
  const Object& node = emitter.node;
  Value trail = Value::Object{
      {"life", std::clamp(node.number("trail_lifetime", 0.3), 0.0, limits::ribbon_life)}, {"cap", "flat"}};
  double width = 1;
  if (const auto texture = texture_of(node.resource("texture"), emitter.context)) width = texture->size.x;
  if (auto texture = texture_of(node.resource("texture"), emitter.context, TextureTurn::across))
    trail.set("texture", std::move(texture->name));
  hose.set("size", written(scale * width));
  hose.set("size_x", 0);
  hose.set("trail", std::move(trail));
}

void add_sprite(const Emitter& emitter, Value& hose) {
  const Process& process = emitter.process;
  const Range scale{std::max(process.scale().min, 0.0), std::max(process.scale().max, 0.0)};
  for (int axis = 0; axis < (process.has_split_scale() ? 2 : 1); ++axis) {
    const std::string_view key = !process.has_split_scale() ? "size" : axis == 0 ? "size_x" : "size_y";
    if (const auto curve = process.scale_curve(axis))
      over_life_of(hose).set(key, written_within(curve, 0, 10'000));
  }
  if (process->resource("scale_over_velocity_curve"))
    emitter.context.warn(process->place_of("scale_over_velocity_curve"), "scale_over_velocity is left out");
  if (scale.max == 0 && !emitter.setting.is_animated)
    emitter.context.warn(emitter.node.where, "this emitter's particles have a scale of 0, so none is seen");
  if (emitter.node.flag("trail_enabled")) return add_trail(emitter, scale, hose);

  hose.set("size", written(scale));
  std::optional<TextureName> texture = texture_of(emitter.node.resource("texture"), emitter.context);
  if (!texture) {
    hose.set("shape", "square");
    return;
  }
  hose.set("texture", std::move(texture->name));
  hose.set("natural_size", true);
  add_flip_book(emitter, hose);
}

}  // namespace

Value overbright_texture(const Object& node, Color modulate, const ImportContext& context) {
  const Object::Shared texture = node.resource("texture");
  const Color excess = usual_excess(Process(node), modulate);
  return texture && excess != Color::white() ? brightened(*texture, excess, context) : Value();
}

void add_look(const Emitter& emitter, Value& hose) {
  add_sprite(emitter, hose);
  add_angles(emitter, hose);
  add_colors(emitter, hose);
  hose.set("flat", true);

  enum DrawOrder { by_index, by_lifetime, by_reverse_lifetime };
  const bool is_new_on_gpu = !emitter.process.is_three() && !emitter.process.is_on_cpu();
  const int order = emitter.node.integer("draw_order", is_new_on_gpu ? by_lifetime : by_index);

  if (order == by_reverse_lifetime) hose.set("newest_behind", true);
  if (order == by_index && !emitter.node.flag("one_shot") && !emitter.setting.parent &&
      !emitter.setting.changes_speed)
    hose.set("draw_cycle", emitter.process.period());
}

}  // namespace fxreel::godot
