#include "scene/scene_files.hpp"

#include <glob.h>

#include <algorithm>

#include "assets/assets.hpp"
#include "base/file_names.hpp"
#include "base/files.hpp"
#include "base/handle.hpp"
#include "base/job_context.hpp"
#include "base/limits.hpp"
#include "json/json.hpp"

namespace fxreel {
namespace fs = std::filesystem;

FolderSearch::Result FolderSearch::below(const fs::path& folder) {
  Result result;
  entered_.insert(canonical_name(folder));
  search(folder, result);
  return result;
}

void FolderSearch::search(const fs::path& folder, Result& result) {
  throw_if_stopped();
  std::error_code error;
  std::set<fs::path> paths;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (!name.starts_with('.') && name != "node_modules") paths.insert(entry->path());
  }
  if (error) result.unreadable.push_back({folder, "cannot search this folder: " + error.message()});
  for (const fs::path& path : paths) {
    if (!fs::is_directory(path, error)) {
      result.files.push_back(path);
    } else if (!fs::equivalent(path, avoided_, error) && entered_.insert(canonical_name(path)).second) {
      search(path, result);
    }
  }
}

std::vector<fs::path> expand_pattern(const std::string& pattern) {
  for (const int flags : {0, GLOB_NOESCAPE}) {
    glob_t found{};
    const int status =
        glob(pattern.c_str(), flags, nullptr, &found);  // NOLINT(concurrency-mt-unsafe): one thread
    const Handle<glob_t, globfree> owner(&found);
    if (status == 0) return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
  }
  const fs::path file = file_named(pattern);  // it may be a name in another case or spelling
  std::error_code ignored;
  return fs::exists(file, ignored) ? std::vector{file} : std::vector<fs::path>();
}

std::optional<Value> peek_at(const fs::path& file) {
  try {
    Diagnostics ignored;
    return parse_json(read_file(file, limits::scene_file_bytes), nullptr, ignored);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

}  // namespace fxreel
