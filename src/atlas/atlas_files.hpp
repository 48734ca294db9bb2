#pragma once

#include <fmt/format.h>
#include <string>
#include <vector>

#include "atlas/atlas.hpp"
#include "param/value.hpp"

namespace fxreel {

// The files that describe an atlas to an engine. Each lies beside the pages.

/// pixi and Phaser read TexturePacker's JSON, which every atlas has.
enum class Engine { pixi, phaser, godot3, godot4, libgdx, cocos };
constexpr std::string_view names_of(Engine) { return "pixi phaser godot3 godot4 libgdx cocos"; }

struct AtlasNames {
  std::string page(std::size_t index, std::string_view own_ending) const {
    return fmt::format("{}{}{}", stem, index == 0 ? "" : fmt::format("-{}", index + 1), own_ending);
  }
  std::string image(std::size_t index) const { return page(index, ending); }

  std::string stem;
  std::string ending = ".png";  // in the user's case
  double scale = 1;
};

struct AtlasFile {
  std::string name;
  std::string bytes;
};

/// TexturePacker's "JSON (hash)", for each page. The first also has the animations.
std::vector<Value> texture_packer_data(const Atlas& atlas, const AtlasNames& names);
/// `SpriteFrames`, in the text format of Godot 3 or 4.
AtlasFile godot_sprite_frames(const Atlas& atlas, const AtlasNames& names, Engine engine);
/// Keeps Godot from painting over clear pixels, which hold the light of a premultiplied page.
AtlasFile godot_import_settings(const std::string& image);
AtlasFile libgdx_atlas(const Atlas& atlas, const AtlasNames& names);
/// The frames of each page, and the animations.
std::vector<AtlasFile> cocos_plists(const Atlas& atlas, const AtlasNames& names);

}  // namespace fxreel
