#pragma once

#include <optional>
#include <span>

#include "atlas/animation.hpp"

namespace fxreel {

struct AtlasLayout {
  int padding = 2;              // pixels on each side of a frame, which repeat its edge
  std::optional<int> columns;   // by default as many as make the sheet about square
  bool trim = false;            // whether a frame loses its clear margins
  std::optional<int> max_size;  // of a page's sides; with one, there may be several
  bool power_of_two = false;
  bool premultiplied = false;

  /// Else frames are packed, and those that are the same lie there once.
  bool is_in_rows() const { return columns || (!trim && !max_size); }
  /// Throws a usage `Failure` if so many frames of a size cannot fit the largest image.
  void check_fit(PixelSize frame, std::size_t count) const;
};

/// Animations on pages. They must outlive it.
struct Atlas {
  struct Region {
    std::string name;
    std::size_t page = 0;
    PixelRect place;  // on that
    PixelRect box;    // in the cell
  };

  struct Entry {
    const Animation* animation = nullptr;
    SpriteBlend blend{};
    std::vector<Region> regions;  // for each frame
  };

  /// Throws a usage `Failure` if they do not fit.
  Atlas(std::span<const Animation> animations, const AtlasLayout& layout);

  std::vector<Entry> entries;
  std::vector<Image> pages;
  Transparency transparency = Transparency::opaque;
  bool premultiplied = false;
};

}  // namespace fxreel
