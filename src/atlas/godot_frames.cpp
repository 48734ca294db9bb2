#include <fmt/ranges.h>

#include "atlas/atlas_files.hpp"
#include "base/text.hpp"

namespace fxreel {

namespace {

std::string godot_string(const std::string& text) {
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace

AtlasFile godot_sprite_frames(const Atlas& atlas, const AtlasNames& names, Engine engine) {
  const bool is_four = engine == Engine::godot4;
  const auto id = [is_four](std::size_t number) {
    return is_four ? fmt::format("\"{}\"", number) : std::to_string(number);
  };
  std::string resources;
  for (std::size_t page = 0; page < atlas.pages.size(); ++page) {
    resources += fmt::format("[ext_resource type=\"{}\" path={} id={}]\n", is_four ? "Texture2D" : "Texture",
                             godot_string(names.image(page)), id(page + 1));
  }

  std::size_t count = 0;
  std::vector<std::string> animations;
  for (const Atlas::Entry& entry : atlas.entries) {
    const Animation& animation = *entry.animation;
    const PixelRect cell = animation.centered_cell();
    const std::vector<int> ticks = animation.ticks();
    std::vector<std::string> frames;
    for (std::size_t i = 0; i < entry.regions.size(); ++i) {
      const auto& [name, page, place, box] = entry.regions[i];
      resources += fmt::format(
          "\n[sub_resource type=\"AtlasTexture\" id={}]\natlas = ExtResource({})\nregion = Rect2({}, {}, {}, "
          "{})\nmargin = Rect2({}, {}, {}, {})\n",
          id(++count), id(page + 1), place.x, place.y, place.width, place.height, box.x - cell.x,
          box.y - cell.y, cell.width - box.width, cell.height - box.height);
      const std::string texture = fmt::format("SubResource({})", id(count));
      if (is_four) {
        frames.push_back(fmt::format("{{\n\"duration\": {}.0,\n\"texture\": {}\n}}", ticks[i], texture));
      } else {
        frames.insert(frames.end(), static_cast<std::size_t>(ticks[i]), texture);
      }
    }
    animations.push_back(
        fmt::format("{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": {}{},\n\"speed\": {:.6f}\n}}",
                    fmt::join(frames, ", "), animation.loops, is_four ? "&" : "",
                    godot_string(animation.name), animation.ticks_a_second()));
  }
  return {names.stem + ".tres", fmt::format("[gd_resource type=\"SpriteFrames\" load_steps={} "
                                            "format={}]\n\n{}\n[resource]\nanimations = [{}]\n",
                                            atlas.pages.size() + count + 1, is_four ? 3 : 2, resources,
                                            fmt::join(animations, ", "))};
}

AtlasFile godot_import_settings(const std::string& image) {
  return {image + ".import",
          "[remap]\n\nimporter=\"texture\"\n\n[params]\n\nprocess/fix_alpha_border=false\n"};
}

}  // namespace fxreel
