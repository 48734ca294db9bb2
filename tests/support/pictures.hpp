#pragma once

#include <algorithm>
#include <set>
#include <string>

#include "support/scenes.hpp"

namespace fxreel::test {

/// The first frame, or another, of some layers on a black canvas of 200 by 100.
inline Image drawn(std::string_view layers, FrameNumber frame = 0, std::string_view settings = "") {
  return render(scene(layers, R"("canvas": [200, 100])" + std::string(settings.empty() ? "" : ", ") +
                                  std::string(settings)),
                frame);
}

inline int red_at(const Image& image, int x, int y) { return pixel_at(image, x, y).r; }

inline int brightest_red(const Image& image) { return std::ranges::max(image.pixels(), {}, &Pixel::r).r; }

/// Around the pixels whose red is at least half, with y up.
inline Rect lit_box(const Image& image) {
  Rect box = Rect::nothing();
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (red_at(image, x, y) > 127) box.include(PixelRect{x, y, 1, 1}.as_rect());
    }
  }
  return box;
}

/// Each as "#rrggbbaa"; all clear ones count as one.
inline std::set<std::string> colors_in(const Image& image) {
  std::set<std::string> colors;
  for (const Pixel p : image.pixels())
    colors.insert(p.a == 0 ? "clear" : to_hex({p.r / 255.0, p.g / 255.0, p.b / 255.0, p.a / 255.0}));
  return colors;
}

/// What `inspect` says of a layer at a time.
inline Value fact_of(std::string_view text, Seconds time, std::string_view layer, std::string_view key) {
  const Sample sample(load(text), time);
  return *Value(sample.world().layer(sample.id_of(layer)).inspect(sample.moment(layer))).find(key);
}

}  // namespace fxreel::test
