#include "import/tiled/tiled_text.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "import/formats/fields.hpp"
#include "layers/font_chain.hpp"

namespace fxreel {
namespace {

constexpr Correction map_text_objects{"tiled-text-objects"};

/// The family itself, then the free one that has the same measures, then Tiled's default.
std::vector<std::string> families_for(const std::string& family) {
  static const std::map<std::string, std::string> likes{{"arial", "Liberation Sans"},
                                                        {"helvetica", "Liberation Sans"},
                                                        {"times new roman", "Liberation Serif"},
                                                        {"courier new", "Liberation Mono"},
                                                        {"sans serif", "sans-serif"}};
  const auto like = likes.find(lower_case(family));
  return {family, like != likes.end() ? like->second : family, "sans-serif"};
}

int weight_of_text(const Value& text) { return flag_at(text, "bold") ? 700 : 400; }

/// 0 for the first of three choices, and 1 for the last.
double share_at(const Value& text, std::string_view key, std::string_view last) {
  const std::string word = word_at(text, key);
  if (word == "center") return 0.5;
  return word == last ? 1 : 0;
}

std::string_view anchor_at(Vec2 share) {
  constexpr std::array<std::string_view, 9> anchors{
      "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"};
  return anchors.at(static_cast<std::size_t>(6 * share.y + 2 * share.x));
}

}  // namespace

std::optional<MapText> MapLettering::text_of(const Value& object) {
  const Value& text = *object.find("text");
  if (trimmed(text.text_at("text")).empty()) return std::nullopt;
  files_.note(map_text_objects);
  const Face& face = face_of(text);
  const double size = number_at(text, "pixelsize", 16, {1, limits::coordinate});
  const double ascent = face.lines.ascent * size;
  const double line = std::ceil(ascent + face.lines.descent * size);
  const Vec2 box = vector_at(object, "width", "height");
  const Vec2 share{share_at(text, "halign", "right"), share_at(text, "valign", "bottom")};

  Value keys =
      Value::Object{{"anchor", anchor_at(share)}, {"text", printable(*text.find("text"))}, {"size", size}};
  keys.set("color", to_short_hex(tiled_color_at(text, "color").value_or(Color{0, 0, 0})));
  if (!face.family.empty()) keys.set("font", face.family);
  if (flag_at(text, "bold")) keys.set("weight", weight_of_text(text));
  for (const std::string_view key : {"italic", "underline", "strikeout"}) {
    if (flag_at(text, key)) keys.set(key, true);
  }
  if (!flag_at(text, "kerning", true)) keys.set("features", Value::List{"-kern"});
  const std::string align = word_at(text, "halign");
  keys.set("align", share.x > 0 || align == "justify" ? align : "left");
  if (flag_at(text, "wrap") && box.x > 0) keys.set("width", without_noise(box.x));
  keys.set("line_spacing", without_noise(line / size));

  // A text layer's box reaches 0.6 of its size from the middle of the capitals, and Tiled's the whole line.
  const double above = ascent - size * (0.6 + face.cap_height / 2);
  const double below = line - ascent - size * (0.6 - face.cap_height / 2);
  return MapText{located(std::move(keys), text.where), box * share + Vec2{0, mix(above, -below, share.y)}};
}

const MapLettering::Face& MapLettering::face_of(const Value& text) {
  const std::string written(trimmed(text.text_at("fontfamily")));
  const std::string wish = written.empty() ? "sans-serif" : written;
  const FontStyle style{weight_of_text(text), flag_at(text, "italic")};
  const auto [entry, is_new] = faces_.try_emplace({wish, *style.weight, style.italic});
  Face& face = entry->second;
  if (!is_new) return face;
  const std::vector<std::string> families = families_for(wish);
  for (const std::string& family : families) {
    const auto installed = installed_font(family_meant_by(family), *style.weight, style.italic);
    if (!installed) continue;
    if (&family == &families.back())
      files_.note(text.where, fmt::format("no font family {} is installed, so {} stands in", summary(wish),
                                          family_meant_by(family)));
    face.family = family;
    try {
      const std::shared_ptr<const FileBytes> file = files_.bytes(installed->file);
      face.lines = line_metrics_of(file->bytes, installed->face_index);
      face.cap_height =
          Font(std::shared_ptr<const std::string>(file, &file->bytes), installed->face_index, style)
              .cap_height();
    } catch (const Failure& failure) {
      refuse_at(text.where, fmt::format("cannot read {}: {}", installed->file.string(), failure.what()));
    }
    break;
  }
  return face;
}

std::string MapLettering::printable(const Value& wording) {
  constexpr char32_t replacement = 0xfffd;
  std::u32string characters = characters_of(valid_utf8(*wording.text())).value_or(U"");
  for (char32_t& character : characters) {
    if (character < 0x7f || is_blank(character)) continue;
    const auto [entry, is_new] = has_a_font_.try_emplace(character);
    if (is_new) entry->second = !installed_fonts_with(character, 400, false).empty();
    if (entry->second) continue;
    files_.note(wording.where,
                "no installed font has some of this text's characters, so a mark stands in for each");
    character = replacement;
  }
  return utf8_of(characters);
}

}  // namespace fxreel
