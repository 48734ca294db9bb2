#pragma once

#include <span>

#include "draw/clipping.hpp"
#include "draw/painted_rect.hpp"
#include "draw/sprite_batch.hpp"

namespace fxreel {

/// How a region is filled.
struct Ink {
  Color color;
  double spread = 0;    // points that the region grows by
  bool hollow = false;  // only what it has grown by
  Vec2 offset;
  bool even_odd = false;  // a contour inside another makes a hole whichever way it winds

  Ink faded(double opacity) const { return {color.faded(opacity), spread, hollow, offset, even_odd}; }
};

/// What a layer draws with. It takes shapes in the layer's own space and gathers a picture's nodes.
class Painter {
 public:
  Painter(const Projection& projection, const Transform& pose, Blend blend)
      : projection_(projection), pose_(pose), blend_(blend) {}

  const Projection& projection() const { return projection_; }
  Blend blend() const { return blend_; }

  /// Near the layer's origin; for choosing how finely to cut a curve.
  double pixels_per_point() const;

  void rect(PaintedRect rect);
  void fill(std::span<const Vec2> outline, Color color);
  void stroke(std::span<const Vec2> outline, Closure closure, double width, Color color);
  /// Fills closed contours as one shape, with holes where they wind the other way.
  void region(std::span<const std::vector<Vec2>> contours, const Ink& ink);
  /// Blurs all that was drawn so far, by a standard deviation in points.
  void blur(double deviation);
  /// Makes all that was drawn so far fade and blend as one, even where it overlaps itself.
  void merge();
  /// The sprites blend with each other in the layer's mode.
  void sprites(SpriteBatch batch);
  /// So do these triangles, which are in pixels already. They may be one quad for each of some particles.
  void triangles(Triangles triangles, Paint paint, std::vector<RandomKey> particles = {});
  void light_map(LightMap map) { nodes_.emplace_back(std::move(map)); }
  /// For what is in pixels already, and has its own blend.
  void node(Node node) { nodes_.push_back(std::move(node)); }

  /// All that was drawn, if that is one rectangle.
  std::optional<PaintedRect> lone_rect() const { return nodes_.size() == 1 ? rect_ : std::nullopt; }
  Group finish() && { return std::move(nodes_); }

 private:
  /// In pixels, and cut off `margin` pixels outside the output.
  std::vector<Vec2> on_screen(std::span<const Vec2> outline, Vec2 offset, Closure closure,
                              double margin) const;
  void path(std::span<const Vec2> outline, Closure closure, double stroke_pixels, Color color);

  const Projection& projection_;
  Transform pose_;
  Blend blend_;
  Group nodes_;
  std::optional<PaintedRect> rect_;  // the last that gave a node
};

}  // namespace fxreel
