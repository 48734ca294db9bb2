#include "lighting/lighting.hpp"

#include "base/maths.hpp"
#include "base/vector_image.hpp"
#include "draw/painted_rect.hpp"
#include "draw/shadows.hpp"
#include "view/camera_view.hpp"

namespace fxreel {
namespace {

constexpr Rect unit_reach = Rect::centered({2, 2});

/// Half the size of the box that it lights. An image keeps its proportions.
Vec2 reach_of(const Light& light, Seconds time) {
  const Vec2 shape = light.texture.texture ? natural_size(*light.texture.texture) : Vec2{1, 1};
  return shape * (light.radius.at(time) / std::max(shape.x, shape.y));
}

/// `pixels` is the size of its box on screen.
Paint paint_of(const Light& light, Seconds time, double intensity, Vec2 pixels) {
  const double falloff = light.falloff.at(time);
  const Radians half_cone = maths::radians(light.cone.at(time) / 2);
  const Radians feather = std::min(maths::radians(light.feather.at(time)), half_cone);
  shader::Light shape{intensity, falloff, {}, light.texture.texture != nullptr};
  if (light.cone.at(time) < 360) shape.cone = {half_cone, feather};
  if (!shape.textured) return {shape};
  return {shape, {{sharp_at(light.texture.texture, pixels), Sampling::mipmap}}};
}

/// A plain light's sharpest feature is its peak, which a coarse map flattens. This keeps that to about one
/// level.
int coarseness_allowed(double radius_pixels, double intensity) {
  constexpr double radius_per_cell = 150;
  return static_cast<int>(std::clamp<double>(radius_pixels / (radius_per_cell * std::max(intensity, 1.0)), 1,
                                             LightMap::coarsest));
}

/// The walls in one view space that stand in an area of it.
void add_walls(const Moment& light, const Rect& area, ViewSpace space, const Projection& projection,
               std::vector<Wall>& walls) {
  const World& world = *light.world;
  // Surfaces extend along z, so they are seen at the light's depth.
  const auto pixel_of = [&light, seen = projection.in(space)](Vec2 point) {
    return seen.project(at_depth(point, light.pose.origin.z)).pixel();
  };
  for (const ShadowCaster& caster : world.surfaces().shadow_casters(area, light)) {
    if (view_space_of(world.scene(), caster.layer) == space)
      walls.push_back({pixel_of(caster.start), pixel_of(caster.end),
                       world.layer(caster.layer).traits().surface->loops()});
  }
}

/// Under a camera, a pinned light meets the world's walls, and a light in the world meets pinned ones.
std::vector<Wall> walls_around(const Moment& light, const std::array<Vec3, 4>& corners,
                               const Projection& projection) {
  const ViewSpace own = view_space_of(light.world->scene(), light.layer);
  Rect area = Rect::nothing();
  for (const Vec3 corner : corners) area.include(corner.xy());
  std::vector<Wall> walls;
  add_walls(light, area, own, projection, walls);
  if (!light.world->scene().camera) return walls;

  const ViewSpace other = own == ViewSpace::world ? ViewSpace::screen : ViewSpace::world;
  const Transform plane{.origin = {0, 0, light.pose.origin.z}};
  if (projection.in(other).project(plane.origin).w < nearest_w) return walls;
  const Rect pixels = RectView(unit_square, plane, projection).pixels_under(area);
  add_walls(light, RectView(unit_square, plane, projection.in(other)).fractions_under(pixels), other,
            projection, walls);
  return walls;
}

std::optional<Primitives> shadows_of(const Light& light, const Moment& moment,
                                     const std::array<Vec3, 4>& corners, const Rect& pixels,
                                     const Projection& projection) {
  const Projected source = projection.project(moment.pose.origin);
  if (!light.shadows || source.w < nearest_w) return std::nullopt;
  const double radius =
      light.softness.at(moment.time) * moment.pose.mean_scale() * projection.pixels_per_point() / source.w;
  Shadows shadows =
      cast_shadows(source.pixel(), radius, walls_around(moment, corners, projection), pixels.grown({1, 1}));
  if (shadows.triangles.indices.empty()) return std::nullopt;
  return Primitives{std::make_shared<const Triangles>(std::move(shadows.triangles)),
                    {shader::Shadow{source.pixel(), shadows.source_radius}}};
}

}  // namespace

void Lighting::add(const Light& light, const Moment& moment, double strength) {
  const Projection projection = projection_.in(view_space_of(moment.world->scene(), moment.layer));
  const Vec2 reach = reach_of(light, moment.time);
  const std::array<Vec2, 4> units = unit_reach.corners();
  std::array<Vec3, 4> corners;
  std::array<Projected, 4> seen;
  Rect pixels = Rect::nothing();
  for (std::size_t i = 0; i < 4; ++i) {
    corners[i] = moment.pose.point(at_depth(units[i] * reach));
    seen[i] = projection.project(corners[i]);
    pixels.include(seen[i].w > 0 ? Rect{seen[i].pixel(), seen[i].pixel()} : everywhere);
  }
  pixels = intersection(pixels, {{}, projection_.size().as_vector()});
  if (pixels.empty()) return;
  const Color color = light.color.at(moment.time);
  const double intensity = light.intensity_at(moment) * color.a * strength;
  if (intensity <= 0 || light.cone.at(moment.time) <= 0) return;

  std::array<Vertex, 4> quad;
  for (std::size_t i = 0; i < 4; ++i)
    quad[i] = vertex_at(seen[i], units[i], {}, Color{color.r, color.g, color.b, 1}.premultiplied());
  auto triangles = std::make_shared<Triangles>();
  triangles->add_quad(quad);
  const Vec2 across = seen[1].pixel() - seen[0].pixel();
  const Vec2 up = seen[3].pixel() - seen[0].pixel();
  LightMap::Lamp lamp{{triangles, paint_of(light, moment.time, intensity, {length(across), length(up)})},
                      shadows_of(light, moment, corners, pixels, projection),
                      pixels};

  const bool plain = std::get<shader::Light>(lamp.light.paint.shader).is_plain() && !lamp.shadows &&
                     moment.pose.x_axis.z == 0 && moment.pose.y_axis.z == 0;
  const double least_radius = std::abs(cross(across, up)) / std::max({length(across), length(up), 1.0}) / 2;
  coarseness_ =
      std::min(coarseness_, plain && seen[0].w > 0 ? coarseness_allowed(least_radius, intensity) : 1);
  lit_area_.include(pixels);
  lamps_.push_back(std::move(lamp));
}

LightMap Lighting::finish(const shader::Lit& use, const Rect& area) && {
  return {std::move(lamps_), coarseness_, use, area};
}

}  // namespace fxreel
