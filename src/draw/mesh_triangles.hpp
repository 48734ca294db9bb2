#pragma once

#include "draw/mesh.hpp"
#include "draw/painted_rect.hpp"

namespace fxreel {

/// A mesh on screen. The cells that have not moved stand apart: they can be sampled more cheaply, and
/// the composer can keep their pixels from frame to frame.
struct MeshTriangles {
  struct Part {
    Triangles triangles;
    bool smooth_edges = false;
  };

  Part still;
  std::vector<Part> moved;    // in drawing order
  double squeezed_share = 0;  // of the moved pixels, those that span more than two texels of the rectangle
  bool may_overlap = false;
};

/// Takes the coordinates and the tint from the rectangle. Leaves out cells that carry nothing of `inked`,
/// which is in fractions of the sides.
MeshTriangles triangles_of(const Mesh& mesh, const PaintedRect& rect, const RectView& view,
                           const Rect& inked);

}  // namespace fxreel
