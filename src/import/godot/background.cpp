#include "import/godot/background.hpp"

#include "import/godot/nodes/inherited_look.hpp"
#include "import/godot/particles/emitters.hpp"
#include "import/godot/resources/curves.hpp"
#include "import/godot/resources/pixels.hpp"
#include "import/godot/resources/textures.hpp"

namespace fxreel::godot {
namespace {

/// Roughly what an emitter puts on the screen.
struct ParticlePaint {
  Color color;  // opaque
  int blend_mode = 0;
};

/// The mean of colours, each counted by its alpha.
template <class ColorAt>
Color mean_color(int count, const ColorAt& color_at) {
  Color sum{0, 0, 0, 0};
  for (int i = 0; i < count; ++i) {
    const Color color = color_at(i);
    sum = sum + Color{color.r, color.g, color.b, 1} * std::clamp(color.a, 0.0, 1.0);
  }
  return sum.a > 0 ? sum * (1 / sum.a) : Color::white();
}

ParticlePaint paint_of(const SceneNode& node, const Stage& stage) {
  constexpr int side = 16;
  const InheritedLook look = InheritedLook::of(node, stage.duration / 2, stage.timeline);
  const Object::Shared material = node.object->resource("process_material");
  const Object& process = material ? *material : *node.object;
  Color color = look.modulate * process.color("color");
  for (const char* key : {"color_ramp", "color_initial_ramp"}) {
    if (const auto ramp = gradient_of(process.resource(key)))
      color = color * mean_color(side, [&](int i) { return ramp((i + 0.5) / side); });
  }
  if (const Object::Shared texture = node.object->resource("texture")) {
    const Bitmap bitmap = bitmap_of(*texture, stage.context);
    color = color * mean_color(side * side, [&](int i) {
              const int row = i / side;
              return bitmap.at(Vec2{i % side + 0.5, row + 0.5} * (1.0 / side), false);
            });
  }
  return {color, look.material ? look.material->integer("blend_mode") : 0};
}

/// How far the paint moves the channel that it moves most.
double contrast_of(const ParticlePaint& paint, Color behind) {
  const Color drawn = paint.blend_mode == 1   ? behind + paint.color
                      : paint.blend_mode == 2 ? behind - paint.color
                      : paint.blend_mode == 3 ? behind * paint.color
                                              : paint.color;
  const Color change = color_from(pixel_from(drawn)) - behind;
  return std::max({std::abs(change.r), std::abs(change.g), std::abs(change.b)});
}

}  // namespace

Color background_for(const SceneNode& root, const Stage& stage) {
  constexpr Color dark{0.1, 0.1, 0.12, 1};
  constexpr double enough_contrast = 0.15;
  std::vector<ParticlePaint> paints;
  for (const SceneNode* node : root.subtree()) {
    if (is_emitter(node->type())) paints.push_back(paint_of(*node, stage));
  }
  Color own = color_from(pixel_from(stage.settings.clear_color.value_or(dark)));
  own.a = 1;
  for (const Color choice : {own, dark, Color{0.5, 0.5, 0.52, 1}}) {
    const auto shown = std::ranges::count_if(
        paints, [&](const ParticlePaint& paint) { return contrast_of(paint, choice) >= enough_contrast; });
    if (2 * shown >= std::ssize(paints)) return choice;
  }
  return own;
}

}  // namespace fxreel::godot
