#include "shots/reel_picture.hpp"

#include "draw/framing.hpp"
#include "view/camera_view.hpp"
#include "view/picture_of.hpp"
#include "world/transition.hpp"

namespace fxreel {
namespace {

/// Draws the shots of one reel. Nothing but a flat colour lies behind them, so each takes that into its own
/// background, and a transition deals with two whole pictures.
class ShotPainter {
 public:
  ShotPainter(const Reel& reel, Color behind) : reel_(reel), behind_(behind) {}

  LayerNodes operator()(const Projection& projection) const {
    if (reel_.shots().empty()) return {};
    const Reel::Playing& newest = reel_.shots().back();
    if (!newest.through) return {nodes_of_shot(*newest.reel, projection)};
    return {newest.shot->transition.behaviour->draw(transition_frame_of(newest, projection), projection)};
  }

 private:
  Rect frame_in(const Projection& projection) const {
    return frame_in_pixels(reel_.world().stage(), projection);
  }
  Color background_of(const Reel& shot) const {
    return laid_over(shot.world().scene().settings.background, behind_);
  }

  Group nodes_of_shot(const Reel& shot, const Projection& outer) const {
    const World& world = shot.world();
    const SceneSettings& settings = world.scene().settings;
    const Projection projection =
        outer.for_scene(settings.canvas, world.stage().window, camera_view(world, shot.scene_time()));
    const Rect all = frame_in(outer);
    const Rect frame = settings.fit == CanvasFit::contain ? frame_in_pixels(world.stage(), projection) : all;
    Group nodes{flat_node(frame, background_of(shot))};
    append(nodes, nodes_of(world, shot.scene_time(), projection, ShotPainter(shot, background_of(shot))));
    if (frame == all) return nodes;
    clip(nodes, frame);
    nodes.insert(nodes.begin(), flat_node(all, settings.background.a < 1 ? behind_ : Color{}));
    return nodes;
  }

  TransitionFrame::Side side_of(const Reel& shot) const {
    return {[this, &shot](const Projection& seen) { return nodes_of_shot(shot, seen); },
            background_of(shot).a >= 1};
  }

  TransitionFrame transition_frame_of(const Reel::Playing& incoming, const Projection& projection) const {
    const SceneTransition& transition = incoming.shot->transition;
    const World& world = reel_.world();
    const bool opening = reel_.shots().size() == 1;
    const TransitionFrame::Side background{
        [this](const Projection& seen) { return Group{flat_node(frame_in(seen), behind_)}; }, behind_.a >= 1};
    const Seconds elapsed = *incoming.through * transition.duration;
    const Playhead playhead{elapsed, *incoming.through,
                            std::clamp(transition.ease(*incoming.through), 0.0, 1.0)};
    const RandomKey by_name(static_cast<std::uint64_t>(Hasher().add(incoming.shot->name).finish()));
    return {
        opening ? background : side_of(*reel_.shots().front().reel),
        side_of(*incoming.reel),
        opening,
        {playhead, elapsed, world.clock().step_reaching(elapsed), by_name.child(world.scene().settings.seed)},
        world.stage().frame,
        frame_in(projection),
        behind_,
        &world,
        reel_.scene_time(),
        world.clock().scene_time({incoming.shot->start})};
  }

  const Reel& reel_;
  Color behind_;
};

}  // namespace

Picture picture_of(const Reel& reel, PixelSize size, int supersampling) {
  const World& world = reel.world();
  Picture picture = picture_of(world, reel.scene_time(), size,
                               ShotPainter(reel, world.scene().settings.background), supersampling);
  reel.visit([&picture](const std::string& /*prefix*/, const Reel& part) {
    picture.hdr = picture.hdr || part.world().scene().settings.hdr;
  });
  fold_backgrounds(picture);
  return picture;
}

Group nodes_before_effect(const Reel& reel, std::optional<LayerId> owner, std::size_t effect,
                          const Projection& projection) {
  const World& world = reel.world();
  return nodes_before_effect(world, owner, effect, reel.scene_time(),
                             projection.with_camera(camera_view(world, reel.scene_time())),
                             ShotPainter(reel, world.scene().settings.background));
}

}  // namespace fxreel
