#pragma once

#include <any>

#include "world/world.hpp"

namespace fxreel {

/// A layer that is not closed-form, as a world sees it. The world holds its state, and may copy that.
class SteppedLayerBase : public Layer {
 public:
  virtual std::any first_state() const = 0;
  virtual void step_state(const Step& step, std::any& state) const = 0;
  /// For one that steps in laps: the scene's clock has just gone back from the period to 0.
  virtual void start_lap_of(std::any& state) const = 0;
  /// About how much memory a copy takes.
  virtual std::size_t bytes_of(const std::any& state) const = 0;
};

/// `State` is all that changes as it steps. It holds no pointer into its scene, so that a scene which differs
/// only in looks can take it over. It may have `void start_lap()` and `std::size_t heap_bytes() const`.
template <std::copyable State>
class SteppedLayer : public SteppedLayerBase {
 public:
  virtual void step(const Step& step, State& state) const = 0;

  static const State& state_of(const World& world, LayerId id) {
    return std::any_cast<const State&>(world.state_of(id));
  }
  static const State& state_of(const Moment& moment) { return state_of(*moment.world, moment.layer); }

  std::any first_state() const final { return first; }
  void step_state(const Step& each, std::any& state) const final { step(each, std::any_cast<State&>(state)); }
  void start_lap_of(std::any& state) const final {
    if constexpr (requires(State own) { own.start_lap(); }) std::any_cast<State&>(state).start_lap();
  }
  std::size_t bytes_of(const std::any& state) const final {
    if constexpr (requires(State own) { own.heap_bytes(); })
      return sizeof(State) + std::any_cast<const State&>(state).heap_bytes();
    return sizeof(State);
  }

  State first;  // before any step; fitting the layer to a loop may change it
};

}  // namespace fxreel
