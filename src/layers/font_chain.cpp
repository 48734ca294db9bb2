#include "layers/font_chain.hpp"

#include <fmt/format.h>

#include <span>

#include "base/text.hpp"

namespace fxreel {
namespace {

constexpr std::string_view default_family = "Manrope";
constexpr std::string_view default_font_package = "fonts-manrope";
constexpr std::string_view reserve_family = "DejaVu Sans";
constexpr std::string_view emoji_family = "Noto Color Emoji";
constexpr int default_family_weight = 600;
constexpr int regular_weight = 400;

bool names_a_font_file(const std::string& name) {
  return is_font_file_name(name) || name.find_first_of("/\\") != std::string::npos;
}

}  // namespace

std::string_view family_meant_by(std::string_view name) {
  const std::string word = lower_case(name);
  if (word == "serif") return "DejaVu Serif";
  if (word == "monospace") return "DejaVu Sans Mono";
  return word == "sans-serif" || word == "sans" ? reserve_family : name;
}

FontChain::FontChain(const Value& layer, const FontStyle& style, Reader& reader)
    : style_(style),
      weight_(style.weight.value_or(layer.find("font") != nullptr ? regular_weight : default_family_weight)),
      where_(layer.where),
      reader_(reader) {
  if (const Value* name = layer.find("font")) {
    const Reader::Step at_key(reader, "font");
    add_named(*name, Severity::error);
  } else if (const auto font = installed_font(default_family, weight_, style.italic)) {
    named_.push_back(open(*font, where_));
  } else {
    reader.warning(where_,
                   fmt::format("the default font, {}, is not installed, so another stands in; install "
                               "Debian's {} or name a \"font\"",
                               default_family, default_font_package));
  }
  std::erase(named_, nullptr);
  first_fallback_ = named_.size();
  if (const Value* names = layer.find("fallback")) {
    const Reader::Step at_key(reader, "fallback");
    for (std::size_t i = 0; i < names->list()->size(); ++i) {
      const Reader::Step at_item(reader, i);
      add_named((*names->list())[i], Severity::warning);
    }
  }
  std::erase(named_, nullptr);
}

void FontChain::add_named(const Value& name, Severity if_not_installed) {
  if (names_a_font_file(*name.text())) return named_.push_back(open(name, 0));
  if (const auto font = installed_font(family_meant_by(*name.text()), weight_, style_.italic))
    return named_.push_back(open(*font, name.where));
  const std::string hint = suggestion(*name.text(), installed_families());
  std::string message =
      fmt::format("no font family {} is installed{}", summary(name),
                  hint.empty() ? "; name a font file, or a family that `fc-list` shows" : hint);
  if (if_not_installed == Severity::error) return reader_.error(name.where, std::move(message));
  reader_.warning(name.where, std::move(message));
}

Font* FontChain::font_for(std::u32string_view letter) {
  if (const auto known = chosen_.find(letter); known != chosen_.end()) return known->second;
  return chosen_[std::u32string(letter)] = search(letter);
}

Font* FontChain::main_font() { return named_.empty() ? font_for(U"H") : named_.front(); }

Font* FontChain::search(std::u32string_view letter) {
  const Presentation presentation = presentation_of(letter);
  Font* font = nullptr;
  if (presentation == Presentation::text) font = first_with(letter, Coverage::plain);
  if (presentation == Presentation::emoji && !falls_back_to_plain(letter))
    font = first_with(letter, Coverage::color);
  return font != nullptr ? font : first_with(letter, std::nullopt);
}

bool FontChain::falls_back_to_plain(std::u32string_view letter) const {
  if (letter.size() > 1) return false;  // a selector or a sequence insists on colour
  for (Font* font : std::span(named_).subspan(first_fallback_)) {
    if (font->has(letter)) return font->coverage_of(letter) == Coverage::plain;
  }
  return false;
}

Font* FontChain::first_with(std::u32string_view letter, std::optional<Coverage> wanted) {
  const auto serves = [&](Font* font) {
    return font != nullptr && (wanted ? font->coverage_of(letter) == wanted : font->has(letter));
  };
  if (const auto named = std::ranges::find_if(named_, serves); named != named_.end()) return *named;
  const bool in_color = wanted == Coverage::color;
  std::vector<InstalledFont> others;
  for (const std::string_view family :
       in_color ? std::vector{emoji_family} : std::vector{default_family, reserve_family}) {
    if (const auto font = installed_font(family, weight_, style_.italic)) others.push_back(*font);
  }
  for (InstalledFont& font : installed_fonts_with(letter.front(), weight_, style_.italic)) {
    if (font.has_color || !in_color) others.push_back(std::move(font));
  }
  for (const InstalledFont& other : others) {
    if (Font* font = open(other, where_); serves(font)) return font;
  }
  return nullptr;
}

Font* FontChain::open(const Value& name, int face_index) {
  const auto [entry, is_new] = opened_.try_emplace({path_named_by(name), face_index});
  std::unique_ptr<Font>& font = entry->second;
  if (!is_new) return font.get();
  reader_.file(name, [&](InputFiles& files, const std::filesystem::path& path) {
    const std::shared_ptr<const FileBytes> file = files.bytes(path);
    font = std::make_unique<Font>(std::shared_ptr<const std::string>(file, &file->bytes), face_index, style_);
  });
  return font.get();
}

Font* FontChain::open(const InstalledFont& font, const Location& where) {
  Value name = std::filesystem::absolute(font.file).string();
  name.where = where;
  return open(name, font.face_index);
}

}  // namespace fxreel
