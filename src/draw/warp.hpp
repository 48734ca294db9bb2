#pragma once

#include <functional>

#include "draw/mesh.hpp"
#include "draw/painted_rect.hpp"

namespace fxreel {

/// A layer with its children, before its opacity and blend.
struct LayerNodes {
  Group nodes;
  std::optional<PaintedRect>
      rect;               // set if the nodes are this one rectangle, whose paint a mesh can carry itself
  bool disjoint = false;  // no two nodes overlap, so each can take the opacity and the blend itself
};

/// Draws a layer. An effect may ask for more than the output shows, to bring it into view.
using Drawing = std::function<LayerNodes(const Projection&)>;

/// Where a mesh lies.
struct MeshSpace {
  Rect box;
  Transform pose;
  bool cuts = false;  // what lies outside the box is dropped; otherwise the mesh reaches out to carry it
};

struct Warp {
  MeshSpace space;
  MeshLayout layout;
  std::function<void(Mesh&)> deform;
};

/// A drawing on a deformed mesh. A mesh at rest leaves it as it is, a lone rectangle lends the mesh its
/// paint, and only the rest goes through an off-screen picture.
LayerNodes warped(const Drawing& drawing, const Warp& warp, const Projection& projection);

}  // namespace fxreel
