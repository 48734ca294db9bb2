#include "golden/suite.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <glob.h>

#include <algorithm>

#include "assets/assets.hpp"
#include "base/files.hpp"
#include "base/handle.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "layers/layer_types.hpp"
#include "scene/binding.hpp"
#include "scene/document.hpp"
#include "scene/json.hpp"

namespace fxreel {
namespace fs = std::filesystem;
namespace {

bool fits(const std::string& filter, const std::string& scene) {
  for (std::size_t start = 0;; ++start) {
    const std::string tail = scene.substr(start);
    // Letter for letter too, for names with brackets.
    if (tail == filter || fnmatch(filter.c_str(), tail.c_str(), FNM_LEADING_DIR) == 0) return true;
    start = scene.find('/', start);
    if (start == std::string::npos) return false;
  }
}

std::vector<fs::path> expand_pattern(const std::string& pattern) {
  glob_t found{};
  const int status = glob(pattern.c_str(), 0, nullptr, &found);  // NOLINT(concurrency-mt-unsafe): one thread
  const Handle<glob_t, globfree> owner(&found);
  if (status != 0) return {};
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

/// Nothing if it cannot be read or parsed, which loading it will then report.
std::optional<Value> peek_at(const fs::path& file) {
  try {
    Diagnostics ignored;
    return parse_json(read_file(file, limits::scene_file_bytes), nullptr, ignored);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

/// Generous, so that a scene with a misspelt key fails instead of being passed over.
bool is_meant_as_scene(const Value& document) {
  if (document.find("preset") != nullptr || find_layer_type(document.text_at("type")) != nullptr) return true;
  const std::set<std::string> in_any_json{"$schema", "description", "tags", "test", "version"};
  return std::ranges::any_of(scene_keys(), [&](const std::string& key) {
    return !in_any_json.contains(key) && document.find(key) != nullptr;
  });
}

bool asks_to_be_skipped(const Value& document) {
  const Value* test = document.find("test");
  const Value* written = test != nullptr ? test->find("skip") : nullptr;
  Diagnostics ignored;
  Reader reader(ignored);
  bool skip = false;
  if (written != nullptr) Codec<bool>::read(*written, skip, {}, reader);
  return skip;
}

class Finder {
 public:
  Finder(const GoldenFolder& goldens, Suite& suite) : goldens_(goldens), suite_(suite) {}

  void add_argument(const std::string& argument) {
    const std::size_t before = sightings_;
    const std::vector<std::string> presets = built_in_preset_names();
    const std::string word = lower_case(argument);
    const bool exists = is_there(argument);
    if (exists) {
      add_path(argument, Found::by_name);
    } else if (std::ranges::find(presets, word) != presets.end()) {
      add({GoldenFolder::name_of_preset(word), GoldenFolder::source_of_preset(word), word, ""});
    } else {
      for (const fs::path& path : expand_pattern(argument)) add_path(path, Found::by_search);
    }
    if (sightings_ > before) return;
    refuse(argument,
           exists ? "this folder holds no scene"
                  : "this matches no scene, folder or built-in preset" + suggestion(argument, presets));
  }

  /// By name. Those that would share one are all refused.
  std::vector<SuiteScene> scenes() const {
    std::vector<SuiteScene> scenes;
    for (const auto& entry : found_) scenes.push_back(entry.second);
    for (std::size_t i = 1; i < scenes.size(); ++i) {
      if (scenes[i - 1].name != scenes[i].name) continue;
      scenes[i - 1].problem = scenes[i].problem =
          fmt::format("{} and {} would share their goldens; rename one, or give a --root that holds both",
                      scenes[i - 1].path, scenes[i].path);
    }
    return scenes;
  }

  void refuse(const std::string& pattern, std::string message) {
    suite_.unmatched.push_back(
        {.scene = pattern, .verdict = Verdict::unmatched, .message = std::move(message)});
  }

 private:
  enum class Found { by_name, by_search };

  void add_path(const fs::path& path, Found how) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) return add_file(path, how);
    suite_.folders.push_back(canonical_name(path));
    searched_.insert(suite_.folders.back());
    search(path);
  }

  void search(const fs::path& folder) {
    throw_if_interrupted();
    std::error_code error;
    std::set<fs::path> paths;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      if (!entry->path().filename().string().starts_with('.')) paths.insert(entry->path());
    }
    if (error) refuse(folder.string(), "cannot search this folder: " + error.message());
    for (const fs::path& path : paths) {
      if (!fs::is_directory(path, error)) {
        if (lower_case(path.extension().string()) == ".json") add_file(path, Found::by_search);
      } else if (!fs::equivalent(path, goldens_.path(), error) &&
                 searched_.insert(canonical_name(path)).second) {
        search(path);
      }
    }
  }

  void add_file(const fs::path& file, Found how) {
    const std::optional<std::string> name = goldens_.name_of_file(file);
    const std::optional<Value> document = peek_at(file);
    if (document && asks_to_be_skipped(*document)) {
      ++sightings_;
      return skip(file, "its test.skip is true");
    }
    // What has goldens was a scene once, so it must not drop out unnoticed.
    if (how == Found::by_search && document && !is_meant_as_scene(*document) &&
        !(name && goldens_.has_manifest(*name))) {
      return skip(file, "it is not a scene");
    }
    add({name.value_or(file.string()), goldens_.source_of(file), file.string(),
         name ? "" : fmt::format("{} lies outside --root", file.string())});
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
  std::map<std::pair<std::string, std::string>, SuiteScene> found_;  // by name and source
  std::set<fs::path> searched_;                                      // links may lead in a circle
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
  Finder finder(goldens, suite);
  for (const std::string& path : selection.paths) finder.add_argument(path);
  const std::vector<SuiteScene> all = finder.scenes();
  const auto check_matches = [&](const std::string& pattern, std::string_view kind) {
    if (std::ranges::none_of(all, [&](const SuiteScene& scene) { return fits(pattern, scene.name); }))
      finder.refuse(pattern, fmt::format("this {} matches no scene", kind));
  };
  for (const std::string& pattern : selection.filters) check_matches(pattern, "filter");
  for (const std::string& pattern : selection.exclusions) check_matches(pattern, "exclusion");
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
