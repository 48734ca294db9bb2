#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "param/table.hpp"

namespace fxreel {

/// The name of a type of layer, as a template's argument.
struct TypeName {
  template <std::size_t Size>
  constexpr TypeName(const char (&text)[Size]) {  // NOLINT(modernize-avoid-c-arrays): a literal is one
    std::copy_n(text, Size, letters.begin());
  }
  constexpr std::string_view view() const { return letters.data(); }

  std::array<char, 16> letters{};
};

/// Another layer, written as its name: `LayerRef<>` takes any, and `LayerRef<"light">` only a light.
template <TypeName Type = "", Circles Rule = Circles::allowed>
struct LayerRef {
  std::string name;  // as written
  LayerId id{};
};

template <TypeName Type, Circles Rule>
struct Codec<LayerRef<Type, Rule>> {
  static bool accepts(const Value& value) { return value.text() != nullptr; }
  static void read(const Value& value, LayerRef<Type, Rule>& out, const Rules&, Reader& reader) {
    if (const auto id = reader.layer(value, {Type.view(), Rule})) out = {*value.text(), *id};
  }
  static Value write(const LayerRef<Type, Rule>& in, Seconds) { return in.name; }
  static Shape shape(const Rules&) {
    return Shape::of(Shape::Kind::text,
                     "the name of a " + std::string(Type.view().empty() ? "layer" : Type.view()));
  }
};

}  // namespace fxreel
