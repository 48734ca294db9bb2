#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/assets.hpp"
#include "param/value.hpp"

namespace fxreel {

/// The newest scene format that this release reads.
constexpr int scene_format_version = 1;

/// A scene or a preset as it was written, but with its words composed. The two share one format.
struct Document {
  Value root;                // an object; a file that holds one bare layer is wrapped in a scene
  std::string identity;      // the same for every name of one file
  bool wants_frame = false;  // an engine's effect, which has no canvas yet

  /// Those of its `tags` that are texts.
  std::vector<std::string> tags() const;
};

/// Opens a file or, if there is none of that name, a preset: the user's before a built-in one. The name is a
/// text value, and a file is relative to its source. Reports what is wrong and then returns nothing.
std::optional<Document> open_document(const Value& name, const std::string& path_of_name, Assets& assets,
                                      Diagnostics& diagnostics);

/// Notes a correction if the composed value of a key is or holds a name that was spelt otherwise, since names
/// key randomness.
void note_respelt_names(std::string_view key, const Value& value, InputFiles& files);

std::vector<std::string> built_in_preset_names();
Document built_in_preset(const std::string& name);

}  // namespace fxreel
