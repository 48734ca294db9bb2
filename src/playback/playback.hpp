#pragma once

#include <functional>

#include "param/integral.hpp"
#include "playback/media_cut.hpp"
#include "world/clock.hpp"
#include "world/duck.hpp"
#include "world/lifetime.hpp"

namespace fxreel {

/// The keys that say how a layer plays its footage.
struct Playback {
  MediaCut cut;
  Animated<double> speed = 1;
  bool hold = false;
  bool sound = true;
  Animated<double> gain = 1;
  std::optional<Duck> duck;

  void describe(Table& table);
  void check(Findings& findings) const;
  /// Footage loops if it plays a whole number of times in a lap.
  void fit_to_loop(LoopFit& fit);

  const VideoIndex& video() const { return *cut.file.index->video; }
  Excerpt excerpt() const { return cut.excerpt(video().length); }
  bool is_heard() const;
};

/// Where a layer's footage has got to. Picture and sound both follow this, so they cannot drift apart.
/// It takes scene time, and the scene must outlive it.
class FootageClock {
 public:
  FootageClock(const Playback& playback, const Lifetime& lifetime)
      : playback_(playback), lifetime_(lifetime), travel_(playback.speed, starts() - lifetime.clock_zero) {}
  /// For a layer that has a `playback`.
  FootageClock(const Scene& scene, LayerId id);

  /// Once the layer is there and its own clock has reached 0.
  Seconds starts() const { return std::max(lifetime_.appears, lifetime_.clock_zero); }
  const Lifetime& lifetime() const { return lifetime_; }
  /// How much footage has gone by, over all laps.
  Seconds played(Seconds time) const;
  /// The same as a function, which may outlive the scene.
  std::function<Seconds(Seconds)> travel() const;
  /// The time in the file whose picture shows.
  Seconds file_time(Seconds time) const;
  FrameNumber frame_at(Seconds time) const { return playback_.video().frame_at(file_time(time)); }

 private:
  const Playback& playback_;
  Lifetime lifetime_;
  Integral travel_;
};

/// Warns if a layer that plays footage outlasts it.
void check_footage_lasts(const Scene& scene, LayerId id, Findings& findings);

}  // namespace fxreel
