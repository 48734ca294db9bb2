#pragma once

#include <map>

#include "draw/picture.hpp"

namespace fxreel {

/// Measures how much a node's motion shows.
class TravelMeter {
 public:
  /// How many pixels the fastest edge or texel of a node moves on the screen between two moments; less for
  /// what is soft, whose motion shows less. It is infinite if the node changes in a way that is not measured.
  /// Nodes within it are left out.
  double between(const Node& before, const Node& after, const Rect& screen);

 private:
  /// The most that a texture's levels bend from one texel to the next, from 0 to 1.
  struct Detail {
    double within = 0;
    double at_rim = 0;  // where it meets nothing
  };

  const Detail& detail_of(const Texture& texture);
  double sharpness_of(const Node& node, const Rect& screen);

  std::map<Hash, Detail> details_;  // by the textures' keys
};

/// A sum of a node's colours and opacity, which tells when it flashes.
double shade_of(const Node& node);

}  // namespace fxreel
