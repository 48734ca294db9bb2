#include "job/sheet_plan.hpp"

#include "atlas/atlas_output.hpp"
#include "base/spelling.hpp"
#include "job/common.hpp"
#include "scene/candidates.hpp"
#include "scene/preset_folders.hpp"
#include "scene/scene_files.hpp"

namespace fxreel {

namespace {

namespace fs = std::filesystem;

struct NamedScene {
  std::string name;
  std::string file;
};

/// Each goes by its way from the folder, with its ending only where two would share a name.
std::vector<NamedScene> effects_in(const fs::path& folder, const EventHandler& tell) {
  const FolderSearch::Result found = FolderSearch(fs::path()).below(folder);
  for (const FolderSearch::Unreadable& each : found.unreadable)
    throw Failure(Fault::input, fmt::format("{}: {}", each.folder.string(), each.reason));
  std::vector<fs::path> files;
  std::map<fs::path, int> namesakes;
  for (const Candidate& candidate : candidates_among(found.files)) {
    if (candidate.reason && !candidate.is_quiet)
      tell(event::Note{fmt::format("skipped {}: {}", candidate.file.string(), *candidate.reason)});
    if (!candidate.reason) ++namesakes[fs::path(files.emplace_back(candidate.file)).replace_extension()];
  }
  std::vector<NamedScene> effects;
  for (const fs::path& file : files) {
    const fs::path bare = fs::path(file).replace_extension();
    effects.push_back(
        {composed((namesakes[bare] > 1 ? file : bare).lexically_relative(folder).string()), file.string()});
  }
  return effects;
}

/// Its `export` keys count where the request says nothing.
std::vector<PlannedOutput> plan_effect(RenderRequest request, Assets& assets, const EventHandler& tell) {
  Diagnostics warnings;
  const EventHandler hold = [&](const Event& event) {
    const auto* diagnosed = std::get_if<event::Diagnosed>(&event);
    diagnosed != nullptr ? void(warnings = diagnosed->diagnostics) : tell(event);
  };
  std::vector<PlannedOutput> outputs = plan_scene(request, assets, hold);
  const ExportKeys keys = outputs.front().loaded.exported;
  const SceneOptions asked = request.loading;
  if (keys.fps && !asked.fps && !sets_key(asked, "fps") && asked.targets.empty())
    request.loading.fps = to_string(*keys.fps);
  if (keys.loop && !sets_key(asked, "loop")) request.loading.loop = true;
  if (request.loading != asked) outputs = plan_scene(request, assets, hold);
  tell(event::Diagnosed{warnings});
  return outputs;
}

void check_choices(const SheetOptions& options) {
  const std::set<Engine> engines(options.engines.begin(), options.engines.end());
  if (engines.contains(Engine::godot3) && engines.contains(Engine::godot4))
    refuse_request("{}: godot3 and godot4 would write the same file", field::engine);
  if (engines.size() < options.engines.size()) refuse_request("{}: one is given twice", field::engine);
  if (std::set(options.scales.begin(), options.scales.end()).size() < options.scales.size())
    refuse_request("{}: one is given twice", field::scale);
  if (options.columns && options.max_size)
    refuse_request("give {} or {}, not both", field::columns, field::max_size);
}

}  // namespace

std::vector<double> scales_of(const SheetOptions& options) {
  return options.scales.empty() ? std::vector{1.0} : options.scales;
}

bool sets_key(const SceneOptions& options, std::string_view key) {
  return std::ranges::any_of(options.settings, [key](const std::string& text) {
    return key_and_value(field::set, text).first == key;
  });
}

std::optional<SheetPlan> sheet_plan_of(const RenderRequest& request, const OutputName& output) {
  if (!request.sprite_sheet) return std::nullopt;
  if (output.kind() != OutputKind::still)
    refuse_request("{} {}: a sprite sheet is one .png", field::output, output.text());
  const SheetOptions& asked = *request.sprite_sheet;
  const SceneOptions& loading = request.loading;
  return SheetPlan{{asked.padding.value_or(AtlasLayout().padding), asked.columns, asked.trim, asked.max_size,
                    asked.power_of_two, asked.premultiplied},
                   !loading.size && loading.devices.empty() && loading.targets.empty() && !request.view &&
                       request.choice == FrameOptions()};
}

std::vector<PlannedOutput> plan_sheets(const RenderRequest& request, Assets& assets,
                                       const EventHandler& tell) {
  check_choices(*request.sprite_sheet);
  std::error_code ignored;
  std::vector<NamedScene> scenes =
      fs::is_directory(request.scene, ignored) ? effects_in(request.scene, tell) : std::vector<NamedScene>();
  const bool is_folder = !scenes.empty();
  // A preset's frames may well lie in a folder of its name.
  if (!is_folder && fs::is_directory(request.scene, ignored) &&
      std::ranges::count(preset_names(), lower_case(request.scene)) == 0)
    throw Failure(Fault::input, request.scene + ": this folder holds no scene");
  if (is_folder && request.sprite_sheet->columns)
    refuse_request("{} is for one scene; the frames of a folder are packed", field::columns);
  if (!is_folder) scenes = {{"", request.scene}};

  std::vector<PlannedOutput> sheets;
  Diagnostics errors;
  for (const auto& [name, file] : scenes) {
    RenderRequest single = request;
    single.scene = file;
    single.sprite_sheet->trim = single.sprite_sheet->trim || is_folder;
    try {
      const std::vector<PlannedOutput> outputs = plan_effect(std::move(single), assets, tell);
      if (is_folder && outputs.front().loaded.exported.skip) continue;
      if (sheets.empty()) sheets = outputs;
      for (std::size_t i = 0; i < outputs.size(); ++i) {
        sheets[i].sheet->is_of_folder = is_folder;
        sheets[i].sheet->effects.push_back(
            {is_folder ? name : fs::path(outputs[i].output.text()).stem().string(), file, outputs[i].loaded,
             outputs[i].frames});
      }
    } catch (const InvalidInput& invalid) {
      errors.add(invalid.diagnostics());
    }
  }
  errors.throw_if_failed();
  if (sheets.empty())
    throw Failure(Fault::input, request.scene + R"(: every scene in this folder has "skip" in its "export")");
  for (const PlannedOutput& sheet : sheets) {
    const AtlasOutput trial(sheet.output.text(), request.sprite_sheet->engines,
                            scales_of(*request.sprite_sheet));
  }
  return sheets;
}

}  // namespace fxreel
