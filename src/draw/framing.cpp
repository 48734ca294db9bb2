#include "draw/framing.hpp"

#include <iterator>

namespace fxreel {
namespace {

/// The colour of a node that does nothing but put one in place of all that is in the frame.
std::optional<Color> background_given_by(const Node& node, const Rect& frame) {
  const auto* primitives = std::get_if<Primitives>(&node.content);
  if (primitives == nullptr || !std::holds_alternative<shader::Solid>(primitives->paint.shader) ||
      node.blend != Blend::replace() || node.opacity != 1 || node.bounds != frame)
    return std::nullopt;
  const Premultiplied color =
      std::get<std::shared_ptr<const Triangles>>(primitives->geometry)->vertices.front().color;
  const double gain = color.a > 0 ? 1.0 / color.a : 0;
  return Color{color.r * gain, color.g * gain, color.b * gain, color.a};
}

}  // namespace

Node flat_node(Triangles triangles, Blend blend) {
  Node node(Primitives{std::make_shared<const Triangles>(std::move(triangles)), {shader::Solid()}});
  node.blend = blend;
  return node;
}

Node flat_node(const Rect& pixels, Color color, Blend blend) {
  Triangles quad;
  quad.add_rect(pixels, color.premultiplied());
  return flat_node(std::move(quad), blend);
}

void clip(Group& nodes, const Rect& pixels) {
  for (Node& node : nodes) {
    node.bounds = intersection(node.bounds, pixels);
    node.clip = intersection(node.clip.value_or(pixels), pixels);
    node.content_key = Hasher().add(node.content_key).add(pixels.min).add(pixels.max).finish();
    // A group may be opened up, and its own bounds forgotten.
    if (auto* members = std::get_if<Group>(&node.content)) clip(*members, pixels);
  }
  std::erase_if(nodes, [](const Node& node) { return node.bounds.empty(); });
}

void fold_backgrounds(Picture& picture) {
  auto first_kept = picture.nodes.begin();
  for (; first_kept != picture.nodes.end(); ++first_kept) {
    const std::optional<Color> color = background_given_by(*first_kept, picture.frame);
    // The background also says whether the output has alpha.
    if (!color || Picture{.background = *color}.transparency() != picture.transparency()) break;
    picture.background = *color;
  }
  picture.nodes.erase(picture.nodes.begin(), first_kept);
}

Color laid_over(Color top, Color behind) {
  if (top.a >= 1) return top;
  const double through = behind.a * (1 - top.a);
  const double alpha = behind.a >= 1 ? 1 : top.a + through;
  if (alpha <= 0) return top;
  const Color sum = (top * top.a + behind * through) * (1 / alpha);
  return {sum.r, sum.g, sum.b, alpha};
}

void append(Group& nodes, Group more) { std::ranges::move(more, std::back_inserter(nodes)); }

}  // namespace fxreel
