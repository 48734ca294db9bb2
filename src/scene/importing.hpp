#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "import/importer.hpp"
#include "param/reader.hpp"

// Where the files of other tools enter a scene.

namespace fxreel {

struct OpenedScene {
  Value root;
  bool wants_frame = false;
};

/// A scene as it is written or, for an importable file, as it would be. Reports what is wrong.
std::optional<OpenedScene> scene_of(ParsedFile file, const Value& own, InputFiles& files,
                                    Diagnostics& diagnostics);
std::optional<OpenedScene> scene_in(std::string_view bytes, const std::filesystem::path& file,
                                    InputFiles& files, Diagnostics& diagnostics);

/// An `emitter` laid over the system that its `file` names. Nothing for any other layer, or after an error.
/// Only a layer at the top takes the file's position.
std::optional<Value> with_emitter_file(const Value& layer, bool at_top, Reader& reader);

std::shared_ptr<const Source> source_of_file(const std::filesystem::path& file);

}  // namespace fxreel
