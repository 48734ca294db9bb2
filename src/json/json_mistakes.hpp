#pragma once

#include <string>
#include <string_view>

namespace fxreel {

/// Why a text is not JSON, in its writer's terms. The text has had its comments blanked, `token` is where the
/// token that the parser refused starts, and `complaint` is what the parser said.
std::string json_mistake(std::string_view text, std::size_t token, std::string complaint);

}  // namespace fxreel
