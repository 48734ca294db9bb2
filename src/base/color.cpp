#include "base/color.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <map>
#include <sstream>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace fxreel {
namespace {

const std::map<std::string, std::string>& hex_by_name() {
  static const auto table = [] {
    std::map<std::string, std::string> names;
    std::istringstream words{std::string(embedded_file("src/base/color_names.txt"))};
    for (std::string name, hex; words >> name >> hex;) names[name] = hex;
    return names;
  }();
  return table;
}

std::optional<Color> parse_hex(std::string_view digits) {
  const std::size_t width = digits.size() <= 4 ? 1 : 2;
  if (digits.size() != 3 * width && digits.size() != 4 * width) return std::nullopt;
  std::vector<double> channels;
  for (; !digits.empty(); digits.remove_prefix(width)) {
    unsigned level = 0;
    const char* end = digits.data() + width;
    if (std::from_chars(digits.data(), end, level, 16).ptr != end) return std::nullopt;
    channels.push_back((width == 1 ? level * 17 : level) / 255.0);
  }
  channels.resize(4, 1);
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('#')) return parse_hex(text.substr(1));
  const auto named = hex_by_name().find(lower_case(text));
  return named == hex_by_name().end() ? std::nullopt : parse_hex(named->second);
}

std::string to_hex(Color color) {
  const auto level = [](double channel) { return std::lround(channel * 255); };
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", level(color.r), level(color.g), level(color.b),
                     level(color.a));
}

std::string to_short_hex(Color color) {
  const std::string text = to_hex(color);
  return text.ends_with("ff") ? text.substr(0, text.size() - 2) : text;
}

std::vector<std::string> color_names() {
  std::vector<std::string> names;
  for (const auto& entry : hex_by_name()) names.push_back(entry.first);
  return names;
}

}  // namespace fxreel
