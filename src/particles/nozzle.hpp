#pragma once

#include "param/layer_ref.hpp"
#include "param/place.hpp"
#include "particles/birth_area.hpp"
#include "world/along.hpp"
#include "world/layer.hpp"

namespace fxreel {

/// Where and which way new particles leave, in the space of the layer that it rides on.
struct Nozzle : BirthArea {
  std::optional<LayerRef<"", Circles::only_itself>> parent;
  Animated<Place> position;
  Animated<Vec3> direction = Vec3{0, 1, 0};

  bool outward = false;
  std::optional<Along> along;
  std::optional<LayerRef<>> layer;
  bool inherit_color = false;

  void describe(Table& table);
  void check(Findings& findings) const;
  void check_in_scene(const Scene& scene, Findings& of_hose) const;

  /// The layer whose space it is in, if that is not the hose's.
  std::optional<LayerId> carrier() const;
  /// Its axes around its centre, in the carrier's space.
  std::optional<Transform> axes(Seconds time, const Moment& carrier) const;

  /// `time` is on the hose's clock, and `carrier` is the moment of the layer that it rides on.
  Vec3 center(Seconds time, const Moment& carrier) const {
    return position.at(time).in(carrier.picture.value_or(carrier.frame));
  }

  void draw_debug(const Moment& of_hose, Painter& painter) const;
};

}  // namespace fxreel
