#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/color.hpp"
#include "base/hash.hpp"
#include "base/random.hpp"
#include "base/transform.hpp"
#include "param/table.hpp"

namespace fxreel {

class LoopFit;
class Painter;
class World;
struct Light;
struct Playback;
struct Scene;
struct Surface;

/// A layer's own box, before its anchor moves it.
struct Footprint {
  Rect box;
  bool fills_frame = false;
};

/// A layer at one time: where it stands, and what it needs to know of its surroundings.
struct Moment {
  Seconds time = 0;             // on its own clock, which runs behind the scene's by the time offsets
  double through_step = 1;      // for stepped state: 0 is the step before the last and 1 is the last
  bool present = true;          // between `start` and `end`, as are its ancestors
  double opacity = 1;           // its own times its ancestors'
  Transform pose;               // from its own space to the canvas's
  Rect box;                     // in its own space
  Rect frame;                   // where the frame would be in its own space if nothing had been moved
  std::optional<Rect> picture;  // see `Layer::picture_area`
  double eye_distance = 1;      // points from the eye to z = 0
  RandomKey random;
  bool ended = false;   // past its own `end` or an ancestor's, which only some layers outlast
  bool visible = true;  // as are its ancestors
  Seconds scene_time = 0;
  const World* world = nullptr;
  LayerId layer{};
};

/// A place on a path or a beam, in canvas space.
struct Waypoint {
  Vec3 position;
  Vec3 heading{1, 0, 0};  // at any length
};

/// One fixed step of scene time.
struct Step {
  const World& world;
  LayerId layer;
  StepNumber number;
  Seconds from;
  Seconds to;
};

/// When in a step a layer moves. A closed-form layer never steps, so any time costs it the same.
enum class StepStage { closed_form, bodies, particles };

/// A particle as `inspect` shows it, in canvas space.
struct Particle {
  Vec3 position;
  Vec3 velocity;
  Seconds age = 0;
  double size = 0;  // diameter, before perspective
  Color color;
  RandomKey identity;  // of a point, which stays the same through its life
};

using ParticleVisitor = std::function<void(const Particle&)>;

/// What the rest of the program may know of a layer, whatever its type. The pointers are into the layer.
struct LayerTraits {
  bool can_draw = true;                  // false if `draw` never adds anything
  bool is_only_a_group = false;          // it does nothing but hold its children
  bool draws_on_canvas = false;          // rather than in its own space
  bool is_backdrop = false;              // it fills the frame, and a camera must not uncover that
  bool covers_earlier_siblings = false;  // it works on what its parent holds so far, which is drawn apart
  bool fades_piece_by_piece = false;     // each thing that it draws takes the opacity and blend by itself
  bool needs_gl = false;                 // so nothing can tell which of its parts are opaque
  bool outlasts_end = false;             // it stays after its `end`, for what it has set going to finish
  double most_particles = 0;             // at once, besides those of `Layer::most_emitted`

  StepStage stage = StepStage::closed_form;
  std::optional<LayerId> steps_after;  // a layer of the same stage whose step it reads
  std::optional<Seconds> lead_time;    // how long before its start it is stepped; by default, from time 0

  const Surface* surface = nullptr;    // what it adds to the world's table of surfaces
  const Light* light = nullptr;        // and to its lights
  const Playback* playback = nullptr;  // the footage that it plays, whose sound joins the scene's
};

/// The parameters and behaviour of one type of layer. Once its scene is loaded it never changes: what changes
/// with time belongs to a world. See stepped_layer.hpp.
class Layer {
 public:
  virtual ~Layer() = default;

  virtual void describe(Table& table) = 0;
  /// Checks across keys, once each is valid by itself.
  virtual void check(Findings& /*findings*/) const {}
  /// Follows `check`. Loads and works out, once, what depends on several of the keys as `written`.
  virtual void prepare(const Value& /*written*/, Reader& /*reader*/) {}
  /// Checks what depends on other layers, once all are valid by themselves.
  virtual void check_in_scene(const Scene& /*scene*/, Findings& /*findings*/) const {}

  virtual LayerTraits traits() const { return {}; }
  /// The most particles that it can have emitted at once, which depends on the rest of the scene.
  virtual double most_emitted(const Scene& /*scene*/, LayerId /*id*/) const { return 0; }

  virtual Footprint footprint(Seconds /*time*/, Vec2 /*frame_size*/) const { return {}; }
  /// Where its whole image or video lies, cropped parts too. Children's percentages are of this.
  virtual std::optional<Rect> picture_area(const Moment& /*moment*/) const { return std::nullopt; }

  /// Changes the moment that its keys gave, as a body does with its pose. Its children see the result.
  virtual void steer(Moment& /*moment*/) const {}

  /// For a layer that others can travel along: the place at a share of its length.
  virtual Waypoint waypoint(const Moment& moment, double /*share*/) const { return {moment.pose.origin}; }
  /// The other layers whose places its waypoints depend on.
  virtual std::vector<LayerId> route_sources(const Scene& /*scene*/) const { return {}; }

  /// Makes it periodic, or says why it cannot be; see loop_fit.hpp. Without this it is named as one that
  /// cannot.
  virtual void fit_to_loop(LoopFit& fit);

  virtual void draw(const Moment& /*moment*/, Painter& /*painter*/) const {}
  /// Marks what cannot be seen of it, for `--debug`. This painter takes canvas space; see debug_overlay.hpp.
  virtual void draw_debug(const Moment& /*moment*/, Painter& /*painter*/) const {}
  /// What `inspect` adds to its entry.
  virtual Value::Object inspect(const Moment& /*moment*/) const { return {}; }
  virtual void visit_particles(const Moment& /*moment*/, const ParticleVisitor& /*visit*/) const {}
  /// Adds what its parameters do not already say. Goldens store the result, so it must never change.
  virtual void hash_state(const Moment& /*moment*/, Hasher& /*hasher*/) const {}
};

struct LayerType {
  std::string_view name;
  std::string_view sentence;
  std::unique_ptr<Layer> (*make)();
  std::unique_ptr<Layer> (*copy)(const Layer&);

  template <std::derived_from<Layer> T>
  static LayerType of(std::string_view name, std::string_view sentence) {
    return {name, sentence, []() -> std::unique_ptr<Layer> { return std::make_unique<T>(); },
            [](const Layer& layer) -> std::unique_ptr<Layer> {
              return std::make_unique<T>(static_cast<const T&>(layer));
            }};
  }
};

}  // namespace fxreel
