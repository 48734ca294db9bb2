#include "scene/assembly.hpp"

#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "loops/looping.hpp"
#include "scene/captions.hpp"
#include "scene/dependencies.hpp"
#include "scene/driver_binding.hpp"
#include "scene/expansion.hpp"
#include "scene/footage_shot.hpp"
#include "scene/layer_directory.hpp"
#include "scene/localization.hpp"
#include "scene/loop_messages.hpp"
#include "scene/scene_times.hpp"
#include "scene/self_framing.hpp"
#include "scene/shot_budget.hpp"
#include "scene/shot_overrides.hpp"
#include "scene/shot_sequence.hpp"
#include "scene/shot_staging.hpp"
#include "scene/sound_checks.hpp"
#include "scene/variants.hpp"

namespace fxreel {
namespace {

/// What a scene takes from the shot that plays it.
struct ShotContext {
  Screen screen;
  FrameRate fps;
  std::int64_t seed = 0;             // of the scenes around it; added to its own
  std::optional<Seconds> until;      // its output time at the shot's end, if the shot has a duration
  std::vector<std::string> lineage;  // the identities of those scenes, outermost first
  Location where;                    // of the shot
  std::string prefix;                // its name and those of the shots around it, each with a slash
  Cues cues;                         // of those scenes, in its own output time
  Localization localization;

  void apply_to(SceneSettings& settings) const {
    settings.fps = fps;
    settings.seed += seed;
  }
};

/// Before binding, which reports what is wrong with them.
SceneSettings settings_in(const Value& scene, const ShotContext* context, SceneTimes& times) {
  SceneSettings settings;
  Table table = table_of(settings);
  Value own = Value::Object{};
  for (const std::string& key : table.keys()) {
    if (const Value* value = scene.find(key)) own.set(key, *value);
  }
  Diagnostics ignored;
  Reader reader(ignored);
  times.serve(reader);
  table.read(own, reader);
  if (context != nullptr) context->apply_to(settings);
  return settings;
}

void set_duration(Value& scene, Seconds duration) {
  scene.set("duration", std::clamp(duration, 0.001, limits::seconds)).where = scene.where;
}

class Assembler {
 public:
  Assembler(const SceneSurroundings& surroundings, Assets& assets)
      : surroundings_(surroundings), assets_(assets) {}

  /// The outermost scene has no context.
  BoundScene assemble(Document document, const std::vector<SceneEdit>& edits, const ShotContext* context,
                      Diagnostics& diagnostics) {
    Value& root = document.root;
    Reader reader(diagnostics, &assets_);
    const Localization localization = localize(root, edits, context, reader);
    const EditRouter router(root, edits, diagnostics);
    Aliases aliases = router.apply_and_expand(root, assets_, diagnostics);
    localization.fill(root, reader);  // what presets and edits have brought
    localization.finish(root);
    if (context == nullptr) surroundings_.rates.apply_to(root, diagnostics);
    if (context != nullptr) budget_.add_scene(root, context->where);
    LayerDirectory directory(root, aliases);
    SceneTimes times(root, directory, context != nullptr ? context->cues : Cues(), diagnostics);
    reader.find_layers_with(std::bind_front(&LayerDirectory::find, &directory));
    times.serve(reader);

    std::vector<SceneShot> shots =
        assemble_shots(document, router, context, localization, times, reader, diagnostics);
    router.check_matches(root, diagnostics);
    if (!shots.empty() && root.find("duration") == nullptr) set_duration(root, shots.back().end);
    if (context != nullptr) {
      // A scene plays on to its shot's end; one that loops goes round again instead.
      const SceneSettings own = settings_in(root, context, times);
      if (!own.loop && context->until > own.duration) set_duration(root, *context->until);
    }

    CaptionTrack captions{captions_of(root, context, times, reader), localization.language()};
    if (root.find("captions") != nullptr) directory = LayerDirectory(root, std::move(aliases));

    BoundScene bound = bind_scene(root, reader, std::move(shots));
    bound.scene.captions = std::move(captions);
    bound.cues = times.cues_delayed_by(0);
    bound.shader_inputs = reader.shader_links().inputs;
    if (context != nullptr) context->apply_to(bound.scene.settings);
    for (SceneLayer& layer : bound.scene.layers)
      layer.full_name = (context != nullptr ? context->prefix : "") + layer.name;
    directory.check_circles(diagnostics);
    times.check_layers(bound.scene);
    if (diagnostics.error_count() == 0) link_layers(bound.scene, directory, reader);
    check_sound_names(bound.scene, root, directory, diagnostics);
    if (diagnostics.error_count() == 0) bind_drivers(bound.scene, directory, reader);
    // A shot that leaves its scene early is a cut that was asked for.
    const bool plays_to_end =
        context == nullptr || !context->until || context->until >= bound.scene.settings.duration;
    if (plays_to_end && diagnostics.error_count() == 0)
      check_sound_fits(bound.scene, root, directory, diagnostics);
    if (context == nullptr && diagnostics.error_count() == 0)
      surroundings_.adapt(bound.scene, root, directory);
    if (context != nullptr && bound.scene.settings.loop && diagnostics.error_count() == 0) {
      const LoopReport report = make_loop(bound.scene, root.where, diagnostics);
      warn_of_obstacles(report, bound.scene, root, directory, diagnostics);
    }
    if (diagnostics.error_count() == 0) directory.check_particles(bound.scene, diagnostics);
    if (diagnostics.error_count() == 0) check_shots(bound.scene, root, diagnostics);
    return bound;
  }

 private:
  /// Adds those that are burnt in to the scene's layers, and gives those for a track.
  std::vector<Caption> captions_of(Value& scene, const ShotContext* context, SceneTimes& times,
                                   Reader& reader) const {
    if (scene.find("captions") == nullptr) return {};
    const SceneSettings own = settings_in(scene, context, times);
    const Screen screen = context != nullptr ? context->screen : surroundings_.screen(own.canvas);
    return add_captions(scene, own, stage_for(own.canvas, own.fit, screen), reader);
  }

  /// Before presets are expanded, so that a control gets the translated text.
  Localization localize(Value& scene, const std::vector<SceneEdit>& edits, const ShotContext* context,
                        Reader& reader) const {
    for (const SceneEdit& edit : edits) {
      if (StringKeys::has_key(edit.override.key)) scene.set(edit.override.key, edit.override.value);
    }
    Localization localization(scene, assets_, context != nullptr ? context->localization : Localization());
    if (!surroundings_.language.empty()) localization.speak(surroundings_.language);
    localization.fill(scene, reader);
    return localization;
  }

  std::vector<SceneShot> assemble_shots(const Document& document, const EditRouter& router,
                                        const ShotContext* outer, const Localization& localization,
                                        SceneTimes& times, Reader& reader, Diagnostics& diagnostics) {
    const Value::List& list = shots_in(document.root);
    if (list.empty()) return {};
    const SceneSettings settings = settings_in(document.root, outer, times);
    const Screen own = outer != nullptr ? outer->screen : surroundings_.screen(settings.canvas);
    ShotContext context{frame_as_screen(settings.canvas, settings.fit, own), settings.fps, settings.seed};
    context.localization = localization;
    if (outer != nullptr) context.lineage = outer->lineage;
    context.lineage.push_back(document.identity);

    ShotSequence sequence(stage_for(settings.canvas, settings.fit, own).frame);
    const Reader::Step in_list(reader, "shots");
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Reader::Step at_shot(reader, i);
      context.where = list[i].where;
      budget_.add_shot(context.where, context.lineage.size() - 1);
      ShotKeys keys;
      table_of(keys).read(list[i], reader);
      SceneShot shot = sequence.begin(shot_name(list[i], i), keys, list[i], reader);
      context.until = keys.duration ? std::optional(keys.from + *keys.duration) : std::nullopt;
      context.cues = times.cues_delayed_by(shot.start - keys.from);
      context.prefix = (outer != nullptr ? outer->prefix : "") + shot.name + '/';
      shot.scene =
          scene_of(list[i], shot.name, keys, router.for_shot(shot.name), context, reader.path(), diagnostics);
      if (shot.scene)
        shot.stage = stage_for(shot.scene->settings.canvas, shot.scene->settings.fit, context.screen);
      sequence.add(std::move(shot), keys, list[i], reader);
    }
    return std::move(sequence).finish();
  }

  /// Null if it cannot be opened.
  std::shared_ptr<const Scene> scene_of(const Value& shot, const std::string& name, const ShotKeys& keys,
                                        const std::vector<SceneEdit>& passed, const ShotContext& context,
                                        const std::string& path, Diagnostics& diagnostics) {
    const Value* played = shot.find("scene");
    std::optional<Document> document =
        played != nullptr ? open(*played, context, path + ".scene", diagnostics) : std::nullopt;
    if (!document) return nullptr;
    std::vector<SceneEdit> edits = edits_for(document->root, shot, keys, context, path, diagnostics);
    edits.insert(edits.end(), passed.begin(), passed.end());

    const std::shared_ptr<const Source> source = document->root.where.source;
    Diagnostics own;  // whose paths start at its root
    auto scene = std::make_shared<const Scene>(assemble(std::move(*document), edits, &context, own).scene);
    std::vector<Diagnostic> found = own.sorted();
    blame_edits(found, edits, *source, name, *scene);
    for (Diagnostic& entry : found) {
      if (played->object() != nullptr && entry.where.source == played->where.source)
        entry.path = path + (entry.path.empty() ? ".scene" : ".scene.") + entry.path;
      diagnostics.add(std::move(entry));
    }
    return scene;
  }

  std::optional<Document> open(const Value& played, const ShotContext& context, const std::string& path,
                               Diagnostics& diagnostics) {
    if (played.object() != nullptr) {
      Document written_in_place{played, ""};
      if (context.until && shots_in(played).empty() && played.find("duration") == nullptr)
        set_duration(written_in_place.root, *context.until);
      return written_in_place;
    }
    if (played.text() == nullptr || played.text()->empty()) {
      diagnostics.error(played.where, path,
                        "expected a file, a preset's name or a scene, found " + summary(played));
      return std::nullopt;
    }
    const std::string key = path_named_by(played).string();
    if (!opened_.contains(key))
      opened_[key] =
          (names_footage(played) ? footage_as_scene : open_document)(played, path, assets_, diagnostics);
    std::optional<Document>& document = opened_[key];
    if (document) frame_if_wanted(*document, assets_);
    if (!document) {
      // Its cause is reported where the file is first named, but this scene must fail too.
      if (diagnostics.error_count() == 0)
        diagnostics.error(played.where, path, "cannot play " + summary(played));
      return std::nullopt;
    }
    if (std::ranges::find(context.lineage, document->identity) == context.lineage.end()) return document;
    diagnostics.error(played.where, path,
                      fmt::format("this is circular: {} would play itself", summary(played)));
    return std::nullopt;
  }

  /// The variants that apply by themselves or by option, those that the shot names, and then its `set`.
  std::vector<SceneEdit> edits_for(const Value& scene, const Value& shot, const ShotKeys& keys,
                                   const ShotContext& context, const std::string& path,
                                   Diagnostics& diagnostics) const {
    std::vector<std::string> names = surroundings_.variants(context.screen);
    const std::vector<std::string> defined = variant_names_in(scene);
    for (const std::string& name : keys.variants) {
      names.push_back(name);
      if (std::ranges::find(defined, name) != defined.end()) continue;
      diagnostics.error(
          shot.find("variants")->where, path + ".variants",
          fmt::format(R"(its scene has no variant "{}"{})", name, suggestion_or_choices(name, defined)));
    }
    std::vector<SceneEdit> edits = as_edits(variant_overrides(scene, names));
    if (const Value* set = shot.find("set"); set != nullptr && set->object() != nullptr) {
      for (const Member& member : *set->object())
        edits.push_back({{member.key, member.value, member.where}, nullptr});
    }
    return edits;
  }

  const SceneSurroundings& surroundings_;
  Assets& assets_;
  ShotBudget budget_;
  std::map<std::string, std::optional<Document>> opened_;
};

}  // namespace

BoundScene assemble_scene(Document document, const std::vector<Override>& overrides,
                          const SceneSurroundings& surroundings, Assets& assets, Diagnostics& diagnostics) {
  return Assembler(surroundings, assets)
      .assemble(std::move(document), as_edits(overrides), nullptr, diagnostics);
}

}  // namespace fxreel
