#pragma once

#include <cstddef>

#include "param/value.hpp"

namespace fxreel {

/// Counts what the shots of one scene hold, at all depths and each as often as it is played. Going over a
/// limit throws at once, since files that multiply at each level would never end.
class ShotBudget {
 public:
  /// `depth` is 0 for a shot of the outermost scene.
  void add_shot(const Location& where, std::size_t depth);
  /// Once its presets have been expanded.
  void add_scene(const Value& scene, const Location& where);

 private:
  void count(const Value& value, bool is_layer_list);

  std::size_t shots_ = 0;
  std::size_t layers_ = 0;
  std::size_t values_ = 0;
};

}  // namespace fxreel
