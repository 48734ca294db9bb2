#pragma once

#include "draw/warp.hpp"
#include "world/world.hpp"

namespace fxreel {

/// The effects of a layer, or of the whole scene, that apply at one time.
class EffectStack {
 public:
  /// Without a layer they are the scene's own, and the moment is the canvas's.
  EffectStack(const World& world, std::optional<LayerId> layer, const Moment& moment);

  /// Leaves only those among its owner's first so many.
  EffectStack& keep_first(std::size_t count);

  /// Applies them in order. Neighbours share one mesh, or one pass, where they can.
  LayerNodes apply(const Drawing& drawing, const Projection& projection) const;
  /// Moves one mesh by them all.
  void deform(Mesh& mesh) const { deform(active_, mesh); }
  /// Whether the edge of one of them is passing a place in the layer's space.
  bool edge_passes(Vec2 place) const;
  /// Adds what their parameters do not say: how far each has got, and its randomness.
  void hash_state(Hasher& hasher) const;

 private:
  struct Active {
    const SceneEffect* effect = nullptr;
    EffectMoment moment;
    std::size_t index = 0;  // among its owner's
  };

  static void deform(std::span<const Active> effects, Mesh& mesh);
  LayerNodes apply(std::span<const Active> effects, const Drawing& drawing,
                   const Projection& projection) const;

  /// The last of the effects is a shader.
  LayerNodes shaded(std::span<const Active> effects, const Drawing& drawing,
                    const Projection& projection) const;
  /// The last of the effects is a filter.
  LayerNodes filtered(std::span<const Active> effects, const Drawing& drawing,
                      const Projection& projection) const;
  static std::vector<Filter> chain_of(std::span<const Active> filters, FilterView view);
  /// How many pixels around the layer's silhouette the filters at the end read.
  double silhouette_reach(std::span<const Active> effects, const Projection& projection) const;
  /// The filters that come before a scene's background joins the picture work on that too, by itself.
  Group filtered_background(const Projection& projection) const;
  Node background_node(const Projection& projection) const;
  FilterView filter_view(const Projection& projection, bool with_background) const;

  const SceneSettings& settings_;
  std::optional<LayerId> layer_;
  bool is_whole_scene_;
  Moment owner_;
  ViewSpace view_space_;
  Rect extent_;  // as in `FilterView`
  MeshSpace space_;
  std::vector<Active> active_;
  std::size_t apart_ = 0;  // how many of a scene's effects come before its background joins the picture
};

}  // namespace fxreel
