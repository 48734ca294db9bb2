#pragma once

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "json/json.hpp"
#include "scene/importing.hpp"
#include "support/import_files.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {

/// `[node]` with its properties. An empty parent makes the root, and an empty type an override.
inline std::string node(std::string_view name, std::string_view type, std::string_view parent = ".",
                        std::string_view properties = "") {
  return fmt::format("[node name=\"{}\"{}{}]\n{}\n", name,
                     type.empty() ? "" : fmt::format(" type=\"{}\"", type),
                     parent.empty() ? "" : fmt::format(" parent=\"{}\"", parent), properties);
}

inline std::string sub_resource(std::string_view type, std::string_view id,
                                std::string_view properties = "") {
  return fmt::format("[sub_resource type=\"{}\" id=\"{}\"]\n{}\n", type, id, properties);
}

inline std::string ext_resource(std::string_view type, std::string_view id, std::string_view path) {
  return fmt::format("[ext_resource type=\"{}\" path=\"{}\" id=\"{}\"]\n", type, path, id);
}

inline std::string root_node(std::string_view properties = "") {
  return node("Root", "Node2D", "", properties);
}

/// A polygon of 20 by 20 from its node's origin.
inline std::string square(std::string_view name, std::string_view parent = ".",
                          std::string_view properties = "") {
  return node(name, "Polygon2D", parent,
              "polygon = PackedVector2Array(0, 0, 20, 0, 20, 20, 0, 20)\n" + std::string(properties));
}

inline std::string tscn(std::string_view sections, int format = 3) {
  return fmt::format("[gd_scene format={}]\n{}", format, sections);
}

class GodotFixture : public testing::Test {
 protected:
  std::string write_scene(std::string_view sections, int format = 3) const {
    return scratch.write("main.tscn", tscn(sections, format));
  }

  /// Two by two: red and green above blue and white.
  void write_quarters(const std::string& name) const {
    Image image({2, 2}, white);
    image.at(0, 0) = red;
    image.at(1, 0) = green;
    image.at(0, 1) = blue;
    scratch.write(name, image);
  }

  static Value imported_file(const std::string& path) {
    Assets assets;
    Diagnostics diagnostics;
    std::optional<OpenedScene> scene = scene_in(contents_of(path), path, assets, diagnostics);
    diagnostics.throw_if_failed();
    return std::move(scene.value().root);
  }
  Value imported(std::string_view sections, int format = 3) const {
    return imported_file(write_scene(sections, format));
  }

  /// Null if there is none.
  static Value layer_in(const Value& holder, std::string_view name) {
    if (holder.text_at("name") == name) return holder;
    for (const char* key : {"layers", "children"}) {
      const Value* list = holder.find(key);
      for (const Value& child : list != nullptr ? *list->list() : Value::List()) {
        if (Value found = layer_in(child, name); !found.is_null()) return found;
      }
    }
    return {};
  }

  /// Whether the value at a path such as "cycle.spans" is this JSON.
  static testing::AssertionResult has(const Value& layer, std::string_view path, std::string_view json) {
    const Value* value = &layer;
    for (const std::string_view key : split(path, '.')) value = value != nullptr ? value->find(key) : nullptr;
    if ((value != nullptr ? *value : Value()) == json_value(json)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << path << " is " << (value != nullptr ? to_json(*value) : "absent");
  }

  /// Its pixel (x, y) is the engine's, on black.
  static Image picture_of_file(const std::string& path, FrameNumber frame = 0) {
    return render(
        load_file(path, {.set = {"canvas=[100,100]", "camera.position=[50,-50]", "background=black"}}),
        frame);
  }
  Image picture(std::string_view sections, FrameNumber frame = 0, int format = 3) const {
    return picture_of_file(write_scene(sections, format), frame);
  }

  std::string messages(std::string_view sections, int format = 3) const {
    return messages_of_file(write_scene(sections, format));
  }

  Scratch scratch;
};

}  // namespace fxreel::test
