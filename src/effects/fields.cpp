#include "effects/grid_effect.hpp"
#include "effects/lattice.hpp"
#include "param/data_image.hpp"

namespace fxreel {
namespace {

enum class Channel { x, y };

/// Smooth, and within -1..1 on x and y, with features a unit apart. It repeats after `repeat`, which is in
/// whole units, unless that is zero.
Vec3 noise_at(Vec2 place, Vec2 repeat, RandomKey random) {
  const auto across = static_cast<std::int64_t>(repeat.x);
  const auto up = static_cast<std::int64_t>(repeat.y);
  return between_corners(place, smoothstep, [=](std::int64_t column, std::int64_t row) {
    if (across != 0 || up != 0) {
      const double along = std::abs(up) >= std::abs(across) ? static_cast<double>(row) / repeat.y
                                                            : static_cast<double>(column) / repeat.x;
      const auto laps = static_cast<std::int64_t>(std::floor(along));
      column -= laps * across;
      row -= laps * up;
    }
    const RandomKey key = random.child(corner_id(column, row));
    return Vec3{key.symmetric(Channel::x), key.symmetric(Channel::y), 0};
  });
}

/// A drift, in units of noise, as a step that the noise can repeat by. A step of one would leave no pattern.
Vec2 whole_drift(Vec2 drift) {
  constexpr double farthest = 1e9;
  const double longer = std::max(std::abs(drift.x), std::abs(drift.y));
  if (longer == 0) return {};
  drift = drift * (std::clamp(longer, 2.0, farthest) / longer);
  return {std::round(drift.x), std::round(drift.y)};
}

struct HeatHaze final : PointEffect {
  Amplitude amplitude{4};
  Animated<double> wavelength = 40;
  Vec2 velocity{0, 60};
  Center center;
  std::optional<Animated<double>> radius;

  HeatHaze() : PointEffect({96, 64}) {}
  bool is_random() const override { return true; }

  void describe(Table& table) override {
    PointEffect::describe(table);
    amplitude.declare(table, "The most that a point moves along each axis.");
    declare_wavelength(table, wavelength, "The width of one shimmer.");
    table.add("velocity", velocity, "How the hot air drifts.").unit(Unit::points_per_second);
    center.declare(table);
    table.add("radius", radius, "Confines it to a circle, in which it weakens towards the rim.")
        .length()
        .otherwise("everywhere");
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override {
    if (!amplitude.carries_over(seam, fit) || velocity == Vec2{}) return;
    if (!seam.is_crossed) {
      if (seam.end->elapsed != seam.start->elapsed) fit.refuse("it drifts for only part of the loop");
      return;
    }
    const Vec2 scale = scale_at(fit.lap_start());
    const Vec2 drift = velocity * fit.period() * scale;
    lap_ = Lap{fit.period(), whole_drift(drift), whole_drift(drift * (faster * finer))};
    fit.report_rounding("velocity (its length)", length(velocity),
                        length(lap_->coarse * reciprocal(scale)) / fit.period(), Unit::points_per_second);
  }

  Displacement displacement(const EffectMoment& moment, Vec2 size) const override {
    const double most = amplitude.at(moment);
    const double margin = 2 * std::abs(most) + 1;
    const Vec2 scale = scale_at(moment.time);
    const Lap lap = lap_.value_or(Lap{});
    const Vec2 points_a_lap = reciprocal(scale) * (moment.elapsed / lap.period);
    const Vec2 drift = lap_ ? lap.coarse * points_a_lap : velocity * moment.elapsed;
    const Vec2 fine_drift = lap_ ? lap.fine * points_a_lap * (1 / finer) : drift * faster;
    const Vec2 middle = center.at(moment, size);
    const double per_radius = radius ? 1 / std::max(radius->at(moment.time), 1e-9) : 0;
    return [=, random = moment.random](Vec2 at, Vec2 rest) {
      const double heat = 1 - length(at - middle) * per_radius;
      if (heat <= 0) return Vec3{};
      const Vec3 noise = noise_at((at - drift) * scale, lap.coarse, random.child(0)) * (2.0 / 3) +
                         noise_at((at - fine_drift) * scale * finer, lap.fine, random.child(1)) * (1.0 / 3);
      return at_depth(noise.xy() * freedom_at(rest, size, margin) * (most * smoothstep(heat)));
    };
  }

 private:
  // The finer layer drifts faster, so that the pattern boils instead of sliding.
  static constexpr double finer = 1.7;
  static constexpr double faster = 1.6;

  /// How far each layer drifts in one lap of a loop, in its own units of noise.
  struct Lap {
    Seconds period = 1;
    Vec2 coarse;
    Vec2 fine;
  };

  /// Units of noise a point. Hot air lies in rectangles.
  Vec2 scale_at(Seconds time) const { return Vec2{1, 2} * (1 / wavelength.at(time)); }

  std::optional<Lap> lap_;
};

struct DisplacementMap final : PointEffect {
  DataImage file;
  Amplitude amplitude{20};
  std::optional<Vec2> tile_size;
  Animated<Vec2> offset;

  DisplacementMap() : PointEffect({96, 64}) {}

  void describe(Table& table) override {
    PointEffect::describe(table);
    table
        .add("file", file,
             "An image whose red moves points right and whose green moves them up; 128 is still.")
        .required();
    amplitude.declare(table, "How far a channel at 255 moves a point.");
    table.add("size", tile_size, "Repeats the map at this size.")
        .unit(Unit::points)
        .within(0.01, limits::coordinate)
        .otherwise("once, over the grid");
    table.add("offset", offset, "Slides the map over the grid.").unit(Unit::points);
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override { amplitude.carries_over(seam, fit); }

  Displacement displacement(const EffectMoment& moment, Vec2 size) const override {
    const Vec2 span = tile_size.value_or(size);
    const Vec2 texels_per_point = file.texture->image.size().as_vector() * reciprocal(span);
    return [this, texels_per_point, most = amplitude.at(moment), shift = offset.at(moment.time)](
               Vec2 at, Vec2 /*rest*/) {
      return between_corners((at - shift) * texels_per_point - Vec2{0.5, 0.5}, straight,
                             [this](std::int64_t column, std::int64_t row) { return push_at(column, row); }) *
             most;
    };
  }

 private:
  /// Rows count from the bottom. Where the map is transparent, nothing moves.
  Vec3 push_at(std::int64_t column, std::int64_t row) const {
    const auto within = [this](std::int64_t index, std::int64_t side) {
      return static_cast<int>(tile_size ? (index % side + side) % side
                                        : std::clamp<std::int64_t>(index, 0, side - 1));
    };
    const Image& map = file.texture->image;
    const Pixel texel = map.at(within(column, map.width()), map.height() - 1 - within(row, map.height()));
    const double still = 128 * texel.a / 255.0;  // the colour is premultiplied
    return Vec3{texel.r - still, texel.g - still, 0} * (1.0 / 127);
  }
};

}  // namespace

std::vector<EffectType> field_effects() {
  return {
      EffectType::of<HeatHaze>("heat_haze", Idle::remove, "The shimmer of rising hot air."),
      EffectType::of<DisplacementMap>("displacement_map", Idle::hold,
                                      "Moves each point as the colour of an image says."),
  };
}

}  // namespace fxreel
