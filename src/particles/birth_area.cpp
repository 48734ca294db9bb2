#include "particles/birth_area.hpp"

#include <fmt/format.h>

#include "base/maths.hpp"
#include "particles/particle_channel.hpp"

namespace fxreel {

namespace {

/// With its z along an axis.
Vec3 laid_along(Vec3 point, Vec3 axis) {
  const Vec3 z = axis * (1 / length(axis));
  const Vec3 across = z.xy() == Vec2{} ? Vec3{1, 0, 0} : at_depth(left_of(z.xy()) * (1 / length(z.xy())));
  return across * point.x + cross(z, across) * point.y + z * point.z;
}

}  // namespace

void BirthArea::describe(Table& table) {
  constexpr ItemCount many{0, limits::nozzle_points};
  table.add("shape", shape,
            "Particles are born inside a box, a disc or a ball, on a ring or a sphere, at `points`, on "
            "`lines`, on what `layer` "
            "draws, or on the `edge` of its dissolve.");
  table.add("size", size, "The shape's width and height. A box with one of them 0 is a line.")
      .length()
      .shorthand(Shorthand::every_axis);
  table.add("depth", depth, "The shape's size along z.")
      .length()
      .otherwise("0, or a ball's or sphere's width");
  table.add("hole", hole, "The share of a disc's or a ball's radius that stays empty.").within(0, 1);
  table.add("by_radius", by_radius,
            "Makes every distance from its centre as likely, which crowds the middle.");
  table.add("arc", arc, "The angles of a round shape that are used.").unit(Unit::degrees).otherwise("all");
  table
      .add("spacing", spacing,
           "Puts the particles of a `cycle`'s round this far apart around the shape, from the start of its "
           "`arc`.")
      .unit(Unit::degrees)
      .otherwise("at random");
  table.add("taper", taper, "The share of its radius that a disc with a depth loses towards +z, as a cone.")
      .within(0, 1);
  table.add("axis", axis, "The way that the shape's z points.").otherwise("[0, 0, 1]");
  table.add("scale", scale, "Multiplies the places that the shape gives.").shorthand(Shorthand::every_axis);
  table.add("jitter", jitter, "The sides of a box within which each place is then moved at random.")
      .length()
      .shorthand(Shorthand::every_axis);
  table.add("points", points, "For the shape `points`: each particle takes one at random.")
      .unit(Unit::points)
      .items(many)
      .otherwise("none");
  table.add("normals", normals, "An angle for each of the `points`, for `turn_with_shape`.")
      .unit(Unit::degrees)
      .items(many)
      .otherwise("0");
  table
      .add("colors", colors,
           "A colour for each of the `points`, which multiplies the particle's, without the alpha.")
      .items(many)
      .otherwise("white");
  table.add("lines", lines, "For the shape `lines`: lists of corners, along which births are even.")
      .unit(Unit::points)
      .items(many)
      .otherwise("none");
  table.add("turn_with_shape", turn_with_shape,
            "Turns `direction` by the place's angle around a round shape, or by its normal.");
}

void BirthArea::check(Findings& findings) const {
  if (shape == BirthShape::points && points.empty())
    findings.error("shape", R"(this needs the nozzle's "points")");
  const auto has_a_piece = [](const std::vector<Vec2>& line) { return line.size() > 1; };
  if (shape == BirthShape::lines && std::ranges::none_of(lines, has_a_piece))
    findings.error("shape", R"(this needs the nozzle's "lines", with two corners or more)");
  if (!points.empty() && shape != BirthShape::points)
    findings.warning("points", R"(this does nothing without the "shape" "points")");
  if (!lines.empty() && shape != BirthShape::lines)
    findings.warning("lines", R"(this does nothing without the "shape" "lines")");
  for (const auto& [key, count] :
       {std::pair("normals", normals.size()), std::pair("colors", colors.size())}) {
    if (count != 0 && count != points.size())
      findings.error(key, fmt::format("there are {} of these for {} points", count, points.size()));
  }
  if (axis == Vec3{}) findings.error("axis", "a direction cannot be all zeros");
}

void BirthArea::measure_lines() {
  double reached = 0;
  for (const std::vector<Vec2>& line : lines) {
    for (std::size_t i = 1; i < line.size(); ++i)
      pieces_.push_back({line[i - 1], line[i], reached += length(line[i] - line[i - 1])});
  }
}

Birthplace BirthArea::birthplace(Seconds time, RandomKey particle, int index, Vec2 stretch) const {
  Birthplace place = in_shape(time, particle, index);
  if (axis) place.offset = laid_along(place.offset, *axis);
  place.offset = at_depth(place.offset.xy() * scale.xy() * stretch, place.offset.z * scale.z);
  if (jitter != Vec2{}) {
    place.offset = place.offset + at_depth(jitter * 0.5 *
                                           Vec2{particle.symmetric(ParticleChannel::jitter_x),
                                                particle.symmetric(ParticleChannel::jitter_y)});
  }
  if (!turn_with_shape) place.turn = 0;
  return place;
}

Birthplace BirthArea::in_shape(Seconds time, RandomKey particle, int index) const {
  if (shape == BirthShape::points) return at_a_point(particle.uniform(ParticleChannel::place_x));
  if (shape == BirthShape::lines) return on_a_line(particle.uniform(ParticleChannel::place_x));
  const Vec2 extent = size.at(time);
  const double usual_depth = shape == BirthShape::ball || shape == BirthShape::sphere ? extent.x : 0;
  const double deep = depth ? depth->at(time) : usual_depth;
  if (extent == Vec2{} && deep == 0 && !turn_with_shape) return {};

  const Vec3 chance{particle.symmetric(ParticleChannel::place_x),
                    particle.symmetric(ParticleChannel::place_y),
                    particle.symmetric(ParticleChannel::place_z)};
  Birthplace place = shape == BirthShape::box ? Birthplace{chance} : in_round_shape(chance, index);
  place.offset = at_depth(place.offset.xy() * extent, place.offset.z * deep) * 0.5;
  return place;
}

Birthplace BirthArea::in_round_shape(Vec3 chance, int index) const {
  Degrees angle = arc ? arc->at((chance.x + 1) / 2) : chance.x * 180;
  if (spacing) angle = arc.value_or(0).min + index * *spacing;
  const Vec2 around = maths::heading(angle);
  const double share = (chance.y + 1) / 2;  // of the area, the volume or the radius

  if (shape == BirthShape::ring) return {at_depth(around, chance.z), angle};
  if (shape == BirthShape::disc) {
    const double radius = by_radius ? mix(hole, 1.0, share) : std::sqrt(mix(hole * hole, 1.0, share));
    if (taper == 0) return {at_depth(around * radius, chance.z), angle};
    const double height =
        1 - maths::pow((chance.z + 1) / 2, std::max(1 - taper, 0.5));  // more at the wide end
    return {at_depth(around * (radius * (1 - taper * height)), 2 * height - 1), angle};
  }
  const Vec3 on_sphere = at_depth(around * std::sqrt(1 - chance.z * chance.z), chance.z);
  if (shape == BirthShape::sphere) return {on_sphere, angle};
  return {on_sphere *
              (by_radius ? mix(hole, 1.0, share) : maths::pow(mix(hole * hole * hole, 1.0, share), 1.0 / 3)),
          angle};
}

Birthplace BirthArea::at_a_point(double chance) const {
  const auto i = static_cast<std::size_t>(chance * static_cast<double>(points.size()));
  return {at_depth(points[i]), normals.empty() ? 0 : normals[i], colors.empty() ? Color::white() : colors[i]};
}

Birthplace BirthArea::on_a_line(double chance) const {
  const double distance = chance * pieces_.back().reached;
  const Piece& piece = *std::ranges::lower_bound(pieces_, distance, {}, &Piece::reached);
  const Vec2 way = piece.to - piece.from;
  const double share_left = length(way) > 0 ? (piece.reached - distance) / length(way) : 0;
  return {at_depth(piece.to - way * share_left), maths::angle_of(left_of(way))};
}

}  // namespace fxreel
