#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "base/units.hpp"
#include "param/input_files.hpp"

namespace fxreel {

/// The frames of an Aseprite file or a JSON atlas, and the animations that it names.
struct SpriteSource {
  static constexpr std::string_view words = "a sprite file";
  /// Throws an input `Failure` whose message is the bare reason.
  static SpriteSource load(InputFiles& files, const std::filesystem::path& path);

  struct Frame {
    std::string name;      // may be empty
    PixelSize size;        // with any margins that were trimmed away
    Vec2 pivot{0.5, 0.5};  // fractions from its top left
    std::optional<Seconds> duration;
  };

  enum class Direction { forward, reverse, ping_pong, ping_pong_reverse };

  struct Tag {
    std::string name;
    std::vector<std::size_t> frames;
    Direction direction = Direction::forward;
    int passes = 0;  // when it does not loop; 0 is one, or there and back
  };

  std::vector<Frame> frames;
  std::vector<Tag> tags;
  bool is_from_aseprite = false;  // so it is pixel art, and its frames are one timeline
  Hash key{};                     // of all its files
  /// Premultiplied. It throws as `load` does.
  std::function<Image(std::size_t frame)> draw;
};

/// Whether a file's ending is that of a sprite sheet, rather than of an image.
bool names_a_sprite_sheet(const std::filesystem::path& path);

/// The frames from one to another. Throws such a `Failure` if the sheet lacks them.
SpriteSource::Tag tag_between(std::string name, std::size_t first, std::size_t last, std::size_t frame_count);

/// Copies an image into another with its top left at a pixel, leaving out what falls beyond.
void paste(const Image& image, PixelSize corner, Image& into);

}  // namespace fxreel
