#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The host's outline and colour fonts, as fontconfig lists them. The choice among them is made here, by rules
// that no configuration or locale changes.

namespace fxreel {

struct InstalledFont {
  std::filesystem::path file;
  int face_index = 0;
  bool has_color = false;
};

/// The face of a family, or of a full name, that is nearest to a style. Case and spaces do not count.
std::optional<InstalledFont> installed_font(std::string_view family, int weight, bool italic);
/// Those that list a character, the nearest to a style first, and those in colour last.
std::vector<InstalledFont> installed_fonts_with(char32_t character, int weight, bool italic);
std::vector<std::string> installed_families();

/// Whether a name ends as a font file's does.
bool is_font_file_name(const std::filesystem::path& name);
bool is_installed_font(const std::filesystem::path& file);

}  // namespace fxreel
