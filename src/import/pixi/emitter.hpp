#pragma once

#include <optional>

#include "import/formats/parsed_file.hpp"
#include "import/pixi/curves.hpp"
#include "param/range.hpp"

namespace fxreel::pixi {

/// A curve, and the factor on it that each particle draws.
struct Varied {
  Curve<double> curve = steady(1.0);
  Range factor = 1;
};

struct Acceleration {
  Vec2 push;
  double speed_limit = 0;  // or none
  bool turns_sprite = false;
};

struct Spawn {
  enum class Shape { box, torus, chains, burst };

  static Spawn box_of(const Value& rectangle);
  static Spawn chains_of(const Value& owner, std::string_view key);

  Shape shape = Shape::box;
  Vec2 center;
  Vec2 size;     // of a box
  Range radius;  // of a torus or a burst
  bool turns_particles = false;
  Degrees first_angle = 0;  // of a burst
  Degrees spacing = 0;      // or at random
  std::vector<std::vector<Vec2>> chains;
};

/// One of the pictures among which particles choose.
struct Animation {
  std::vector<Value> frames;  // the names of images
  std::optional<double> fps;  // else once in a life
  bool loops = false;
};

/// What both formats say, in pixi's units: y runs down, and angles run clockwise.
struct Emitter {
  Range life;
  bool wave_shares_life = false;
  Curve<double> ease;
  Seconds interval = 1;
  int wave = 1;
  double chance = 1;
  std::optional<Seconds> lifetime;
  int most = 1000;
  bool adds_at_back = false;
  Vec2 position;
  Spawn spawn;

  Range direction;
  Varied speed{.factor = 0};
  std::optional<Acceleration> acceleration;
  std::optional<Value> path;  // a formula

  std::optional<Degrees> fixed_angle;  // in place of its direction
  Range spin;
  double spin_acceleration = 0;
  Varied scale;
  Curve<double> alpha = steady(1.0);
  Curve<Color> color = steady(Color::white());
  Value blend_mode;
  std::vector<Animation> art;
};

/// From either format. Throws `InvalidInput`.
Emitter emitter_of(const Value& config, const ImportContext& context);

/// The parts of that: version 5's `behaviors`, and the keys that stood for them before.
void read_behaviors(const Value& config, const ImportContext& context, Emitter& emitter);
void read_editor_keys(const Value& config, const ImportContext& context, Emitter& emitter);

/// With its ends in order.
Range range_at(const Value& owner, std::string_view first_key, std::string_view second_key);
Range range_between(double first, double second);

}  // namespace fxreel::pixi
