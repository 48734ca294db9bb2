#pragma once

#include <string>

#include "param/value.hpp"

// Names come from users and from file systems. These keep them text wherever they are shown.

namespace fxreel {

/// Valid UTF-8 on one line, with control characters written as `\x1b`.
std::string printable(const std::string& text);

/// JSON that cannot end the `script` element that it stands in.
std::string json_for_script(const Value& value);

}  // namespace fxreel
