#pragma once

#include <optional>

#include "draw/blend.hpp"
#include "param/place.hpp"
#include "world/along.hpp"
#include "world/layer_mask.hpp"

namespace fxreel {

enum class Anchor { center, top_left, top, top_right, left, right, bottom_left, bottom, bottom_right };
constexpr std::string_view names_of(Anchor) {
  return "center top_left top top_right left right bottom_left bottom bottom_right";
}

/// As a fraction of a box, from its bottom left.
Vec2 fraction_of(Anchor anchor);

/// The keys that every layer takes.
struct CommonKeys {
  std::optional<Animated<Place>> position;
  Animated<Vec3> rotation;
  Animated<Vec3> scale = Vec3{1, 1, 1};
  bool turn_along_path = false;
  std::optional<Along> along;
  std::optional<Anchor> pin;
  bool safe_area = false;
  std::optional<Anchor> anchor;
  Vec2 parallax{1, 1};
  std::optional<Vec2> parallax_origin;
  Animated<double> opacity = 1;
  BlendMode blend = BlendMode::normal;
  std::optional<LayerMask> mask;
  bool visible = true;
  std::optional<double> hold_rate;
  std::optional<Seconds> start;
  std::optional<Seconds> end;
  Seconds time_offset = 0;
  std::int64_t seed = 0;

  bool has_parallax() const { return parallax != Vec2{1, 1}; }

  void describe(Table& table);
  void check(Findings& findings) const;
};

/// Declares a `seed` key: any whole number that JSON holds exactly.
void describe_seed(Table& table, std::int64_t& seed, std::string_view sentence);

/// Declares a `hold_rate` key.
void describe_hold_rate(Table& table, std::optional<double>& rate);

}  // namespace fxreel
