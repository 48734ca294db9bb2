#include "golden/sightings.hpp"

#include <algorithm>

#include "base/job_context.hpp"
#include "base/spelling.hpp"
#include "draw/painter.hpp"
#include "playback/sound_track.hpp"
#include "shots/reel.hpp"
#include "view/camera_view.hpp"

namespace fxreel {
namespace {

/// With its descendants.
bool is_in_sight(const World& world, LayerId id, Seconds time, double least_opacity) {
  const Moment moment = world.moment(id, time);
  if (!moment.present || !moment.visible || moment.opacity < least_opacity) return false;
  return world.layer(id).traits().light != nullptr || draws_anything(world, id, moment) ||
         std::ranges::any_of(world.scene().layer(id).children,
                             [&](LayerId child) { return is_in_sight(world, child, time, least_opacity); });
}

std::string bare_name(const std::string& path) { return caseless(path.substr(path.find_last_of("/\\") + 1)); }

bool mentions(const Value& value, const std::string& file) {
  if (const std::string* text = value.text()) return bare_name(*text) == file;
  if (const Value::List* items = value.list())
    return std::ranges::any_of(*items, [&](const Value& item) { return mentions(item, file); });
  return value.object() != nullptr && std::ranges::any_of(*value.object(), [&](const Member& member) {
           return mentions(member.value, file);
         });
}

/// For a scene's layer or effect. It is copied, since a `Table` cannot bind to a constant.
template <class Entry>
bool names_file(const Entry& entry, const std::string& file) {
  const auto parameters = entry.type.copy(*entry.behaviour);
  const auto defaults = entry.type.make();
  return mentions(table_of(*parameters).changes_from(table_of(*defaults), 0), file);
}

/// `delay` is the outermost output time at which the scene's own is 0.
void add_uses(const Scene& scene, const std::string& prefix, Seconds delay, const std::string& file,
              FileUse& use) {
  for (const SceneLayer& layer : scene.layers) {
    const auto in_effect = [&file](const SceneEffect& effect) { return names_file(effect, file); };
    if (!names_file(layer, file) && std::ranges::none_of(layer.effects, in_effect)) continue;
    use.layers.insert(prefix + layer.name);
    if (layer.behaviour->traits().playback != nullptr) use.is_footage = true;
  }
  for (const std::shared_ptr<const SoundTrack>& track : scene.sound) {
    const Seconds start = std::max(delay + track->offset, 0.0);
    if (bare_name(track->cut.file.name) == file)
      use.first_heard = std::min(start, use.first_heard.value_or(start));
  }
  for (const SceneShot& shot : scene.shots)
    add_uses(*shot.scene, prefix + shot.name + '/', delay + shot.start - shot.from, file, use);
}

}  // namespace

bool draws_anything(const World& world, LayerId id, const Moment& moment) {
  const Rect window = world.stage().window;
  const Vec2 pixels =
      window.size() * (512 / std::max(window.size().x, window.size().y));  // any size would do
  const PixelSize size{static_cast<int>(std::ceil(pixels.x)), static_cast<int>(std::ceil(pixels.y))};
  const Projection projection =
      projection_of(world, moment.scene_time, size).in(view_space_of(world.scene(), id));
  Painter painter(projection, moment.pose, Blend::normal());
  world.layer(id).draw(moment, painter);
  return std::ranges::any_of(std::move(painter).finish(), [&](const Node& node) {
    return !intersection(node.bounds, {{}, size.as_vector()}).empty();
  });
}

std::optional<FrameNumber> first_sighting(const LoadedScene& loaded, const std::set<std::string>& layers,
                                          std::span<const FrameNumber> frames, double least_opacity) {
  if (layers.empty()) return std::nullopt;
  bool seen = false;
  const auto look = [&](const std::string& prefix, const Reel& part) {
    const World& world = part.world();
    for (const LayerId id : world.scene().layer_ids()) {
      seen = seen || (layers.contains(prefix + world.scene().layer(id).name) &&
                      is_in_sight(world, id, part.scene_time(), least_opacity));
    }
  };
  Reel reel(loaded.scene, loaded.stage, loaded.snapshots);
  for (const FrameNumber frame : frames) {
    throw_if_stopped();
    reel.seek(loaded.scene->settings.fps.time_of(frame));
    reel.visit(look);
    if (seen) return frame;
  }
  return std::nullopt;
}

FileUse use_of_file(const Scene& scene, const std::string& file) {
  FileUse use;
  add_uses(scene, "", 0, bare_name(file), use);
  return use;
}

}  // namespace fxreel
