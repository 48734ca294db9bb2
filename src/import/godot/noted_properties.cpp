#include "import/godot/noted_properties.hpp"

#include <fmt/ranges.h>

#include <set>

#include "base/hash.hpp"
#include "import/godot/nodes/node_kinds.hpp"
#include "import/godot/nodes/placement.hpp"

namespace fxreel::godot {
namespace {

constexpr std::size_t deepest_noted_resource = 6;
constexpr std::size_t most_notes_of_a_node = 2'000;

bool is_only_for_the_editor(std::string_view key) {
  return key.starts_with("metadata/") || key == "__meta__" || key == "script" ||
         key == "editor_description" || key == "resource_name" || key == "resource_path" ||
         key.ends_with("/imported");
}

std::string digest_of(std::string_view bytes, std::string_view what) {
  return fmt::format("{} ({})", what, to_string(Hasher().add(bytes).finish()).substr(0, 8));
}

/// Empty for a dictionary or a resource of the same file, whose own properties tell.
std::string text_of_variant(const Variant& value) {
  constexpr std::size_t longest = 200;
  std::string text;
  if (const auto* flag = value.as<bool>()) text = *flag ? "true" : "false";
  if (const auto* number = value.as<double>()) text = fmt::format("{}", *number);
  if (const auto* words = value.as<std::string>()) text = '"' + *words + '"';
  if (const auto* numbers = value.as<Variant::Numbers>())
    text = fmt::format("({})", fmt::join(**numbers, ", "));
  if (const auto* bytes = value.as<Variant::Bytes>()) text = digest_of(**bytes, "bytes");
  if (const auto* link = value.as<Variant::Link>()) text = link->resolver->written_path(*link);
  if (const auto* items = value.as<Variant::List>()) {
    std::vector<std::string> parts;
    for (const Variant& item : **items) parts.push_back(text_of_variant(item));
    std::erase(parts, "");
    if (!parts.empty()) text = fmt::format("[{}]", fmt::join(parts, ", "));
  }
  return text.size() > longest ? digest_of(text, "a long value") : text;
}

class PropertyNotes {
 public:
  PropertyNotes(std::string owner, InputFiles& files) : owner_(std::move(owner)), files_(files) {}

  void add(const Object& object, const std::string& prefix, std::size_t depth) {
    for (const auto& [key, value] : object.properties()) {
      if (!is_only_for_the_editor(key)) add(value, prefix + key, depth);
    }
  }

  void add(const Variant& value, const std::string& name, std::size_t depth) {
    if (++count_ > most_notes_of_a_node) return;
    if (const std::string text = text_of_variant(value); !text.empty())
      files_.note_property(value.where.source->name, owner_, name, text);
    if (depth >= deepest_noted_resource) return;
    const auto* link = value.as<Variant::Link>();
    if (const Object::Shared inner = link != nullptr ? link->resolver->peek(*link) : value.as_object())
      add(*inner, name + ".", depth + 1);
    if (const auto* items = value.as<Variant::List>()) {
      for (std::size_t i = 0; i < (*items)->size(); ++i) {
        const Variant& item = (**items)[i];
        if (item.as<Variant::Inline>() != nullptr || item.as<Variant::Link>() != nullptr)
          add(item, fmt::format("{}[{}]", name, i), depth + 1);
      }
    }
  }

 private:
  std::string owner_;
  InputFiles& files_;
  std::size_t count_ = 0;
};

}  // namespace

void note_properties(const SceneNode& root, const Timeline& timeline, InputFiles& files) {
  std::set<const SceneNode*> shaping;
  for (const SceneNode* node : root.subtree()) {
    if (kind_of(node->type()) < NodeKind::emitter) continue;
    for (; node != nullptr; node = carrier_of(*node)) shaping.insert(node);
  }
  for (const SceneNode* node : shaping) PropertyNotes(node->path(), files).add(*node->object, "", 0);
  for (const Timeline::Played& played : timeline.played()) {
    PropertyNotes notes(played.player->path(), files);
    for (const char* key : {"autoplay", "speed_scale", "playback_speed", "root_node"}) {
      if (const Variant* value = played.player->object->find(key)) notes.add(*value, key, 0);
    }
    notes.add(*played.animation, played.name + ".", 0);
  }
}

}  // namespace fxreel::godot
