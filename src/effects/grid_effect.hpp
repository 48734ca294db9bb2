#pragma once

#include "base/maths.hpp"
#include "param/codecs.hpp"
#include "param/place.hpp"
#include "world/effect.hpp"
#include "world/loop_fit.hpp"

// What the grid effects share. Their defaults are the values of cocos2d's own test.

namespace fxreel {

/// cocos2d's 0.01 and 0.1 radians a point.
constexpr double long_wavelength = 200 * maths::pi;
constexpr double short_wavelength = 20 * maths::pi;

class GridEffect : public Effect {
 public:
  void describe(Table& table) override;

 protected:
  explicit GridEffect(Cells cells) : grid_{cells.columns, cells.rows} {}
  Cells grid() const { return {grid_[0], grid_[1]}; }

 private:
  std::vector<int> grid_;
};

/// Bends a picture: a pure function of a point.
class PointEffect : public GridEffect {
 public:
  void describe(Table& table) override;
  MeshLayout layout() const final { return {.cells = grid(), .border = border_}; }
  void deform(const EffectMoment& moment, Mesh& mesh) const final;

 protected:
  /// How far a point moves, from where it is and where it lies at rest.
  using Displacement = std::function<Vec3(Vec2 at, Vec2 rest)>;

  using GridEffect::GridEffect;
  virtual Displacement displacement(const EffectMoment& moment, Vec2 size) const = 0;

 private:
  Border border_ = Border::transparent;
};

/// Takes a picture apart: a pure function of a tile.
class TileEffect : public GridEffect {
 public:
  MeshLayout layout() const final { return {.tiles = grid(), .uncovers = true}; }
  void deform(const EffectMoment& moment, Mesh& mesh) const final {
    mesh.move_tiles(motion(moment, mesh.size()));
  }

 protected:
  using GridEffect::GridEffect;
  virtual TileMotion motion(const EffectMoment& moment, Vec2 size) const = 0;
};

enum class Envelope { none, in, out, in_out };
constexpr std::string_view names_of(Envelope) { return "none in out in_out"; }

/// How strong an effect is, and how that swells and dies away over a play.
struct Amplitude {
  Animated<double> peak;
  Envelope envelope = Envelope::none;
  double power = 1;

  void declare(Table& table, std::string_view sentence, Unit unit = Unit::points,
               double most = limits::coordinate);
  double envelope_at(const Playhead& playhead) const;
  /// Refuses if it is stronger on one side of the seam. True if it is equally strong on both, and not
  /// nothing.
  bool carries_over(const Seam& seam, LoopFit& fit) const;
  double at(const EffectMoment& moment) const { return peak.at(moment.time) * envelope_at(moment); }
};

/// A sine wave that travels.
struct Wave {
  /// The wave at one time, as a function of the distance along it.
  struct Profile {
    double height = 0;
    double turns = 0;
    double turns_per_point = 0;
    double operator()(double distance) const {
      return height * maths::heading(360 * (turns + distance * turns_per_point)).y;
    }
  };

  Amplitude amplitude;
  double waves = 4;
  Animated<double> wavelength = long_wavelength;

  void declare(Table& table, std::string_view amplitude_sentence);
  Profile at(const EffectMoment& moment) const;
  void fit_to_loop(LoopFit& fit, const Seam& seam);
};

void declare_waves(Table& table, double& waves);
/// For a swing that is `sin(waves * progress)`, and so passes through rest.
void fit_swing_to_loop(const Amplitude& amplitude, double& waves, LoopFit& fit, const Seam& seam);
void declare_wavelength(Table& table, Animated<double>& wavelength, std::string_view sentence);

struct Center {
  std::optional<Animated<Place>> place;

  void declare(Table& table);
  Vec2 at(const EffectMoment& moment, Vec2 size) const {
    return place ? place->at(moment.time).in({{}, size}).xy() : size * 0.5;
  }
};

}  // namespace fxreel
