#pragma once

#include "param/basic_codecs.hpp"
#include "param/named_file.hpp"
#include "sprites/sprite_source.hpp"

namespace fxreel {

/// An image, or a sprite sheet.
struct SpriteFile : ImageFile {
  std::shared_ptr<const SpriteSource> sheet;

  bool is_given() const { return texture || sheet; }
};

template <>
struct Codec<SpriteFile> : BasicCodec<ImageFile> {
  static void read(const Value& value, SpriteFile& out, const Rules& rules, Reader& reader);
  static Value write(const SpriteFile& in, Seconds) { return in.is_given() ? Value(in.name) : Value(); }
};

/// Which animation of a file plays, and how.
struct AnimationChoice {
  std::optional<std::string> name;
  std::optional<double> fps;  // in place of the file's durations
  bool loops = true;
};

/// Frames in the order that they play. All have one size, and their pivots at one place.
struct SpriteAnimation {
  /// An image is one frame. Throws an input `Failure` whose message is the bare reason.
  static SpriteAnimation of(const SpriteFile& file, const AnimationChoice& choice);

  struct Frame {
    std::shared_ptr<const Texture> texture;
    std::size_t number = 0;  // in its file
    Seconds end = 0;
  };

  Seconds length() const { return frames.back().end; }
  /// How many frames have played by a time within its length, with the share of the one that is showing.
  double played_by(Seconds time) const;

  std::vector<Frame> frames;
  Vec2 pivot{0.5, 0.5};  // fractions from the top left
};

}  // namespace fxreel
