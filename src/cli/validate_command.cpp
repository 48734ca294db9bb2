#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/event_printer.hpp"
#include "cli/shared_options.hpp"
#include "json/json.hpp"
#include "scene/candidates.hpp"
#include "scene/preset_folders.hpp"
#include "scene/scene_files.hpp"
#include "scene/text_in_view.hpp"

namespace fxreel {
namespace {

constexpr Option scenes_option{"SCENE", "", Option::Count::at_least_one,
                               "Scene files, folders of them, or presets' names or files"};

/// The arguments, with the scenes that a folder holds in its place.
std::vector<std::string> scenes_named_by(const Arguments& arguments, Diagnostics& diagnostics) {
  const auto refuse = [&diagnostics](const std::filesystem::path& folder, const std::string& reason) {
    diagnostics.error({std::make_shared<const Source>(Source{folder.string()})}, "", reason);
  };
  std::vector<std::string> scenes;
  for (const std::string& path : arguments.all(scenes_option)) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) {
      scenes.push_back(path);
      continue;
    }
    const FolderSearch::Result found = FolderSearch(std::filesystem::path()).below(path);
    for (const FolderSearch::Unreadable& folder : found.unreadable) refuse(folder.folder, folder.reason);
    const std::size_t before = scenes.size();
    for (const Candidate& candidate : candidates_among(found.files)) {
      if (!candidate.reason) scenes.push_back(candidate.file.string());
      if (candidate.reason && !candidate.is_quiet && !arguments.has(option::quiet))
        print_message(fmt::format("skipped {}: {}", candidate.file.string(), *candidate.reason));
    }
    if (scenes.size() > before) continue;
    // A preset's frames may well lie in a folder of its name.
    if (std::ranges::count(preset_names(), lower_case(path)) > 0) {
      scenes.push_back(path);
    } else {
      refuse(path, "this folder holds no scene");
    }
  }
  return scenes;
}

/// Checks the scene as it is asked for, and then under each of its variants. `as_asked` keeps the first.
Diagnostics check(const SceneRequest& request, LoadedScene& as_asked) {
  Assets assets;
  Diagnostics diagnostics;
  std::set<std::string> told;
  const auto load = [&](const SceneRequest& variation) {
    try {
      const LoadedScene loaded = load_scene(variation, assets);
      diagnostics.add(loaded.warnings);
      // What strays in the scene itself is not told again for each variant.
      Diagnostics strays;
      warn_of_stray_text(loaded, "", strays);
      for (Diagnostic stray : strays.sorted()) {
        if (told.contains(to_string(stray))) continue;
        if (&variation == &request) told.insert(to_string(stray));
        if (&variation != &request)
          stray.message = fmt::format("in {}, {}", variation.variants.back(), stray.message);
        diagnostics.add(std::move(stray));
      }
      if (&variation != &request) return;
      check_for_target(request, loaded, diagnostics);
      as_asked = loaded;
    } catch (const InvalidInput& invalid) {
      diagnostics.add(invalid.diagnostics());
    }
  };
  load(request);
  for (const std::string& variant : variant_names(request.name, assets)) {
    SceneRequest variation = request;
    variation.variants.push_back(variant);
    load(variation);
  }
  return diagnostics;
}

Value as_json(const std::string& scene, const Diagnostics& diagnostics) {
  Value::List messages;
  for (const Diagnostic& entry : diagnostics.sorted()) {
    messages.emplace_back(Value::Object{{"severity", entry.severity == Severity::error ? "error" : "warning"},
                                        {"file", entry.where.source ? entry.where.source->name : scene},
                                        {"line", entry.where.line},
                                        {"column", entry.where.column},
                                        {"path", entry.path},
                                        {"message", entry.message}});
  }
  return Value::Object{{"scene", scene}, {"valid", diagnostics.error_count() == 0}, {"messages", messages}};
}

Outcome run_validate(const Arguments& arguments) {
  const JobContext::Binding bound(job_context_of(arguments));
  const EventHandler tell = EventPrinter(arguments);
  const bool json = arguments.has(option::json);
  Diagnostics all;
  Value::List results;
  for (const std::string& scene : scenes_named_by(arguments, all)) {
    Diagnostics diagnostics;
    LoadedScene loaded;
    for (const SceneRequest& request : scene_requests(arguments, scene))
      diagnostics.add(check(request, loaded));
    tell_of_loop(loaded, tell);
    all.add(diagnostics);
    results.push_back(with_loop(as_json(scene, diagnostics), loaded));
    if (diagnostics.error_count() == 0 && !json && !arguments.has(option::quiet))
      print_result(fmt::format("{}: ok\n", scene));
  }
  if (json) print_result(to_json(Value::Object{{"valid", all.error_count() == 0}, {"scenes", results}}));
  flush_results();
  all.throw_if_failed();
  print_diagnostics(all);
  return Outcome::done;
}

}  // namespace

Command validate_command() {
  return {"validate",
          "Load and check scenes, with all their variants and images, without GL",
          {"effects", "scene.json --json"},
          with_scene_options({scenes_option}),
          run_validate};
}

}  // namespace fxreel
