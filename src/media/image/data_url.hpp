#pragma once

#include <string>
#include <string_view>

namespace fxreel {

std::string base64_of(std::string_view bytes);

/// A file as an address that holds it, for pages that must stand alone.
std::string data_url(std::string_view media_type, std::string_view bytes);

}  // namespace fxreel
