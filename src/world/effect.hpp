#pragma once

#include <memory>

#include "base/random.hpp"
#include "draw/filter.hpp"
#include "draw/mesh.hpp"
#include "draw/warp.hpp"
#include "world/effect_keys.hpp"

namespace fxreel {

struct FilterView;

class LoopFit;
struct Moment;

/// Where an effect stands on the two sides of a loop's seam. Nothing, where it does not apply.
struct Seam {
  static constexpr double tolerance = 1e-4;

  std::optional<Playhead> end;    // of the lap
  std::optional<Playhead> start;  // of the next
  bool is_crossed = false;        // it plays all through the lap, and so on into the next
};

/// An effect at one time.
struct EffectMoment : Playhead {
  Seconds time = 0;     // on its layer's clock, for keyframes
  StepNumber step = 0;  // since its start
  RandomKey random;
};

struct FilterTraits {
  bool reads_silhouette = false;  // so a scene's background must stay out of its picture
  bool is_pixel_art = false;      // so its picture must not be blurred by motion
  bool has_edge = false;          // which moves, and on which particles can be born
};

/// The picture that an effect works on as a whole.
struct EffectSubject {
  const Moment& owner;  // the canvas's, for an effect of the scene
  std::optional<LayerId> layer;
  std::size_t index = 0;  // of the effect among its owner's
  MeshSpace space;
  Drawing drawing;
};

/// The parameters and behaviour of one type of effect. It has no state, so any time costs it the same.
class Effect {
 public:
  virtual ~Effect() = default;

  virtual void describe(Table& table) = 0;
  /// Checks across keys, once each is valid by itself.
  virtual void check(Findings& /*findings*/) const {}
  /// True if the seeds decide what it does.
  virtual bool is_random() const { return false; }
  /// Makes it periodic, or says why it cannot be; see loop_fit.hpp. Without this it must have the same
  /// progress on both sides, where 0 is as good as absent. One that reads `elapsed` needs more than that.
  virtual void fit_to_loop(LoopFit& fit, const Seam& seam);

  /// What `inspect` shows of it, at a time on its layer's clock.
  virtual Value::Object inspect(Seconds /*time*/) const { return {}; }

  /// A filter changes colours through `filter`, a shader draws anew through `shade`, and a grid moves a mesh
  /// through `deform`.
  bool is_grid() const { return !is_filter() && !is_shader(); }

  virtual bool is_shader() const { return false; }
  virtual Group shade(const EffectMoment& /*moment*/, const EffectSubject& /*subject*/,
                      const Projection& /*projection*/) const {
    return {};
  }

  virtual bool is_filter() const { return false; }
  virtual Filter filter(const EffectMoment& /*moment*/, const FilterView& /*view*/) const { return {}; }
  virtual FilterTraits filter_traits() const { return {}; }
  /// For one that `has_edge`: whether that is passing a place in its layer's space. See `FilterView::extent`.
  virtual bool edge_passes(Vec2 /*place*/, const EffectMoment& /*moment*/, const Rect& /*extent*/) const {
    return false;
  }

  virtual MeshLayout layout() const { return {}; }
  /// The mesh may be finer than it asked for, and earlier effects may have moved it.
  virtual void deform(const EffectMoment& /*moment*/, Mesh& /*mesh*/) const {}
};

struct EffectType {
  std::string_view name;
  std::string_view sentence;
  Idle after;  // its default
  std::unique_ptr<Effect> (*make)();
  std::unique_ptr<Effect> (*copy)(const Effect&);

  template <std::derived_from<Effect> T, auto... Arguments>
  static EffectType of(std::string_view name, Idle after, std::string_view sentence) {
    return {name, sentence, after,
            []() -> std::unique_ptr<Effect> { return std::make_unique<T>(Arguments...); },
            [](const Effect& effect) -> std::unique_ptr<Effect> {
              return std::make_unique<T>(static_cast<const T&>(effect));
            }};
  }
};

/// An effect as a scene holds it.
struct SceneEffect {
  EffectType type{};
  EffectKeys keys;
  std::shared_ptr<const Effect> behaviour;
};

}  // namespace fxreel
