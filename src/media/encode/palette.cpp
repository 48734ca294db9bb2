#include "media/encode/palette.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/dither.hpp"
#include "base/job_context.hpp"

namespace fxreel {
namespace {

std::uint32_t rgb_key(Pixel p) { return static_cast<std::uint32_t>(p.r << 16 | p.g << 8 | p.b); }

/// A space in which distance is roughly what the eye sees: green counts most.
constexpr Vec3 eye_weights{0.85, 1.2, 0.65};
Vec3 as_seen(Pixel p) { return {p.r * eye_weights.x, p.g * eye_weights.y, p.b * eye_weights.z}; }

struct Tally {
  Pixel color;
  std::uint32_t count = 0;

  /// Less than in proportion, or a backdrop would leave no entries for the sparks on it.
  double weight() const { return std::sqrt(static_cast<double>(count)); }
};

/// The colours that will share one entry.
struct ColorBox {
  explicit ColorBox(std::span<Tally> members) : tallies(members) {
    double total = 0;
    for (const Tally& tally : tallies) {
      total += tally.weight();
      mean = mean + as_seen(tally.color) * tally.weight();
    }
    mean = mean * (1 / total);
    if (tallies.size() == 1) return;
    for (const Tally& tally : tallies) {
      const Vec3 off = as_seen(tally.color) - mean;
      spread = spread + Vec3{off.x * off.x, off.y * off.y, off.z * off.z} * tally.weight();
    }
  }

  double error() const { return spread.x + spread.y + spread.z; }

  /// At the mean, across the axis along which it is widest.
  std::pair<ColorBox, ColorBox> halves() const {
    double Vec3::*axis = spread.x > spread.y ? &Vec3::x : &Vec3::y;
    if (spread.z > spread.*axis) axis = &Vec3::z;
    const auto upper = std::stable_partition(tallies.begin(), tallies.end(), [&](const Tally& tally) {
      return as_seen(tally.color).*axis < mean.*axis;
    });
    return {ColorBox({tallies.begin(), upper}), ColorBox({upper, tallies.end()})};
  }

  /// A colour that makes up most of the box is kept exactly, so that flat areas stay flat.
  Pixel entry() const {
    double total = 0;
    for (const Tally& tally : tallies) total += tally.count;
    const Tally& commonest = *std::ranges::max_element(tallies, {}, &Tally::count);
    if (commonest.count > total / 2) return commonest.color;
    const auto level = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    return {level(mean.x / eye_weights.x), level(mean.y / eye_weights.y), level(mean.z / eye_weights.z), 255};
  }

  std::span<Tally> tallies;
  Vec3 mean;
  Vec3 spread;  // weighted squared distances from the mean
};

std::vector<Pixel> choose_colors(std::span<Tally> tallies, std::size_t most) {
  std::vector<ColorBox> boxes{ColorBox(tallies)};
  while (boxes.size() < most) {
    throw_if_stopped();
    ColorBox& worst = *std::ranges::max_element(boxes, {}, &ColorBox::error);
    if (worst.tallies.size() == 1) break;
    const auto [lower, upper] = worst.halves();
    worst = lower;
    boxes.push_back(upper);
  }
  std::vector<Pixel> colors;
  std::ranges::transform(boxes, std::back_inserter(colors), &ColorBox::entry);
  return colors;
}

/// The nearest entry, a second one and the second's share in 64ths, a byte each from the lowest.
std::uint32_t best_mix(Vec3 wanted, std::span<const Vec3> entries) {
  constexpr double grain_cost = 0.06;  // of a pattern's own variance, against an error in its mean
  const auto distance = [wanted](Vec3 entry) { return dot(entry - wanted, entry - wanted); };
  std::uint32_t nearest = 0;
  double least = std::numeric_limits<double>::max();
  for (std::uint32_t i = 0; i < entries.size(); ++i) {
    if (const double error = distance(entries[i]); error < least) {
      least = error;
      nearest = i;
    }
  }
  std::uint32_t mix = nearest;
  const Vec3 missing = wanted - entries[nearest];
  for (std::uint32_t i = 0; i < entries.size(); ++i) {
    const Vec3 step = entries[i] - entries[nearest];
    if (dot(missing, step) <= 0) continue;
    const double share = dot(missing, step) / dot(step, step);
    const double error =
        distance(entries[nearest] + step * share) + grain_cost * share * (1 - share) * dot(step, step);
    if (error >= least) continue;
    least = error;
    mix = nearest | i << 8U | static_cast<std::uint32_t>(std::lround(share * dither_levels)) << 16U;
  }
  return mix;
}

}  // namespace

void ColorHistogram::count(const Image& image) {
  for (const Pixel pixel : image.pixels()) {
    if (pixel.a == 0) continue;
    std::uint32_t& count = counts_[rgb_key(pixel)];
    if (count < std::numeric_limits<std::uint32_t>::max()) ++count;
  }
}

Palette::Palette(ColorHistogram histogram, std::size_t most_colors) : mixes_(std::move(histogram.counts_)) {
  std::vector<Tally> tallies;
  for (std::uint32_t key = 0; key < mixes_.size(); ++key) {
    const auto byte = [key](unsigned shift) { return static_cast<std::uint8_t>(key >> shift); };
    if (mixes_[key] > 0) tallies.push_back({{byte(16), byte(8), byte(0), 255}, mixes_[key]});
  }
  if (tallies.empty()) return;
  colors_ = choose_colors(tallies, most_colors);
  std::vector<Vec3> entries;
  std::ranges::transform(colors_, std::back_inserter(entries), as_seen);
  for (const Tally& tally : tallies) {
    throw_if_stopped();
    mixes_[rgb_key(tally.color)] = best_mix(as_seen(tally.color), entries);
  }
}

void Palette::write_indices(const Image& image, Plane indices) const {
  for (int y = 0; y < image.height(); ++y) {
    std::uint8_t* row = indices.first_row + y * indices.stride;
    for (int x = 0; x < image.width(); ++x) {
      const std::uint32_t mix = mixes_[rgb_key(image.at(x, y))];
      const bool second = static_cast<int>(mix >> 16U) > dither_rank(x, y);
      row[x] = image.at(x, y).a == 0 ? clear_index : static_cast<std::uint8_t>(second ? mix >> 8U : mix);
    }
  }
}

}  // namespace fxreel
