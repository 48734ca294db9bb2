#include "media/image/svg_markup.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <string>

#include "base/text.hpp"

namespace fxreel {
namespace {

constexpr std::string_view markup_spaces = " \t\r\n";

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

/// What follows the first `end`; nothing if there is none.
std::string_view past(std::string_view text, std::string_view end) {
  const std::size_t at = text.find(end);
  return text.substr(at == std::string_view::npos ? text.size() : at + end.size());
}

/// Gathers links from parts of one text.
class SvgLinkFinder final : public pugi::xml_tree_walker {
 public:
  explicit SvgLinkFinder(const char* start) : start_(start) {}

  bool for_each(pugi::xml_node& node) override {
    const std::string_view name = without_prefix(node.name());
    if (node.type() == pugi::node_pi && name == "xml-stylesheet") {
      add(address_at(past(past(node.value(), "href"), "=")), SvgLinkKind::style_sheet);
    } else if (without_prefix(node.parent().name()) == "style") {
      search_css(node.value());
    }
    for (const pugi::xml_attribute& attribute : node.attributes()) {
      if (without_prefix(attribute.name()) != "href") {
        search_css(attribute.value());
      } else if (name == "image" || name == "feImage") {
        const bool is_element = name == "feImage" && std::string_view(attribute.value()).find('#') != npos;
        add(attribute.value(), is_element ? SvgLinkKind::document : SvgLinkKind::image,
            !node.attribute("width").empty() && !node.attribute("height").empty());
      } else if (name != "a" && name != "script" && name != "font-face-uri" && name != "color-profile") {
        const bool is_text = name == "include" && std::string_view(node.attribute("parse").value()) == "text";
        add(attribute.value(), is_text ? SvgLinkKind::text : SvgLinkKind::document);
      }
    }
    return true;
  }

  /// Other uses of `url()`, such as for fonts, are not followed by librsvg.
  void search_css(std::string_view css) {
    for (std::string_view rest = past(css, "@import"); !rest.empty(); rest = past(rest, "@import")) {
      const std::string_view next = trimmed(rest.substr(0, rest.find(';')));
      add(address_at(next.starts_with("url(") ? next.substr(4) : next), SvgLinkKind::style_sheet);
    }
    for (std::string_view rest = past(css, "url("); !rest.empty(); rest = past(rest, "url(")) {
      const std::string_view address = address_at(rest);
      if (address.find(".svg#") != npos) add(address, SvgLinkKind::document);
      rest.remove_prefix(static_cast<std::size_t>(address.data() - rest.data()) + address.size());
    }
  }

  std::vector<SvgLink> links() && {
    std::ranges::stable_sort(links_, {}, &SvgLink::offset);
    return std::move(links_);
  }

 private:
  static constexpr std::size_t npos = std::string_view::npos;

  /// In quotes, or up to a bracket.
  static std::string_view address_at(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(markup_spaces), text.size()));
    if (!text.starts_with('"') && !text.starts_with('\'')) return text.substr(0, text.find(')'));
    return text.substr(1, text.find(text.front(), 1) - 1);
  }

  void add(std::string_view address, SvgLinkKind kind, bool has_box = false) {
    const bool is_data = trimmed(address).starts_with("data:");
    address = trimmed(is_data ? address : address.substr(0, address.find('#')));
    if (address.empty() || (is_data && kind != SvgLinkKind::image)) return;
    links_.push_back({static_cast<std::size_t>(address.data() - start_), address.size(), kind, has_box});
  }

  const char* start_;
  std::vector<SvgLink> links_;
};

}  // namespace

std::optional<std::size_t> svg_root_offset(std::string_view text) {
  std::string_view rest = text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  for (;;) {
    // A document type's own declarations are passed over one by one, and end with "]>".
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n]>"), rest.size()));
    if (rest.starts_with("<!--")) {
      rest = past(rest, "-->");
    } else if (rest.starts_with("<?")) {
      rest = past(rest, "?>");
    } else if (rest.starts_with("<!")) {
      std::size_t end = rest.find_first_of("\"'[>");
      while (end != std::string_view::npos && (rest[end] == '"' || rest[end] == '\'')) {
        rest = past(rest.substr(end + 1), rest.substr(end, 1));
        end = rest.find_first_of("\"'[>");
      }
      if (end == std::string_view::npos) return std::nullopt;
      rest.remove_prefix(end + 1);
    } else {
      break;
    }
  }
  if (!rest.starts_with('<')) return std::nullopt;
  const std::string_view name = rest.substr(1, rest.find_first_of(" \t\r\n/>") - 1);
  return without_prefix(name) == "svg" ? std::optional(text.size() - rest.size()) : std::nullopt;
}

std::vector<SvgLink> links_in_svg(std::string_view text) {
  // Parsed in place and with nothing unescaped, each value lies where it does in the text.
  std::string copy(text);
  pugi::xml_document document;
  if (!document.load_buffer_inplace(copy.data(), copy.size(), pugi::parse_cdata | pugi::parse_pi,
                                    pugi::encoding_utf8))
    return {};
  SvgLinkFinder finder(copy.data());
  document.traverse(finder);
  return std::move(finder).links();
}

std::vector<SvgLink> links_in_css(std::string_view text) {
  SvgLinkFinder finder(text.data());
  finder.search_css(text);
  return std::move(finder).links();
}

}  // namespace fxreel
