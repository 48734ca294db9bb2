#pragma once

#include <string>
#include <vector>

#include "param/value.hpp"

namespace fxreel {

struct XmlElement {
  std::string name;
  Value attributes;  // an object of texts, which all have the element's place
  std::string text;
  std::vector<XmlElement> children;

  const Location& where() const { return attributes.where; }
  /// The first of that name, or null.
  const XmlElement* child(std::string_view child_name) const;
};

/// The root element. No entity is expanded and nothing outside is read. Throws `InvalidInput`.
XmlElement parse_xml(std::string_view text, const std::shared_ptr<const Source>& source);

}  // namespace fxreel
