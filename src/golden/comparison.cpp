#include "golden/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/maths.hpp"
#include "base/text.hpp"
#include "media/encode/png_writer.hpp"

namespace fxreel {
namespace {

/// Drivers disagree by one level in a few scattered pixels. A soft light that moves does so in a crowd.
constexpr double densest_rounding = 1.0 / 8;

Pixel premultiplied(Pixel p) {
  const auto scaled = [&p](std::uint8_t level) {
    return static_cast<std::uint8_t>((level * p.a + 127) / 255);
  };
  return p.a == 255 ? p : Pixel{scaled(p.r), scaled(p.g), scaled(p.b), p.a};
}

int levels_apart(Pixel first, Pixel second) {
  const Pixel a = premultiplied(first);
  const Pixel b = premultiplied(second);
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

double linear_light(int level) {
  static const std::array<double, 256> table = [] {
    std::array<double, 256> lights{};
    for (std::size_t i = 0; i < lights.size(); ++i) {
      const double srgb = static_cast<double>(i) / 255;
      lights[i] = srgb <= 0.04045 ? srgb / 12.92 : maths::pow((srgb + 0.055) / 1.055, 2.4);
    }
    return lights;
  }();
  return table[static_cast<std::size_t>(level)];
}

/// Björn Ottosson's Oklab, of a pixel over a grey backdrop.
Vec3 oklab(Pixel straight, int backdrop) {
  const Pixel p = premultiplied(straight);
  const int behind = backdrop * (255 - p.a) / 255;
  const Vec3 light{linear_light(p.r + behind), linear_light(p.g + behind), linear_light(p.b + behind)};
  const Vec3 cones{std::cbrt(dot(light, {0.4122214708, 0.5363325363, 0.0514459929})),
                   std::cbrt(dot(light, {0.2119034982, 0.6806995451, 0.1073969566})),
                   std::cbrt(dot(light, {0.0883024619, 0.2817188376, 0.6299787005}))};
  return {dot(cones, {0.2104542553, 0.7936177850, -0.0040720468}),
          dot(cones, {1.9779984951, -2.4285922050, 0.4505937099}),
          dot(cones, {0.0259040371, 0.7827717662, -0.8086757660})};
}

/// Cube roots are most of a comparison's cost, and the same pairs of colours come again and again.
class RecentDistances {
 public:
  double between(Pixel a, Pixel b) {
    const auto pair = std::bit_cast<std::uint64_t>(std::array{a, b});
    auto& [known, distance] = entries_[(pair * 0x9e3779b97f4a7c15U) >> (64U - index_bits)];
    if (std::exchange(known, pair) != pair) distance = perceptual_distance(a, b);
    return distance;
  }

 private:
  static constexpr unsigned index_bits = 12;
  std::vector<std::pair<std::uint64_t, double>> entries_{1U << index_bits};
};

std::size_t offset_of(PixelSize size, int x, int y) {
  return PixelSize{size.width, y}.area() + static_cast<std::size_t>(x);
}

/// The pixel of one side that lies under the centre of a pixel of another.
int stretched(int index, int side, int other_side) {
  return static_cast<int>((2 * std::int64_t{index} + 1) * other_side / (2 * std::int64_t{side}));
}

/// From yellow at one level to red at 64 and more.
Pixel heat(int levels) {
  return {255, static_cast<std::uint8_t>(std::max(30.0, 235 - 26 * std::sqrt(levels))), 50, 255};
}

}  // namespace

double perceptual_distance(Pixel a, Pixel b) {
  const auto over = [&](int backdrop) { return 100 * length(oklab(a, backdrop) - oklab(b, backdrop)); };
  return a.a == 255 && b.a == 255 ? over(0) : std::max(over(0), over(255));
}

Comparison::Comparison(const Image& expected, const Image& actual, const Tolerance& tolerance)
    : expected_(expected), actual_(actual), marks_(expected.size().area(), Mark::equal) {
  apply_masks(tolerance);
  difference_.compared = std::ranges::count(marks_, Mark::equal);
  mark_changes(tolerance);
  if (difference_.differing > 0) difference_.density = densest_window();
  if (tolerance.rounding == true && difference_.channel == 1 && difference_.density <= densest_rounding) {
    std::ranges::replace(marks_, Mark::differing, Mark::tolerated);
    difference_.differing = 0;
    difference_.density = difference_.weight = 0;
  }
  const std::int64_t allowed = tolerance.pixels.value_or(tolerance.density ? difference_.compared : 0);
  within_tolerance_ = difference_.compared > 0 && difference_.differing <= allowed &&
                      difference_.density <= tolerance.density.value_or(1);
}

void Comparison::apply_masks(const Tolerance& tolerance) {
  const PixelSize size = expected_.size();
  for (const Region& region : tolerance.ignore) {
    const Rect area = intersection(region.rect(), {{}, size.as_vector()});
    if (area.empty()) continue;
    constexpr double slack = 1e-6;  // pixels: an edge on a border must not take in its neighbour
    for (auto y = static_cast<int>(area.min.y + slack); y < area.max.y - slack; ++y) {
      for (auto x = static_cast<int>(area.min.x + slack); x < area.max.x - slack; ++x)
        marks_[offset_of(size, x, y)] = Mark::masked;
    }
  }
  if (!tolerance.mask.texture) return;
  const Image& mask = tolerance.mask.texture->image;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Pixel cover =
          mask.at(stretched(x, size.width, mask.width()), stretched(y, size.height, mask.height()));
      if (std::max({cover.r, cover.g, cover.b}) > 127) marks_[offset_of(size, x, y)] = Mark::masked;
    }
  }
}

void Comparison::mark_changes(const Tolerance& tolerance) {
  const auto width = static_cast<std::size_t>(expected_.width());
  const std::span<const Pixel> before = expected_.pixels();
  const std::span<const Pixel> after = actual_.pixels();
  RecentDistances distances;
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    if (before[i] == after[i] || marks_[i] == Mark::masked) continue;
    const int levels = levels_apart(before[i], after[i]);
    if (levels == 0) continue;
    const double distance = distances.between(before[i], after[i]);
    ++difference_.changed;
    difference_.channel = std::max(difference_.channel, levels);
    if (distance > difference_.perceptual) {
      difference_.perceptual = distance;
      difference_.worst = PixelSize{static_cast<int>(i % width), static_cast<int>(i / width)}.as_vector();
    }
    const bool differs = levels > tolerance.channel && distance > tolerance.perceptual.value_or(-1);
    marks_[i] = differs ? Mark::differing : Mark::tolerated;
    if (!differs) continue;
    ++difference_.differing;
    difference_.weight += distance / static_cast<double>(difference_.compared);
  }
}

double Comparison::densest_window() const {
  const PixelSize size = expected_.size();
  const PixelSize window{std::min(size.width, Tolerance::window), std::min(size.height, Tolerance::window)};
  const auto differs = [&](int x, int y) {
    return y >= 0 && marks_[offset_of(size, x, y)] == Mark::differing ? 1 : 0;
  };
  std::vector<int> columns(static_cast<std::size_t>(size.width));  // counts over the window's height
  int most = 0;
  for (int y = 0; y < size.height; ++y) {
    int count = 0;
    for (int x = 0; x < size.width; ++x) {
      count += columns[static_cast<std::size_t>(x)] += differs(x, y) - differs(x, y - window.height);
      if (x >= window.width) count -= columns[static_cast<std::size_t>(x - window.width)];
      most = std::max(most, count);
    }
  }
  return most / static_cast<double>(window.area());
}

std::string Comparison::sentence() const {
  const Difference& d = difference_;
  if (d.compared == 0) return "the masks cover the whole picture, so nothing is compared";
  if (d.changed == 0) return "the pixels are identical";
  const std::int64_t shown = within_tolerance_ ? d.changed : d.differing;
  return fmt::format("{} {} ({:.3g}%), by up to {}{}", counted(static_cast<std::size_t>(shown), "pixel"),
                     shown == 1 ? "differs" : "differ",
                     100 * static_cast<double>(shown) / static_cast<double>(d.compared),
                     counted(static_cast<std::size_t>(d.channel), "level"),
                     within_tolerance_ ? ", within the tolerance" : "");
}

Image Comparison::picture() const {
  Image picture(expected_.size());
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    const Pixel before = premultiplied(expected_.pixels()[i]);
    const auto grey = static_cast<std::uint8_t>((before.r + 2 * before.g + before.b) / 14);
    Pixel& pixel = picture.pixels()[i];
    switch (marks_[i]) {
      case Mark::equal: pixel = {grey, grey, grey, 255}; break;
      case Mark::masked: pixel = {grey, static_cast<std::uint8_t>(grey + 40), grey, 255}; break;
      case Mark::tolerated: pixel = {50, 110, 230, 255}; break;
      case Mark::differing: pixel = heat(levels_apart(expected_.pixels()[i], actual_.pixels()[i])); break;
    }
  }
  return picture;
}

std::optional<Comparison> judge_images(const Image& expected, const Image& actual, const Tolerance& tolerance,
                                       Result& result) {
  if (expected.size() != actual.size()) {
    result.verdict = Verdict::wrong_size;
    result.message = fmt::format("size mismatch: expected {}, found {}", to_string(expected.size()),
                                 to_string(actual.size()));
    return std::nullopt;
  }
  Comparison comparison(expected, actual, tolerance);
  result.verdict = comparison.within_tolerance() ? Verdict::passed : Verdict::differs;
  result.message = comparison.sentence();
  result.difference = comparison.difference();
  return comparison;
}

std::string png_of(const Image& image) { return encode_png(image, transparency_of(image)); }

Evidence evidence_of(const Image& expected, const Image& actual,
                     const std::optional<Comparison>& comparison) {
  return {png_of(expected), png_of(actual), comparison ? png_of(comparison->picture()) : ""};
}

}  // namespace fxreel
