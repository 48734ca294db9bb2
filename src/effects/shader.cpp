#include <algorithm>
#include <cmath>

#include "draw/framing.hpp"
#include "shading/shader_node.hpp"
#include "world/effect.hpp"
#include "world/lifetime.hpp"
#include "world/transition.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

/// An upright box, grown to the borders of pixels so that its picture need not be resampled. Any other stays.
Rect on_whole_pixels(const Rect& box, const Transform& pose, const Projection& projection) {
  const RectView view(box, pose, projection.finished());
  const Projected across = view.at({1, 0}) - view.at({});
  const Projected up = view.at({0, 1}) - view.at({});
  if (!view.has_area() || across.w != 0 || up.w != 0 || across.scaled.y != 0 || up.scaled.x != 0 ||
      view.at({}).w < nearest_w)
    return box;
  constexpr double slack = 1e-3;  // pixels
  const Rect pixels = view.pixels_under(unit_square).grown({-slack, -slack});
  const Rect fractions = view.fractions_under({{std::floor(pixels.min.x), std::floor(pixels.min.y)},
                                               {std::ceil(pixels.max.x), std::ceil(pixels.max.y)}});
  return view.lies_on_pixel_borders() ? box : Rect{box.at(fractions.min), box.at(fractions.max)};
}

struct ShaderEffect final : Effect {
  ShaderUse use{ShaderRole::effect};
  double margin = 0;

  void describe(Table& table) override {
    use.describe(table);
    table
        .add("margin", margin,
             "Grows its picture beyond the layer's box, for what spreads, such as an outline.")
        .length();
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override {
    const std::optional<std::size_t> progress = use.shader().progress();
    if (!seam.is_crossed || (progress && use.inputs.all[*progress].written.is_null()))
      Effect::fit_to_loop(fit, seam);
    if (seam.is_crossed) use.fit_to_loop(fit);
  }

  Value::Object inspect(Seconds time) const override { return use.inspect(time); }

  bool is_shader() const override { return true; }

  Group shade(const EffectMoment& moment, const EffectSubject& subject,
              const Projection& projection) const override {
    const World& world = *subject.owner.world;
    const Lifetime lifetime = subject.layer ? lifetime_of(world.scene(), *subject.layer) : Lifetime();
    const Seconds starts =
        lifetime.clock_zero + world.scene().effects_of(subject.layer)[subject.index].keys.start;
    Rect box = subject.space.box.grown({margin, margin});
    // Feedback needs a steady size, and Godot's shaders read an image's own texels.
    if (!use.has_feedback() && !(use.shader().is_godot() && subject.owner.picture))
      box = on_whole_pixels(box, subject.space.pose, projection);
    std::optional<Node> node =
        shader_node(use, {.world = world,
                          .scene_time = subject.owner.scene_time,
                          .projection = projection,
                          .box = box,
                          .pose = subject.space.pose,
                          .key_time = moment.time,
                          .elapsed = moment.elapsed - std::max(lifetime.appears - starts, 0.0),
                          .began = std::max({0.0, lifetime.appears, starts}),
                          .progress = moment.progress,
                          .subjects = {subject.drawing},
                          .owner = subject.layer,
                          .effects = subject.index + 1});
    // On a whole scene, what is behind it is its picture.
    Group nodes = !subject.layer && use.reads_screen() ? subject.drawing(projection).nodes : Group();
    if (node) nodes.push_back(std::move(*node));
    return nodes;
  }
};

/// One that reads a single picture gets the outgoing shot, and uncovers the incoming one where it is clear.
struct ShaderTransition final : Transition {
  ShaderUse use{ShaderRole::transition};

  void describe(Table& table) override { use.describe(table); }

  Value::Object inspect(Seconds time) const override { return use.inspect(time); }

  Group draw(const TransitionFrame& frame, const Projection& projection) const override {
    const auto drawing_of = [](const TransitionFrame::Side& side) {
      return [&side](const Projection& seen) { return LayerNodes{side.draw(seen)}; };
    };
    std::optional<Node> node =
        shader_node(use, {.world = *frame.world,
                          .scene_time = frame.scene_time,
                          .projection = projection,
                          .box = frame.frame,
                          .key_time = frame.moment.time,
                          .elapsed = frame.moment.elapsed,
                          .began = frame.began,
                          .progress = frame.moment.progress,
                          .subjects = {drawing_of(frame.outgoing), drawing_of(frame.incoming)}});
    Group nodes = use.subject_count() < 2 ? frame.incoming.draw(projection)
                                          : Group{flat_node(frame.pixels, frame.background)};
    if (node) nodes.push_back(std::move(*node));
    return nodes;
  }
};

}  // namespace

std::vector<EffectType> shader_effects() {
  return {EffectType::of<ShaderEffect>(
      "shader", Idle::hold, "A fragment shader of your own, which gets the layer as its first image.")};
}

TransitionType shader_transition() {
  return {
      "shader",
      "A fragment shader of your own, which gets the two shots as its first images and sets its `progress`.",
      1, "linear", [] { return std::make_unique<ShaderTransition>(); }};
}

}  // namespace fxreel
