#pragma once

#include <queue>

#include "param/integral.hpp"
#include "particles/cycle.hpp"
#include "particles/godot_timing.hpp"
#include "particles/spray.hpp"

namespace fxreel {

struct CycleBirth {
  Seconds time = 0;
  RandomKey random;
  int index = 0;  // among those that its round counts
  Seconds life = 0;
  Seconds lasts = 0;  // from `time` until its death
  Seconds age = 0;
  Seconds coasted = 0;  // at its first velocity, before `time`
  Vec2 stretch{1, 1};
};

/// Works a cycle through, in order of time. What it gives depends on neither the steps nor the particles'
/// fates.
class CycleBirths {
 public:
  /// All that it reads. It keeps none of this, since it is part of a world's state.
  struct Setting {
    const Cycle& cycle;
    const Spray& spray;
    Lifetime lifetime;
    Seconds warmup = 0;
    RandomKey random;
    const Integral* pace = nullptr;  // on the hose's clock

    /// The cycle runs on a clock of its own, which is the scene's unless there is a pace.
    Seconds paced(Seconds scene_time) const {
      return pace != nullptr && std::isfinite(scene_time)
                 ? lifetime.clock_zero + pace->until(scene_time - lifetime.clock_zero)
                 : scene_time;
    }
  };
  using Visitor = std::function<void(const CycleBirth&)>;

  /// In a loop, every lap has the births of one that was worked out once.
  void visit_births(const Step& step, const Setting& setting, const Visitor& visit);
  std::size_t heap_bytes() const { return events_.size() * sizeof(Event) + deaths_.size() * sizeof(Seconds); }

 private:
  struct Round {
    Seconds start = 0;
    Seconds duration = 1;
    Seconds closes = 0;       // the end of its span
    std::int64_t number = 0;  // in its span
    RandomKey random;
  };
  struct Event {
    enum class Kind { span, round, tick, counted, refill };

    Seconds time = 0;
    Kind kind = Kind::span;
    std::int64_t number = 0;  // of the span, the round in its span, the tick or the particle in its round
    Round round;
    RandomKey random;       // of a particle
    Seconds next_turn = 0;  // of a particle
    Seconds coasted = 0;

    bool operator>(const Event& other) const {
      return std::tie(time, kind, number) > std::tie(other.time, other.kind, other.number);
    }
  };
  template <class T>
  using Queue = std::priority_queue<T, std::vector<T>, std::greater<>>;

  /// Up to and including a time.
  void advance(Seconds until, const Setting& setting, const Visitor& visit);
  void queue_span(std::int64_t number, const Setting& setting);
  void queue_round(Seconds after, std::int64_t number, Round round, const Setting& setting);
  void open_round(const Event& event, const Setting& setting);
  void queue_counted(std::int64_t number, const Round& round, const Setting& setting);
  void tick(const Event& event, const Setting& setting, const Visitor& visit);
  void bear_counted(const Event& event, const Setting& setting, const Visitor& visit);
  /// Gives how long it lasts; nothing if there is no room.
  std::optional<Seconds> bear(const Event& event, const Setting& setting, const Visitor& visit);
  std::int64_t alive_at(Seconds time);
  static std::vector<CycleBirth> lap_of(const Setting& setting, Seconds period);

  bool has_begun_ = false;
  GodotTiming godot_;
  Queue<Event> events_;
  Queue<Seconds> deaths_;  // kept only for `least` and `most`
  Seconds waited_ = 0;     // since the rate last gave a particle
  std::int64_t streamed_ = 0;
  int owed_ = 0;  // of the `opening`
  std::shared_ptr<const std::vector<CycleBirth>> lap_;
};

}  // namespace fxreel
