#pragma once

#include <optional>
#include <string>

#include "base/utf8.hpp"
#include "param/value.hpp"

namespace fxreel {

/// Reads JSON with comments and trailing commas, keeping each value's line and column.
/// A duplicate key is an error that lets reading go on; after any other, there is no result.
std::optional<Value> parse_json(std::string_view bytes, const std::shared_ptr<const Source>& source,
                                Diagnostics& diagnostics);

/// For a JSON file that the build embedded.
Value embedded_json(std::string_view path);

/// All on one line.
std::string to_json_line(const Value& value);
/// Indented, with each part that is short enough on one line. It ends with a newline.
std::string to_json(const Value& value);

}  // namespace fxreel
