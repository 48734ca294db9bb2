#include "base/file_names.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <climits>
#include <set>

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace fxreel {
namespace fs = std::filesystem;
namespace {

bool leads_somewhere(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// In order, with one path for each file that is there. Links would otherwise multiply the ways to it.
std::vector<fs::path> distinct_files(std::vector<fs::path> paths) {
  std::ranges::sort(paths);
  std::set<std::pair<dev_t, ino_t>> seen;
  std::erase_if(paths, [&seen](const fs::path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) != 0 || !seen.emplace(status.st_dev, status.st_ino).second;
  });
  return paths;
}

}  // namespace

fs::path FileFinder::find(const fs::path& folder, std::string_view name) {
  if (fs::path exact = folder / name; leads_somewhere(exact)) return exact;
  const fs::path with_slashes = replace_all(std::string(name), "\\", "/");
  if (leads_somewhere(folder / with_slashes)) return folder / with_slashes;
  std::vector<fs::path> found = namesakes(folder, with_slashes);
  if (found.empty() && with_slashes.native() != name) found = namesakes(folder, name);
  return found.size() == 1 ? found.front() : folder / with_slashes;
}

std::vector<fs::path> FileFinder::namesakes(const fs::path& folder, const fs::path& name) {
  if (name.native().size() > PATH_MAX) return {};
  std::vector<fs::path> found{folder};
  for (const fs::path& part : name) {
    const std::string wanted = caseless(part.native());
    std::vector<fs::path> deeper;
    for (const fs::path& parent : found) {
      deeper.push_back(parent / part);  // no listing has "..", and not every folder may be listed
      const auto [first, end] = listing_of(parent).equal_range(wanted);
      for (auto entry = first; entry != end; ++entry) deeper.push_back(parent / entry->second);
    }
    found = distinct_files(std::move(deeper));
  }
  return found;
}

const FileFinder::Listing& FileFinder::listing_of(const fs::path& folder) {
  const auto [known, is_new] = listings_.try_emplace(folder);
  if (!is_new) return known->second;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
       !error && entry != fs::directory_iterator(); entry.increment(error))
    known->second.emplace(caseless(entry->path().filename().native()), entry->path().filename());
  return known->second;
}

fs::path file_named(std::string_view name) { return FileFinder().find({}, name); }

}  // namespace fxreel
