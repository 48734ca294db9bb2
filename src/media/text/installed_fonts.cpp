#include "media/text/installed_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <span>
#include <tuple>

#include "base/handle.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"

namespace fxreel {
namespace {

struct ListedFace {
  InstalledFont font;
  std::vector<std::string> names;  // its family first
  int weight = 400;
  int width = FC_WIDTH_NORMAL;
  bool italic = false;
  Handle<FcCharSet, FcCharSetDestroy> characters;
};

std::vector<std::string> pattern_texts(const FcPattern* pattern, const char* property) {
  std::vector<std::string> texts;
  FcChar8* text = nullptr;
  while (FcPatternGetString(pattern, property, static_cast<int>(texts.size()), &text) == FcResultMatch)
    texts.emplace_back(reinterpret_cast<const char*>(text));
  return texts;
}

int pattern_number(const FcPattern* pattern, const char* property, int otherwise) {
  int number = 0;
  return FcPatternGetInteger(pattern, property, 0, &number) == FcResultMatch ? number : otherwise;
}

bool pattern_flag(const FcPattern* pattern, const char* property) {
  FcBool flag = FcFalse;
  return FcPatternGetBool(pattern, property, 0, &flag) == FcResultMatch && flag == FcTrue;
}

std::vector<ListedFace> list_faces() {
  const Handle<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
  const FcFontSet* fonts = config ? FcConfigGetFonts(config.get(), FcSetSystem) : nullptr;
  std::vector<ListedFace> faces;
  if (fonts == nullptr) return faces;
  for (const FcPattern* pattern : std::span(fonts->fonts, static_cast<std::size_t>(fonts->nfont))) {
    const std::vector<std::string> files = pattern_texts(pattern, FC_FILE);
    std::vector<std::string> names = pattern_texts(pattern, FC_FAMILY);
    FcCharSet* characters = nullptr;
    if (files.empty() || names.empty() || !is_font_file_name(files.front()) ||
        (!pattern_flag(pattern, FC_OUTLINE) && !pattern_flag(pattern, FC_COLOR)) ||
        FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters) != FcResultMatch)
      continue;
    for (std::string& name : pattern_texts(pattern, FC_FULLNAME)) names.push_back(std::move(name));
    faces.push_back({{files.front(), pattern_number(pattern, FC_INDEX, 0), pattern_flag(pattern, FC_COLOR)},
                     std::move(names),
                     FcWeightToOpenType(pattern_number(pattern, FC_WEIGHT, FC_WEIGHT_REGULAR)),
                     pattern_number(pattern, FC_WIDTH, FC_WIDTH_NORMAL),
                     pattern_number(pattern, FC_SLANT, FC_SLANT_ROMAN) != FC_SLANT_ROMAN,
                     Handle<FcCharSet, FcCharSetDestroy>(FcCharSetCopy(characters))});
  }
  return faces;
}

const std::vector<ListedFace>& listed_faces() {
  static const std::vector<ListedFace> faces = list_faces();
  return faces;
}

template <class Test>
std::vector<InstalledFont> nearest_faces(int weight, bool italic, const Test& is_wanted) {
  std::vector<const ListedFace*> faces;
  for (const ListedFace& face : listed_faces()) {
    if (is_wanted(face)) faces.push_back(&face);
  }
  std::ranges::sort(faces, {}, [&](const ListedFace* face) {
    return std::tuple(face->font.has_color, std::abs(face->width - FC_WIDTH_NORMAL), face->italic != italic,
                      std::abs(face->weight - weight), face->names.front(), face->font.file,
                      face->font.face_index);
  });
  std::vector<InstalledFont> fonts;
  fonts.reserve(faces.size());
  for (const ListedFace* face : faces) fonts.push_back(face->font);
  return fonts;
}

std::string family_key(std::string_view name) { return replace_all(caseless(name), " ", ""); }

}  // namespace

std::optional<InstalledFont> installed_font(std::string_view family, int weight, bool italic) {
  const std::vector<InstalledFont> fonts =
      nearest_faces(weight, italic, [key = family_key(family)](const ListedFace& face) {
        return std::ranges::count(face.names, key, family_key) > 0;
      });
  return fonts.empty() ? std::nullopt : std::optional(fonts.front());
}

std::vector<InstalledFont> installed_fonts_with(char32_t character, int weight, bool italic) {
  return nearest_faces(weight, italic, [character](const ListedFace& face) {
    return FcCharSetHasChar(face.characters.get(), character) == FcTrue;
  });
}

std::vector<std::string> installed_families() {
  std::set<std::string> families;
  for (const ListedFace& face : listed_faces()) families.insert(face.names.front());
  return {families.begin(), families.end()};
}

bool is_font_file_name(const std::filesystem::path& name) {
  constexpr std::array<std::string_view, 6> endings{".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"};
  return std::ranges::count(endings, lower_case(name.extension().string())) > 0;
}

bool is_installed_font(const std::filesystem::path& file) {
  return is_font_file_name(file) && std::ranges::any_of(listed_faces(), [&](const ListedFace& face) {
           std::error_code error;
           return std::filesystem::equivalent(face.font.file, file, error);
         });
}

}  // namespace fxreel
