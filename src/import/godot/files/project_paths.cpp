#include "import/godot/files/project_paths.hpp"

#include <fstream>

#include "shader/source_files.hpp"

namespace fxreel::godot {
namespace {

namespace fs = std::filesystem;

/// Without a project there is no telling how large the folder is.
constexpr std::size_t most_entries_searched = 200'000;

/// The uid that a file declares: a scene or a resource for itself, a `.uid` or `.import` for its namesake.
std::string uid_declared_in(const fs::path& file) {
  std::string start(1024, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  if (file.extension() == ".tscn" || file.extension() == ".tres")
    start.resize(std::min(start.find(']'), start.size()));
  const std::size_t first = start.find("uid://");
  if (first == std::string::npos) return "";
  return start.substr(first,
                      start.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", first + 6) - first);
}

std::map<std::string, fs::path, std::less<>> uids_under(const fs::path& root) {
  std::map<std::string, fs::path, std::less<>> uids;
  std::error_code failed;
  std::error_code ignored;
  std::size_t seen = 0;
  for (fs::recursive_directory_iterator
           entry(root.empty() ? "." : root, fs::directory_options::skip_permission_denied, failed),
       end;
       !failed && entry != end && ++seen < most_entries_searched; entry.increment(failed)) {
    fs::path file = entry->path();
    if (entry->is_directory(ignored)) {
      if (file.filename().string().starts_with('.') || fs::exists(file / ".gdignore", ignored))
        entry.disable_recursion_pending();
      continue;
    }
    const bool is_beside = file.extension() == ".uid" || file.extension() == ".import";
    if (!is_beside && file.extension() != ".tscn" && file.extension() != ".tres") continue;
    if (!entry->is_regular_file(ignored)) continue;
    const std::string uid = uid_declared_in(file);
    if (is_beside) file.replace_extension();
    if (uid.empty() || !fs::is_regular_file(file, ignored)) continue;
    // Of copies that share a uid, take the same one on every machine.
    if (const auto [known, is_new] = uids.emplace(uid, file); !is_new)
      known->second = std::min(known->second, file);
  }
  return uids;
}

}  // namespace

ProjectPaths::ProjectPaths(fs::path folder)
    : folder_(std::move(folder)), settings_file_(godot_project_of(folder_)) {
  // Messages then name the project's files as the user named the scene.
  std::error_code ignored;
  if (settings_file_ && folder_.is_relative())
    settings_file_ = settings_file_->lexically_proximate(fs::current_path(ignored));
}

fs::path ProjectPaths::root() const { return settings_file_ ? settings_file_->parent_path() : folder_; }

std::optional<fs::path> ProjectPaths::existing(const fs::path& folder, std::string_view name) {
  std::error_code ignored;
  fs::path file = finder_.find(folder, name);
  return fs::is_regular_file(file, ignored) ? std::optional(std::move(file)) : std::nullopt;
}

std::optional<fs::path> ProjectPaths::by_uid(std::string_view uid) {
  if (uid.empty()) return std::nullopt;
  if (!uids_) uids_ = uids_under(root());
  const auto found = uids_->find(uid);
  return found == uids_->end() ? std::nullopt : std::optional(found->second);
}

/// For files that were copied out of their project: any folder above may be its root, or the outer folders
/// of the path may have been left behind.
std::optional<fs::path> ProjectPaths::by_guess(std::string_view name, const fs::path& from) {
  std::error_code ignored;
  for (fs::path above = fs::weakly_canonical(from.empty() ? "." : from, ignored); above.has_relative_path();
       above = above.parent_path()) {
    if (auto file = existing(above, name)) return file;
  }
  for (std::size_t slash = name.find('/'); slash != std::string_view::npos;
       slash = name.find('/', slash + 1)) {
    if (auto file = existing(from, name.substr(slash + 1))) return file;
  }
  return std::nullopt;
}

fs::path ProjectPaths::find(std::string_view path, std::string_view uid, const fs::path& from) {
  if (path.starts_with("uid://")) uid = path;
  const bool is_from_root = path.starts_with("res://");
  std::string_view name = is_from_root ? path.substr(6) : path;
  while (name.starts_with('/')) name.remove_prefix(1);
  const fs::path base = is_from_root ? root() : from;
  std::optional<fs::path> file = existing(base, name);
  if (!file && !settings_file_) file = by_guess(name, from);
  if (!file) file = by_uid(uid);
  return file.value_or(base / name);
}

}  // namespace fxreel::godot
