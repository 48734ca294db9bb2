#include "import/godot/resources/noise_texture.hpp"

#include "base/maths.hpp"
#include "base/random.hpp"
#include "import/godot/resources/curves.hpp"
#include "import/godot/resources/pixels.hpp"

namespace fxreel::godot {
namespace {

/// A larger noise is worked out at this size and stretched.
constexpr int largest_noise_side = 1'024;

enum class NoiseBasis { gradient, cellular, value };
enum class Fractal { none, sum, ridged, ping_pong };
enum class LatticeChannel { x, y, value };

struct NoiseRecipe {
  NoiseBasis basis = NoiseBasis::gradient;
  Fractal fractal = Fractal::sum;
  RandomKey seed;
  double frequency = 0.01;  // cells a pixel
  int octaves = 1;
  double lacunarity = 2;
  double gain = 0.5;
  double ping_pong_strength = 2;
  double jitter = 1;
  int metric = 0;
  int cell_result = 1;
};

NoiseRecipe recipe_of(const Object& noise) {
  NoiseRecipe recipe;
  recipe.seed = RandomKey().child(noise.integer("seed"));
  if (noise.type == "OpenSimplexNoise") {
    recipe.frequency = 0.85 / std::max(noise.number("period", 64), 0.1);
    recipe.octaves = std::clamp(noise.integer("octaves", 3), 1, 9);
    recipe.lacunarity = noise.number("lacunarity", 2);
    recipe.gain = noise.number("persistence", 0.5);
    return recipe;
  }
  const int type = noise.integer("noise_type", 1);
  recipe.basis = type == 2 ? NoiseBasis::cellular : type >= 4 ? NoiseBasis::value : NoiseBasis::gradient;
  // A simplex lattice has smaller features than a square one of the same frequency.
  recipe.frequency = noise.number("frequency", 0.01) * (type <= 1 ? 1.4 : 1);
  recipe.fractal = static_cast<Fractal>(std::clamp(noise.integer("fractal_type", 1), 0, 3));
  if (recipe.fractal != Fractal::none)
    recipe.octaves = std::clamp(noise.integer("fractal_octaves", 5), 1, 10);
  recipe.lacunarity = noise.number("fractal_lacunarity", 2);
  recipe.gain = noise.number("fractal_gain", 0.5);
  recipe.ping_pong_strength = noise.number("fractal_ping_pong_strength", 2);
  recipe.jitter = noise.number("cellular_jitter", 1);
  recipe.metric = noise.integer("cellular_distance_function");
  recipe.cell_result = noise.integer("cellular_return_type", 1);
  return recipe;
}

/// One octave, from about -1 to 1.
class Octave {
 public:
  /// With whole numbers of `cells` across the texture, it has no seam.
  Octave(const NoiseRecipe& recipe, int number, Vec2 cells, bool wraps)
      : recipe_(recipe), key_(recipe.seed.child(number)), cells_(cells), wraps_(wraps) {
    const auto fitted = [&](double count) {
      count = std::min(std::abs(count), 1e6);
      return wraps ? std::max(std::round(count), 1.0) : count;
    };
    cells_ = {fitted(cells.x), fitted(cells.y)};
    // Else the octaves' lattices would line up, and show.
    shift_ = {key_.uniform(LatticeChannel::x), key_.uniform(LatticeChannel::y)};
  }

  double at(Vec2 share) const {
    const Vec2 place = share * cells_ + shift_;
    const Vec2 cell{std::floor(place.x), std::floor(place.y)};
    const Vec2 within = place - cell;
    if (recipe_.basis == NoiseBasis::cellular) return cellular(cell, within);
    const auto corner = [&](Vec2 step) {
      const RandomKey key = key_of(cell + step);
      if (recipe_.basis == NoiseBasis::value) return key.symmetric(LatticeChannel::value);
      return 2 * dot(Vec2{key.symmetric(LatticeChannel::x), key.symmetric(LatticeChannel::y)}, within - step);
    };
    const double across = smoothstep(within.x);
    return mix(mix(corner({0, 0}), corner({1, 0}), across), mix(corner({0, 1}), corner({1, 1}), across),
               smoothstep(within.y));
  }

 private:
  RandomKey key_of(Vec2 cell) const {
    if (wraps_) cell = {maths::wrap(cell.x, cells_.x), maths::wrap(cell.y, cells_.y)};
    return key_.child(static_cast<std::int64_t>(cell.x) + static_cast<std::int64_t>(cell.y) * 4'000'037);
  }

  double distance_of(Vec2 way) const {
    const double blocks = std::abs(way.x) + std::abs(way.y);
    if (recipe_.metric == 0) return length(way);
    return recipe_.metric == 1 ? dot(way, way) : recipe_.metric == 2 ? blocks : blocks + dot(way, way);
  }

  double cellular(Vec2 cell, Vec2 within) const {
    double nearest = 1e9;
    double second = 1e9;
    RandomKey owner;
    for (const double y : {-1.0, 0.0, 1.0}) {
      for (const double x : {-1.0, 0.0, 1.0}) {
        const RandomKey key = key_of(cell + Vec2{x, y});
        const Vec2 stray{key.symmetric(LatticeChannel::x), key.symmetric(LatticeChannel::y)};
        const double distance =
            distance_of(Vec2{x + 0.5, y + 0.5} + stray * (0.44 * recipe_.jitter) - within);
        second = std::min(second, std::max(distance, nearest));
        if (distance < nearest) std::tie(nearest, owner) = std::pair(distance, key);
      }
    }
    switch (recipe_.cell_result) {
      case 0: return owner.symmetric(LatticeChannel::value);
      case 2: return second - 1;
      case 3: return (second + nearest) / 2 - 1;
      case 4: return second - nearest - 1;
      case 5: return second * nearest / 2 - 1;
      case 6: return nearest / std::max(second, 1e-9) - 1;
      default: return nearest - 1;
    }
  }

  const NoiseRecipe& recipe_;
  RandomKey key_;
  Vec2 cells_;
  Vec2 shift_;
  bool wraps_;
};

double folded(double level, const NoiseRecipe& recipe) {
  if (recipe.fractal == Fractal::ridged) return 1 - 2 * std::abs(level);
  if (recipe.fractal != Fractal::ping_pong) return level;
  return 1 - 2 * std::abs(maths::wrap((level + 1) * recipe.ping_pong_strength, 2) - 1);
}

/// From 0 to 1, row by row.
std::vector<double> noise_levels(const Object& texture, const NoiseRecipe& recipe, Vec2 size,
                                 PixelSize grid) {
  std::vector<double> levels(grid.area());
  double weight = 1;
  double total = 0;
  Vec2 cells = size * recipe.frequency;
  for (int number = 0; number < recipe.octaves; ++number) {
    const Octave octave(recipe, number, cells, texture.flag("seamless"));
    const Vec2 step = reciprocal(grid.as_vector());
    auto level = levels.begin();
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x)
        *level++ += weight * folded(octave.at(PixelSize{x, y}.as_vector() * step), recipe);
    }
    total += std::abs(weight);
    weight *= std::clamp(recipe.gain, -16.0, 16.0);
    cells = cells * std::clamp(recipe.lacunarity, 0.0, 16.0);
  }
  double low = -total;
  double high = total;
  if (texture.flag("normalize", texture.generation == Generation::four)) {
    low = *std::ranges::min_element(levels);
    high = *std::ranges::max_element(levels);
  }
  const bool inverts = texture.flag("invert");
  for (double& level : levels) {
    level = high > low ? std::clamp((level - low) / (high - low), 0.0, 1.0) : 0;
    if (inverts) level = 1 - level;
  }
  return levels;
}

}  // namespace

Bitmap noise_bitmap(const Object& texture) {
  const PixelSize size =
      checked_size({texture.number("width", 512), texture.number("height", 512)}, texture.where);
  const PixelSize grid{std::min(size.width, largest_noise_side), std::min(size.height, largest_noise_side)};
  const Object::Shared noise = texture.resource("noise");
  if (!noise) throw Failure(Fault::input, "it has no noise");
  const std::vector<double> levels = noise_levels(texture, recipe_of(*noise), size.as_vector(), grid);
  const auto level_at = [&](int x, int y) {
    return levels[PixelSize{grid.width, y % grid.height}.area() + static_cast<std::size_t>(x % grid.width)];
  };
  const std::function<Color(double)> ramp = gradient_of(texture.resource("color_ramp"));
  const bool is_normal_map = texture.flag(texture.key_for("as_normalmap", "as_normal_map"));
  const double bump = texture.number("bump_strength", 8);
  Image image = painted(grid, [&](int x, int y) {
    const double level = level_at(x, y);
    if (!is_normal_map) return ramp ? ramp(level) : Color{level, level, level, 1};
    Vec3 normal{(level - level_at(x + 1, y)) * bump, (level_at(x, y + 1) - level) * bump, 1};
    normal = normal * (0.5 / length(normal));
    return Color{0.5 + normal.x, 0.5 + normal.y, 0.5 + normal.z, 1};
  });
  return {std::make_shared<const Image>(std::move(image)), size.as_vector()};
}

}  // namespace fxreel::godot
