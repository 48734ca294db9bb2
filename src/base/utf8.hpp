#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fxreel {

/// UTF-8 from UTF-8 or, if it starts with a byte order mark, UTF-16. The mark is dropped.
/// Nothing, if the UTF-16 is damaged.
std::optional<std::string> as_utf8(std::string_view bytes);

}  // namespace fxreel
