#include "atlas/atlas.hpp"

#include <fmt/format.h>
#include <map>

#include "atlas/packing.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "media/encode/clear_pixels.hpp"

namespace fxreel {

namespace {

/// What lies on a page for one frame, or for several that are the same.
struct Piece {
  const Animation::Frame* frame = nullptr;
  PixelRect box;  // of the cell
};

Image pixels_of(const Piece& piece, bool premultiplied) {
  const Animation::Frame& frame = *piece.frame;
  Image image(piece.box.size());
  for (int y = 0; y < frame.box.height; ++y)
    std::ranges::copy(frame.image.row(y),
                      &image.at(frame.box.x - piece.box.x, frame.box.y - piece.box.y + y));
  if (premultiplied) return image;
  unpremultiply(image);
  color_clear_pixels(image);  // an engine that filters straight alpha mixes them into the edge
  return image;
}

void paint(const Image& image, PixelSize corner, int padding, Image& page) {
  for (int y = -padding; y < image.height() + padding; ++y) {
    const std::span<const Pixel> row = image.row(std::clamp(y, 0, image.height() - 1));
    Pixel* out = &page.at(corner.width, corner.height + padding + y);
    out = std::fill_n(out, padding, row.front());
    out = std::copy(row.begin(), row.end(), out);
    std::fill_n(out, padding, row.back());
  }
}

Hash content_of(const Piece& piece) {
  const PixelRect& own = piece.frame->box;
  return Hasher()
      .add(piece.box.size().as_vector())
      .add(own.size().as_vector())
      .add(own.empty() ? Vec2() : own.as_rect().min - piece.box.as_rect().min)
      .add_memory(piece.frame->image.pixels())
      .finish();
}

}  // namespace

Atlas::Atlas(std::span<const Animation> animations, const AtlasLayout& layout)
    : premultiplied(layout.premultiplied) {
  std::vector<Piece> pieces;
  std::vector<PixelSize> sizes;
  std::vector<std::size_t> piece_of_frame;
  std::map<Hash, std::size_t> by_content;
  for (const Animation& animation : animations) {
    if (animation.transparency == Transparency::transparent) transparency = Transparency::transparent;
    Entry& entry = entries.emplace_back(Entry{&animation});
    for (const Animation::Frame& frame : animation.frames) {
      const Piece piece{&frame, !layout.trim        ? PixelRect::all_of(animation.cell)
                                : frame.box.empty() ? PixelRect{0, 0, 1, 1}
                                                    : frame.box};
      entry.regions.push_back(
          {.name = fmt::format("{}_{:05}.png", animation.name, frame.number), .box = piece.box});
      piece_of_frame.push_back(layout.is_in_rows()
                                   ? pieces.size()
                                   : by_content.try_emplace(content_of(piece), pieces.size()).first->second);
      if (piece_of_frame.back() < pieces.size()) continue;
      pieces.push_back(piece);
      sizes.push_back({piece.box.width + 2 * layout.padding, piece.box.height + 2 * layout.padding});
    }
  }

  const Packing packing = packing_of(sizes, layout);
  for (const PixelSize size : packing.pages) pages.emplace_back(size);
  in_parallel(pieces.size(), [&](std::size_t i) {
    paint(pixels_of(pieces[i], premultiplied), packing.spots[i].corner, layout.padding,
          pages[packing.spots[i].page]);
  });
  in_parallel(entries.size(), [this](std::size_t i) { entries[i].blend = entries[i].animation->blend(); });

  auto piece = piece_of_frame.begin();
  for (Entry& entry : entries) {
    for (Region& region : entry.regions) {
      const Packing::Spot spot = packing.spots[*piece++];
      region.page = spot.page;
      region.place = {spot.corner.width + layout.padding, spot.corner.height + layout.padding,
                      region.box.width, region.box.height};
    }
  }
}

}  // namespace fxreel
