#include "compose/haze_passes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace fxreel {
namespace {

constexpr int deepest_level = 12;
constexpr int coarsest_result = 2;  // linear interpolation over more pixels shows its creases

/// Hazes never nest, so their targets lie outside the run of ids that groups take.
TargetId haze_id(int halvings, bool spare) {
  return static_cast<TargetId>(-100 - 2 * halvings - (spare ? 1 : 0));
}

double level_scale(int halvings) { return std::ldexp(1.0, -halvings); }

HazeLevel haze_level(const HazeLevel& source, int halvings, bool spare = false) {
  const auto side = [halvings](int pixels) { return ((pixels - 1) >> halvings) + 1; };
  const PixelSize size{side(source.target.size.width), side(source.target.size.height)};
  const double scale = level_scale(halvings);
  return {{haze_id(halvings, spare), size, Precision::half_floats},
          {source.edges.min * scale, source.edges.max * scale},
          halvings};
}

/// The bells that fall on one level, as one.
struct LevelBell {
  double weight = 0;
  double variance = 0;  // in pixels of the whole picture, squared
};

std::map<int, LevelBell> bells_by_level(const Haze& haze) {
  // The least deviation in a level's own pixels. A glow lies under its source, which hides more.
  const double least = haze.threshold ? 0.9 : 1.3;
  std::map<int, LevelBell> levels;
  for (const Haze::Bell& bell : haze.bells) {
    int level = haze.finest_level;
    while (level < deepest_level && bell.deviation * level_scale(level + 1) >= least) ++level;
    const double deviation = std::min(bell.deviation, 2 * least / level_scale(deepest_level));
    LevelBell& sum = levels[level];
    sum.weight += bell.weight;
    sum.variance = mix(sum.variance, deviation * deviation, bell.weight / sum.weight);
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

/// One side of a bell from its middle out. It is made by diffusion, which gives the exact variance
/// however small.
std::vector<double> half_bell(double variance) {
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

/// Offsets and weights. The linear filter reads two neighbours with each.
std::vector<Float4> bell_taps(double variance, Vec2 direction, double gain) {
  const std::vector<double> weights = half_bell(std::max(variance, 0.0));
  gain /= 2 * std::accumulate(weights.begin(), weights.end(), 0.0) - weights.front();
  std::vector<Float4> taps{float4(0, 0, weights.front() * gain)};
  for (std::size_t i = 1; i < weights.size(); i += 2) {
    const double pair = weights[i] + weights[i + 1];
    const Vec2 offset = direction * (static_cast<double>(i) + (pair > 0 ? weights[i + 1] / pair : 0));
    for (const Vec2 side : {offset, -offset}) taps.push_back(float4(side.x, side.y, pair * gain));
  }
  return taps;
}

std::vector<Float4> corner_taps(double reach) {
  std::vector<Float4> taps;
  for (const Vec2 corner : Rect::centered({2 * reach, 2 * reach}).corners())
    taps.push_back(float4(corner.x, corner.y, 0.25));
  return taps;
}

std::vector<Float4> one_tap() { return {float4(0, 0, 1)}; }

DrawPass tap_pass(const HazeLevel& from, const HazeLevel& to, std::vector<Float4> taps) {
  DrawPass pass = transfer_pass(from.target, to.target, to.area(), Shader::haze);
  pass.paint.inputs.clear();
  from.lend_to(pass.paint, to.halvings);
  for (const Float4& tap : taps) {
    double& reach = pass.paint.inputs.front().reach;
    reach = std::max<double>({reach, std::abs(tap[0]), std::abs(tap[1])});
  }
  pass.paint.defines.push_back(fmt::format("TAPS {}", taps.size()));
  pass.paint.uniforms.push_back({"u_taps", std::move(taps)});
  return pass;
}

DrawPass first_halving(const Haze& haze, const HazeLevel& source) {
  if (!haze.threshold) return tap_pass(source, haze_level(source, 1), one_tap());
  // Each pixel is judged alone, or a spark would flicker as it crossed from one block to the next.
  DrawPass pass = tap_pass(source, haze_level(source, 1), corner_taps(0.5));
  pass.paint.inputs.front().sampling = Sampling::nearest;
  pass.paint.defines.emplace_back("THRESHOLD");
  const double knee = std::max(haze.threshold->whole - haze.threshold->from, 1e-4);
  pass.paint.uniforms.push_back({"u_threshold", {float4(haze.threshold->from, 1 / knee)}});
  return pass;
}

/// A linear tap at the centre of an area's last texel still touches the texel beyond, where an earlier frame
/// or the driver may have left anything.
void clear_rim(const Target& target, const PixelRect& area, std::vector<Pass>& passes) {
  const auto [x, y, width, height] = area;
  for (const PixelRect side :
       {PixelRect{x - 1, y - 1, width + 2, 1}, PixelRect{x - 1, y + height, width + 2, 1},
        PixelRect{x - 1, y, 1, height}, PixelRect{x + width, y, 1, height}}) {
    const PixelRect rim = PixelRect::all_of(target.size).part_under(side.as_rect());
    if (!rim.empty()) passes.emplace_back(ClearPass{target, rim, {}});
  }
}

}  // namespace

void HazeLevel::lend_to(Paint& paint, int reader_halvings) const {
  const Rect written = area().as_rect().grown({-0.5, -0.5});
  paint.uniforms.push_back(
      {fmt::format("u_level{}", paint.inputs.size()),
       {float4(edges.min.x, edges.min.y, edges.max.x, edges.max.y),
        float4(written.min.x, written.min.y, written.max.x, written.max.y),
        float4(1.0 / target.size.width, 1.0 / target.size.height, level_scale(halvings - reader_halvings))}});
  paint.inputs.push_back({target.id, Sampling::linear, level_scale(halvings - reader_halvings)});
}

HazeLevel add_haze_passes(const Haze& haze, const Target& source, const PixelRect& area,
                          std::vector<Pass>& passes) {
  const HazeLevel whole{source, area.as_rect()};
  const std::map<int, LevelBell> bells = bells_by_level(haze);
  const int top = bells.rbegin()->first;
  const int result = std::min(bells.begin()->first, coarsest_result);
  const auto add = [&passes](DrawPass draw) {
    clear_rim(draw.target, draw.area, passes);
    passes.emplace_back(std::move(draw));
  };

  clear_rim(source, area, passes);
  if (top > 0) add(first_halving(haze, whole));
  for (int level = 2; level <= top; ++level)
    add(tap_pass(haze_level(whole, level - 1), haze_level(whole, level), corner_taps(0.75)));

  for (int level = top; level >= result; --level) {
    const HazeLevel here = haze_level(whole, level);
    const auto bell = bells.find(level);
    if (bell == bells.end()) {
      add(tap_pass(haze_level(whole, level + 1), here, one_tap()));
      continue;
    }
    const HazeLevel spare = haze_level(whole, level, true);
    const double variance =
        (bell->second.variance - pyramid_variance(level, result)) * level_scale(2 * level);
    add(tap_pass(level == 0 ? whole : here, spare, bell_taps(variance, {1, 0}, 1)));
    DrawPass down = tap_pass(spare, here, bell_taps(variance, {0, 1}, bell->second.weight));
    if (level < top) {
      down.paint.defines.emplace_back("COARSER");
      haze_level(whole, level + 1).lend_to(down.paint, level);
    }
    add(std::move(down));
  }
  return haze_level(whole, result);
}

}  // namespace fxreel
