#include "param/morph.hpp"

#include <numeric>
#include <queue>

namespace fxreel {
namespace {

/// Cuts the longest edges into equal pieces, so that every corner stays.
std::vector<Vec2> with_more_corners(const std::vector<Vec2>& path, std::size_t count, bool closed) {
  const auto end_of = [&path](std::size_t edge) { return path[(edge + 1) % path.size()]; };
  std::vector<int> pieces(path.size(), 1);
  std::priority_queue<std::pair<double, std::size_t>> longest;
  for (std::size_t edge = 0; edge + (closed ? 0 : 1) < path.size(); ++edge)
    longest.emplace(length(end_of(edge) - path[edge]), edge);
  for (std::size_t added = path.size(); added < count; ++added) {
    const std::size_t edge = longest.top().second;
    longest.pop();
    longest.emplace(length(end_of(edge) - path[edge]) / ++pieces[edge], edge);
  }
  std::vector<Vec2> corners;
  for (std::size_t edge = 0; edge < path.size(); ++edge) {
    for (int piece = 0; piece < pieces[edge]; ++piece)
      corners.push_back(mix(path[edge], end_of(edge), static_cast<double>(piece) / pieces[edge]));
  }
  return corners;
}

void visit_items(Value* list, std::string_view key, Reader& reader,
                 const std::function<void(Value&)>& visit) {
  if (list == nullptr || list->list() == nullptr) return;
  const Reader::Step in_list(reader, key);
  for (std::size_t i = 0; i < list->list()->size(); ++i) {
    const Reader::Step at_item(reader, i);
    visit((*list->list())[i]);
  }
}

}  // namespace

void visit_values_in(Value& animated, Reader& reader, const std::function<void(Value&)>& visit) {
  const auto visit_value_of = [&](Value& owner) {
    Value* value = owner.find("value");
    if (value == nullptr) return;
    const Reader::Step step(reader, "value");
    const bool is_base = &owner == &animated && value->object() != nullptr;
    is_base ? visit_values_in(*value, reader, visit) : visit(*value);
  };
  visit_value_of(animated);
  visit_items(animated.find("keys"), "keys", reader, visit_value_of);
  visit_items(animated.find("range"), "range", reader, visit);
}

void even_out(std::vector<std::vector<Vec2>>& paths, MorphKind kind) {
  const std::size_t count = std::ranges::max(paths, {}, &std::vector<Vec2>::size).size();
  for (std::vector<Vec2>& path : paths) path = with_more_corners(path, count, kind == MorphKind::closed_path);
}

void even_out(std::vector<std::vector<Color>>& gradients, MorphKind /*kind*/) {
  // Where all their stops fall on one even grid within the limit, each gradient stays exactly as it is.
  std::size_t spans = 1;
  for (const std::vector<Color>& colors : gradients)
    spans = std::min(std::lcm(spans, colors.size() - 1), limits::gradient_colors - 1);
  for (std::vector<Color>& colors : gradients) {
    std::vector<Color> more;
    for (std::size_t i = 0; i <= spans; ++i) {
      const std::size_t place = i * (colors.size() - 1);
      const Color from = colors[place / spans];
      const double amount = static_cast<double>(place % spans) / static_cast<double>(spans);
      const Color to = colors[std::min(place / spans + 1, colors.size() - 1)];
      // A gradient mixes premultiplied colours.
      const double alpha = mix(from.a, to.a, amount);
      Color color = mix(from, to, alpha > 0 ? amount * to.a / alpha : amount);
      color.a = alpha;
      more.push_back(clamped(color, {}));
    }
    colors = std::move(more);
  }
}

}  // namespace fxreel
