#include "shading/feedback.hpp"

#include "shots/reel_picture.hpp"

namespace fxreel {
namespace {

Shaded* find_shaded(Group& nodes, Hash user) {
  for (Node& node : nodes) {
    Shaded* found = std::get_if<Shaded>(&node.content);
    if (auto* group = std::get_if<Group>(&node.content)) found = find_shaded(*group, user);
    if (found != nullptr && found->user == user) return found;
  }
  return nullptr;
}

class Replay final : public ShaderHistory {
 public:
  Replay(Hash user, const ShaderSite& site, double tick_rate)
      : user_(user),
        scene_(site.world.shared_scene()),
        stage_(site.world.stage()),
        projection_(site.projection.finished()),
        owner_(site.owner),
        effects_(site.effects),
        began_(site.began),
        tick_rate_(tick_rate) {}

  std::optional<ShaderRun> run_at(std::int64_t tick) override {
    constexpr Seconds after =
        1e-8;  // so that a tick which falls on a start or a key does not miss it by rounding
    if (!reel_) reel_.emplace(scene_, stage_);
    reel_->seek_unheld(
        reel_->world().clock().output_time(began_ + static_cast<double>(tick) / tick_rate_ + after));
    Group nodes = nodes_before_effect(*reel_, owner_, effects_, projection_);
    Shaded* shaded = find_shaded(nodes, user_);
    return shaded != nullptr ? std::optional(std::move(shaded->run)) : std::nullopt;
  }

 private:
  Hash user_;
  std::shared_ptr<const Scene> scene_;
  Stage stage_;
  Projection projection_;
  std::optional<LayerId> owner_;
  std::size_t effects_;
  Seconds began_;
  double tick_rate_;
  std::optional<Reel> reel_;
};

}  // namespace

std::shared_ptr<ShaderHistory> history_of(Hash user, const ShaderSite& site, double tick_rate) {
  return std::make_shared<Replay>(user, site, tick_rate);
}

}  // namespace fxreel
