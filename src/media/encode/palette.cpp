#include "media/encode/palette.hpp"

#include <libimagequant.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/dither.hpp"
#include "base/handle.hpp"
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
};

std::vector<Pixel> choose_colors(std::span<const Tally> tallies, std::size_t most) {
  std::vector<Pixel> colors;
  if (tallies.size() <= most) {
    std::ranges::transform(tallies, std::back_inserter(colors), &Tally::color);
    return colors;
  }
  const Handle<liq_attr, liq_attr_destroy> options(allocated(liq_attr_create()));
  liq_set_max_colors(options.get(), static_cast<int>(most));
  const Handle<liq_histogram, liq_histogram_destroy> histogram(
      allocated(liq_histogram_create(options.get())));
  double total = 0;
  for (const Tally& tally : tallies) total += tally.count;
  std::vector<liq_histogram_entry> entries;
  for (const auto& [color, count] : tallies) {
    const liq_color entry{color.r, color.g, color.b, 255};
    // Less than in proportion, or a backdrop would leave no entries for the sparks on it.
    entries.push_back({entry, static_cast<unsigned>(std::sqrt(count))});
    // A colour that fills much is kept exactly, so that flat areas stay flat.
    if (count > 4 * total / static_cast<double>(most))
      liq_histogram_add_fixed_color(histogram.get(), entry, 0);
  }
  liq_result* chosen = nullptr;
  if (liq_histogram_add_colors(histogram.get(), options.get(), entries.data(),
                               static_cast<int>(entries.size()), 0) != LIQ_OK ||
      liq_histogram_quantize(histogram.get(), options.get(), &chosen) != LIQ_OK)
    throw std::bad_alloc();
  const Handle<liq_result, liq_result_destroy> result(chosen);
  const liq_palette& palette = *liq_get_palette(result.get());
  for (const liq_color color : std::span(palette.entries, palette.count))
    colors.push_back({color.r, color.g, color.b, 255});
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
