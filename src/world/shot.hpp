#pragma once

#include <memory>
#include <string>

#include "base/units.hpp"
#include "param/ease.hpp"
#include "world/duck.hpp"
#include "world/stage.hpp"

namespace fxreel {

class Transition;
struct Scene;

/// The way into a shot, over the end of the one before.
struct SceneTransition {
  std::string_view type = "cut";
  Seconds duration = 0;
  Ease ease;
  // These never change once read; a `Table` cannot bind to a constant.
  std::shared_ptr<Transition> behaviour;
  std::shared_ptr<Transition> defaults;  // of its type, which state hashes leave out
};

/// A scene that another plays. Each starts and ends no earlier than the one before, and at most two overlap.
struct SceneShot {
  std::string name;
  std::shared_ptr<const Scene> scene;
  Stage stage;
  Seconds start = 0;  // in the outer scene's output time
  Seconds end = 0;    // the same, and excluded
  Seconds from = 0;   // its own output time at `start`
  SceneTransition transition;
  std::optional<Duck> duck;
};

}  // namespace fxreel
