#include <fmt/format.h>

#include <set>

#include "base/text.hpp"
#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/background.hpp"
#include "import/godot/effect_search.hpp"
#include "import/godot/layer_tree.hpp"
#include "import/godot/nodes/inherited_look.hpp"
#include "import/godot/nodes/node_kinds.hpp"
#include "import/godot/noted_properties.hpp"
#include "import/godot/particles/process.hpp"

namespace fxreel {
namespace godot {
namespace {

const std::vector<std::string_view>& godot_endings() {
  static const std::vector<std::string_view> all{".tscn", ".tres", ".scn", ".res"};
  return all;
}

bool is_godot_file(const ParsedFile& file) {
  if (file.format != FileFormat::text) return false;
  const std::filesystem::path name = file.root.where.source->name;
  return std::ranges::count(godot_endings(), lower_case(name.extension().string())) > 0;
}

std::string kind_beside_effects(const ParsedFile& file) {
  return kind_if_no_effect(*file.root.text(), file.root.where.source);
}

/// A process material on an emitter as the editor makes one, but with enough particles to judge it by.
std::unique_ptr<SceneNode> emitter_for(const Document& document) {
  const Object::Shared& material = document.resource();
  if (!is_process_material(*material))
    refuse_at(document.where(),
              fmt::format("this is a resource of the type {}, not a scene or a particles' process material",
                          summary(material->type)));
  auto emitter = std::make_shared<Object>();
  emitter->generation = material->generation;
  emitter->type = emitter->key_for("Particles2D", "GPUParticles2D");
  emitter->where = document.where();
  emitter->set("amount", {64.0, document.where()});
  emitter->set("process_material", {material, document.where()});
  auto node = std::make_unique<SceneNode>();
  node->name = std::filesystem::path(document.where().source->name).stem().string();
  node->object = std::move(emitter);
  return node;
}

void warn_of_omissions(const SceneNode& root, const Timeline& timeline, const ImportContext& context) {
  std::set<std::string> undrawn;
  Location first_undrawn;
  for (const SceneNode* node : root.subtree()) {
    const Object& saved = *node->object;
    const NodeKind kind = kind_of(saved.type);
    if (kind == NodeKind::spatial) context.warn(saved.where, "3D nodes are not drawn");
    if (kind == NodeKind::undrawn && InheritedLook::of(*node, 0, timeline).is_visible) {
      if (undrawn.empty()) first_undrawn = saved.where;
      undrawn.insert(saved.type);
    }
    if (saved.type == "CanvasGroup" && saved.has("material"))
      context.warn(saved.place_of("material"), "the material of a CanvasGroup is left out");
    if (saved.flag("clip_children"))
      context.warn(saved.place_of("clip_children"), "clip_children is ignored");
    const Variant* script = saved.find("script");
    const auto* link = script != nullptr ? script->as<Variant::Link>() : nullptr;
    if (link != nullptr && !link->resolver->exists(*link))
      context.warn(script->where, fmt::format("the script {} is missing; scripts never run here",
                                              link->resolver->written_path(*link)));
  }
  if (!undrawn.empty())
    context.warn(first_undrawn,
                 listed(std::vector(undrawn.begin(), undrawn.end()), "and") + " nodes are not drawn");
}

Value scene_of_nodes(const ParsedFile& file, const ImportContext& context) {
  const std::shared_ptr<const Source>& source = file.root.where.source;
  Project project(source->folder, context);
  Document& document = project.open(*file.root.text(), source);
  const std::unique_ptr<SceneNode> root =
      document.resource() ? emitter_for(document) : tree_of(document, context);
  const Timeline timeline(*root);
  warn_of_omissions(*root, timeline, context);
  reveal_effect(*root, timeline);
  const Emissions emissions = emissions_of(*root, timeline);
  const Stage stage{timeline, project.settings(), context, duration_of(*root, emissions, timeline)};
  Value top = top_layer_of(*root, emissions, stage);
  if (top.text_at("type") == "group" && list_at(top, "children").empty())
    context.warn(document.where(), "this scene has no 2D particles, sprites or shapes to draw");
  Value scene = Value::Object{{"version", 1},
                              {"duration", stage.duration},
                              {"step_rate", 60},
                              {"background", to_short_hex(background_for(*root, stage))},
                              {"layers", Value::List{std::move(top)}}};
  note_properties(*root, timeline, context.files);
  return located(std::move(scene), document.where());
}

/// Many nodes and instances give the same warning, and the first place is enough.
Value scene_of_godot_file(const ParsedFile& file, const Value& /*own*/, const ImportContext& context) {
  Diagnostics found;
  Value scene = scene_of_nodes(file, {context.files, context.parse_json, found});
  std::set<std::string> said;
  for (Diagnostic& entry : found.sorted()) {
    if (said.insert(entry.message).second) context.diagnostics.add(std::move(entry));
  }
  return scene;
}

}  // namespace
}  // namespace godot

Importer godot_importer() {
  return {"a Godot scene",
          godot::godot_endings(),
          false,
          godot::is_godot_file,
          godot::scene_of_godot_file,
          godot::kind_beside_effects,
          true};
}

}  // namespace fxreel
