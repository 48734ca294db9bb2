#include "import/xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/fields.hpp"

namespace fxreel {
namespace {

class XmlCopier {
 public:
  XmlCopier(std::string_view text, std::shared_ptr<const Source> source)
      : text_(text), place_{std::move(source), 1, 1} {}

  /// Only forwards.
  const Location& place_of(std::ptrdiff_t offset) {
    for (; static_cast<std::ptrdiff_t>(passed_) < std::min(offset, std::ssize(text_)); ++passed_) {
      const std::string_view rest = text_.substr(passed_);
      const bool ends_line = rest.starts_with('\n') || (rest.starts_with('\r') && !rest.starts_with("\r\n"));
      const bool starts_character = (static_cast<unsigned char>(rest.front()) & 0xC0U) != 0x80U;
      place_.line += ends_line ? 1 : 0;
      place_.column = ends_line ? 1 : place_.column + (starts_character ? 1 : 0);
    }
    return place_;
  }

  XmlElement copy(pugi::xml_node node, std::size_t depth) {
    const Location where = place_of(node.offset_debug() - 1);
    if (depth > limits::json_depth)
      refuse_at(where, fmt::format("nested more than {} deep", limits::json_depth));
    Value::Object attributes;
    for (const pugi::xml_attribute attribute : node.attributes())
      attributes.emplace_back(attribute.name(), attribute.value());
    XmlElement element{node.name(), located(std::move(attributes), where), {}, {}};
    for (const pugi::xml_node inner : node.children()) {
      if (inner.type() == pugi::node_element) {
        element.children.push_back(copy(inner, depth + 1));
      } else {
        element.text += inner.value();
      }
    }
    return element;
  }

 private:
  std::string_view text_;
  Location place_;  // of `passed_`
  std::size_t passed_ = 0;
};

}  // namespace

const XmlElement* XmlElement::child(std::string_view child_name) const {
  const auto found = std::find_if(children.begin(), children.end(),
                                  [child_name](const XmlElement& inner) { return inner.name == child_name; });
  return found != children.end() ? &*found : nullptr;
}

XmlElement parse_xml(std::string_view text, const std::shared_ptr<const Source>& source) {
  XmlCopier copier(text, source);
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (result.status != pugi::status_ok) {
    const bool at_end =
        trimmed(text.substr(std::min(static_cast<std::size_t>(result.offset) + 1, text.size()))).empty();
    refuse_at(copier.place_of(result.offset),
              fmt::format("not valid XML: {}{}", lower_case(result.description()),
                          at_end ? "; the file may be cut short" : ""));
  }
  return copier.copy(document.document_element(), 1);
}

}  // namespace fxreel
