#pragma once

#include "import/godot/files/node_tree.hpp"
#include "import/godot/nodes/tracks.hpp"

namespace fxreel::godot {

using Tracks = std::vector<const Track*>;

/// The animations that a scene plays from time 0, and so the state of each node at any time.
class Timeline {
 public:
  struct Played {
    const SceneNode* player;
    std::string name;
    Object::Shared animation;
  };

  /// A player plays its `autoplay`, unless another of its animations is the one that starts the effect.
  explicit Timeline(const SceneNode& root);

  const std::vector<Played>& played() const { return played_; }
  /// Those whose property, or its first step, passes a test.
  Tracks tracks_on(const SceneNode& node, const std::function<bool(std::string_view)>& wanted) const;
  Object::Shared at(const SceneNode& node, Seconds time) const;

 private:
  void play(const SceneNode& player, bool scene_has_emitters);
  void bind(const SceneNode& stage, Track track);
  void add_flip_books(const SceneNode& node);

  std::vector<Played> played_;
  std::map<const SceneNode*, std::vector<std::shared_ptr<const Track>>> tracks_;
};

/// Whether a value of `visible`, `modulate`, `scale` or the like leaves nothing to see.
bool hides(std::string_view property, const Variant& value);

}  // namespace fxreel::godot
