#pragma once

#include <dirent.h>

#include <optional>

#include "base/handle.hpp"
#include "golden/manifest.hpp"

namespace fxreel {

inline void close_folder(DIR* folder) { closedir(folder); }
using FolderLock = Handle<DIR, close_folder>;

/// The folder of goldens: SCENE/manifest.json and SCENE/DEVICE/FRAME.png.
class GoldenFolder {
 public:
  /// Scenes are named from `root`; without one, from the nearest folder that holds both them and the goldens.
  /// Throws a usage `Failure` if either is there and is no folder.
  GoldenFolder(std::filesystem::path folder, const std::optional<std::filesystem::path>& root);

  const std::filesystem::path& path() const { return folder_; }

  /// SCENE for a file, which depends only on where it and this folder lie. Nothing if it is outside the root.
  /// Its accents are spelt as in the goldens that are there.
  std::optional<std::string> name_of_file(const std::filesystem::path& file) const;
  static std::string name_of_preset(const std::string& preset) { return "built-in/" + preset; }

  /// What a manifest keeps to tell whose it is: the way from the root, or from here, to the file.
  std::string source_of(const std::filesystem::path& file) const;
  static std::string source_of_preset(const std::string& preset) { return "built-in:" + preset; }
  /// Nothing for a built-in preset.
  std::optional<std::filesystem::path> file_of(const std::string& source) const;

  /// From this folder.
  static std::filesystem::path image_file(const std::string& scene, const std::string& device,
                                          FrameNumber frame);
  /// Nothing if there is no such file. Throws an input `Failure` whose message is the bare reason.
  std::optional<Image> read_image(const std::filesystem::path& file) const;

  bool has_manifest(const std::string& scene) const;
  /// Empty if there is none. Throws an input `Failure`.
  Manifest read_manifest(const std::string& scene) const;
  void write_manifest(const std::string& scene, const Manifest& manifest) const;
  /// Makes the scene's folder, and keeps other updates out of it for as long as the result lives.
  /// Where the file system has no locks, it does not.
  FolderLock lock(const std::string& scene) const;
  /// Those with a manifest, sorted.
  std::vector<std::string> recorded_scenes() const;

  /// Removes a file, and the folders above it that this leaves empty. Throws an output `Failure`.
  void remove(const std::filesystem::path& file) const;
  static std::filesystem::path manifest_file(const std::string& scene);

 private:
  std::filesystem::path folder_;  // as typed
  std::filesystem::path anchor_;  // canonical: the root, or else the folder
  bool has_root_;
};

}  // namespace fxreel
