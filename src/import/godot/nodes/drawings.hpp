#pragma once

#include "import/godot/nodes/inherited_look.hpp"
#include "import/godot/nodes/placement.hpp"
#include "import/godot/resources/textures.hpp"

// Each of these gives the layer that shows a node at one time, in the node's own space and without a name, or
// null if it shows nothing.

namespace fxreel::godot {

/// One node at one time.
struct Drawing {
  bool is_nearest(const Object::Shared& texture) const;
  bool repeats(const Object& texture) const { return is_repeated(texture).value_or(look.repeats); }

  const SceneNode& node;
  Seconds time;
  const Object& state;
  const InheritedLook& look;
  bool passes_white;  // its `modulate`, at this time or another
  const Stage& stage;
};

/// An image over a rectangle of the node's space, through the node's material.
struct Quad {
  Value image;  // null for plain white
  Rect box;
  Color color = Color::white();
  bool is_nearest = false;
  bool repeats = false;
  bool flips_x = false;
  bool flips_y = false;
};
Value layer_of_quad(const Quad& quad, const Drawing& drawing);

Value sprite_layer(const Drawing& drawing);
Value animated_sprite_layer(const Drawing& drawing);
Value texture_rect_layer(const Drawing& drawing);
Value color_rect_layer(const Drawing& drawing);

Value line_layer(const Drawing& drawing);
Value polygon_layer(const Drawing& drawing);
Value occluder_layer(const Drawing& drawing);

/// Without darkness to cut, a light shows as a faint glow.
Value light_layer(const Drawing& drawing, bool cuts_darkness);

/// Whether a key of these layers takes no keyframes, so that each of its values needs a layer of its own.
bool is_fixed_drawing_key(std::string_view path);

}  // namespace fxreel::godot
