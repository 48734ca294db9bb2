#include "scene/loader.hpp"

#include <fmt/format.h>

#include "base/request_field.hpp"
#include "base/spelling.hpp"
#include "loops/looping.hpp"
#include "param/codecs.hpp"
#include "scene/assembly.hpp"
#include "scene/corrected_drawing.hpp"
#include "scene/document.hpp"
#include "scene/localization.hpp"
#include "scene/loop_messages.hpp"
#include "scene/self_framing.hpp"
#include "scene/simulation_key.hpp"
#include "scene/target.hpp"
#include "scene/variants.hpp"

namespace fxreel {
namespace {

/// The canvas before any variant applies by itself. Errors in it are reported when the scene is bound.
Vec2 requested_canvas(Value scene, const SceneRequest& request) {
  Diagnostics ignored;
  for (const Override& override : overrides_for(scene, request.variants, request.overrides)) {
    if (override.key.starts_with("canvas")) override.apply_to(scene, ignored);
  }
  Vec2 canvas = SceneSettings().canvas;
  Reader reader(ignored);
  if (const Value* written = scene.find("canvas")) Codec<Vec2>::read(*written, canvas, {}, reader);
  return canvas;
}

Screen screen_for(const ScreenChoice& choice, Vec2 canvas) {
  if (const auto* device = std::get_if<DeviceChoice>(&choice)) {
    return device->device.screen(device->orientation ? device->orientation : orientation_of(canvas));
  }
  if (const auto* size = std::get_if<PixelSize>(&choice)) return {*size, {}};
  return {{static_cast<int>(std::lround(canvas.x)), static_cast<int>(std::lround(canvas.y))}, {}};
}

std::vector<std::string> variants_to_apply(const SceneRequest& request, const Screen& screen) {
  std::vector<std::string> names;
  if (const auto orientation = orientation_of(screen.size.as_vector()))
    names.push_back(name_of(*orientation));
  if (const auto* choice = std::get_if<DeviceChoice>(&request.screen)) {
    // All names of one device give one picture.
    names.insert(names.end(), choice->device.names.begin(), choice->device.names.end());
  }
  names.insert(names.end(), request.variants.begin(), request.variants.end());
  return names;
}

/// The last of the request's variants that is a language, or else the scene's own. The request then names it
/// as its table does, so that a variant of that name applies too.
std::string choose_language(Value& scene, SceneRequest& request, Assets& assets) {
  Diagnostics ignored;  // they are applied again
  for (const Override& override : overrides_for(scene, {}, request.overrides)) {
    if (StringKeys::has_key(override.key)) override.apply_to(scene, ignored);
  }
  std::string chosen;
  const std::vector<std::string> languages =
      request.variants.empty() ? std::vector<std::string>() : language_names_within(scene, assets);
  for (std::string& variant : request.variants) {
    for (const std::string& language : languages) {
      if (is_same_language(variant, language)) chosen = variant = language;
    }
  }
  if (!chosen.empty()) return chosen;
  chosen = Localization(scene, assets, {}).language();
  if (!chosen.empty()) request.variants.insert(request.variants.begin(), chosen);
  return chosen;
}

void check_named_variants(const SceneRequest& request, const std::vector<std::string>& defined,
                          Diagnostics& diagnostics) {
  for (const std::string& name : request.variants) {
    if (std::ranges::find(defined, composed(name)) != defined.end()) continue;
    diagnostics.error(
        {std::make_shared<const Source>(Source{fmt::format("{} ", field::variant) + name, {}, Fault::usage})},
        "", fmt::format("{} has no such variant{}", request.name, suggestion_or_choices(name, defined)));
  }
}

/// The request gains the variant of the scene's language.
LoadedScene load_in_language(SceneRequest request, Assets& assets) {
  const bool names_variants = !request.variants.empty();
  assets.take_recent();  // what was asked for earlier is not this scene's
  assets.take_arrangement();
  assets.take_corrections();
  Diagnostics diagnostics;
  std::optional<Document> document = open_document(request.name, "", assets, diagnostics);
  if (!document) throw InvalidInput(diagnostics);
  // It gave the screen and the rate, so the frames depend on it too.
  if (request.target && request.target->file) assets.document(*request.target->file);
  frame_if_wanted(*document, assets);
  const std::string language = choose_language(document->root, request, assets);
  const Value& root = document->root;

  LoadedScene loaded{.screen = screen_for(request.screen, requested_canvas(root, request))};
  if (names_variants) check_named_variants(request, variant_names_within(root, assets), diagnostics);
  const std::vector<Override> overrides =
      overrides_for(root, variants_to_apply(request, loaded.screen), request.overrides);
  for (const Override& override : overrides) note_respelt_names(override.key, override.value, assets);
  Value expansion;
  Hasher simulation;
  const SceneSurroundings surroundings{
      // A variant may yet change the canvas.
      [&](Vec2 canvas) {
        return std::holds_alternative<CanvasScreen>(request.screen) ? screen_for(request.screen, canvas)
                                                                    : loaded.screen;
      },
      [&](const Screen& screen) { return variants_to_apply(request, screen); }, request.rates,
      [&](Scene& scene, const Value& written, const LayerDirectory& directory) {
        scene.settings.loop = scene.settings.loop || request.loop;
        if (request.snapshots) simulation.add(simulation_key(written)).add(scene.settings.loop ? "loop" : "");
        if (scene.settings.loop) loaded.loop = make_loop(scene, written.where, diagnostics);
        if (loaded.loop) warn_of_obstacles(*loaded.loop, scene, written, directory, diagnostics);
        if (request.keeps_as_written) expansion = written;
      },
      language};
  BoundScene bound = assemble_scene(std::move(*document), overrides, surroundings, assets, diagnostics);
  loaded.scene = std::make_shared<const Scene>(std::move(bound.scene));
  loaded.test = std::move(bound.test);
  loaded.exported = bound.exported;
  if (request.keeps_as_written)
    loaded.as_written = std::make_shared<const SceneAsWritten>(
        SceneAsWritten{std::move(expansion), std::move(bound.cues), std::move(bound.shader_inputs)});
  diagnostics.throw_if_failed();

  const SceneSettings& settings = loaded.scene->settings;
  loaded.screen = surroundings.screen(settings.canvas);
  loaded.stage = stage_for(settings.canvas, settings.fit, loaded.screen);
  loaded.warnings = diagnostics;
  loaded.files = assets.take_recent();
  loaded.arrangement = assets.take_arrangement();
  loaded.snapshots = {request.snapshots ? request.snapshots : std::make_shared<SnapshotStore>(), loaded.scene,
                      simulation.add(loaded.arrangement).finish()};
  note_corrected_drawing(*loaded.scene, assets);
  loaded.corrections = assets.take_corrections();
  return loaded;
}

}  // namespace

LoadedScene load_scene(const SceneRequest& request, Assets& assets) {
  return load_in_language(request, assets);
}

std::vector<std::string> variant_names(const std::string& scene, Assets& assets) {
  Diagnostics ignored;
  const std::optional<Document> document = open_document(scene, "", assets, ignored);
  return document ? variant_names_within(document->root, assets) : std::vector<std::string>();
}

std::vector<std::string> language_names(const std::string& scene, Assets& assets) {
  Diagnostics ignored;
  const std::optional<Document> document = open_document(scene, "", assets, ignored);
  return document ? language_names_within(document->root, assets) : std::vector<std::string>();
}

}  // namespace fxreel
