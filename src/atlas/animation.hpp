#pragma once

#include <string>
#include <vector>

#include "base/frame_rate.hpp"
#include "base/image.hpp"

namespace fxreel {

/// What an engine must do to blend an effect as fxreel does.
enum class SpriteBlend {
  normal,
  add,           // it is all light
  premultiplied  // it has light and matter, which only premultiplied alpha can tell apart
};
constexpr std::string_view names_of(SpriteBlend) { return "normal add premultiplied"; }

/// An effect as frames of one size.
struct Animation {
  /// Without its clear margins, but for one pixel all round, so that a filtered edge fades out as it did.
  struct Frame {
    static Frame trimmed(FrameNumber number, const Image& whole);

    FrameNumber number = 0;
    Image image;    // premultiplied; it has no pixels if the frame is empty
    PixelRect box;  // in the cell
  };

  /// The least that holds all of its frames.
  PixelRect used_part() const;
  /// Makes a part of the cell the whole of it.
  void crop_to(const PixelRect& part);
  void drop_empty_ends();
  SpriteBlend blend() const;

  /// When each frame starts and the last one ends, in frames from the first. The last is as long as the one
  /// before.
  std::vector<FrameNumber> starts() const;
  /// The rate at which each frame lasts a whole number of ticks, and one if they are evenly spaced.
  double ticks_a_second() const;
  std::vector<int> ticks() const;

  /// For an engine that draws a frame about its middle: the cell, widened until that is the pivot.
  PixelRect centered_cell() const;

  std::string name;
  PixelSize cell;
  Vec2 pivot;  // pixels from the cell's top left corner
  FrameRate fps;
  bool loops = false;
  Transparency transparency = Transparency::transparent;
  std::vector<Frame> frames;  // at least one
};

}  // namespace fxreel
