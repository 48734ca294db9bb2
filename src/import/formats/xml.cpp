#include "import/formats/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/formats/fields.hpp"
#include "import/formats/text_cursor.hpp"

namespace fxreel {
namespace {

/// pugixml gives -1 for an offset that it does not know.
std::size_t text_offset(std::ptrdiff_t offset) {
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0));
}

XmlElement copy_element(pugi::xml_node node, std::size_t depth, TextCursor& cursor) {
  const Location where = cursor.move_to(text_offset(node.offset_debug() - 1));
  if (depth > limits::json_depth)
    refuse_at(where, fmt::format("nested more than {} deep", limits::json_depth));
  Value::Object attributes;
  for (const pugi::xml_attribute attribute : node.attributes())
    attributes.emplace_back(attribute.name(), attribute.value());
  XmlElement element{node.name(), located(std::move(attributes), where), {}, {}};
  for (const pugi::xml_node inner : node.children()) {
    if (inner.type() == pugi::node_element) {
      element.children.push_back(copy_element(inner, depth + 1, cursor));
    } else {
      element.text += inner.value();
    }
  }
  return element;
}

[[noreturn]] void refuse_xml(std::string_view text, const pugi::xml_parse_result& result,
                             TextCursor& cursor) {
  // The parser takes one for the end of the text.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos)
    refuse_at(cursor.move_to(zero), "not valid XML: found a zero byte");
  const std::size_t offset = text_offset(result.offset);
  const bool at_end =
      trimmed(text.substr(std::min(offset + 1, text.size()))).empty() || !trimmed(text).ends_with('>');
  refuse_at(cursor.move_to(offset), fmt::format("not valid XML: {}{}", lower_case(result.description()),
                                                at_end ? "; the file may be cut short" : ""));
}

}  // namespace

const XmlElement* XmlElement::child(std::string_view child_name) const {
  const auto found = std::find_if(children.begin(), children.end(),
                                  [child_name](const XmlElement& inner) { return inner.name == child_name; });
  return found != children.end() ? &*found : nullptr;
}

XmlElement parse_xml(std::string_view text, const std::shared_ptr<const Source>& source) {
  TextCursor cursor(text, source);
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (result.status != pugi::status_ok) refuse_xml(text, result, cursor);
  return copy_element(document.document_element(), 1, cursor);
}

}  // namespace fxreel
