#pragma once

#include <memory>
#include <vector>

#include "world/world.hpp"

namespace fxreel {

/// The places where a layer and its children draw, in its own space. They depend on no output.
class OpaqueSpots {
 public:
  struct Spot {
    Vec2 place;
    std::array<std::uint8_t, 3> color{};
  };

  /// As it draws at a scene time, whether or not it is there and shown, and before its effects. Gives `known`
  /// back if that is still right.
  static std::shared_ptr<const OpaqueSpots> of(const World& world, LayerId layer, Seconds time,
                                               std::shared_ptr<const OpaqueSpots> known);

  bool empty() const { return cells_.empty(); }
  /// Evenly over them all.
  Spot pick(RandomKey random) const;

 private:
  struct Cell {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::array<std::uint8_t, 3> color{};
  };

  Hash key_{};
  Vec2 top_left_;
  double side_ = 1;  // of a cell
  std::vector<Cell> cells_;
};

/// A layer's spots as its look changes, looked at anew at a steady rate.
class SpotWatch {
 public:
  const OpaqueSpots& at(const World& world, LayerId layer, Seconds time);

 private:
  std::shared_ptr<const OpaqueSpots> spots_;
  Seconds time_ = 0;
};

/// Reports at a key if nothing in a layer could have spots.
void check_has_spots(const Scene& scene, const LayerRef<>& layer, std::string_view key, Findings& findings);

}  // namespace fxreel
