#pragma once

#include "draw/shaders.hpp"
#include "param/codecs.hpp"
#include "param/layer_ref.hpp"

namespace fxreel {

/// The key `mask`: another layer says where this one shows.
struct LayerMask {
  LayerRef<> layer;
  MatteMode mode = MatteMode::alpha;
  bool invert = false;
  bool show = false;

  void describe(Table& table) {
    table.add("layer", layer, "Of any type, from anywhere in the tree.").required();
    table.add("mode", mode, "Whether its alpha or its brightness counts.");
    table.add("invert", invert, "Shows this layer where the other is not.");
    table.add("show", show, "Draws the other layer too, in its own place.");
  }
};

/// A name stands for an object with only that `layer`.
template <>
struct Codec<LayerMask> : RecordCodec<LayerMask> {
  static void read(const Value& value, LayerMask& out, const Rules& rules, Reader& reader) {
    value.object() != nullptr ? RecordCodec::read(value, out, rules, reader)
                              : Codec<LayerRef<>>::read(value, out.layer, rules, reader);
  }
  static Shape shape(const Rules& rules) {
    return Shape::either({Codec<LayerRef<>>::shape(rules), RecordCodec::shape(rules)});
  }
};

}  // namespace fxreel
