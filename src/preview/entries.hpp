#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "preview/highlight.hpp"

namespace fxreel {

/// One variation of one scene, and its pictures.
struct GalleryCell {
  std::vector<std::string> errors;  // with any, the rest means nothing
  std::string stem;                 // of its files, from the gallery's folder
  Hash scene_key{};                 // of the program, the options and every file that it reads
  std::string driver;               // the fingerprint of the one that draws it
  SceneSettings settings;
  PixelSize screen;  // of its stills, before a draft halves it
  Rect frame;
  Highlight highlight;
  bool has_loop = false;

  bool broken() const { return !errors.empty(); }
  /// On the scene's own background.
  std::string still_file() const { return stem + ".png"; }
  /// These two have none.
  std::string cutout_file() const { return stem + ".alpha.png"; }
  std::string loop_file() const { return stem + ".webp"; }
  /// Of all that its highlight depends on.
  Hash survey_key() const;
  /// Of all that its pictures depend on.
  Hash key() const;
};

/// A scene, a preset or an importable file in a gallery.
struct GalleryEntry {
  std::string source;    // what `render` takes for it
  std::string name;      // a file's, without `.json`
  std::string folder;    // as it was typed; empty for a preset
  std::string identity;  // the same in every run, wherever that starts
  std::string description;
  std::vector<std::string> tags;
  std::vector<std::string> errors;  // that keep it from having cells
  Diagnostics warnings;
  std::vector<GalleryCell> cells;

  /// Its own and its cells', each once.
  std::vector<std::string> all_errors() const;
};

struct GalleryFinds {
  std::vector<GalleryEntry> entries;
  std::vector<std::string> skipped;         // "file: reason"
  std::set<std::filesystem::path> watched;  // the folders and files in which a scene may yet appear
};

/// Takes files, folders, patterns and presets' names; none stands for every preset. What matches nothing
/// becomes an entry with an error. Of several paths, which a shell may have made of a pattern, those that
/// hold no scene are skipped.
GalleryFinds find_entries(std::span<const std::string> paths, const std::filesystem::path& output);

/// Lower-case ASCII that is safe in a path, an address and a shell.
std::string slug_of(std::string_view name);

}  // namespace fxreel
