#include "golden/paths.hpp"

#include <algorithm>

#include "assets/assets.hpp"
#include "base/spelling.hpp"

namespace fxreel {
namespace fs = std::filesystem;
namespace {

fs::path name_as_spelt_in(const fs::path& folder, const fs::path& name) {
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  if (std::ranges::all_of(name.native(), is_ascii)) return name;
  // By the listing, since a volume from macOS finds a file under either spelling.
  const std::set<fs::path> names = names_in(folder);
  if (names.contains(name)) return name;
  const auto found = std::ranges::find(names, composed(name.native()),
                                       [](const fs::path& each) { return composed(each.native()); });
  return found != names.end() ? *found : name;
}

}  // namespace

fs::path canonical_folder(const fs::path& folder) {
  const fs::path name = canonical_name(folder);
  return name.has_filename() ? name : name.parent_path();  // one that does not exist keeps its last slash
}

fs::path resolved_file(const fs::path& file) {
  return canonical_folder(file.parent_path() / ".") / file.filename();
}

bool lies_inside(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::set<fs::path> names_in(const fs::path& folder) {
  std::set<fs::path> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error))
    names.insert(entry->path().filename());
  return names;
}

fs::path as_spelt_in(const fs::path& folder, const fs::path& path) {
  fs::path spelt;
  for (const fs::path& name : path) spelt /= name_as_spelt_in((folder / spelt).lexically_normal(), name);
  return spelt;
}

}  // namespace fxreel
