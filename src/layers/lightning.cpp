#include "layers/lightning.hpp"

#include <algorithm>

namespace fxreel {
namespace {

enum class KinkChannel { drift, zigzag, place, strength };

}  // namespace

std::vector<Vec2> jagged_line(RandomKey random, int runs) {
  // A random walk gives the wide bends, and a swing from side to side the sharp ones.
  std::vector<Vec2> line(1);
  double walked = 0;
  for (int i = 1; i <= runs; ++i) {
    const RandomKey kink = random.child(i);
    walked += kink.symmetric(KinkChannel::drift);
    const double swing = (i % 2 == 0 ? 0.45 : -0.45) * kink.uniform(KinkChannel::zigzag);
    line.push_back(i < runs ? Vec2{(i + 0.4 * kink.symmetric(KinkChannel::place)) / runs, walked + swing}
                            : Vec2{1, walked});
  }
  double widest = 1e-9;
  for (Vec2& point : line) {
    point.y -= walked * point.x;
    widest = std::max(widest, std::abs(point.y));
  }
  const double gain = (0.7 + 0.3 * random.uniform(KinkChannel::strength)) / widest;
  for (Vec2& point : line) point.y *= gain;
  return line;
}

double height_at(const std::vector<Vec2>& line, double x) {
  const auto next = std::upper_bound(line.begin() + 1, line.end() - 1, x,
                                     [](double at, Vec2 point) { return at < point.x; });
  const Vec2 from = *std::prev(next);
  return mix(from.y, next->y, (x - from.x) / (next->x - from.x));
}

}  // namespace fxreel
