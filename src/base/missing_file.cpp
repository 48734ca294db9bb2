#include "base/missing_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/text.hpp"

namespace fxreel {
namespace {

/// In lower case, with one sign for every accented Latin letter, be it composed, decomposed or in Latin-1.
std::string loose_spelling(const std::string& name) {
  constexpr char accented = '\0';
  std::string loose;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto byte = static_cast<unsigned char>(name[i]);
    const bool has_tail = (static_cast<unsigned char>(name[i + 1]) & 0xC0U) == 0x80U;
    const bool is_letter = has_tail && byte >= 0xC3U && byte <= 0xC5U;
    const bool is_accent = has_tail && (byte == 0xCCU || byte == 0xCDU) && !loose.empty();
    if (is_accent) loose.pop_back();
    loose += is_letter || is_accent || (byte >= 0xC0U && !has_tail) ? accented : name[i];
    if (is_letter || is_accent) ++i;
  }
  return lower_case(loose);
}

std::optional<std::filesystem::path> namesake_of(const std::filesystem::path& path) {
  std::filesystem::path found;
  for (const std::filesystem::path& part : path) {
    std::error_code error;
    if (std::filesystem::exists(found / part, error)) {
      found /= part;
      continue;
    }
    const std::string wanted = loose_spelling(part.string());
    std::filesystem::path alike;  // of several the last, in whatever order they come
    for (std::filesystem::directory_iterator entry(found.empty() ? "." : found, error);
         !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
      const std::filesystem::path name = entry->path().filename();
      if (name != part && loose_spelling(name.string()) == wanted) alike = std::max(alike, name);
    }
    if (alike.empty()) return std::nullopt;
    found /= alike;
  }
  return found;
}

bool is_drive(const std::filesystem::path& part) {
  return part.native().size() == 2 && part.native().back() == ':';
}

}  // namespace

std::string hint_for_missing(const std::filesystem::path& path) {
  if (std::error_code ignored; std::filesystem::exists(path, ignored)) return "";
  if (const std::optional<std::filesystem::path> namesake = namesake_of(path))
    return fmt::format("; there is {}, whose case or accents are written otherwise", namesake->string());
  if (path.native().find_first_of("\b\f\n\r\t") != std::string::npos)
    return R"(; in JSON a backslash is written \\, or use / instead)";
  if (std::any_of(path.begin(), path.end(), is_drive))
    return "; that is a Windows drive, so name the file by a relative path";
  return "";
}

}  // namespace fxreel
