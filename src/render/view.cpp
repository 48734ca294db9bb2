#include "render/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace fxreel {

std::optional<Rect> parse_view(std::string_view text) {
  std::vector<double> numbers;
  for (const std::string_view part : split(text, ',')) {
    const std::optional<double> number = parse_number(trimmed(part));
    if (!number || std::abs(*number) > limits::coordinate) return std::nullopt;
    numbers.push_back(*number);
  }
  if (numbers.size() != 4 || std::min(numbers[2], numbers[3]) < 1) return std::nullopt;
  const Vec2 corner{numbers[0], numbers[1]};
  return Rect{corner, corner + Vec2{numbers[2], numbers[3]}};
}

std::string view_text(const Rect& view) {
  return fmt::format("{},{},{},{}", view.min.x + 0.0, view.min.y + 0.0, view.size().x, view.size().y);
}

LoadedScene seen_through(LoadedScene loaded, const Rect& view) {
  loaded.stage.window =
      Rect::centered(size_around(view.size(), loaded.screen.size.as_vector())).moved(view.center());
  return loaded;
}

Vec2 size_around(Vec2 size, Vec2 shape) { return shape * std::max(size.x / shape.x, size.y / shape.y); }

}  // namespace fxreel
