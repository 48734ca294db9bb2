#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "media/font.hpp"
#include "media/installed_fonts.hpp"
#include "param/reader.hpp"

namespace fxreel {

/// The fonts of one text layer, in the order in which a letter is sought: those that it names, the default,
/// DejaVu Sans, and then any that is installed. One that it does not name is read only when it is needed.
class FontChain {
 public:
  /// Reads the layer's `font` and `fallback`, and reports what is wrong with them.
  FontChain(const Value& layer, const FontStyle& style, Reader& reader);

  /// Null if no font has it.
  Font* font_for(std::u32string_view letter);
  /// Of the first font that is in use, in ems.
  double cap_height();

 private:
  void add_named(const Value& name, Severity if_not_installed);
  Font* search(std::u32string_view letter);
  /// These give null for a font that cannot be read, and report it.
  Font* open(const Value& name, int face_index);
  Font* open(const InstalledFont& font, const Location& where);

  FontStyle style_;
  int weight_;  // to choose among the faces of a family
  Location where_;
  Reader& reader_;
  std::vector<Font*> named_;
  std::map<std::pair<std::filesystem::path, int>, std::unique_ptr<Font>> opened_;
  std::map<std::u32string, Font*, std::less<>> chosen_;
};

}  // namespace fxreel
