#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "param/value.hpp"

namespace fxreel {

/// What a search makes of a file, which it reads once.
struct Candidate {
  std::filesystem::path file;
  /// Why to pass over it: "it is a sprite atlas". Nothing for a damaged one, or a scene with a misspelt key,
  /// so that these fail instead.
  std::optional<std::string> reason;
  bool is_quiet = false;  // a game has thousands like it, so the reason is not told
  Value test;             // its key of that name
};

/// Whether a search should look at a file, by its ending.
bool may_hold_a_scene(const std::filesystem::path& file);

/// A file of any ending, by itself.
Candidate examine(const std::filesystem::path& file);

/// Those of a folder's files that may hold a scene. With a Godot project or an engine's effect among them,
/// they are a game's. Its shaders then serve its scenes, and its JSON is data unless it is plainly a scene.
std::vector<Candidate> candidates_among(std::span<const std::filesystem::path> files);

}  // namespace fxreel
