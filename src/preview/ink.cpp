#include "preview/ink.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace fxreel {
namespace {

/// From which share of a side to which the ink reaches, given its sum at each place along it.
std::pair<double, double> reach_along(const std::vector<double>& sums) {
  constexpr double stray_share = 0.004;  // at each end
  const double stray = stray_share * std::accumulate(sums.begin(), sums.end(), 0.0);
  const auto share_before = [&](auto place) {
    double passed = 0;
    double count = 0;
    for (; (passed += *place) <= stray; ++place) ++count;
    return count / static_cast<double>(sums.size());
  };
  return {share_before(sums.begin()), 1 - share_before(sums.rbegin())};
}

}  // namespace

InkMap::InkMap(const Image& image, Color backdrop) : InkMap(image.size()) {
  constexpr double unseen = 2.0 / 255;  // rounding and dither
  std::size_t index = 0;
  for (const Pixel& pixel : image.pixels()) {
    float& amount = amounts_[index++];
    if (pixel.a == 0) continue;
    const double contrast =
        pixel.a / 255.0 *
        std::max({std::abs(pixel.r / 255.0 - backdrop.r), std::abs(pixel.g / 255.0 - backdrop.g),
                  std::abs(pixel.b / 255.0 - backdrop.b)});
    if (contrast > unseen) amount = static_cast<float>(std::sqrt(contrast));
  }
}

void InkMap::add(const InkMap& other) {
  for (std::size_t i = 0; i < amounts_.size(); ++i) amounts_[i] += other.amounts_[i];
}

double InkMap::distance_to(const InkMap& other) const {
  double sum = 0;
  for (std::size_t i = 0; i < amounts_.size(); ++i) sum += std::abs(amounts_[i] - other.amounts_[i]);
  return sum;
}

double InkMap::total() const { return std::accumulate(amounts_.begin(), amounts_.end(), 0.0); }

double InkMap::peak() const { return *std::max_element(amounts_.begin(), amounts_.end()); }

double InkMap::detail() const {
  const auto width = static_cast<std::size_t>(size_.width);
  double sum = 0;
  for (std::size_t i = 1; i < amounts_.size(); ++i) {
    if (i % width != 0) sum += std::abs(amounts_[i] - amounts_[i - 1]);
    if (i >= width) sum += std::abs(amounts_[i] - amounts_[i - width]);
  }
  return sum;
}

Vec2 InkMap::place_of(std::size_t index) const {
  const std::div_t place = std::div(static_cast<int>(index), size_.width);
  return {(place.rem + 0.5) / size_.width, 1 - (place.quot + 0.5) / size_.height};
}

Vec2 InkMap::centroid() const {
  Vec2 sum;
  for (std::size_t i = 0; i < amounts_.size(); ++i) sum = sum + place_of(i) * amounts_[i];
  return sum * (1 / total());
}

Rect InkMap::extent() const {
  std::vector<double> columns(static_cast<std::size_t>(size_.width));
  std::vector<double> rows(static_cast<std::size_t>(size_.height));
  for (std::size_t i = 0; i < amounts_.size(); ++i) {
    columns[i % columns.size()] += amounts_[i];
    rows[rows.size() - 1 - i / columns.size()] += amounts_[i];
  }
  const auto [left, right] = reach_along(columns);
  const auto [bottom, top] = reach_along(rows);
  return {{left, bottom}, {right, top}};
}

double InkMap::share_inside(const Rect& box) const {
  double inside = 0;
  for (std::size_t i = 0; i < amounts_.size(); ++i) {
    const Vec2 place = place_of(i);
    if (place.x > box.min.x && place.x < box.max.x && place.y > box.min.y && place.y < box.max.y)
      inside += amounts_[i];
  }
  return inside / total();
}

}  // namespace fxreel
