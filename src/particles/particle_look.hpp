#pragma once

#include "draw/painter.hpp"
#include "materials/strip_painter.hpp"
#include "param/data_image.hpp"
#include "param/life_curve.hpp"
#include "param/range.hpp"
#include "particles/curved_range.hpp"
#include "particles/particle_art.hpp"
#include "particles/particle_pool.hpp"

namespace fxreel {

/// Factors that change over each particle's life.
struct OverLife {
  std::optional<LifeCurve<Color>> color;
  std::optional<LifeCurve<double>> opacity;
  std::optional<LifeCurve<double>> size;
  std::optional<LifeCurve<double>> spin;
  std::optional<LifeCurve<double>> size_x;
  std::optional<LifeCurve<double>> size_y;
  std::optional<LifeCurve<double>> ring_width;
  LifeMotion motion;

  void describe(Table& table);
};

/// Factors that change from the first particle of a `cycle`'s strand to its last.
struct OverStrand {
  std::optional<LifeCurve<Color>> color;
  std::optional<LifeCurve<double>> size;

  void describe(Table& table);
  static double place_of(const LiveParticle& particle) {
    return static_cast<double>(particle.place_in_strand) / LiveParticle::end_of_strand;
  }
};

/// The key `dissolve`: a map eats each particle away.
struct ParticleDissolve {
  LifeCurve<double> over_life{std::vector<double>{0, 1}};
  DataImage texture;
  std::optional<double> scale;
  double edge = 0;
  Color edge_color{1, 0.6, 0.2};

  void describe(Table& table);
};

/// The key `ring`: each particle is a ring or an arc, whose outside is its size.
struct ParticleRing {
  Range arc = 360;
  BandEdge edge = BandEdge::outer;
  StripLook look;

  void describe(Table& table);
};

enum class ParticleFilter { automatic, smooth, nearest };
constexpr std::string_view names_of(ParticleFilter) { return "auto smooth nearest"; }

/// How a layer's particles show. Keyframed values are taken at each particle's birth.
struct ParticleLook {
  Animated<Range> size = Range{8};
  std::optional<Animated<Range>> end_size;
  Animated<Range> size_x = Range{1};
  Animated<Range> size_y = Range{1};
  bool natural_size = false;
  std::optional<CurvedRange> width;
  std::optional<CurvedRange> height;
  Vec2 pivot{0.5, 0.5};
  Animated<Color> color = Color::white();
  std::optional<Animated<Color>> end_color;
  std::vector<Color> palette;
  std::optional<LifeCurve<Color>> color_range;
  std::optional<CurvedRange> hue;
  Animated<Color> tint = Color::white();
  Animated<Vec3> gain = Vec3{1, 1, 1};
  Animated<Range> angle;
  Animated<Range> spin;
  bool align = false;
  bool face_heading = false;
  std::optional<CurvedRange> turn;
  double spin_acceleration = 0;
  Animated<Range> tumble;
  OverLife over_life;
  OverStrand over_strand;
  SpriteShape shape = SpriteShape::soft_disc;
  std::optional<ParticleRing> ring;
  std::variant<SpriteFile, std::vector<SpriteFile>> texture;
  std::optional<std::string> animation;
  ParticleFilter filter = ParticleFilter::automatic;
  std::optional<FlipBook> flip_book;
  TextureFlow flow;
  std::optional<ParticleDissolve> dissolve;
  std::optional<Animated<double>> refraction;
  std::optional<ShaderUse> shader;
  Animated<double> stretch = 0;
  std::optional<Vec2> depth_fade;
  bool flat = false;
  bool newest_behind = false;
  std::optional<Seconds> draw_cycle;
  std::shared_ptr<const ParticleArt> art;  // null for a shape

  void describe(Table& table);
  void check(Findings& findings) const;
  void prepare(Findings& findings);
  void fit_to_loop(LoopFit& fit);

  /// False if a particle looks the same all its life.
  bool changes_with_age() const;
  /// At an age, for a layer whose clock is `delay` behind the scene's.
  Color color_of(const LiveParticle& particle, Seconds age, Seconds delay) const;

  void visit(const ParticlePool& pool, const Moment& moment, const ParticleVisitor& visitor) const;
  std::span<const SpriteFile> textures() const;
};

}  // namespace fxreel
