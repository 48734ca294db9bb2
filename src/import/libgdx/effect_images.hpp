#pragma once

#include <map>

#include "import/engines/hose_scene.hpp"
#include "import/engines/nearby_files.hpp"
#include "import/libgdx/atlas.hpp"

namespace fxreel::libgdx {

struct Sprite {
  ParticleImage image;
  bool is_pixel_art = false;
};

/// Finds the images of one effect, as files or in atlases.
class EffectImages {
 public:
  EffectImages(const Location& where, const ImportContext& context)
      : context_(context), nearby_(where, context.files) {}

  /// Nothing, with a warning, if it is nowhere. Throws `InvalidInput` if it is there but cannot be read.
  std::optional<Sprite> find(const Value& path, bool premultiplied);

 private:
  std::optional<Sprite> search(const Value& path, bool premultiplied);
  Sprite from_file(const Value& name, bool premultiplied);
  const Region* region_for(const Value& path);
  const Image& pixels_of(const Value& name);

  const ImportContext& context_;
  NearbyFiles nearby_;
  std::map<std::pair<std::string, bool>, std::optional<Sprite>> found_;
  std::optional<std::vector<Value>> atlas_names_;
  std::map<std::string, std::vector<Region>> atlases_;
  std::map<std::filesystem::path, Image> pixels_;
  std::size_t embedded_bytes_ = 0;  // of addresses, for each use
};

}  // namespace fxreel::libgdx
