#include "media/text/silhouette.hpp"

#include <array>
#include <map>
#include <utility>

namespace fxreel {
namespace {

constexpr double half_opaque = 127.5;

struct Texel {
  int x = 0;
  int y = 0;
  bool operator<(const Texel& other) const { return std::pair(y, x) < std::pair(other.y, other.x); }
};

/// Where the outline passes between two neighbours: the one inside it, and the one outside.
using Crossing = std::pair<Texel, Texel>;

/// Marching squares. Each crossing leads to the next, with the inside on the right.
std::map<Crossing, Crossing> crossings_in(const Image& image) {
  std::map<Crossing, Crossing> next;
  for (int y = 0; y + 1 < image.height(); ++y) {
    for (int x = 0; x + 1 < image.width(); ++x) {
      const std::array<Texel, 4> square{{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}};  // clockwise
      const auto corner = [&](std::size_t i) { return square[i % 4]; };
      const auto is_inside = [&](std::size_t i) {
        return image.at(corner(i).x, corner(i).y).a > half_opaque;
      };
      for (std::size_t first = 1; first <= 4; ++first) {
        if (!is_inside(first) || is_inside(first - 1)) continue;
        std::size_t last = first;
        while (is_inside(last + 1)) ++last;
        next[{corner(last), corner(last + 1)}] = {corner(first), corner(first - 1)};
      }
    }
  }
  return next;
}

Vec2 place_of_crossing(const Crossing& crossing, const GlyphImage& picture) {
  const Image& image = picture.texture->image;
  const auto& [inside, outside] = crossing;
  const double high = image.at(inside.x, inside.y).a;
  const double low = image.at(outside.x, outside.y).a;
  const Vec2 pixel = mix(Vec2{inside.x + 0.5, inside.y + 0.5}, Vec2{outside.x + 0.5, outside.y + 0.5},
                         (high - half_opaque) / (high - low));
  return picture.box.at({pixel.x / image.width(), 1 - pixel.y / image.height()});
}

}  // namespace

GlyphOutline silhouette_of(const GlyphImage& picture) {
  std::map<Crossing, Crossing> next = crossings_in(picture.texture->image);
  GlyphOutline outline;
  while (!next.empty()) {
    GlyphOutline::Contour contour{place_of_crossing(next.begin()->first, picture)};
    for (auto step = next.extract(next.begin()); step; step = next.extract(step.mapped())) {
      const Vec2 from = contour.back();
      const Vec2 to = place_of_crossing(step.mapped(), picture);
      contour.insert(contour.end(), {mix(from, to, 1.0 / 3), mix(from, to, 2.0 / 3), to});
    }
    outline.contours.push_back(std::move(contour));
  }
  return outline;
}

}  // namespace fxreel
