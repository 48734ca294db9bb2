#include "base/tiling_noise.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/maths.hpp"
#include "base/random.hpp"

namespace fxreel {
namespace {

constexpr int noise_side = 256;  // pixels

/// Of a lattice that repeats after so many cells.
RandomKey lattice_key(Vec2 corner, Vec2 cells) {
  const auto whole = [](double number) { return static_cast<std::int64_t>(number); };
  return RandomKey()
      .child(whole(cells.x * 256 + cells.y))
      .child(whole(maths::wrap(corner.x, cells.x)))
      .child(whole(maths::wrap(corner.y, cells.y)));
}

/// Gradient noise at fractions of the sides.
double gradient_noise(Vec2 fraction, Vec2 cells) {
  const Vec2 place = fraction * cells;
  const Vec2 corner{std::floor(place.x), std::floor(place.y)};
  const Vec2 within = place - corner;
  const auto from = [&](Vec2 step) {
    const RandomKey key = lattice_key(corner + step, cells);
    return dot(Vec2{key.symmetric(0), key.symmetric(1)}, within - step);
  };
  const double across = smoothstep(within.x);
  return mix(mix(from({0, 0}), from({1, 0}), across), mix(from({0, 1}), from({1, 1}), across),
             smoothstep(within.y));
}

/// Minus the distance to the nearest of one random point in each cell.
double cell_noise(Vec2 fraction, Vec2 cells) {
  const Vec2 place = fraction * cells;
  double nearest = 2;
  for (const double row : {-1, 0, 1}) {
    for (const double column : {-1, 0, 1}) {
      const Vec2 corner{std::floor(place.x) + column, std::floor(place.y) + row};
      const RandomKey key = lattice_key(corner, cells);
      nearest = std::min(nearest, length(corner + Vec2{key.uniform(0), key.uniform(1)} - place));
    }
  }
  return -nearest;
}

double pattern_at(NoisePattern pattern, Vec2 fraction) {
  if (pattern == NoisePattern::cells) return cell_noise(fraction, {6, 6});
  const Vec2 cells = pattern == NoisePattern::streaks ? Vec2{2, 9} : Vec2{4, 4};
  double sum = 0;
  for (const double finer : {1, 2, 4, 8}) {
    if (pattern == NoisePattern::streaks && finer > 2) break;
    // Shifted, or every octave would be 0 at the coarsest one's corners.
    sum += gradient_noise(fraction + Vec2{0.137, 0.291} * finer, cells * finer) / finer;
  }
  return sum;
}

Hash noise_key(NoisePattern pattern) {
  return Hasher().add("noise").add(static_cast<double>(pattern)).finish();
}

std::shared_ptr<const Texture> drawn_noise(NoisePattern pattern) {
  Image image({noise_side, noise_side});
  std::vector<double> values;
  for (int y = 0; y < noise_side; ++y) {
    for (int x = 0; x < noise_side; ++x)
      values.push_back(pattern_at(pattern, Vec2{x + 0.5, y + 0.5} * (1.0 / noise_side)));
  }
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&values](std::size_t i) { return values[i]; });
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const auto level = static_cast<std::uint8_t>(rank * 256 / order.size());
    image.pixels()[order[rank]] = {level, level, level, level};
  }
  return std::make_shared<const Texture>(Texture{std::move(image), noise_key(pattern)});
}

template <NoisePattern Pattern>
const std::shared_ptr<const Texture>& kept_noise() {
  static const std::shared_ptr<const Texture> texture = drawn_noise(Pattern);
  return texture;
}

}  // namespace

const std::shared_ptr<const Texture>& noise_texture(NoisePattern pattern) {
  if (pattern == NoisePattern::noise) return kept_noise<NoisePattern::noise>();
  return pattern == NoisePattern::cells ? kept_noise<NoisePattern::cells>()
                                        : kept_noise<NoisePattern::streaks>();
}

bool is_noise_texture(const Texture& texture) {
  static const std::array keys{noise_key(NoisePattern::noise), noise_key(NoisePattern::cells),
                               noise_key(NoisePattern::streaks)};
  return std::ranges::count(keys, texture.key) > 0;
}

}  // namespace fxreel
