#pragma once

#include "import/godot/files/object.hpp"

// The syntax that scenes, resources, `project.godot` and `.import` files share. These throw `InvalidInput`.

namespace fxreel::godot {

/// `[tag key=value ...]` and the `key = value` lines under it. Lines before any heading have no tag.
struct Section {
  std::string tag;
  Object heading;
  Object body;
};

/// Links are given to `resolver`, which may be null and must outlive them.
std::vector<Section> parse_sections(std::string_view bytes, const std::shared_ptr<const Source>& source,
                                    LinkResolver* resolver);

/// The same for a scene or a resource: it also checks the `gd_scene` or `gd_resource` section, puts that
/// first, and gives each object its generation.
std::vector<Section> parse_resource_file(std::string_view bytes, const std::shared_ptr<const Source>& source,
                                         LinkResolver* resolver);

/// Whether a file is a scene or a resource in the engine's binary format.
bool is_binary_resource(std::string_view bytes);

/// An `id`, which is a number in Godot 3 and a text in Godot 4.
std::string id_in(const Variant& value);

}  // namespace fxreel::godot
