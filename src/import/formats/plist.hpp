#pragma once

#include "import/formats/xml.hpp"

// Apple's property lists, and the `.pex` form of a particle system. All of these throw `InvalidInput`.

namespace fxreel {

/// Data comes as base64 text, from either form.
Value plist_from(const XmlElement& root);
Value plist_from_binary(std::string_view bytes, const Location& where);

/// The keys that the same system has as a property list, but for their case.
Value pex_from(const XmlElement& root);

}  // namespace fxreel
