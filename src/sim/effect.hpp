#pragma once

#include <memory>

#include "base/random.hpp"
#include "draw/filter.hpp"
#include "draw/mesh.hpp"
#include "sim/effect_keys.hpp"

namespace fxreel {

struct FilterView;

/// An effect at one time.
struct EffectMoment : Playhead {
  Seconds time = 0;     // on its layer's clock, for keyframes
  StepNumber step = 0;  // since its start
  RandomKey random;
};

/// The parameters and behaviour of one type of effect. It has no state, so any time costs it the same.
class Effect {
 public:
  virtual ~Effect() = default;

  virtual void describe(Table& table) = 0;
  /// True if the seeds decide what it does.
  virtual bool is_random() const { return false; }

  /// A filter changes colours through `filter`. Any other effect moves a mesh through `deform`.
  virtual bool is_filter() const { return false; }
  virtual Filter filter(const EffectMoment& /*moment*/, const FilterView& /*view*/) const { return {}; }

  virtual MeshLayout layout() const { return {}; }
  /// The mesh may be finer than it asked for, and earlier effects may have moved it.
  virtual void deform(const EffectMoment& /*moment*/, Mesh& /*mesh*/) const {}
};

struct EffectType {
  std::string_view name;
  std::string_view sentence;
  Idle after;  // its default
  std::unique_ptr<Effect> (*make)();

  template <std::derived_from<Effect> T, auto... Arguments>
  static EffectType of(std::string_view name, Idle after, std::string_view sentence) {
    return {name, sentence, after,
            []() -> std::unique_ptr<Effect> { return std::make_unique<T>(Arguments...); }};
  }
};

/// An effect as a scene holds it.
struct SceneEffect {
  EffectType type{};
  EffectKeys keys;
  std::shared_ptr<Effect> behaviour;  // never changed once read; a `Table` cannot bind to a constant
};

}  // namespace fxreel
