#include "effects/transition_types.hpp"

#include "base/text.hpp"
#include "draw/framing.hpp"
#include "draw/warp.hpp"
#include "effects/effect_types.hpp"
#include "param/codecs.hpp"

namespace fxreel {

std::vector<TransitionType> plain_transitions();  // in transitions.cpp
TransitionType dissolve_transition();             // in dissolve.cpp
TransitionType shader_transition();               // in shader.cpp

namespace {

/// Whether a tile lies wholly beyond one side of where the mesh was.
bool has_left(const Mesh& mesh, Mesh::Span columns, Mesh::Span rows) {
  Rect bounds = Rect::nothing();
  for (std::size_t j = rows.first; j <= rows.last; ++j) {
    for (std::size_t i = columns.first; i <= columns.last; ++i)
      bounds.include(mesh.point(i, j).position.xy());
  }
  return intersection(bounds, Rect{{}, mesh.size()}.grown(mesh.size() * -1e-9)).empty();
}

/// One shot on a mesh, which an effect takes away to uncover the other.
struct GridTransition final : Transition {
  std::unique_ptr<Effect> effect;
  bool reverse = false;
  int seed = 0;

  explicit GridTransition(const EffectType& type) : effect(type.make()) {}

  void describe(Table& table) override {
    table.add("reverse", reverse, "The incoming shot comes together over the outgoing one.");
    if (effect->is_random()) table.add("seed", seed, "Picks another random arrangement.");
    effect->describe(table);
  }

  bool clears(Vec2 frame_size) const override {
    if (!effect->layout().uncovers) return false;
    Mesh mesh(frame_size, effect->layout());
    effect->deform({{.through = 1, .progress = 1}}, mesh);
    const Cells tiles = mesh.layout().tiles;
    for (int tile = 0; tile < tiles.count(); ++tile) {
      const int column = tile / tiles.rows;
      const int row = tile % tiles.rows;
      if (!mesh.is_hidden(column, row) &&
          !has_left(mesh, mesh.across().tiles[static_cast<std::size_t>(column)],
                    mesh.up().tiles[static_cast<std::size_t>(row)]))
        return false;
    }
    return true;
  }

  Group draw(const TransitionFrame& transition_frame, const Projection& projection) const override {
    EffectMoment moment = transition_frame.moment;
    if (reverse) moment.progress = 1 - moment.progress;
    moment.random = moment.random.child(seed);
    const Warp warp{{transition_frame.frame, {}, true}, effect->layout(), [&](Mesh& mesh) {
                      effect->deform(moment, mesh);
                    }};
    const auto on_mesh = [&](const std::function<Group(const Projection&)>& drawing) {
      return warped([&](const Projection& seen) { return LayerNodes{drawing(seen)}; }, warp, projection)
          .nodes;
    };
    const TransitionFrame::Side& upper = reverse ? transition_frame.incoming : transition_frame.outgoing;
    Group nodes = (reverse ? transition_frame.outgoing : transition_frame.incoming).draw(projection);
    if (!upper.opaque) {
      // Or the lower shot would show through it from the first frame on.
      Group cover = on_mesh([](const Projection& seen) {
        return Group{flat_node({{}, seen.size().as_vector()}, Color::white())};
      });
      for (Node& node : cover) node.blend = erasing;
      append(nodes, std::move(cover));
    }
    append(nodes, on_mesh(upper.draw));
    return nodes;
  }
};

std::vector<TransitionType> grid_transitions() {
  std::vector<TransitionType> types;
  for (const EffectType& type : effect_types()) {
    constexpr Vec2 any_size{480, 320};
    if (!GridTransition(type).clears(any_size)) continue;
    types.push_back(
        {type.name, type.sentence, 1, "linear", [&type] { return std::make_unique<GridTransition>(type); }});
  }
  return types;
}

}  // namespace

std::span<const TransitionType> transition_types() {
  static const std::vector<TransitionType> types = [] {
    std::vector<TransitionType> all = plain_transitions();
    all.push_back(dissolve_transition());
    all.push_back(shader_transition());
    for (TransitionType& type : grid_transitions()) all.push_back(std::move(type));
    return all;
  }();
  return types;
}

const TransitionType* find_transition_type(std::string_view name) {
  const std::string word = lower_case(trimmed(name));
  for (const TransitionType& type : transition_types()) {
    if (type.name == word) return &type;
  }
  return nullptr;
}

std::vector<std::string> clearing_effect_names() {
  std::vector<std::string> names;
  for (const TransitionType& type : transition_types()) {
    const EffectType* effect = find_effect_type(type.name);
    if (effect != nullptr && !effect->make()->is_shader()) names.emplace_back(type.name);
  }
  return names;
}

}  // namespace fxreel
