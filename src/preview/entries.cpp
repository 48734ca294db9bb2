#include "preview/entries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/view.hpp"
#include "scene/candidates.hpp"
#include "scene/preset_folders.hpp"
#include "scene/scene_files.hpp"

namespace fxreel {
namespace {

class EntryFinder {
 public:
  enum class Found { by_name, among_others, by_search };

  explicit EntryFinder(const std::filesystem::path& output)
      : output_(canonical_name(output)), search_(output) {}

  void add_argument(const std::string& argument, Found how) {
    const std::size_t before = sightings_;
    const std::vector<std::string> presets = preset_names();
    std::error_code ignored;
    const bool exists = std::filesystem::exists(argument, ignored);
    if (exists) {
      add_path(argument, how);
    } else if (std::ranges::binary_search(presets, lower_case(argument))) {
      add_preset(lower_case(argument));
    } else {
      for (const std::filesystem::path& path : expand_pattern(argument)) add_path(path, Found::by_search);
    }
    if (sightings_ > before) return;
    finds_.watched.insert(canonical_name(argument));  // it may yet appear
    if (!exists) {
      refuse(argument, "this matches no file, folder or preset" + suggestion(argument, presets));
    } else if (how == Found::by_name) {
      refuse(argument, "this folder holds no scene or importable file");
    } else if (std::filesystem::is_directory(argument, ignored)) {
      finds_.skipped.push_back(argument + ": it holds no scene or importable file");
    }
  }

  void add_library() {
    for (const std::string& name : preset_names()) add_preset(name);
    finds_.watched.insert(preset_folders().begin(), preset_folders().end());
  }

  GalleryFinds finish() && {
    finds_.watched.insert(search_.entered().begin(), search_.entered().end());
    return std::move(finds_);
  }

 private:
  void add_path(const std::filesystem::path& path, Found how) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) {
      if (how == Found::by_search && !may_hold_a_scene(path)) return;
      return add_file(how == Found::by_name ? Candidate{path} : examine(path));
    }
    if (search_.entered().contains(canonical_name(path))) ++sightings_;
    const FolderSearch::Result found = search_.below(path);
    for (const FolderSearch::Unreadable& folder : found.unreadable)
      refuse(folder.folder.string(), folder.reason);
    for (const Candidate& candidate : candidates_among(found.files)) add_file(candidate);
  }

  void add_file(const Candidate& candidate) {
    const std::filesystem::path& file = candidate.file;
    const bool is_json = lower_case(file.extension().string()) == ".json";
    if (candidate.reason) {
      finds_.watched.insert(canonical_name(file));  // it may be a scene with a typo, or gain an effect
      if (!candidate.is_quiet) finds_.skipped.push_back(file.string() + ": " + *candidate.reason);
      return;
    }
    // A link is an entry of its own, since the files that it names are relative to where it stands.
    const std::filesystem::path folder = canonical_name(file.parent_path() / "file").parent_path();
    add({.source = file.string(),
         .name = (is_json ? file.stem() : file.filename()).string(),
         .folder = file.has_parent_path() ? file.parent_path().string() : ".",
         .identity = (folder / file.filename()).lexically_relative(output_).string()});
  }

  void add_preset(const std::string& name) {
    add({.source = name, .name = name, .identity = "preset:" + name});
  }

  void refuse(const std::string& argument, const std::string& reason) {
    add({.source = argument,
         .name = argument,
         .identity = "nothing:" + argument,
         .errors = {fmt::format("{}: error: {}", argument, reason)}});
  }

  void add(GalleryEntry entry) {
    ++sightings_;
    if (identities_.insert(entry.identity).second) finds_.entries.push_back(std::move(entry));
  }

  std::filesystem::path output_;
  FolderSearch search_;
  GalleryFinds finds_;
  std::set<std::string> identities_;
  std::size_t sightings_ = 0;
};

}  // namespace

Hash GalleryCell::survey_key() const { return Hasher().add(scene_key).add(driver).finish(); }

Hash GalleryCell::key() const {
  return Hasher()
      .add(survey_key())
      .add(highlight.view ? view_text(*highlight.view) : "")
      .add(static_cast<double>(highlight.frame))
      .finish();
}

std::vector<std::string> GalleryEntry::all_errors() const {
  std::vector<std::string> all = errors;
  for (const GalleryCell& cell : cells) {
    for (const std::string& error : cell.errors) {
      if (std::ranges::find(all, error) == all.end()) all.push_back(error);
    }
  }
  return all;
}

GalleryFinds find_entries(std::span<const std::string> paths, const std::filesystem::path& output) {
  EntryFinder finder(output);
  if (paths.empty()) finder.add_library();
  const auto how = paths.size() == 1 ? EntryFinder::Found::by_name : EntryFinder::Found::among_others;
  for (const std::string& path : paths) finder.add_argument(path, how);
  return std::move(finder).finish();
}

std::string slug_of(std::string_view name) {
  constexpr std::size_t longest = 60;
  std::string slug;
  for (const char letter : lower_case(name.substr(0, longest))) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_') {
      slug += letter;
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? "effect" : slug;
}

}  // namespace fxreel
