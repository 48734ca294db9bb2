#include "studio/outline.hpp"

#include "playback/sound_track.hpp"
#include "playback/soundtrack.hpp"
#include "shutter/node_tracks.hpp"
#include "studio/catalog.hpp"
#include "view/camera_view.hpp"
#include "view/picture_of.hpp"
#include "world/lifetime.hpp"

namespace fxreel {

namespace {

Value or_null(const std::optional<double>& number) { return number ? Value(*number) : Value(); }

Value box_of(const Rect& rect) { return Value::List{rect.min.x, rect.min.y, rect.size().x, rect.size().y}; }

Value::List effect_times(const std::vector<SceneEffect>& effects) {
  Value::List times;
  for (const SceneEffect& effect : effects) {
    const EffectKeys& keys = effect.keys;
    times.emplace_back(Value::Object{{"start", keys.start},
                                     {"end", keys.duration ? Value(keys.start + *keys.duration) : Value()}});
  }
  return times;
}

/// Scene time at evenly spaced output times.
Value::List clock_samples(const SceneSettings& settings) {
  const int pieces = settings.time_scale.is_constant() ? 1 : 400;
  const Clock clock(settings.time_scale, settings.step_rate);
  Value::List samples;
  for (int i = 0; i <= pieces; ++i) samples.emplace_back(clock.scene_time({settings.duration * i / pieces}));
  return samples;
}

void add_bounds(const Group& nodes, std::map<std::string_view, Rect>& bounds) {
  for (const Node& node : nodes) {
    if (!node.layer.empty())
      bounds.try_emplace(node.layer, Rect::nothing()).first->second.include(node.bounds);
    for (const Group* inner : groups_in(node.content)) add_bounds(*inner, bounds);
  }
}

/// As SVG's `matrix` has it: the images of the two axes, and of the origin.
Value matrix_of(const Transform& pose, const Projection& projection) {
  const Vec2 per_pixel = reciprocal(projection.size().as_vector());
  const auto place = [&](Vec3 own) { return projection.project(pose.point(own)).pixel() * per_pixel; };
  const Vec2 origin = place({});
  const Vec2 across = place({1, 0, 0}) - origin;
  const Vec2 up = place({0, 1, 0}) - origin;
  return Value::List{across.x, across.y, up.x, up.y, origin.x, origin.y};
}

}  // namespace

Value outline_of(const LoadedScene& loaded) {
  const Scene& scene = *loaded.scene;
  const SceneSettings& settings = scene.settings;
  Value::List layers;
  for (const LayerId id : scene.layer_ids()) {
    const CommonKeys& keys = scene.layer(id).keys;
    layers.emplace_back(Value::Object{{"start", or_null(keys.start)},
                                      {"end", or_null(keys.end)},
                                      {"offset", keys.time_offset},
                                      {"effects", effect_times(scene.layer(id).effects)}});
  }
  Value::List shots;
  for (const SceneShot& shot : scene.shots)
    shots.emplace_back(Value::Object{{"name", shot.name},
                                     {"start", shot.start},
                                     {"end", shot.end},
                                     {"from", shot.from},
                                     {"overlap", shot.transition.duration}});
  Value::List tracks;
  for (const std::shared_ptr<const SoundTrack>& track : scene.sound)
    tracks.emplace_back(Value::Object{
        {"start", track->offset}, {"end", track->stop(settings.duration)}, {"from", track->cut.trim.from}});
  Value::Object markers;
  for (const auto& [name, time] : loaded.as_written->cues.markers) markers.emplace_back(name, time);
  Value::Object inputs;
  for (const auto& [path, parameters] : loaded.as_written->shader_inputs)
    inputs.emplace_back(path, declarations_of(parameters));

  const Rect& window = loaded.stage.window;
  const Rect& safe = loaded.stage.safe_area;
  const Vec2 corner = Vec2{safe.min.x - window.min.x, window.max.y - safe.max.y} * reciprocal(window.size());
  return Value::Object{{"duration", settings.duration},
                       {"frames", settings.frame_count()},
                       {"fps", settings.fps.per_second()},
                       {"size", Value::List{loaded.screen.size.width, loaded.screen.size.height}},
                       {"safeArea", box_of({corner, corner + safe.size() * reciprocal(window.size())})},
                       {"clock", clock_samples(settings)},
                       {"tempo", or_null(loaded.as_written->cues.tempo)},
                       {"markers", std::move(markers)},
                       {"hasSound", soundtrack_of(loaded.scene) != nullptr},
                       {"layers", std::move(layers)},
                       {"effects", effect_times(scene.effects)},
                       {"shots", std::move(shots)},
                       {"tracks", std::move(tracks)},
                       {"inputs", std::move(inputs)},
                       {"expansion", loaded.as_written->expansion}};
}

Value marks_of(const Reel& reel, PixelSize screen) {
  const World& world = reel.world();
  const Scene& scene = world.scene();
  const Seconds time = reel.scene_time();
  std::map<std::string_view, Rect> drawn;
  add_bounds(picture_of(world, time, screen).nodes, drawn);

  const Moment canvas = world.canvas_moment(time);
  const Projection view = projection_of(world, time, screen);
  std::vector<Moment> moments;
  std::vector<Projection> views;
  Value::List marks;
  for (const LayerId id : scene.layer_ids()) {
    const std::optional<LayerId> parent = scene.layer(id).parent;
    const Moment above = parent ? moments[index_of(*parent)] : canvas;
    const Moment& moment = moments.emplace_back(world.moment(id, above));
    const Projection seen =
        views.emplace_back(with_parallax_of(world, id, above, parent ? views[index_of(*parent)] : view))
            .in(view_space_of(scene, id));
    Value& mark = marks.emplace_back();
    if (!moment.present) continue;
    const Vec2 area = above.picture.value_or(above.frame).size();
    mark = Value::Object{{"pose", matrix_of(moment.pose, seen)},
                         {"parent", matrix_of(above.pose, seen)},
                         {"area", Value::List{area.x, area.y}}};
    if (!moment.box.empty()) mark.set("box", box_of(moment.box));
    const auto found = drawn.find(scene.layer(id).full_name);
    const Rect bounds = found != drawn.end() ? intersection(found->second, {{}, screen.as_vector()}) : Rect();
    if (!bounds.empty())
      mark.set("bounds", box_of({bounds.min * reciprocal(screen.as_vector()),
                                 bounds.max * reciprocal(screen.as_vector())}));
  }
  return marks;
}

}  // namespace fxreel
