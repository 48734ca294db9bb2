#pragma once

#include <functional>

#include "param/layer_ref.hpp"
#include "param/range.hpp"
#include "particles/particle_pool.hpp"

namespace fxreel {

enum class Trigger { death, collision, flight, birth };
constexpr std::string_view names_of(Trigger) { return "death collision flight birth"; }

/// Something that happened to a particle, in canvas space.
struct SpawnEvent {
  const LiveParticle& particle;
  Seconds time = 0;
  Vec3 position;
  Vec3 velocity;
  std::optional<Vec2> normal;     // of the surface that it met
  std::int64_t first_number = 0;  // among that particle's offspring
  std::int64_t count = 0;
};

/// Makes a hose a sub-hose, whose particles are born from those of another.
struct Spawn {
  LayerRef<"hose", Circles::refused> from;
  Trigger on = Trigger::death;
  Range count = 20;
  bool inherit_color = false;
  std::optional<int> most;

  void describe(Table& table);
  /// The most that one particle of such a life gives within a span.
  double most_from_one(Seconds life, Seconds span) const;
  /// The pool is that of `from`, which has made this step.
  void visit_events(const Step& step, const ParticlePool& pool,
                    const std::function<void(const SpawnEvent&)>& visit) const;
};

}  // namespace fxreel
