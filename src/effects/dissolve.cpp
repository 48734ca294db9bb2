#include "base/maths.hpp"
#include "base/tiling_noise.hpp"
#include "draw/filter_view.hpp"
#include "draw/framing.hpp"
#include "param/codecs.hpp"
#include "param/data_image.hpp"
#include "world/effect.hpp"
#include "world/transition.hpp"

namespace fxreel {
namespace {

enum class SweepShape { straight, radial };
constexpr std::string_view names_of(SweepShape) { return "straight radial"; }

/// The brightness of a map that repeats, as a linear filter gives it.
double brightness_at(const Image& map, Vec2 fraction) {
  const Vec2 place = fraction * map.size().as_vector() - Vec2{0.5, 0.5};
  const Vec2 corner{std::floor(place.x), std::floor(place.y)};
  const auto texel = [&](double right, double down) {
    const Pixel pixel = map.at(static_cast<int>(maths::wrap(corner.x + right, map.width())),
                               static_cast<int>(maths::wrap(corner.y + down, map.height())));
    return (0.2126 * pixel.r + 0.7152 * pixel.g + 0.0722 * pixel.b) / 255;
  };
  const Vec2 far = place - corner;
  return mix(mix(texel(0, 0), texel(1, 0), far.x), mix(texel(0, 1), texel(1, 1), far.x), far.y);
}

struct DissolveEffect final : Effect {
  DataImage texture;
  std::optional<double> size;
  Animated<double> edge = 0.08;
  Animated<Color> edge_color = Color{1, 0.6, 0.2};
  double sweep = 0;
  SweepShape shape = SweepShape::straight;
  Degrees angle = 0;
  std::optional<Vec2> area;

  void describe(Table& table) override {
    table.add("texture", texture, "A map whose dark parts go first.").otherwise(R"(`"noise"`)");
    table.add("size", size, "The map repeats at this width.")
        .unit(Unit::points)
        .within(0.01, limits::coordinate)
        .otherwise("256 for built-in noise; else it spans the area");
    table.add("edge", edge, "The width of the glowing edge, as a share of the map's range. 0 has none.")
        .within(0, 1);
    table.add("edge_color", edge_color, "The edge's colour.");
    table.add("sweep", sweep, "How far it crosses the area in order, from not at all to a clean wipe at 1.")
        .within(0, 1);
    table.add("shape", shape, "The sweep runs straight, or outwards from the middle.");
    table.add("angle", angle, "Which way a straight sweep travels: 0 is to the right.").unit(Unit::degrees);
    table.add("area", area, "What the map and the sweep span, around the layer's origin.")
        .unit(Unit::points)
        .within(0.01, limits::coordinate)
        .otherwise("its box, or else the frame");
  }

  bool is_random() const override { return is_noise(); }
  bool is_filter() const override { return true; }
  FilterTraits filter_traits() const override { return {.reads_silhouette = true, .has_edge = true}; }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    if (moment.progress >= 1) return {.leaves_nothing = true};
    if (moment.progress <= 0 || !view.own.has_area()) return {};
    return filter_in(view.own, view.extent, moment);
  }

  Filter filter_in(const RectView& own, const Rect& extent, const EffectMoment& moment) const {
    const Erosion erosion = erosion_at(moment);
    return {.steps = {filter_step::Dissolve{own.fraction_rows(), field_over(extent, moment), erosion,
                                            erosion.level_at(moment.progress)}},
            .table = map()};
  }

  /// gl/shaders/dissolve.glsl has the same field.
  bool edge_passes(Vec2 place, const EffectMoment& moment, const Rect& extent) const override {
    if (moment.progress <= 0 || moment.progress >= 1) return false;
    const filter_step::Dissolve::Field field = field_over(extent, moment);
    const Vec2 offset = place - field.center;
    const double way = field.is_radial ? length(offset * field.slope) : 0.5 + dot(offset, field.slope);
    const double value =
        mix(brightness_at(map()->image, Vec2{0.5, 0.5} + field.map_offset + offset * field.map_scale),
            std::clamp(way, 0.0, 1.0), sweep);
    const Erosion erosion = erosion_at(moment);
    const double height = value - erosion.level_at(moment.progress);
    return height >= 0 && height <= std::max(erosion.edge / 2, 0.03);
  }

 private:
  const std::shared_ptr<const Texture>& map() const {
    return texture.texture ? texture.texture : noise_texture();
  }
  bool is_noise() const { return is_noise_texture(*map()); }
  Erosion erosion_at(const EffectMoment& moment) const {
    return {edge.at(moment.time), edge_color.at(moment.time)};
  }

  filter_step::Dissolve::Field field_over(Rect extent, const EffectMoment& moment) const {
    constexpr double usual_noise_size = 256;
    if (area) extent = Rect::centered(*area);
    const Vec2 sides{std::max(extent.size().x, 1e-6), std::max(extent.size().y, 1e-6)};
    const Vec2 texels = map()->image.size().as_vector();
    const Vec2 map_size = size || is_noise() ? texels * (size.value_or(usual_noise_size) / texels.x) : sides;
    const Vec2 way = maths::heading(angle);
    const bool is_radial = shape == SweepShape::radial;
    return {.center = extent.center(),
            .map_scale = reciprocal(map_size) * Vec2{1, -1},
            .map_offset = is_noise() ? Vec2{moment.random.uniform(0), moment.random.uniform(1)} : Vec2{},
            .slope = is_radial ? Vec2{2, 2} * (1 / length(sides))
                               : way * (1 / (std::abs(way.x) * sides.x + std::abs(way.y) * sides.y)),
            .is_radial = is_radial,
            .sweep = sweep};
  }
};

/// The outgoing shot dissolves, and uncovers the incoming one.
struct DissolveTransition final : Transition {
  DissolveEffect effect;
  bool reverse = false;
  int seed = 0;

  void describe(Table& table) override {
    table.add("reverse", reverse, "The incoming shot comes together over the outgoing one.");
    table.add("seed", seed, "Picks another part of the noise.");
    effect.describe(table);
  }

  Group draw(const TransitionFrame& transition_frame, const Projection& projection) const override {
    EffectMoment moment = transition_frame.moment;
    if (reverse) moment.progress = 1 - moment.progress;
    moment.random = moment.random.child(seed);
    const TransitionFrame::Side& upper = reverse ? transition_frame.incoming : transition_frame.outgoing;
    if (moment.progress <= 0) return upper.draw(projection);
    const Rect& frame = transition_frame.frame;
    const Filter filter =
        effect.filter_in(RectView(unit_square, {.origin = at_depth(frame.center())}, projection),
                         Rect::centered(frame.size()), moment);

    Group nodes = (reverse ? transition_frame.outgoing : transition_frame.incoming).draw(projection);
    // Or the lower shot would show through a clear upper one from the first frame on.
    if (!upper.opaque)
      nodes.emplace_back(Filtered{Group{flat_node(transition_frame.pixels, Color::white())}, filter}).blend =
          erasing;
    nodes.emplace_back(Filtered{upper.draw(projection), filter});
    return nodes;
  }
};

constexpr std::string_view dissolve_sentence = "Eats the picture away by a map, with a glowing edge.";

}  // namespace

std::vector<EffectType> dissolve_effects() {
  return {EffectType::of<DissolveEffect>("dissolve", Idle::hold, dissolve_sentence)};
}

TransitionType dissolve_transition() {
  return {"dissolve", dissolve_sentence, 1, "linear", [] { return std::make_unique<DissolveTransition>(); }};
}

}  // namespace fxreel
