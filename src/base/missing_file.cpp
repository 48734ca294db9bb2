#include "base/missing_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/file_names.hpp"
#include "base/text.hpp"

namespace fxreel {
namespace {

bool is_drive(const std::filesystem::path& part) {
  return part.native().size() == 2 && part.native().back() == ':';
}

}  // namespace

std::string hint_for_missing(const std::filesystem::path& path) {
  if (std::error_code ignored; std::filesystem::exists(path, ignored)) return "";
  const std::vector<std::filesystem::path> namesakes = FileFinder().namesakes({}, path);
  if (namesakes.size() == 1)
    return fmt::format("; there is {}, whose case or accents are written otherwise", namesakes[0].string());
  if (!namesakes.empty()) {
    return fmt::format("; it could mean {}, which differ only in case or accents, so name one exactly",
                       listed(std::vector<std::string>(namesakes.begin(), namesakes.end())));
  }
  if (path.native().find_first_of("\b\f\n\r\t") != std::string::npos)
    return R"(; in JSON a backslash is written \\, or use / instead)";
  if (std::any_of(path.begin(), path.end(), is_drive))
    return "; that is a Windows drive, so name the file by a relative path";
  return "";
}

}  // namespace fxreel
