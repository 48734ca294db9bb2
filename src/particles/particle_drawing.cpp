#include "particles/particle_drawing.hpp"

#include <bit>
#include "base/maths.hpp"
#include "base/tiling_noise.hpp"
#include "base/vector_image.hpp"
#include "draw/particle_quad.hpp"
#include "particles/particle_view.hpp"
#include "shading/shader_node.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

/// A turn about an axis of length 1.
Vec3 rotated(Vec3 v, Vec3 axis, Vec2 turn) {
  return v * turn.x + cross(axis, v) * turn.y + axis * (dot(axis, v) * (1 - turn.x));
}

/// Those of one strand share their randomness, as do those of different laps.
RandomKey identity_of(const LiveParticle& particle) {
  return particle.random.child(std::bit_cast<std::int64_t>(particle.birth));
}

double factor_at(const std::optional<LifeCurve<double>>& curve, double lived) {
  return curve ? curve->at(lived) : 1;
}

class ParticleDrawing {
 public:
  ParticleDrawing(const ParticleLook& look, const ParticlePool& pool, const Moment& moment, Painter& painter)
      : look_(look),
        pool_(pool),
        moment_(moment),
        painter_(painter),
        view_(look, pool, moment),
        tumbles_(look.tumble.values() != std::vector<Range>{0}),
        is_distorted_(look.flat &&
                      length(left_of(view_.pose().x_axis.xy()) - view_.pose().y_axis.xy()) > 1e-9) {}

  bool needs_quads() const {
    const std::vector<Range> one{1};
    const bool is_posed = look_.size_x.values() != one || look_.size_y.values() != one ||
                          look_.over_life.size_x || look_.over_life.size_y || look_.pivot != Vec2{0.5, 0.5} ||
                          look_.align || tumbles_ || look_.width || look_.height || is_distorted_;
    const bool has_rich_art = look_.art && (!look_.art->is_one_image() || is_pixel_art() ||
                                            (look_.flip_book && look_.flip_book->blend));
    return is_posed || has_rich_art || look_.flow.moves() || look_.dissolve || look_.refraction ||
           look_.shader;
  }

  void as_sprites() {
    SpriteStyle style{look_.shape};
    if (look_.art) style = {look_.shape, look_.art->texture(), look_.art->cells()};
    const bool turns =
        look_.art || (look_.shape != SpriteShape::soft_disc && look_.shape != SpriteShape::disc);
    SpriteBatch batch(painter_.projection(), style, pool_.particles().size());
    visit_in_order([&](const LiveParticle& particle, const Particle& seen) {
      SpritePose pose{.trail = view_.streak_of(seen)};
      if (turns) pose.angle = view_.angle_of(particle, seen.age, view_.heading());
      if (look_.flip_book) pose.frame = look_.art->frame_of(particle, seen.age, moment_.time).cell;
      batch.add(seen.position, seen.size, seen.color, pose);
      batch.identify(identity_of(particle));
    });
    painter_.sprites(std::move(batch));
  }

  void as_quads() {
    const double bulge = look_.art ? 0 : 2 * look_.flow.at(moment_.time).distortion;
    Triangles triangles;
    Vec2 largest;
    std::vector<RandomKey> owners;
    visit_in_order([&](const LiveParticle& particle, const Particle& seen) {
      const ParticleArt::Frame frame =
          look_.art ? look_.art->frame_of(particle, seen.age, moment_.time) : ParticleArt::Frame();
      const Transform pose = pose_of(particle, seen, frame);
      const double gone =
          look_.dissolve ? look_.dissolve->over_life.at(fraction_lived(particle, seen.age)) : 0;
      const double chance = particle.random.uniform(ParticleChannel::noise);
      const Vec2 codes = look_.shader
                             ? Vec2{fraction_lived(particle, seen.age), chance}
                             : Vec2{shader::Particle::frame_code(frame.cell, frame.next, frame.wraps),
                                    shader::Particle::dissolve_code(gone, chance)};
      const Vec2 sides = add_particle_quad({pose.origin, pose.x_axis, pose.y_axis, seen.color, codes, bulge},
                                           painter_.projection(), triangles);
      largest = {std::max(largest.x, sides.x), std::max(largest.y, sides.y)};
      owners.resize(triangles.vertices.size() / 4, identity_of(particle));
    });
    if (!look_.shader)
      return painter_.triangles(std::move(triangles), quad_paint(largest), std::move(owners));
    paint_with_shader(*look_.shader, std::move(triangles), shader::User::Surface::particle,
                      look_.art ? look_.art->texture() : nullptr, moment_, painter_);
  }

  void as_rings() {
    const ParticleRing& ring = *look_.ring;
    StripPainter strips(ring.look, moment_, 2, painter_);
    if (strips.width() <= 0) return;
    visit_in_order([&](const LiveParticle& particle, const Particle& seen) {
      if (seen.size <= 0 || seen.color.a <= 0) return;
      const double radius = seen.size / 2;
      const double width = std::min(
          strips.width() * factor_at(look_.over_life.ring_width, fraction_lived(particle, seen.age)) *
              view_.pose().mean_scale() * particle.scale,
          radius);
      const Degrees half = ring.arc.at(particle.random.uniform(ParticleChannel::arc)) / 2;
      Transform pose = pose_of(particle, seen, {});
      pose.x_axis = pose.x_axis * (1 / radius);
      pose.y_axis = pose.y_axis * (1 / radius);
      strips.arc({radius - width / 2, -half, half, ring.edge}, pose, {width / strips.width(), seen.color});
    });
    std::move(strips).finish();
  }

 private:
  bool is_pixel_art() const {
    const auto is_from_aseprite = [](const SpriteFile& file) {
      return file.sheet && file.sheet->is_from_aseprite;
    };
    return look_.filter == ParticleFilter::automatic ? std::ranges::any_of(look_.textures(), is_from_aseprite)
                                                     : look_.filter == ParticleFilter::nearest;
  }

  /// They are drawn in the order of this and then of their births, or all in reverse.
  double rank_of(const LiveParticle& particle, Vec3 position) const {
    if (look_.draw_cycle)
      return maths::wrap(particle.birth - (moment_.scene_time - moment_.time) + 1e-6, *look_.draw_cycle);
    const double z = view_.pose().point(position).z;
    return look_.newest_behind ? -z : z;
  }

  /// Half of its sprite's sides, before `size_x` and `size_y`. A negative one mirrors.
  Vec2 half_sides_of(const LiveParticle& particle, const Particle& seen,
                     const ParticleArt::Frame& frame) const {
    Vec2 half = frame.proportions * (seen.size / 2);
    if (look_.width)
      half = half * std::copysign(1 / frame.own.x,
                                  view_.drawn_from(*look_.width, particle, ParticleChannel::width, seen.age));
    if (look_.height) {
      half.y = view_.drawn_from(*look_.height, particle, ParticleChannel::height, seen.age) *
               view_.pose().mean_scale() * particle.scale * frame.proportions.y / frame.own.y / 2;
    }
    return half;
  }

  /// The ways from its middle to its right side and its top, as if it were printed on its space.
  Transform distorted_axes(const LiveParticle& particle, const Particle& seen, Vec2 half) const {
    const Transform& space = view_.pose();
    if (space.mean_scale() <= 0) return {{}, {}};
    const Degrees base = look_.align ? maths::angle_of(pool_.seen_velocity(particle).xy()) : 0;
    const Vec2 along = maths::heading(view_.angle_of(particle, seen.age, base)) * (1 / space.mean_scale());
    return {space.direction(at_depth(along * half.x)), space.direction(at_depth(left_of(along) * half.y))};
  }

  /// The far ones first; in other modes than the normal one the order makes no difference.
  template <class Visitor>
  void visit_in_order(const Visitor& visit) const {
    const auto show = [&](const LiveParticle& particle, Vec3 position) {
      visit(particle, view_.shown(particle, position));
    };
    if (Blend::of(moment_.world->scene().layer(moment_.layer).keys.blend).factors() != Blend::normal())
      return pool_.visit_at(moment_.scene_time, show);
    using Ranked = std::pair<double, const LiveParticle*>;
    std::vector<Ranked> order;
    pool_.visit_at(moment_.scene_time, [&](const LiveParticle& particle, Vec3 position) {
      if (const double rank = rank_of(particle, position); !std::isnan(rank))
        order.emplace_back(rank, &particle);
    });
    if (!std::is_sorted(order.begin(), order.end())) std::sort(order.begin(), order.end());
    if (look_.newest_behind) std::reverse(order.begin(), order.end());
    for (const Ranked& ranked : order)
      show(*ranked.second, pool_.position_at(*ranked.second, moment_.scene_time));
  }

  /// On the canvas: its middle, and the ways from there to its right side and its top.
  Transform pose_of(const LiveParticle& particle, const Particle& seen,
                    const ParticleArt::Frame& frame) const {
    const double lived = fraction_lived(particle, seen.age);
    const Vec2 half = half_sides_of(particle, seen, frame) *
                      Vec2{view_.drawn_from(look_.size_x, particle, ParticleChannel::size_x) *
                               factor_at(look_.over_life.size_x, lived),
                           view_.drawn_from(look_.size_y, particle, ParticleChannel::size_y) *
                               factor_at(look_.over_life.size_y, lived)};
    const Vec2 streak = view_.streak_of(seen).xy();
    const Degrees base =
        look_.align && seen.velocity.xy() != Vec2{} ? maths::angle_of(seen.velocity.xy()) : view_.heading();
    const Vec2 along = length(streak) > 0 ? streak * (1 / length(streak))
                                          : maths::heading(view_.angle_of(particle, seen.age, base));
    Transform pose{at_depth(along * half.x), at_depth(left_of(along) * half.y)};
    if (is_distorted_ && streak == Vec2{}) pose = distorted_axes(particle, seen, half);
    if (tumbles_) {
      // The axis leans out of its plane a little, or it would only flip.
      const Vec3 axis =
          at_depth(maths::heading(360 * particle.random.uniform(ParticleChannel::tumble_axis)) * 0.8, 0.6);
      const Vec2 turn =
          maths::heading(360 * particle.random.uniform(ParticleChannel::tumble_phase) +
                         view_.drawn_from(look_.tumble, particle, ParticleChannel::tumble) * seen.age);
      pose.x_axis = rotated(pose.x_axis, axis, turn);
      pose.y_axis = rotated(pose.y_axis, axis, turn);
    }
    pose.origin =
        seen.position + pose.direction(at_depth(Vec2{1, 1} - look_.pivot * 2)) - at_depth(streak * 0.5);
    pose.x_axis = pose.x_axis + at_depth(streak * 0.5);
    return pose;
  }

  /// `largest` is in pixels.
  Paint quad_paint(Vec2 largest) const {
    shader::Particle particle{.art = look_.shape};
    std::vector<Input> inputs(4, noise_input());
    if (const ParticleArt* art = look_.art.get()) {
      particle.art = shader::Particle::Book{art->cells(), art->stride(),
                                            look_.flip_book && look_.flip_book->blend, is_pixel_art()};
      inputs[0] = {sharp_at(art->texture(), largest * art->cells(), art->cells()), Sampling::mipmap};
    }
    if (look_.flow.moves()) particle.flow = look_.flow.at(moment_.time);
    if (look_.refraction) {
      particle.refraction = look_.refraction->at(moment_.time) * painter_.pixels_per_point();
      inputs[2] = {
          .source = Backdrop(), .sampling = Sampling::linear, .reach = std::abs(*particle.refraction) + 1};
    }
    if (const std::optional<ParticleDissolve>& dissolve = look_.dissolve) {
      particle.erosion = {dissolve->edge, dissolve->edge_color};
      particle.map_scale = dissolve->scale.value_or(
          !dissolve->texture.texture || is_noise_texture(*dissolve->texture.texture) ? 0.5 : 1);
      if (dissolve->texture.texture) inputs[3].source = dissolve->texture.texture;
    }
    return {particle, std::move(inputs)};
  }

  const ParticleLook& look_;
  const ParticlePool& pool_;
  const Moment& moment_;
  Painter& painter_;
  ParticleView view_;
  bool tumbles_;
  bool is_distorted_;  // its sprites are stretched or mirrored with their space
};

}  // namespace

void draw_particles(const ParticleLook& look, const ParticlePool& pool, const Moment& moment,
                    Painter& painter) {
  ParticleDrawing drawing(look, pool, moment, painter);
  if (look.ring) return drawing.as_rings();
  drawing.needs_quads() ? drawing.as_quads() : drawing.as_sprites();
}

}  // namespace fxreel
