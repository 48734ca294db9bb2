#pragma once

#include <variant>

#include "param/codecs.hpp"
#include "param/layer_ref.hpp"
#include "surfaces/surface.hpp"

namespace fxreel {

/// How a layer meets one surface. What it leaves out is as the surface says.
struct Meeting {
  std::optional<Response> response;
  std::optional<double> restitution;
  std::optional<double> friction;

  void describe(Table& table);
};

/// The key `collide`: which surfaces a layer meets, and how.
struct Collide {
  struct Named {
    LayerRef<"surface"> surface;
    Meeting meeting;
  };

  bool with_all = false;
  std::vector<Named> named;

  bool with_any() const { return with_all || !named.empty(); }
};

void describe_collide(Table& table, Collide& collide);

template <>
struct Codec<Collide> {
  static bool accepts(const Value& value);
  static void read(const Value& value, Collide& out, const Rules& rules, Reader& reader);
  static Value write(const Collide& in, Seconds time);
  static Shape shape(const Rules& rules);
};

}  // namespace fxreel
