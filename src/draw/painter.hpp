#pragma once

#include <span>

#include "draw/clipping.hpp"
#include "draw/sheet.hpp"
#include "draw/sprite_batch.hpp"

namespace fxreel {

/// What a layer draws with. It takes shapes in the layer's own space and gathers a picture's nodes.
class Painter {
 public:
  Painter(const Projection& projection, const Transform& pose, Blend blend)
      : projection_(projection), pose_(pose), blend_(blend) {}

  const Projection& projection() const { return projection_; }
  /// Near the layer's origin; for choosing how finely to cut a curve.
  double pixels_per_point() const;

  void sheet(Sheet sheet);
  void fill(std::span<const Vec2> outline, Color color);
  void stroke(std::span<const Vec2> outline, Closure closure, double width, Color color);
  /// The sprites blend with each other in the layer's mode.
  void sprites(SpriteBatch batch);
  void light_map(LightMap map) { nodes_.emplace_back(std::move(map)); }

  /// All that was drawn, if that is one sheet.
  std::optional<Sheet> lone_sheet() const { return nodes_.size() == 1 ? sheet_ : std::nullopt; }
  Group finish() && { return std::move(nodes_); }

 private:
  void figure(std::span<const Vec2> outline, Closure closure, double stroke_pixels, Color color);

  const Projection& projection_;
  Transform pose_;
  Blend blend_;
  Group nodes_;
  std::optional<Sheet> sheet_;  // the last that gave a node
};

}  // namespace fxreel
