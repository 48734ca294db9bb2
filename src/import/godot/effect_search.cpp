#include "import/godot/effect_search.hpp"

#include <set>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "import/godot/files/project_paths.hpp"
#include "import/godot/files/sections.hpp"
#include "import/godot/nodes/node_kinds.hpp"

namespace fxreel::godot {
namespace {

namespace fs = std::filesystem;

/// The text in quotes after `key=` in a heading.
std::string_view attribute_in(std::string_view heading, std::string_view key) {
  for (std::size_t at = heading.find(key); at != std::string_view::npos; at = heading.find(key, at + 1)) {
    const std::string_view rest = trimmed(heading.substr(at + key.size()));
    if (heading[at - 1] != ' ' || !rest.starts_with('=')) continue;
    const std::string_view value = trimmed(rest.substr(1));
    return value.starts_with('"') ? value.substr(1, value.find('"', 1) - 1)
                                  : value.substr(0, value.find_first_of(" ]"));
  }
  return {};
}

/// The id in `ExtResource("id")` or `ExtResource( 3 )`.
std::string_view linked_id_in(std::string_view text) {
  const std::size_t first = text.find_first_not_of("( \"", text.find('('));
  return first == std::string_view::npos ? "" : text.substr(first, text.find_first_of(") \"", first) - first);
}

/// What can be told of a scene from the starts of its lines.
struct Skimmed {
  struct Link {
    std::string_view path;
    std::string_view uid;
  };

  explicit Skimmed(std::string_view text) {
    for (std::size_t start = 0; start < text.size() && !has_particles;) {
      const std::size_t end = std::min(text.find('\n', start), text.size());
      const std::string_view line = trimmed(text.substr(start, end - start));
      line.starts_with('[') ? take_heading(line) : take_property(line);
      start = end + 1;
    }
  }

  void take_heading(std::string_view line) {
    const std::string_view type = attribute_in(line, "type");
    kind = NodeKind::plain;
    has_points = has_styling = false;
    if (line.starts_with("[node")) {
      kind = kind_of(type);
      has_particles = kind == NodeKind::emitter;
      has_3d = has_3d || kind == NodeKind::spatial;
      if (const std::size_t at = line.find(" instance="); at != std::string_view::npos)
        instanced.insert(linked_id_in(line.substr(at)));
    } else if (line.starts_with("[ext_resource")) {
      externals[attribute_in(line, "id")] = {attribute_in(line, "path"), attribute_in(line, "uid")};
    } else if (type == "ShaderMaterial") {
      shader_materials.insert(attribute_in(line, "id"));
    }
  }

  void take_property(std::string_view line) {
    if (!is_painted(kind)) return;
    const std::string_view key = trimmed(line.substr(0, line.find('=')));
    if (key == "material")
      (line.find("SubResource") != std::string_view::npos ? own_materials : linked_materials)
          .insert(linked_id_in(line));
    has_points = has_points || key == "points";
    has_styling = has_styling || key == "gradient" || key == "width_curve";
    has_styled_line = has_styled_line || (has_points && has_styling);
  }

  bool has_particles = false;
  bool has_3d = false;
  bool has_styled_line = false;
  std::map<std::string_view, Link> externals;
  std::set<std::string_view> instanced;  // these four hold ids
  std::set<std::string_view> shader_materials;
  std::set<std::string_view> own_materials;
  std::set<std::string_view> linked_materials;

  NodeKind kind = NodeKind::plain;  // these three are of the present section
  bool has_points = false;
  bool has_styling = false;
};

class EffectSearch {
 public:
  explicit EffectSearch(fs::path folder) : folder_(std::move(folder)) {}

  bool finds_effect(std::string_view text) {
    const Skimmed scene(text);
    const auto is_own_shader = [&](std::string_view id) { return scene.shader_materials.contains(id); };
    const auto is_linked_shader = [&](std::string_view id) {
      const std::string material = linked_file(scene, id, folder_).second;
      return attribute_in(material.substr(0, material.find(']')).insert(0, " "), "type") == "ShaderMaterial";
    };
    if (finds_particles(scene, folder_, 0)) return true;
    if (scene.has_3d) return false;  // its 2D shaders work on the 3D picture
    return scene.has_styled_line || std::ranges::any_of(scene.own_materials, is_own_shader) ||
           std::ranges::any_of(scene.linked_materials, is_linked_shader);
  }

 private:
  /// Its folder and its text, which is empty if it cannot be read or has been already.
  std::pair<fs::path, std::string> linked_file(const Skimmed& scene, std::string_view id,
                                               const fs::path& from) {
    const auto link = scene.externals.find(id);
    if (link == scene.externals.end()) return {};
    if (!paths_) paths_.emplace(folder_);
    const auto& [path, uid] = link->second;
    const fs::path file = paths_->find(path.empty() ? uid : path, uid, from).lexically_normal();
    const std::string ending = lower_case(file.extension().string());
    if ((ending != ".tscn" && ending != ".tres") || !read_.insert(file).second) return {};
    try {
      return {file.parent_path(), as_utf8(read_file(file, limits::scene_file_bytes)).value_or("")};
    } catch (const Failure&) {
      return {};
    }
  }

  bool finds_particles(const Skimmed& scene, const fs::path& folder, std::size_t depth) {
    return scene.has_particles ||
           (depth < limits::instance_depth && std::ranges::any_of(scene.instanced, [&](std::string_view id) {
              const auto [inner_folder, text] = linked_file(scene, id, folder);
              return finds_particles(Skimmed(text), inner_folder, depth + 1);
            }));
  }

  fs::path folder_;
  std::optional<ProjectPaths> paths_;
  std::set<fs::path> read_;
};

}  // namespace

std::string kind_if_no_effect(std::string_view bytes, const std::shared_ptr<const Source>& source) {
  if (lower_case(fs::path(source->name).extension().string()) == ".tres") return "a Godot resource";
  if (is_binary_resource(bytes) || !lower_case(source->name).ends_with(".tscn")) return "a binary resource";
  const std::string text = as_utf8(bytes).value_or("");
  if (text.find("[gd_scene") == std::string::npos) return "";
  return EffectSearch(source->folder).finds_effect(text) ? "" : "a Godot scene without a 2D effect";
}

}  // namespace fxreel::godot
