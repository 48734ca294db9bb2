#include "golden/golden_folder.hpp"

#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>

#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/request_field.hpp"
#include "golden/paths.hpp"
#include "media/image/image_reader.hpp"

namespace fxreel {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view manifest_name = "manifest.json";

void check_is_folder(RequestField option, const fs::path& path) {
  std::error_code ignored;
  if (path.empty() || (is_there(path) && !fs::is_directory(path, ignored)))
    throw Failure(Fault::usage, fmt::format("{}: \"{}\" is not a folder", option, path.string()));
}

}  // namespace

GoldenFolder::GoldenFolder(fs::path folder, const std::optional<fs::path>& root)
    : folder_(std::move(folder)),
      anchor_(canonical_folder(root.value_or(folder_))),
      has_root_(root.has_value()) {
  check_is_folder(field::golden, folder_);
  if (root) check_is_folder(field::root, *root);
}

std::optional<std::string> GoldenFolder::name_of_file(const fs::path& file) const {
  const fs::path resolved = resolved_file(file);
  if (has_root_ && !lies_inside(resolved, anchor_)) return std::nullopt;
  fs::path name;
  for (const fs::path& part : resolved.lexically_relative(anchor_)) {
    if (part != "..") name /= part;
  }
  // Any other extension stays, so that fire.plist is not fire.json.
  if (name.extension() == ".json" && !name.filename().string().starts_with('.')) name.replace_extension();
  return as_spelt_in(folder_, name).string();
}

std::string GoldenFolder::source_of(const fs::path& file) const {
  return resolved_file(file).lexically_relative(anchor_).string();
}

std::optional<fs::path> GoldenFolder::file_of(const std::string& source) const {
  if (source.starts_with(source_of_preset(""))) return std::nullopt;
  return (anchor_ / as_spelt_in(anchor_, source)).lexically_normal();
}

fs::path GoldenFolder::image_file(const std::string& scene, const std::string& device, FrameNumber frame) {
  return fs::path(scene) / device / fmt::format("{:05}.png", frame);
}

fs::path GoldenFolder::manifest_file(const std::string& scene) { return fs::path(scene) / manifest_name; }

std::optional<Image> GoldenFolder::read_image(const fs::path& file) const {
  if (!is_there(folder_ / file)) return std::nullopt;
  return decode_image(read_file(folder_ / file, limits::asset_file_bytes));
}

bool GoldenFolder::has_manifest(const std::string& scene) const {
  return is_there(folder_ / manifest_file(scene));
}

Manifest GoldenFolder::read_manifest(const std::string& scene) const {
  if (!has_manifest(scene)) return {};
  const fs::path file = folder_ / manifest_file(scene);
  std::string bytes;
  try {
    bytes = read_file(file, limits::asset_file_bytes);
  } catch (const Failure& failure) {
    throw Failure(Fault::input, fmt::format("cannot read {}: {}", file.string(), failure.what()));
  }
  return parse_manifest(bytes, file);
}

void GoldenFolder::write_manifest(const std::string& scene, const Manifest& manifest) const {
  write_file(folder_ / manifest_file(scene), manifest_text(manifest));
}

FolderLock GoldenFolder::lock(const std::string& scene) const {
  std::error_code ignored;  // the first write reports it
  fs::create_directories(folder_ / scene, ignored);
  FolderLock folder(opendir((folder_ / scene).c_str()));
  if (folder && flock(dirfd(folder.get()), LOCK_EX) != 0) folder.reset();
  return folder;
}

std::vector<std::string> GoldenFolder::recorded_scenes() const {
  std::vector<std::string> scenes;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder_, fs::directory_options::skip_permission_denied, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    if (entry.depth() > 0 && entry->path().filename() == manifest_name)
      scenes.push_back(entry->path().parent_path().lexically_relative(folder_).string());
  }
  std::ranges::sort(scenes);
  return scenes;
}

void GoldenFolder::remove(const fs::path& file) const {
  std::error_code error;
  fs::remove(folder_ / file, error);
  if (error)
    throw Failure(Fault::output,
                  fmt::format("cannot remove {}: {}", (folder_ / file).string(), error.message()));
  for (fs::path above = file.parent_path(); !above.empty(); above = above.parent_path()) {
    // Removing fails for a folder that is not empty, but would not for a link to one.
    if (fs::is_symlink(folder_ / above, error) || !fs::remove(folder_ / above, error)) break;
  }
}

}  // namespace fxreel
