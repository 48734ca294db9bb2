#include "golden/suite.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "assets/assets.hpp"
#include "base/request_field.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "golden/paths.hpp"
#include "param/codecs.hpp"
#include "scene/candidates.hpp"
#include "scene/importing.hpp"
#include "scene/preset_folders.hpp"
#include "scene/scene_files.hpp"

namespace fxreel {
namespace fs = std::filesystem;
namespace {

bool fits(std::string filter, const std::string& scene) {
  // As a shell completes the name of a folder or a file.
  if (filter.ends_with('/')) filter.pop_back();
  const std::string name = filter.ends_with(".json") ? scene + ".json" : scene;
  // Letter for letter first, for names with brackets, or with accents that are spelt the other way.
  if (composed('/' + name + '/').find(composed('/' + filter + '/')) != std::string::npos) return true;
  for (std::size_t start = 0;; ++start) {
    if (fnmatch(filter.c_str(), name.c_str() + start, FNM_LEADING_DIR) == 0) return true;
    start = name.find('/', start);
    if (start == std::string::npos) return false;
  }
}

/// The names of the scenes and of their folders.
std::vector<std::string> parts_of_names(std::span<const SuiteScene> scenes) {
  std::vector<std::string> parts;
  for (const SuiteScene& scene : scenes) {
    for (const std::string_view part : split(scene.name, '/')) parts.emplace_back(part);
  }
  return parts;
}

bool asks_to_be_skipped(const Candidate& candidate) {
  const Value* written = candidate.test.find("skip");
  Diagnostics ignored;
  Reader reader(ignored);
  bool skip = false;
  if (written != nullptr) Codec<bool>::read(*written, skip, {}, reader);
  return skip;
}

class Finder {
 public:
  Finder(const GoldenFolder& goldens, Suite& suite, const Selection& selection)
      : goldens_(goldens), suite_(suite), selection_(selection), search_(goldens.path()) {}

  void add_argument(const std::string& argument, bool is_alone) {
    const std::size_t before = sightings_;
    const std::vector<std::string> presets = preset_names();
    const std::string word = lower_case(argument);
    const bool exists = is_there(argument);
    // A shell's `fx/*` names the images and licences too.
    if (exists && !is_alone && is_plainly_no_scene(argument)) return skip(argument, "it is not a scene");
    if (exists) {
      add_path(argument, Found::by_name);
    } else if (std::ranges::find(presets, word) != presets.end()) {
      add({GoldenFolder::name_of_preset(word), GoldenFolder::source_of_preset(word), word, ""});
    } else {
      for (const fs::path& path : expand_pattern(argument)) add_path(path, Found::by_search);
    }
    if (sightings_ > before) return;
    if (exists) return refuse(argument, "this folder holds no scene");
    // Results name a scene without its ending.
    const std::string hint = is_there(argument + ".json")
                                 ? fmt::format("; did you mean \"{}.json\"?", argument)
                                 : suggestion(argument, presets);
    refuse(argument, "this matches no scene, folder or built-in preset" + hint);
  }

  /// By name. Those that would share one are all refused.
  std::vector<SuiteScene> scenes() const {
    std::vector<SuiteScene> scenes;
    for (const auto& entry : found_) scenes.push_back(entry.second);
    for (std::size_t i = 1; i < scenes.size(); ++i) {
      if (scenes[i - 1].name != scenes[i].name) continue;
      scenes[i - 1].problem = scenes[i].problem =
          fmt::format("{} and {} would share their goldens; rename one, or give a {} that holds both",
                      scenes[i - 1].path, scenes[i].path, field::root);
    }
    return scenes;
  }

  /// The names of other tools' files that only recording takes for scenes.
  const std::vector<std::string>& unrecorded() const { return unrecorded_; }

  void refuse(const std::string& pattern, std::string message) {
    suite_.unmatched.push_back(
        {.scene = pattern, .verdict = Verdict::unmatched, .message = std::move(message)});
  }

 private:
  enum class Found { by_name, by_search };

  bool is_plainly_no_scene(const fs::path& file) const {
    std::error_code ignored;
    const std::optional<std::string> name = goldens_.name_of_file(file);
    if (!fs::is_regular_file(file, ignored) || (name && goldens_.has_manifest(*name))) return false;
    return examine(file).reason.has_value();
  }

  void add_path(const fs::path& path, Found how) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) return add_file(examine(path), how);
    suite_.folders.push_back(canonical_name(path));
    const FolderSearch::Result found = search_.below(path);
    for (const FolderSearch::Unreadable& folder : found.unreadable)
      refuse(folder.folder.string(), folder.reason);
    for (const Candidate& candidate : candidates_among(found.files)) add_file(candidate, Found::by_search);
  }

  void add_file(const Candidate& candidate, Found how) {
    const fs::path& file = candidate.file;
    const std::optional<std::string> name = goldens_.name_of_file(file);
    if (asks_to_be_skipped(candidate)) {
      ++sightings_;
      return skip(file, "its test.skip is true");
    }
    // What has goldens was a scene once, so it must not drop out unnoticed.
    if (how == Found::by_search && !(name && goldens_.has_manifest(*name))) {
      if (candidate.reason && candidate.is_quiet) return;
      if (candidate.reason) return skip(file, *candidate.reason);
      // A game keeps its maps beside its effects, and they must not fail a suite that passed without them.
      if (!selection_.recording && is_importable(file)) return pass_over(file, name.value_or(file.string()));
    }
    add({name.value_or(file.string()), goldens_.source_of(file), file.string(),
         name ? "" : fmt::format("{} lies outside {}", file.string(), field::root)});
  }

  void pass_over(const fs::path& file, const std::string& name) {
    unrecorded_.push_back(name);
    if (selection_.passes_filters(name))
      skip(file,
           fmt::format("it is another tool's file, and has no goldens; {} records them", field::update));
  }

  void add(const SuiteScene& scene) {
    ++sightings_;
    found_.try_emplace({scene.name, scene.source}, scene);
  }

  void skip(const fs::path& file, std::string_view reason) {
    if (skipped_.insert(resolved_file(file)).second)
      suite_.skipped.push_back(fmt::format("{}: {}", file.string(), reason));
  }

  const GoldenFolder& goldens_;
  Suite& suite_;
  const Selection& selection_;
  std::vector<std::string> unrecorded_;
  std::map<std::pair<std::string, std::string>, SuiteScene> found_;  // by name and source
  FolderSearch search_;
  std::set<fs::path> skipped_;
  std::size_t sightings_ = 0;
};

}  // namespace

bool Selection::passes_filters(const std::string& scene) const {
  const auto fits_it = [&scene](const std::string& pattern) { return fits(pattern, scene); };
  return (filters.empty() || std::ranges::any_of(filters, fits_it)) &&
         std::ranges::none_of(exclusions, fits_it);
}

Suite find_suite(const Selection& selection, const GoldenFolder& goldens) {
  Suite suite;
  Finder finder(goldens, suite, selection);
  for (const std::string& path : selection.paths) finder.add_argument(path, selection.paths.size() == 1);
  const std::vector<SuiteScene> all = finder.scenes();
  const auto check_matches = [&](const std::string& pattern, std::string_view kind) {
    if (std::ranges::none_of(all, [&](const SuiteScene& scene) { return fits(pattern, scene.name); }))
      finder.refuse(
          pattern, fmt::format("this {} matches no scene{}", kind, suggestion(pattern, parts_of_names(all))));
  };
  for (const std::string& pattern : selection.filters) check_matches(pattern, "filter");
  for (const std::string& pattern : selection.exclusions) {
    // What kept a file from being recorded must not fail the check.
    if (std::ranges::none_of(finder.unrecorded(),
                             [&](const std::string& name) { return fits(pattern, name); }))
      check_matches(pattern, "exclusion");
  }
  // Dealt in turn, since neighbours by name tend to cost alike.
  std::size_t dealt = 0;
  for (const SuiteScene& scene : all) {
    suite.all_names.insert(scene.name);
    if (selection.passes_filters(scene.name) && dealt++ % selection.shard.count == selection.shard.index)
      suite.scenes.push_back(scene);
  }
  if (dealt == 0 && suite.unmatched.empty())
    finder.refuse(listed(selection.paths, "and"), "every scene is left out, so nothing is tested");
  return suite;
}

}  // namespace fxreel
