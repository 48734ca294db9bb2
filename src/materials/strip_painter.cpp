#include "materials/strip_painter.hpp"

#include "base/maths.hpp"
#include "shading/shader_node.hpp"

namespace fxreel {
namespace {

constexpr double finest_share =
    1.0 / 64;  // of a strip's length, between two places where its curves are read

Vec3 track_of(Vec3 point) { return point; }
Vec3 track_of(const BladeEnds& blade) { return blade[1]; }

template <class Point>
double track_length(std::span<const Point> points) {
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    sum += length(track_of(points[i]) - track_of(points[i - 1]));
  return sum;
}

/// Full from `reach` on, and bulging towards it as a brush stroke does.
double tapered(double from_end, double reach) {
  const double share = from_end < reach ? from_end / reach : 1;
  return share * (2 - share);
}

}  // namespace

double length_along(std::span<const Vec3> points) { return track_length(points); }
double length_along(std::span<const BladeEnds> blades) { return track_length(blades); }

StripPainter::StripPainter(const StripLook& look, const Moment& moment, double usual_width, Painter& painter)
    : look_(look),
      moment_(moment),
      painter_(painter),
      width_(look.width ? look.width->at(moment.time) : usual_width),
      end_width_(look.end_width ? look.end_width->at(moment.time) : width_),
      taper_(look.taper.at(moment.time)),
      color_(look.color ? look.color->at(moment.time) : Color::white()),
      end_color_(look.end_color ? look.end_color->at(moment.time) : color_),
      is_linear_(taper_ == Vec2{} && color_ == end_color_ && look.over_length.is_even()) {}

double StripPainter::width_at(double share) const {
  const double width =
      mix(width_, end_width_, share) * tapered(share, taper_.x) * tapered(1 - share, taper_.y);
  return look_.over_length.width ? width * look_.over_length.width->at(share) : width;
}

Color StripPainter::color_at(double share) const {
  Color color = mix(color_, end_color_, share);
  if (look_.over_length.color) color = color * look_.over_length.color->at(share);
  return look_.over_length.opacity ? color.faded(look_.over_length.opacity->at(share)) : color;
}

double StripPainter::repeats_over(double length, Closure closure) const {
  if (!look_.texture.texture && !look_.shader && !look_.flow.distortion) return 0;
  if (!look_.tile) return look_.repeats;
  constexpr double most = 1e5;  // a vertex is a float
  const double tiles = std::min(length / *look_.tile, most);
  return closure == Closure::closed ? std::max(std::round(tiles), 1.0) : tiles;
}

template <class Point, class Visitor>
void StripPainter::walk(std::span<const Point> points, const StripPiece& piece, double whole,
                        const Visitor& visit) const {
  const double per_point = 1 / whole;
  double share = std::min(piece.before * per_point, 1.0);
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const double gain = length(track_of(points[i + 1]) - track_of(points[i])) * per_point;
    // Points that lie a few such shares apart are near enough as they are.
    const int parts =
        is_linear_ || gain < 3 * finest_share ? 1 : static_cast<int>(std::min(gain, 1.0) / finest_share);
    for (int part = 0; part < parts; ++part) {
      const double amount = static_cast<double>(part) / parts;
      visit(i, amount, std::min(share + gain * amount, 1.0));
    }
    share += gain;
  }
  visit(points.size() - 2, 1, std::min(share, 1.0));
}

void StripPainter::line(std::span<const Vec3> points, const StripPiece& piece) {
  const double whole = piece.whole ? *piece.whole : length_along(points);
  if (points.size() < 2 || !(whole > 1e-9) || piece.scale <= 0) return;
  const double repeats = repeats_over(whole / piece.scale, piece.style.closure);
  largest_scale_ = std::max(largest_scale_, piece.scale);
  points_.clear();
  walk(points, piece, whole, [&](std::size_t index, double amount, double share) {
    points_.push_back({mix(points[index], points[index + 1], amount),
                       width_at(share) * piece.scale * (piece.ends_in_a_point ? 1 - share : 1),
                       color_at(share) * piece.tint, share * repeats});
  });
  add_strip(points_, piece.style, painter_.projection(), triangles_);
}

void StripPainter::sweep(std::span<const BladeEnds> blades, const StripPiece& piece) {
  const double whole = piece.whole ? *piece.whole : length_along(blades);
  if (blades.size() < 2 || !(whole > 1e-9) || width() <= 0) return;
  const double repeats = repeats_over(whole / std::max(piece.scale, 1e-9), Closure::open);
  std::vector<StripRung> rungs;
  walk(blades, piece, whole, [&](std::size_t index, double amount, double share) {
    const Vec3 tip = mix(blades[index][1], blades[index + 1][1], amount);
    const Vec3 axis = (tip - mix(blades[index][0], blades[index + 1][0], amount)) * 0.5;
    const double half = width_at(share) / width();
    rungs.push_back({tip - axis * half, axis, half, color_at(share) * piece.tint, share * repeats});
    largest_scale_ = std::max(largest_scale_, 2 * length(axis) / width());
  });
  add_band(rungs, Closure::open, painter_.projection(), triangles_);
}

void StripPainter::arc(const ArcShape& arc, const Transform& pose, const StripPiece& piece) {
  const Degrees turn = std::clamp(arc.to - arc.from, -360.0, 360.0);
  if (turn == 0 || width() * piece.scale <= 0) return;
  const Closure closure = std::abs(turn) == 360 ? Closure::closed : Closure::open;
  const double full_half = width() * piece.scale / 2;
  const double repeats = repeats_over(std::abs(maths::radians(turn)) * arc.radius, closure);
  const double scale = std::max(length(pose.x_axis), length(pose.y_axis));
  const Projection& projection = painter_.projection();
  const double pixels = (arc.radius + full_half) * scale * projection.pixels_per_point() /
                        std::max(projection.project(pose.origin).w, nearest_w);
  // The chords stray by under a tenth of a pixel. A texture's lines need more of them to stay straight.
  const double fewest = repeats > 0 || !is_linear_ ? std::min(1 / finest_share, pixels) : 1;
  const int chords = static_cast<int>(
      std::clamp(std::max(std::abs(maths::radians(turn)) * std::sqrt(pixels / 0.8), fewest), 3.0, 1024.0));
  const double side = std::array{0, -1, 1}.at(static_cast<std::size_t>(arc.edge));
  largest_scale_ = std::max(largest_scale_, piece.scale * scale);

  std::vector<StripRung> rungs;
  for (int i = 0; i <= chords; ++i) {
    const double share = static_cast<double>(i) / chords;
    const Vec3 outward = pose.direction(at_depth(maths::heading(arc.from + turn * share)));
    const double half = width_at(share) * piece.scale / 2;
    const double radius = arc.radius + side * (full_half - half);
    rungs.push_back({pose.origin + outward * radius, outward, half, color_at(share) * piece.tint,
                     share * repeats, -radius});
  }
  add_band(rungs, closure, projection, triangles_);
}

void StripPainter::finish() && {
  if (look_.shader)
    return paint_with_shader(*look_.shader, std::move(triangles_), shader::User::Surface::strip,
                             look_.texture.texture, moment_, painter_);
  painter_.triangles(
      std::move(triangles_),
      look_.paint_at(moment_.time, width() * largest_scale_ * painter_.projection().pixels_per_point()));
}

}  // namespace fxreel
