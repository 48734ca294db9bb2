#include "paths/measured_path.hpp"

#include <algorithm>

namespace fxreel {

MeasuredPath::MeasuredPath(std::vector<Contour> contours)
    : contours_(std::move(contours)), bounds_(contours_.empty() ? Rect{} : Rect::nothing()) {
  double distance = 0;
  for (const Contour& contour : contours_) {
    std::vector<double>& distances = distances_.emplace_back();
    for (std::size_t i = 0; i < contour.points.size(); ++i) {
      if (i > 0) distance += fxreel::length(contour.points[i] - contour.points[i - 1]);
      distances.push_back(distance);
      bounds_.include(contour.points[i]);
    }
  }
}

std::size_t MeasuredPath::contour_at(double distance) const {
  const auto found =
      std::partition_point(distances_.begin(), distances_.end() - 1,
                           [distance](const std::vector<double>& each) { return each.back() <= distance; });
  return static_cast<std::size_t>(found - distances_.begin());
}

std::size_t MeasuredPath::point_before(std::size_t contour, double distance) const {
  const std::vector<double>& distances = distances_[contour];
  return static_cast<std::size_t>(std::upper_bound(distances.begin() + 1, distances.end() - 1, distance) -
                                  distances.begin()) -
         1;
}

Vec2 MeasuredPath::point_at(std::size_t contour, double distance) const {
  const std::size_t i = point_before(contour, distance);
  const std::vector<double>& distances = distances_[contour];
  const std::vector<Vec2>& points = contours_[contour].points;
  return mix(
      points[i], points[i + 1],
      std::clamp((distance - distances[i]) / std::max(distances[i + 1] - distances[i], 1e-300), 0.0, 1.0));
}

MeasuredPath::Place MeasuredPath::at(double distance) const {
  if (contours_.empty()) return {};
  const std::size_t contour = contour_at(distance);
  const std::size_t i = point_before(contour, distance);
  return {point_at(contour, distance), contours_[contour].points[i + 1] - contours_[contour].points[i]};
}

void MeasuredPath::add_part(std::size_t contour, double from, double to, std::vector<Vec2>& points) const {
  points.push_back(point_at(contour, from));
  for (std::size_t i = point_before(contour, from) + 1, last = point_before(contour, to); i <= last; ++i)
    points.push_back(contours_[contour].points[i]);
  points.push_back(point_at(contour, to));
}

void MeasuredPath::visit_between(double from, double to, const PartVisitor& visit) const {
  if (!(from < to) || !(length() > 0)) return;
  const double lap = std::floor(from / length()) * length();
  const double first = std::clamp(from - lap, 0.0, length());
  const double last = std::min(to - lap, first + length());
  const bool crosses_seam = last > length() * (1 + 1e-12);
  std::vector<Vec2> points;
  if (is_loop() && crosses_seam) {
    add_part(0, first, length(), points);
    add_part(0, 0, last - length(), points);
    return visit(points, from, last - first >= length());
  }
  for (std::size_t contour = contour_at(first);
       contour < contours_.size() && distances_[contour].front() < last; ++contour) {
    const double start = std::max(first, distances_[contour].front());
    const double end = std::min(last, distances_[contour].back());
    points.clear();
    add_part(contour, start, end, points);
    visit(points, lap + start,
          contours_[contour].closed && start == distances_[contour].front() &&
              end == distances_[contour].back());
  }
  if (crosses_seam) {
    visit_between(0, last - length(), [&](std::span<const Vec2> part, double start, bool whole) {
      visit(part, start + lap + length(), whole);
    });
  }
}

}  // namespace fxreel
