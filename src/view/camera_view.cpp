#include "view/camera_view.hpp"

#include <span>

#include "base/maths.hpp"
#include "world/camera.hpp"

namespace fxreel {
namespace {

enum class ShakeChannel { direction, roll };

/// A smooth path in the unit disc, with a roll from -1 to 1 as its z: a quadratic B-spline with one random
/// point for each beat. Unlike a glide from point to point, it never comes to rest. It closes after `count`
/// beats, unless that is 0.
Vec3 tremble(RandomKey random, double beats, double count) {
  const double beat = std::floor(beats);
  const auto point = [&](double later) {
    const RandomKey key =
        random.child(static_cast<std::int64_t>(count > 0 ? maths::wrap(beat + later, count) : beat + later));
    return at_depth(maths::heading(360 * key.uniform(ShakeChannel::direction)),
                    key.symmetric(ShakeChannel::roll));
  };
  const double u = beats - beat;
  return point(0) * ((1 - u) * (1 - u) / 2) + point(1) * (0.5 + u * (1 - u)) + point(2) * (u * u / 2);
}

double strength_of(const CameraShake& shake, Seconds time) {
  const Seconds elapsed = time - shake.start;
  if (elapsed < 0) return 0;
  if (!shake.duration) return 1;
  const double left = elapsed < *shake.duration ? 1 - elapsed / *shake.duration : 0;
  return left * left;
}

/// On the screen: x and y in points, and the roll as z.
Vec3 shake_of(const Camera& camera, std::int64_t scene_seed, Seconds time) {
  const auto* one = std::get_if<CameraShake>(&camera.shake);
  const std::span<const CameraShake> shakes =
      one != nullptr ? std::span(one, 1) : std::span(std::get<std::vector<CameraShake>>(camera.shake));
  const RandomKey of_camera(static_cast<std::uint64_t>(Hasher().add("camera").finish()));
  Vec3 sum;
  std::int64_t ordinal = 0;
  for (const CameraShake& shake : shakes) {
    const RandomKey random = of_camera.child(scene_seed).child(++ordinal).child(shake.seed);
    const double strength = strength_of(shake, time);
    if (strength == 0) continue;
    const Vec3 place = tremble(random, (time - shake.start) * shake.rate, shake.beats_a_lap) * strength;
    sum = sum + at_depth(place.xy() * shake.amplitude.at(time), place.z * shake.roll.at(time));
  }
  return sum;
}

/// The nearest middle at which a view of some extent lies inside; on an axis that is too short, the centre.
Vec2 kept_within(const Rect& bounds, Vec2 middle, Vec2 extent) {
  const Rect allowed = bounds.grown(extent * -0.5);
  const auto along = [](double at, double low, double high) {
    return low < high ? std::clamp(at, low, high) : (low + high) / 2;
  };
  return {along(middle.x, allowed.min.x, allowed.max.x), along(middle.y, allowed.min.y, allowed.max.y)};
}

}  // namespace

Vec2 extent_in_view(Vec2 frame_size, const CameraView& view) {
  const Vec2 right = maths::heading(view.roll);
  const double along = std::abs(right.x) / view.zoom;
  const double across = std::abs(right.y) / view.zoom;
  return {frame_size.x * along + frame_size.y * across, frame_size.x * across + frame_size.y * along};
}

CameraView camera_view(const World& world, Seconds time) {
  const SceneSettings& settings = world.scene().settings;
  if (!world.scene().camera) return {};
  const Camera& camera = *world.scene().camera;
  const Rect& frame = world.stage().frame;
  const Vec2 home = settings.canvas * 0.5;
  const Vec3 placed = camera.position ? camera.position->at(time).in(frame) : at_depth(home);
  CameraView view{{}, camera.zoom.at(time), camera.roll.at(time)};

  Vec2 middle = placed.xy();
  if (camera.follow) {
    const Vec2 followed = world.follower().place_at(world, time) + camera.offset.at(time);
    middle = middle + (followed - middle) * camera.weight.at(time);
  }
  const double w = std::max(1 + placed.z / eye_distance(settings.canvas), 0.0);  // of the canvas's plane
  if (!camera.bounds.empty()) {
    Rect bounds = Rect::nothing();
    for (const Place& corner : camera.bounds) bounds.include(corner.in(frame).xy());
    middle = kept_within(bounds, middle, extent_in_view(frame.size(), view) * w);
  }
  const Vec3 shake = shake_of(camera, settings.seed, time);
  const Vec2 right = maths::heading(view.roll) * (w / view.zoom);
  middle = middle + right * shake.x + left_of(right) * shake.y;
  view.roll += shake.z;
  view.travel = at_depth(middle - home, placed.z);
  return view;
}

Projection projection_of(const World& world, Seconds time, PixelSize size) {
  return {world.scene().settings.canvas, world.stage().window, size, camera_view(world, time)};
}

Projection with_parallax_of(const World& world, LayerId id, const Moment& of_parent,
                            const Projection& projection) {
  const Scene& scene = world.scene();
  const CommonKeys& keys = scene.layer(id).keys;
  if (!scene.camera || !keys.has_parallax()) return projection;
  const Vec2 origin = keys.parallax_origin ? of_parent.pose.point(at_depth(*keys.parallax_origin)).xy()
                                           : scene.settings.canvas * 0.5;
  return projection.with_parallax(keys.parallax, origin);
}

ViewSpace view_space_of(const Scene& scene, LayerId id) {
  for (std::optional<LayerId> at = id; at && scene.camera; at = scene.layer(*at).parent) {
    const SceneLayer& layer = scene.layer(*at);
    if (layer.keys.pin || (!layer.keys.position && layer.behaviour->traits().is_backdrop))
      return ViewSpace::screen;
  }
  return ViewSpace::world;
}

}  // namespace fxreel
