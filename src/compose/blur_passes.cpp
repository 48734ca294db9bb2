#include "compose/blur_passes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace fxreel {
namespace {

using BlurTaps = std::vector<shader::Blur::Tap>;

constexpr int deepest_level = 12;
constexpr int coarsest_result = 2;  // linear interpolation over more pixels shows its creases

double level_scale(int halvings) { return std::ldexp(1.0, -halvings); }

/// The Gaussians that fall on one level, as one.
struct LevelGaussian {
  double weight = 0;
  double variance = 0;  // in pixels of the whole picture, squared
};

std::map<int, LevelGaussian> gaussians_by_level(const BlurKernel& kernel) {
  // The least deviation in a level's own pixels. A glow lies under its source, which hides more.
  const double least = kernel.threshold ? 0.9 : 1.3;
  std::map<int, LevelGaussian> levels;
  for (const BlurKernel::Gaussian& gaussian : kernel.gaussians) {
    int level = kernel.finest_level;
    while (level < deepest_level && gaussian.deviation * level_scale(level + 1) >= least) ++level;
    const double deviation = std::min(gaussian.deviation, 2 * least / level_scale(deepest_level));
    LevelGaussian& sum = levels[level];
    sum.weight += gaussian.weight;
    sum.variance = mix(sum.variance, deviation * deviation, gaussian.weight / sum.weight);
  }
  return levels;
}

/// How much the way down to a level and back up through the result blurs by itself.
double pyramid_variance(int level, int result) {
  if (level == 0) return 0;
  const auto area = [](int halvings) { return std::ldexp(1.0, 2 * halvings); };
  const double down = area(level) / 4 - 0.75;
  const double up = (area(level) - area(result)) / 4;
  return down + up + (result == 0 ? 0 : area(result) / 6 + 1.0 / 12);
}

/// One side of a Gaussian from its middle out. It is made by diffusion, which gives the exact variance
/// however small.
std::vector<double> half_gaussian(double variance) {
  const int rounds = std::max(1, static_cast<int>(std::ceil(3 * variance)));
  const double flow = variance / rounds / 2;
  std::vector<double> weights{1};
  for (int round = 0; round < rounds; ++round) {
    std::vector<double> before = weights;
    before.resize(weights.size() + 2);
    weights.push_back(0);
    for (std::size_t i = 0; i < weights.size(); ++i)
      weights[i] += flow * (before[i == 0 ? 1 : i - 1] + before[i + 1] - 2 * before[i]);
  }
  constexpr double faintest = 2e-4;
  while (weights.size() > 3 && weights.back() < faintest) weights.pop_back();
  weights.resize(weights.size() | 1U);
  return weights;
}

/// The linear filter reads two neighbours with each.
BlurTaps gaussian_taps(double variance, Vec2 direction, double gain) {
  const std::vector<double> weights = half_gaussian(std::max(variance, 0.0));
  gain /= 2 * std::accumulate(weights.begin(), weights.end(), 0.0) - weights.front();
  BlurTaps taps{{{}, weights.front() * gain}};
  for (std::size_t i = 1; i < weights.size(); i += 2) {
    const double pair = weights[i] + weights[i + 1];
    const Vec2 offset = direction * (static_cast<double>(i) + (pair > 0 ? weights[i + 1] / pair : 0));
    for (const Vec2 side : {offset, -offset}) taps.push_back({side, pair * gain});
  }
  return taps;
}

BlurTaps corner_taps(double reach) {
  BlurTaps taps;
  for (const Vec2 corner : Rect::centered({2 * reach, 2 * reach}).corners()) taps.push_back({corner, 0.25});
  return taps;
}

BlurTaps one_tap() { return BlurTaps(1); }

DrawPass tap_pass(const BlurLevel& from, const BlurLevel& to, BlurTaps taps) {
  DrawPass pass = transfer_pass(from.target, to.target, to.area(), {});
  pass.paint.inputs.clear();
  const shader::PyramidLevel level = from.add_as_input(pass.paint, to.halvings);
  double& reach = pass.paint.inputs.front().reach;
  for (const auto& tap : taps) reach = std::max({reach, std::abs(tap.offset.x), std::abs(tap.offset.y)});
  pass.paint.shader = shader::Blur{std::move(taps), level};
  return pass;
}

DrawPass first_halving(const BlurKernel& kernel, const BlurLevel& source, const BlurLevel& half) {
  if (!kernel.threshold) return tap_pass(source, half, one_tap());
  // Each pixel is judged alone, or a spark would flicker as it crossed from one block to the next.
  DrawPass pass = tap_pass(source, half, corner_taps(0.5));
  pass.paint.inputs.front().sampling = Sampling::nearest;
  std::get<shader::Blur>(pass.paint.shader).threshold = kernel.threshold;
  return pass;
}

}  // namespace

BlurLevel take_level(const BlurLevel& source, int halvings, RenderTargetPool& targets) {
  const auto side = [halvings](int pixels) { return ((pixels - 1) >> halvings) + 1; };
  const PixelSize size{side(source.target.size.width), side(source.target.size.height)};
  const double scale = level_scale(halvings);
  return {targets.take(size, Precision::half_floats),
          {source.edges.min * scale, source.edges.max * scale},
          halvings};
}

void clear_rim(const RenderTarget& target, const PixelRect& area, PassList& list) {
  const auto [x, y, width, height] = area;
  for (const PixelRect side :
       {PixelRect{x - 1, y - 1, width + 2, 1}, PixelRect{x - 1, y + height, width + 2, 1},
        PixelRect{x - 1, y, 1, height}, PixelRect{x + width, y, 1, height}}) {
    const PixelRect rim = PixelRect::all_of(target.size).part_under(side.as_rect());
    if (!rim.empty()) list.add(ClearPass{target, rim, {}});
  }
}

shader::PyramidLevel BlurLevel::add_as_input(Paint& paint, int reader_halvings) const {
  const double scale = level_scale(halvings - reader_halvings);
  paint.inputs.push_back({target.id, Sampling::linear, scale});
  return {edges, area().as_rect().grown({-0.5, -0.5}), target.size.as_vector(), scale};
}

BlurLevel add_blur_passes(const BlurKernel& kernel, const RenderTarget& source, const PixelRect& area,
                          PassList& list) {
  const BlurLevel whole{source, area.as_rect()};
  const std::map<int, LevelGaussian> gaussians = gaussians_by_level(kernel);
  const int top = gaussians.rbegin()->first;
  const int result = std::min(gaussians.begin()->first, coarsest_result);
  std::map<int, BlurLevel> levels;
  for (int level = std::min(result, 1); level <= top; ++level)
    levels[level] = take_level(whole, level, list.targets);
  const auto add = [&list](DrawPass draw) {
    clear_rim(draw.target, draw.area, list);
    list.add(std::move(draw));
  };

  clear_rim(source, area, list);
  if (top > 0) add(first_halving(kernel, whole, levels.at(1)));
  for (int level = 2; level <= top; ++level)
    add(tap_pass(levels.at(level - 1), levels.at(level), corner_taps(0.75)));

  for (int level = top; level >= result; --level) {
    const BlurLevel here = levels.at(level);
    const auto gaussian = gaussians.find(level);
    if (gaussian == gaussians.end()) {
      add(tap_pass(levels.at(level + 1), here, one_tap()));
      continue;
    }
    const BlurLevel spare = take_level(whole, level, list.targets);
    const double variance =
        (gaussian->second.variance - pyramid_variance(level, result)) * level_scale(2 * level);
    add(tap_pass(level == 0 ? whole : here, spare, gaussian_taps(variance, {1, 0}, 1)));
    DrawPass down = tap_pass(spare, here, gaussian_taps(variance, {0, 1}, gaussian->second.weight));
    if (level < top)
      std::get<shader::Blur>(down.paint.shader).coarser =
          levels.at(level + 1).add_as_input(down.paint, level);
    add(std::move(down));
  }
  return levels.at(result);
}

}  // namespace fxreel
