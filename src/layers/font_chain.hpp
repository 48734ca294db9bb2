#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "media/text/font.hpp"
#include "media/text/installed_fonts.hpp"
#include "param/reader.hpp"

namespace fxreel {

/// The generic families of CSS mean the same fonts on every host. Another name means itself.
std::string_view family_meant_by(std::string_view name);

/// The fonts of one text layer, in the order in which a letter is sought: those that it names, the default,
/// DejaVu Sans, and then any that is installed. One that it does not name is read only when it is needed.
/// An emoji is first sought in colour.
class FontChain {
 public:
  /// Reads the layer's `font` and `fallback`, and reports what is wrong with them.
  FontChain(const Value& layer, const FontStyle& style, Reader& reader);

  /// Null if no font has it.
  Font* font_for(std::u32string_view letter);
  /// The first that is in use, which gives the text its measures. Null if there is none.
  Font* main_font();

 private:
  void add_named(const Value& name, Severity if_not_installed);
  Font* search(std::u32string_view letter);
  /// Whether the layer names a fallback for an emoji on purpose, though that has no colours.
  bool falls_back_to_plain(std::u32string_view letter) const;
  /// The first that draws a letter in the given way, or in any.
  Font* first_with(std::u32string_view letter, std::optional<Coverage> wanted);
  /// These give null for a font that cannot be read, and report it.
  Font* open(const Value& name, int face_index);
  Font* open(const InstalledFont& font, const Location& where);

  FontStyle style_;
  int weight_;  // to choose among the faces of a family
  Location where_;
  Reader& reader_;
  std::vector<Font*> named_;
  std::size_t first_fallback_ = 0;  // among those
  std::map<std::pair<std::filesystem::path, int>, std::unique_ptr<Font>> opened_;
  std::map<std::u32string, Font*, std::less<>> chosen_;
};

}  // namespace fxreel
