#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "param/input_files.hpp"
#include "shader/tokens.hpp"

namespace fxreel {

/// The code of one file.
struct ShaderText {
  /// Throws an input `Failure` whose message is the bare reason.
  static ShaderText read(const std::filesystem::path& path, InputFiles& files);
  static ShaderText of(std::string_view bytes, std::shared_ptr<const Source> source);

  std::filesystem::path path() const { return source->name; }

  std::string text;  // UTF-8, but for comments in older encodings
  std::shared_ptr<const Source> source;
};

/// Its tokens with those of the files that it includes, which lie beside it or, for `res://`, in its Godot
/// project. One that cannot be read is an error only if the preprocessor comes to it. Throws `InvalidInput`.
Tokens with_includes(const ShaderText& file, InputFiles& files);

/// The file that an `#include` in a source means.
std::filesystem::path included_path(const Source& source, std::string_view name);

/// The nearest `project.godot` in or above a folder.
std::optional<std::filesystem::path> godot_project_of(const std::filesystem::path& folder);
/// Nothing if it lies in no project. Throws `InvalidInput`.
std::optional<bool> is_in_godot_3_project(const Source& source, InputFiles& files);

}  // namespace fxreel
