#include "support/color_font.hpp"

#include <map>

#include "base/byte_order.hpp"
#include "media/text/installed_fonts.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

std::string font_long(std::size_t number) {
  return font_words({static_cast<int>(number >> 16U), static_cast<int>(number & 0xffffU)});
}

}  // namespace

std::string font_words(std::initializer_list<int> numbers) {
  std::string bytes;
  for (const int number : numbers) bytes += {static_cast<char>(number >> 8), static_cast<char>(number)};
  return bytes;
}

std::string color_font(const std::string& colr) {
  const std::string plain = contents_of(installed_font("DejaVu Sans", 400, false).value().file);
  // One palette of two colours, as blue, green, red and alpha.
  std::map<std::string, std::string> tables{
      {"COLR", colr}, {"CPAL", font_words({0, 2, 1, 2, 0, 14, 0, 0x0000, 0xffff, 0xff00, 0x00ff})}};
  for (std::size_t i = 0; i < big_endian(plain.substr(4, 2)); ++i) {
    const std::string entry = plain.substr(12 + 16 * i, 16);
    tables[entry.substr(0, 4)] =
        plain.substr(big_endian(entry.substr(8, 4)), big_endian(entry.substr(12, 4)));
  }
  std::string directory = font_words({1, 0, static_cast<int>(tables.size()), 0, 0, 0});
  std::string body;
  for (const auto& [tag, table] : tables) {
    directory +=
        tag + font_long(0) + font_long(12 + 16 * tables.size() + body.size()) + font_long(table.size());
    body += table + std::string(4 - table.size() % 4, '\0');
  }
  return directory + body;
}

std::string colr_with_paint(const std::string& paint) {
  const std::string header = font_words({1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0});
  return header + font_words({0, 1, glyph_i, 0, 10}) + paint + std::string(16, '\0');
}

}  // namespace fxreel::test
