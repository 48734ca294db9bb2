#pragma once

#include "draw/painter.hpp"
#include "param/life_curve.hpp"
#include "param/range.hpp"
#include "particles/particle_pool.hpp"

namespace fxreel {

/// Factors that change over each particle's life.
struct OverLife {
  std::optional<LifeCurve<Color>> color;
  std::optional<LifeCurve<double>> opacity;
  std::optional<LifeCurve<double>> size;
  std::optional<LifeCurve<double>> spin;

  void describe(Table& table);
};

/// A texture that is a grid of frames.
struct FlipBook {
  int columns = 1;
  int rows = 1;
  std::optional<int> frames;
  std::optional<double> fps;
  bool random_start = false;

  void describe(Table& table);
  void check(Findings& findings) const;
};

/// How a layer's particles show. Keyframed values are taken at each particle's birth.
struct ParticleLook {
  Animated<Range> size = Range{8};
  std::optional<Animated<Range>> end_size;
  Animated<Color> color = Color::white();
  std::optional<Animated<Color>> end_color;
  std::vector<Color> palette;
  Animated<Range> angle;
  Animated<Range> spin;
  OverLife over_life;
  SpriteShape shape = SpriteShape::soft_disc;
  ImageFile texture;
  std::optional<FlipBook> flip_book;
  Animated<double> stretch = 0;
  std::optional<Vec2> depth_fade;

  void describe(Table& table);
  void check(Findings& findings) const;

  /// False if a particle looks the same all its life.
  bool changes_with_age() const;
  /// At an age, for a layer whose clock is `delay` behind the scene's.
  Color color_of(const LiveParticle& particle, Seconds age, Seconds delay) const;

  void visit(const ParticlePool& pool, const Moment& moment, const ParticleVisitor& visitor) const;
  void draw(const ParticlePool& pool, const Moment& moment, Painter& painter) const;
};

}  // namespace fxreel
