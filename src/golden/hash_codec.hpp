#pragma once

#include <charconv>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "param/table.hpp"

namespace fxreel {

template <>
struct Codec<Hash> {
  static constexpr std::string_view words = "16 hexadecimal digits";

  static void read(const Value& value, Hash& out, const Rules& /*rules*/, Reader& reader) {
    const std::string_view digits = value.text() != nullptr ? trimmed(*value.text()) : "";
    const char* end = digits.data() + digits.size();
    std::uint64_t bits = 0;
    if (digits.size() != 16 || std::from_chars(digits.data(), end, bits, 16).ptr != end)
      reader.mismatch(value, words);
    out = Hash{bits};
  }
  static Value write(Hash in, Seconds /*time*/) { return to_string(in); }
  static Shape shape(const Rules& /*rules*/) { return Shape::of(Shape::Kind::text, std::string(words)); }
};

}  // namespace fxreel
