#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "view/state_hash.hpp"

namespace fxreel {

/// The nearest multiple of 1/705,600,000 s, which divides the frames of all usual rates. So a cut that falls
/// on a frame is never missed by rounding, and a shot's clock reads the same bits as its scene's would alone.
Seconds in_whole_flicks(Seconds time);

/// A world with those of its shots that are in view. Any order of times gives the same states.
class Reel {
 public:
  struct Playing {
    const SceneShot* shot = nullptr;
    std::unique_ptr<Reel> reel;
    std::optional<double> through;  // its transition, from 0 to 1, while it is coming in
  };
  /// Takes the names of the shots on the way to a reel, each with a slash after it.
  using Visitor = std::function<void(const std::string& prefix, const Reel& reel)>;

  Reel(std::shared_ptr<const Scene> scene, const Stage& stage, const SharedSnapshots& snapshots = {})
      : world_(std::move(scene), stage, snapshots) {}

  /// Advances to `delay` after a frame's time. That time alone says which shots are in view, so that motion
  /// blur never reaches across a cut.
  void seek(OutputTime time, Seconds delay = 0);
  /// The same, whatever its scene's `hold_rate`.
  void seek_unheld(OutputTime time, Seconds delay = 0);

  const World& world() const { return world_; }
  OutputTime time() const { return time_; }
  Seconds scene_time() const { return scene_time_; }
  /// None, one, or the two of a transition in their order.
  const std::vector<Playing>& shots() const { return shots_; }
  /// Those in view at any depth, and then itself.
  void visit(const Visitor& visitor, const std::string& prefix = "") const;

 private:
  void change_shots(Seconds time);

  World world_;
  OutputTime time_;
  Seconds scene_time_ = 0;
  std::vector<Playing> shots_;
};

struct ReelHashes {
  Hash all{};  // the world's own, where no shot is in view; a shot's covers its settings and transition too
  StateHashes own;
  std::vector<ReelHashes> shots;  // as in `Reel::shots`
};

ReelHashes state_hashes(const Reel& reel);

}  // namespace fxreel
