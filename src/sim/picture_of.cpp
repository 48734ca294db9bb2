#include "sim/picture_of.hpp"

#include "draw/painter.hpp"

namespace fxreel {
namespace {

void add_layer(const World& world, LayerId id, const Moment& of_parent, const Projection& projection,
               Group& out) {
  const SceneLayer& entry = world.scene().layer(id);
  const Moment moment = world.moment(id, of_parent);
  if (!moment.present || moment.opacity <= 0) return;

  const Blend blend = Blend::of(entry.keys.blend);
  Painter painter(projection, moment.pose, blend);
  world.layer(id).draw(moment, painter);
  Group nodes = std::move(painter).finish();
  for (const LayerId child : entry.children) add_layer(world, child, moment, projection, nodes);
  if (nodes.empty()) return;

  // A lone node takes the fade and the blend itself, which saves an off-screen pass.
  const bool alone = nodes.size() == 1 && entry.children.empty();
  Node node = alone ? std::move(nodes.front()) : Node(std::move(nodes));
  node.opacity *= entry.keys.opacity.at(moment.time);
  if (blend != Blend::normal()) node.blend = blend;
  out.push_back(std::move(node));
}

Rect in_pixels(const Rect& rect, const Projection& projection) {
  Rect pixels = Rect::nothing();
  for (const Vec2 corner : rect.corners()) {
    const Vec2 pixel = projection.project(at_depth(corner)).pixel();
    pixels.include(Vec2{std::round(pixel.x), std::round(pixel.y)});
  }
  return pixels;
}

}  // namespace

Picture picture_of(const World& world, Seconds time, PixelSize size) {
  const SceneSettings& settings = world.scene().settings;
  const Projection projection(settings.canvas, world.stage().window, size);
  Picture picture{size, in_pixels(world.stage().frame, projection), settings.background, settings.hdr, {}};
  const Moment canvas = world.canvas_moment(time);
  for (const LayerId id : world.scene().roots) add_layer(world, id, canvas, projection, picture.nodes);
  return picture;
}

}  // namespace fxreel
