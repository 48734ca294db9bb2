#pragma once

#include <filesystem>
#include <string>

#include "param/value.hpp"

namespace fxreel {

enum class KeyOrder {
  as_written,  // new keys come last
  as_given
};

/// A JSON text that can be changed without losing its comments or its layout.
struct JsonFile {
  /// These throw an input `Failure`.
  static JsonFile read(const std::filesystem::path& path);
  static JsonFile parse(std::string_view bytes, const std::filesystem::path& path);

  /// A text for another value, which differs from this one only where the values do.
  std::string edited_to(const Value& wanted, KeyOrder order = KeyOrder::as_written) const;

  std::string text;  // in UTF-8, with any byte order mark
  Value value;
};

}  // namespace fxreel
