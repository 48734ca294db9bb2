#include "draw/mesh_triangles.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "draw/draw_limit.hpp"
#include "draw/folds.hpp"
#include "draw/tile_sides.hpp"
#include "draw/trimming.hpp"

namespace fxreel {
namespace {

/// A line of one tile's vertices: on a line of the mesh, or a pixel outside it to make room for smoothing.
struct Line {
  std::size_t index = 0;
  std::size_t cell = 0;  // the nearest one, by its lower line
  double outward = 0;    // -1, 0 or 1
};

/// One tile along one axis.
class Run {
 public:
  void reset(const Mesh::Axis& axis, int tile, bool low_is_free, bool high_is_free) {
    const Mesh::Span span = axis.tiles[static_cast<std::size_t>(tile)];
    lines.clear();
    if (low_is_free) lines.push_back({span.first, span.first, -1});
    for (std::size_t i = span.first; i <= span.last; ++i) lines.push_back({i, std::min(i, span.last - 1), 0});
    if (high_is_free) lines.push_back({span.last, span.last - 1, 1});
    // The shader fades pixels out at 0 and at 1, so a side that must stay hard is given 0.5.
    low_ = low_is_free ? 0 : 0.5;
    start_ = axis.lines[span.first];
    slope_ = ((high_is_free ? 1 : 0.5) - low_) / (axis.lines[span.last] - start_);
  }

  bool is_one_free_cell() const { return lines.size() == 4 && lines[0].outward < 0 && lines[3].outward > 0; }
  bool is_at_free_side(std::size_t cell) const {
    return (lines.front().outward != 0 && cell == lines.front().cell) ||
           (lines.back().outward != 0 && cell == lines.back().cell);
  }
  double edge_fraction(double fraction) const { return low_ + (fraction - start_) * slope_; }

  std::vector<Line> lines;

 private:
  double low_ = 0;
  double start_ = 0;
  double slope_ = 0;
};

struct Quad {
  std::uint32_t bottom_left = 0;
  std::uint32_t top_left = 0;
  double nearness = 0;
  bool is_at_rim = false;
};

class Triangulator {
 public:
  Triangulator(const Mesh& mesh, const PaintedRect& rect, const RectView& view, const Rect& inked)
      : mesh_(mesh),
        rect_(rect),
        view_(view),
        inked_(inked),
        per_point_(reciprocal(mesh.size())),
        texels_(rect.paint.inputs.empty() ? Vec2{} : texels_across(rect, rect.paint.inputs.front())),
        turn_(view.turn()),
        on_pixel_borders_(view.lies_on_pixel_borders()) {}

  MeshTriangles run() && {
    for (int column = 0; column < mesh_.layout().tiles.columns; ++column) {
      for (int row = 0; row < mesh_.layout().tiles.rows; ++row) {
        if (!mesh_.is_hidden(column, row)) add_tile(column, row);
      }
    }
    MeshTriangles result{.still = part_of(still_),
                         .squeezed_share = moved_area_ > 0 ? squeezed_area_ / moved_area_ : 0,
                         .may_overlap = turns_over_ || (mesh_.layout().tiles != Cells() && !moved_.empty())};
    if (result.may_overlap) {
      std::stable_sort(moved_.begin(), moved_.end(),
                       [](const Quad& a, const Quad& b) { return a.nearness < b.nearness; });
      check_overdraw();
      result.moved.push_back(part_of(moved_));
      if (turns_over_) feather_folds(result.moved.back().triangles, turn_);
    } else {
      // The order is free, so the inner cells can have a cheaper shader.
      const auto rim = std::stable_partition(moved_.begin(), moved_.end(),
                                             [](const Quad& quad) { return !quad.is_at_rim; });
      result.moved.push_back(part_of({moved_.begin(), rim}));
      result.moved.push_back(part_of({rim, moved_.end()}));
    }
    if (mesh_.layout().border != Border::transparent) {
      trim(result.still);
      for (MeshTriangles::Part& part : result.moved) trim(part);
    }
    return result;
  }

 private:
  Projected projected(std::size_t i, std::size_t j) const {
    const Vec3& position = mesh_.point(i, j).position;
    return view_.at(position.xy() * per_point_, position.z);
  }

  Vec2 cell_size(std::size_t i, std::size_t j) const {
    return mesh_.fraction(i + 1, j + 1) - mesh_.fraction(i, j);
  }

  void add_tile(int column, int row) {
    const FreeSides sides = free_sides(mesh_, column, row);
    across_.reset(mesh_.across(), column, sides.left, sides.right);
    up_.reset(mesh_.up(), row, sides.bottom, sides.top);
    if (across_.is_one_free_cell() && up_.is_one_free_cell()) {  // one larger quad does the work of nine
      for (Run* run : {&across_, &up_}) run->lines.erase(run->lines.begin() + 1, run->lines.end() - 1);
    }
    const std::size_t first = vertices_.size();
    const std::size_t stride = across_.lines.size();
    for (const Line& y : up_.lines) {
      for (const Line& x : across_.lines) vertices_.push_back(vertex_on(x, y));
    }
    for (std::size_t j = 0; j + 1 < up_.lines.size(); ++j) {
      for (std::size_t i = 0; i + 1 < stride; ++i) {
        const std::size_t corner = first + j * stride + i;
        add_quad(i, j, {static_cast<std::uint32_t>(corner), static_cast<std::uint32_t>(corner + stride)});
      }
    }
  }

  Vertex vertex_on(const Line& x, const Line& y) const {
    Projected point = projected(x.index, y.index);
    Vec2 beyond;
    if ((x.outward != 0 || y.outward != 0) && point.w >= nearest_w) {
      const Projected across = projected(x.cell + 1, y.index) - projected(x.cell, y.index);
      const Projected up = projected(x.index, y.cell + 1) - projected(x.index, y.cell);
      const Vec2 wanted = steps_per_pixel(point, across, up);
      const auto limited = [&point](double steps, const Projected& step) {
        constexpr double longest = 4;  // pixels; a cell that is sheared flat would need a spike
        return std::min({steps, longest / std::max(length(point.pixels_along(step)), 1e-9), widest_margin});
      };
      const Vec2 steps{x.outward * limited(wanted.x, across), y.outward * limited(wanted.y, up)};
      point = point + across * steps.x + up * steps.y;
      beyond = steps * cell_size(x.cell, y.cell);
    }
    const Vec2 fraction = mesh_.fraction(x.index, y.index) + beyond;
    const double shade = mesh_.point(x.index, y.index).shade;
    return vertex_at(point, rect_.uv.at(mesh_.source(x.index, y.index) + beyond),
                     {across_.edge_fraction(fraction.x), up_.edge_fraction(fraction.y)},
                     (rect_.tint * Color{shade, shade, shade, 1}).premultiplied());
  }

  /// The quad between lines `i` and `j` of the present tile and the next two.
  void add_quad(std::size_t i, std::size_t j, Quad quad) {
    const std::size_t x = across_.lines[i].cell;
    const std::size_t y = up_.lines[j].cell;
    if (!carries_ink(x, y)) return;
    const bool has_moved = mesh_.has_moved(x, y) || mesh_.has_moved(x + 1, y) || mesh_.has_moved(x, y + 1) ||
                           mesh_.has_moved(x + 1, y + 1);
    if (!has_moved && on_pixel_borders_ &&
        (is_outer_margin(mesh_.across(), across_, i) || is_outer_margin(mesh_.up(), up_, j)))
      return;
    quad.is_at_rim = across_.is_at_free_side(x) || up_.is_at_free_side(y);
    if (has_moved) quad.nearness = survey(x, y);
    (has_moved ? moved_ : still_).push_back(quad);
  }

  static bool is_outer_margin(const Mesh::Axis& axis, const Run& run, std::size_t i) {
    const std::size_t line = run.lines[i].index;
    return line == run.lines[i + 1].index && (line == 0 || line + 1 == axis.lines.size());
  }

  bool carries_ink(std::size_t x, std::size_t y) const {
    Rect carried = Rect::nothing();
    carried.include(mesh_.source(x, y));
    carried.include(mesh_.source(x + 1, y + 1));
    const Rect common = intersection(carried, inked_);
    return common.min.x <= common.max.x && common.min.y <= common.max.y;
  }

  /// Notes how far a moved cell is squeezed and whether it has turned over, and returns its nearness.
  double survey(std::size_t x, std::size_t y) {
    const Vec2 middle = mesh_.fraction(x, y) + cell_size(x, y) * 0.5;
    const bool fills_border = mesh_.layout().border != Border::transparent &&
                              std::max(std::abs(middle.x - 0.5), std::abs(middle.y - 0.5)) > 0.5;
    if (fills_border) return std::numeric_limits<double>::lowest();

    const Projected corner = projected(x, y);
    const Projected across = projected(x + 1, y) - corner;
    const Projected up = projected(x, y + 1) - corner;
    if (turn_of(corner, across, up) * turn_ < 0) turns_over_ = true;
    if (corner.w >= nearest_w) {
      const Vec2 texels = steps_per_pixel(corner, across, up) * cell_size(x, y) * texels_;
      const double area = std::abs(cross(corner.pixels_along(across), corner.pixels_along(up)));
      moved_area_ += area;
      if (std::max(texels.x, texels.y) > 2) squeezed_area_ += area;
    }
    const double height = mesh_.point(x, y).position.z + mesh_.point(x + 1, y + 1).position.z;
    return view_.z_points_at_the_eye() ? height : -height;
  }

  /// About how many pixels drawing it takes.
  double cost_of(const Quad& quad) const {
    std::array<Vec2, 4> corners;
    Rect bounds = Rect::nothing();
    std::ranges::transform(
        std::array{quad.bottom_left, quad.bottom_left + 1, quad.top_left + 1, quad.top_left}, corners.begin(),
        [&](std::uint32_t index) {
          const Vertex& v = vertices_[index];
          return Projected{{v.x, v.y}, std::max<double>(v.w, nearest_w)}.pixel();
        });
    for (const Vec2 corner : corners) bounds.include(corner);
    bounds = intersection(bounds, view_.screen());
    if (bounds.empty()) return 0;
    const auto area_at = [&](Vec2 tip) { return std::abs(cross(corners[1] - tip, corners[3] - tip)) / 2; };
    return std::min(area_at(corners[0]) + area_at(corners[2]), bounds.size().x * bounds.size().y);
  }

  /// A fine mesh that is flung about could cover the screen so often that a frame took hours.
  void check_overdraw() const {
    double pixels = 0;
    for (const Quad& quad : moved_) pixels += cost_of(quad);
    const double times = pixels / (view_.screen().size().x * view_.screen().size().y);
    if (!(times > limits::mesh_overdraw)) return;
    throw DrawLimitPassed(
        fmt::format("a grid is flung about so far that it covers the frame {:.0f} times, and the limit is "
                    R"({}; lower its "grid" or its "amplitude")",
                    std::ceil(times), limits::mesh_overdraw));
  }

  /// With only the vertices that it uses, so that the still part's key stays the same as the rest moves.
  MeshTriangles::Part part_of(std::span<const Quad> quads) const {
    constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> new_index(vertices_.size(), unused);
    MeshTriangles::Part part{{}, std::ranges::any_of(quads, &Quad::is_at_rim)};
    Triangles& triangles = part.triangles;
    triangles.indices.reserve(6 * quads.size());
    for (const Quad& quad : quads) {
      // Split from the bottom right to the top left, as in cocos2d.
      for (const std::uint32_t index : {quad.bottom_left, quad.bottom_left + 1, quad.top_left, quad.top_left,
                                        quad.bottom_left + 1, quad.top_left + 1}) {
        if (new_index[index] == unused) {
          new_index[index] = static_cast<std::uint32_t>(triangles.vertices.size());
          triangles.vertices.push_back(vertices_[index]);
        }
        triangles.indices.push_back(new_index[index]);
      }
    }
    return part;
  }

  void trim(MeshTriangles::Part& part) const {
    trim_to(view_, part.triangles);
    part.smooth_edges = !on_pixel_borders_;
  }

  const Mesh& mesh_;
  const PaintedRect& rect_;
  const RectView& view_;
  Rect inked_;
  Vec2 per_point_;
  Vec2 texels_;
  double turn_;
  bool on_pixel_borders_;
  Run across_;
  Run up_;
  std::vector<Vertex> vertices_;
  std::vector<Quad> still_;
  std::vector<Quad> moved_;
  bool turns_over_ = false;
  double moved_area_ = 0;  // square pixels
  double squeezed_area_ = 0;
};

}  // namespace

MeshTriangles triangles_of(const Mesh& mesh, const PaintedRect& rect, const RectView& view,
                           const Rect& inked) {
  return Triangulator(mesh, rect, view, inked).run();
}

}  // namespace fxreel
