#pragma once

#include <functional>
#include <span>

#include "paths/path_data.hpp"

namespace fxreel {

/// Contours, measured one after another.
class MeasuredPath {
 public:
  struct Place {
    Vec2 point;
    Vec2 heading{1, 0};
  };

  /// Takes the points, the distance of the first, and whether they are all of a closed contour.
  using PartVisitor = std::function<void(std::span<const Vec2>, double from, bool is_loop)>;

  explicit MeasuredPath(std::vector<Contour> contours);

  const std::vector<Contour>& contours() const { return contours_; }
  const Rect& bounds() const { return bounds_; }
  double length() const { return distances_.empty() ? 0 : distances_.back().back(); }
  /// The distances at which a contour starts and ends.
  std::pair<double, double> span_of(std::size_t contour) const {
    return {distances_[contour].front(), distances_[contour].back()};
  }
  /// It is one closed contour.
  bool is_loop() const { return contours_.size() == 1 && contours_.front().closed; }

  Place at(double distance) const;
  /// What lies between two distances, contour by contour. Past its length it starts over.
  void visit_between(double from, double to, const PartVisitor& visit) const;

 private:
  std::size_t contour_at(double distance) const;
  /// The last point that is not beyond a distance, but never the contour's last.
  std::size_t point_before(std::size_t contour, double distance) const;
  Vec2 point_at(std::size_t contour, double distance) const;
  void add_part(std::size_t contour, double from, double to, std::vector<Vec2>& points) const;

  std::vector<Contour> contours_;
  std::vector<std::vector<double>> distances_;
  Rect bounds_;
};

}  // namespace fxreel
