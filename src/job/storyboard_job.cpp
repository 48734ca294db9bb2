#include "job/storyboard_job.hpp"

#include "base/files.hpp"
#include "job/common.hpp"
#include "job/output_names.hpp"
#include "job/scene_loading.hpp"
#include "job/variant_outputs.hpp"
#include "preview/storyboard.hpp"
#include "scene/text_in_view.hpp"

namespace fxreel {

namespace {

/// Those that were asked for, or else the scene's own and one for each orientation that it has a variant for.
std::vector<std::pair<std::string, SceneRequest>> screens_for(const StoryboardRequest& request,
                                                              Assets& assets) {
  std::vector<std::pair<std::string, SceneRequest>> screens;
  for (SceneRequest& each : scene_requests(request.scene, request.loading))
    screens.emplace_back(
        each.target ? each.target->label() : device_label(request.loading, each).value_or(""),
        std::move(each));
  if (!std::holds_alternative<CanvasScreen>(screens.front().second.screen)) return screens;

  const std::vector<std::string> variants = variant_names(request.scene, assets);
  const PixelSize own = load_scene(screens.front().second, assets).screen.size;
  const PixelSize turned{own.height, own.width};
  const std::optional<Orientation> other = orientation_of(turned.as_vector());
  if (!other || std::ranges::count(variants, name_of(*other)) == 0) return screens;
  screens.front().first = name_of(*orientation_of(own.as_vector()));
  screens.emplace_back(name_of(*other), screens.front().second).second.screen = turned;
  return screens;
}

}  // namespace

StoryboardResult run_storyboard(const StoryboardRequest& request, const JobContext& context,
                                const EventHandler& tell) {
  const JobContext::Binding bound(context);
  if (!lower_case(request.output).ends_with(".png")) refuse_value(field::output, "a .png", request.output);
  refuse_placeholders(field::output, request.output);
  Assets assets;
  std::vector<std::string> variants = request.each_variant.empty()
                                          ? language_names(request.scene, assets)
                                          : variants_meant_by(request.each_variant, request.scene, assets);
  if (variants.empty()) variants = {""};

  std::vector<SceneRequest> requests;
  std::vector<StoryboardRow> rows;
  for (const auto& [screen, base] : screens_for(request, assets)) {
    for (const std::string& variant : variants) {
      SceneRequest& each = requests.emplace_back(base);
      if (!variant.empty()) each.variants.push_back(variant);
      rows.push_back({std::string(trimmed(fmt::format("{}\n{}", variant, replace_all(screen, ":", "\n"))))});
    }
  }
  std::vector<LoadedScene> scenes = load_scenes(requests, assets, tell);
  if (assets.files().contains(canonical_name(request.output)))
    refuse_request("{} {}: this would overwrite a file that the scene reads", field::output, request.output);
  check_writable(request.output);

  StoryboardResult result;
  Diagnostics strays;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].loaded = std::move(scenes[i]);
    warn_of_stray_text(rows[i].loaded, result.rows.emplace_back(replace_all(rows[i].label, "\n", " ")),
                       strays);
  }
  tell(event::Diagnosed{strays});
  result.shots =
      write_storyboard(std::filesystem::path(request.scene).stem().string(), rows, request.drawing.level(),
                       *make_renderer(request.drawing, tell), request.output);
  return result;
}

}  // namespace fxreel
