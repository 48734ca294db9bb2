#include "preview/cell_names.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "scene/preset_folders.hpp"

namespace fxreel {
namespace {

/// Hands out each name once: `fire`, then `fire-2`.
class NamePool {
 public:
  explicit NamePool(std::set<std::string> taken = {}) : taken_(std::move(taken)) {}

  std::string take(const std::string& wanted) {
    int& tries = tries_[wanted];
    std::string name;
    do {
      name = ++tries == 1 ? wanted : fmt::format("{}-{}", wanted, tries);
    } while (!taken_.insert(name).second);
    return name;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> tries_;
};

/// The words of a text, in any script, with hyphens between. A number keeps its sign.
std::string name_part(const std::string& text) {
  constexpr std::size_t longest = 48;  // bytes: four parts stay within what a file's name may have
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const std::string letters = lower_case(valid_utf8(text));
  std::string part;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const char letter = letters[i];
    const auto byte = static_cast<unsigned char>(letter);
    const bool starts_character = (byte & 0xC0U) != 0x80U;
    const bool starts_word = part.empty() || part.ends_with('-');
    if (starts_character && part.size() >= longest) break;
    if (byte >= 0x80U || is_digit(letter) || (letter >= 'a' && letter <= 'z') || letter == '_') {
      part += letter;
    } else if (!starts_word) {
      part += '-';
    } else if (letter == '-' && (is_digit(letters[i + 1]) || letters[i + 1] == '.')) {
      part += "minus";
    }
  }
  if (part.ends_with('-')) part.pop_back();
  return part;
}

/// Those of one name are told apart by their folders.
std::vector<std::string> entry_names(std::span<const GalleryEntry> entries) {
  std::map<std::string, int> uses;
  for (const GalleryEntry& entry : entries) ++uses[name_part(entry.name)];
  std::vector<std::string> names;
  for (const GalleryEntry& entry : entries) {
    const std::string own = name_part(entry.name);
    const std::string folder = name_part(std::filesystem::path(entry.folder).filename().string());
    const std::string lead = uses[own] > 1 && !folder.empty() ? folder + '-' : "";
    names.push_back(lead + (own.empty() ? "effect" : own));
  }
  return names;
}

std::set<std::string> preset_names_with_those_in(const std::filesystem::path& folder) {
  const std::vector<std::string> known = preset_names();
  std::set<std::string> names(known.begin(), known.end());
  std::error_code unlisted;  // there is no such folder before the first save
  for (std::filesystem::directory_iterator file(folder, unlisted);
       !unlisted && file != std::filesystem::directory_iterator(); file.increment(unlisted)) {
    names.insert(lower_case(file->path().stem().string()));
  }
  return names;
}

}  // namespace

std::vector<std::vector<CellNames>> name_cells(std::span<const GalleryEntry> entries, const Matrix& matrix) {
  const std::filesystem::path folder = preset_folders().empty() ? "my-presets" : preset_folders().front();
  NamePool stills;
  NamePool presets(preset_names_with_those_in(folder));
  std::vector<std::vector<CellNames>> names;
  for (const std::string& entry : entry_names(entries)) {
    std::vector<CellNames>& of_entry = names.emplace_back();
    for (const Variation& variation : matrix.variations) {
      std::string name = entry;
      for (const std::string& value : variation.values) {
        if (const std::string part = name_part(value); !part.empty()) name += '-' + part;
      }
      of_entry.push_back({stills.take(name) + "-still.png", folder / (presets.take(name) + ".json")});
    }
  }
  return names;
}

}  // namespace fxreel
