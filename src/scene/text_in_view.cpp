#include "scene/text_in_view.hpp"

#include <fmt/format.h>

#include "draw/painter.hpp"
#include "view/camera_view.hpp"
#include "world/camera.hpp"
#include "world/lifetime.hpp"
#include "world/world.hpp"

namespace fxreel {

namespace {

/// Those whose places are known without stepping.
std::vector<LayerId> placed_texts(const Scene& scene) {
  std::vector<LayerId> texts = scene.layer_ids();
  std::erase_if(texts, [&scene](LayerId id) {
    if (scene.layer(id).type.name != "text" || rides_on_a_body(scene, id)) return true;
    if (!scene.camera || view_space_of(scene, id) == ViewSpace::screen) return false;
    for (std::optional<LayerId> at = id; at; at = scene.layer(*at).parent) {
      if (scene.layer(*at).keys.has_parallax()) return true;
    }
    return scene.camera->follow.has_value();
  });
  return texts;
}

struct SeenText {
  Rect letters = Rect::nothing();  // in the points of the frame
  double opacity = 0;
};

SeenText seen_text(const World& world, LayerId id, OutputTime time) {
  const Seconds scene_time = world.clock().scene_time(time);
  const Moment moment = world.moment(id, scene_time);
  if (!moment.present || !moment.visible) return {};
  const Rect& frame = world.stage().frame;
  const Rect window = frame.grown(frame.size() * 2);
  const double scale = 4000 / std::max(window.size().x, window.size().y);
  const PixelSize size{static_cast<int>(std::ceil(window.size().x * scale)),
                       static_cast<int>(std::ceil(window.size().y * scale))};
  const ViewSpace space = view_space_of(world.scene(), id);
  const Projection projection(world.scene().settings.canvas, window, size,
                              space == ViewSpace::world ? camera_view(world, scene_time) : CameraView());
  Painter painter(projection, moment.pose, Blend::normal());
  world.layer(id).draw(moment, painter);

  SeenText seen{.opacity = moment.opacity};
  for (const Node& node : std::move(painter).finish()) {
    if (std::holds_alternative<Filtered>(node.content)) continue;  // its shadow
    for (const Vec2 pixel : {node.bounds.min, node.bounds.max})
      seen.letters.include(window.at({pixel.x / size.width, 1 - pixel.y / size.height}));
  }
  return seen;
}

/// The side that a box passes furthest, and by how much.
std::pair<double, std::string_view> overhang(const Rect& box, const Rect& bounds) {
  return std::max<std::pair<double, std::string_view>>({{bounds.min.x - box.min.x, "left"},
                                                        {box.max.x - bounds.max.x, "right"},
                                                        {bounds.min.y - box.min.y, "bottom"},
                                                        {box.max.y - bounds.max.y, "top"}});
}

/// A scene's own output time, and how far that runs behind the outermost's.
struct PlayedSpan {
  Seconds from = 0;
  Seconds to = 0;
  Seconds delay = 0;
};

/// One that is on its way in or out, or that waits outside for a while, does not stray.
std::string straying_of(const World& world, LayerId id, PlayedSpan span) {
  constexpr int samples = 12;
  constexpr double unnoticed = 1;  // points
  const Lifetime lifetime = lifetime_of(world.scene(), id);
  if (std::isfinite(lifetime.appears))
    span.from = std::max(span.from, world.clock().output_time(lifetime.appears).seconds);
  if (std::isfinite(lifetime.ends))
    span.to = std::min(span.to, world.clock().output_time(lifetime.ends).seconds);
  const Stage& stage = world.stage();
  bool shows = false;
  bool stands_outside = false;
  double worst = unnoticed;
  std::string fault;
  for (int i = 0; i < samples && span.from < span.to; ++i) {
    const Seconds time = mix(span.from, span.to, (i + 0.5) / samples);
    const Seconds soon = std::min(0.05, (span.to - span.from) / samples / 4);
    const SeenText seen = seen_text(world, id, {time});
    if (seen.letters.empty() || seen.opacity < 0.5) continue;
    const Rect later = seen_text(world, id, {time + soon}).letters;
    const bool rests = length(later.min - seen.letters.min) + length(later.max - seen.letters.max) <
                       0.04 * length(stage.frame.size()) * soon;
    const bool is_outside = intersection(seen.letters, stage.frame).empty();
    shows = shows || !is_outside;
    stands_outside = stands_outside || (is_outside && rests);
    const auto [by, side] = overhang(seen.letters, stage.safe_area);
    if (!rests || is_outside || by <= worst) continue;
    worst = by;
    const auto [beyond, side_of_frame] = overhang(seen.letters, stage.frame);
    const bool is_cut = beyond > unnoticed;
    fault = fmt::format("leaves the {} by {:.0f} pt at the {}, at {:.2f} s", is_cut ? "frame" : "safe area",
                        is_cut ? beyond : by, is_cut ? side_of_frame : side, time + span.delay);
  }
  return stands_outside && !shows ? "lies outside the frame" : fault;
}

void warn_within(const std::shared_ptr<const Scene>& scene, const Stage& stage, PlayedSpan span,
                 const std::string& version, Diagnostics& diagnostics) {
  if (const std::vector<LayerId> texts = placed_texts(*scene); !texts.empty()) {
    const World world(scene, stage);
    for (const LayerId id : texts) {
      throw_if_stopped();
      const std::string fault = straying_of(world, id, span);
      if (fault.empty()) continue;
      diagnostics.add(
          Diagnostic{Severity::warning, scene->layer(id).where, scene->layer(id).full_name,
                     fmt::format("{}the text {}", version.empty() ? "" : "in " + version + ", ", fault)});
    }
  }
  for (const SceneShot& shot : scene->shots) {
    const Seconds delay = shot.start - shot.from;
    warn_within(
        shot.scene, shot.stage,
        {std::max(span.from, shot.start) - delay, std::min(span.to, shot.end) - delay, span.delay + delay},
        version, diagnostics);
  }
}

}  // namespace

void warn_of_stray_text(const LoadedScene& loaded, const std::string& version, Diagnostics& diagnostics) {
  warn_within(loaded.scene, loaded.stage, {0, loaded.scene->settings.duration}, version, diagnostics);
}

double share_of_text(const std::shared_ptr<const Scene>& scene, const Stage& stage, OutputTime time) {
  double share = 0;
  const World world(scene, stage);
  for (const LayerId id : placed_texts(*scene)) {
    const SeenText seen = seen_text(world, id, time);
    const Rect shown = intersection(seen.letters, stage.frame);
    if (!shown.empty())
      share += seen.opacity * shown.size().x * shown.size().y / (stage.frame.size().x * stage.frame.size().y);
  }
  for (const SceneShot& shot : scene->shots) {
    if (time.seconds >= shot.start && time.seconds < shot.end)
      share += share_of_text(shot.scene, shot.stage, {time.seconds - shot.start + shot.from});
  }
  return share;
}

}  // namespace fxreel
