#pragma once

#include "draw/strip.hpp"
#include "materials/texture_flow.hpp"
#include "param/codecs.hpp"
#include "param/life_curve.hpp"
#include "shading/shader_use.hpp"

namespace fxreel {

/// Factors that change from a strip's start to its end.
struct OverLength {
  std::optional<LifeCurve<double>> width;
  std::optional<LifeCurve<Color>> color;
  std::optional<LifeCurve<double>> opacity;

  void describe(Table& table);
  bool is_even() const { return !width && !color && !opacity; }
};

struct StripCore {
  Animated<double> width = 0.4;
  Animated<Color> color = Color::white();

  void describe(Table& table);
};

/// The keys that ribbons, trails, beams, rings and the strokes of paths share.
struct StripLook {
  std::optional<Animated<double>> width;
  std::optional<Animated<double>> end_width;
  Animated<Vec2> taper;
  std::optional<Animated<Color>> color;
  std::optional<Animated<Color>> end_color;
  OverLength over_length;
  Animated<double> softness = 0;
  std::optional<StripCore> core;
  ImageFile texture;
  std::optional<double> tile;
  double repeats = 1;
  TextureFlow flow;
  std::optional<Animated<double>> cutoff;
  std::optional<ShaderUse> shader;

  /// `usual_width` is in words, for the reference.
  void describe(Table& table, std::string_view usual_width);
  void fit_to_loop(LoopFit& fit);
  Paint paint_at(Seconds time, double pixels_across) const;
  /// So that it can close on itself without a seam.
  bool has_equal_ends() const {
    return !end_width && !end_color && over_length.is_even() && taper.values() == std::vector<Vec2>{{}};
  }
};

}  // namespace fxreel
