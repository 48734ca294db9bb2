#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "atlas/atlas_files.hpp"
#include "base/files.hpp"

namespace fxreel {

/// The files of a sprite sheet at all its scales. They appear together, and replace only those of an earlier
/// one: the first page's JSON lists the others.
class AtlasOutput {
 public:
  /// `path` is the first page's. Throws a usage `Failure` if its data would replace another file.
  AtlasOutput(std::filesystem::path path, std::vector<Engine> engines, std::span<const double> scales);

  /// For each scale in turn.
  void add(const Atlas& atlas);
  /// Also removes the earlier one's files that this has no use for. Gives the paths of its own.
  std::vector<std::filesystem::path> commit();

 private:
  void claim(const std::string& name) const;
  void write(const AtlasFile& file);

  std::filesystem::path path_;
  std::vector<Engine> engines_;
  std::vector<AtlasNames> names_;  // by scale
  std::size_t added_ = 0;
  std::set<std::string> earlier_;
  Value first_data_;
  std::vector<std::pair<std::string, std::unique_ptr<AtomicFile>>> files_;
};

}  // namespace fxreel
