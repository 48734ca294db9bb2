#pragma once

#include <functional>

#include "param/integral.hpp"
#include "world/lifetime.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {

/// Many particles at one instant.
struct Burst {
  std::optional<Seconds> time;
  int count = 100;
  std::optional<Seconds> every;

  void describe(Table& table);
};

/// When a layer's particles are born. It keeps no count: each step's births follow from its times alone.
class Emission {
 public:
  /// Takes a scene time and a number that no other particle of the layer has.
  using BirthVisitor = std::function<void(Seconds, std::int64_t)>;

  Emission(const Animated<double>& rate, std::vector<Burst> bursts, const Lifetime& lifetime, Seconds warmup);

  void visit_births(const Step& step, const BirthVisitor& visit) const;
  /// No fewer than are born within any span of this length before a scene time.
  double most_within(Seconds span, Seconds before) const;

  /// Makes what is born from time 0 to the period a whole number, which every lap then repeats, under the
  /// same numbers. Those due at time 0 come with that time in a lap's last step.
  void fit_to_loop(LoopFit& fit);
  /// Whether a stream has run dry by time 0 and gives no more before a time.
  bool has_dried_up(Seconds until) const;
  /// When the first is born, if none is born after time 0 and before a time.
  std::optional<Seconds> sole_opening(Seconds until) const;

 private:
  /// By a scene time, without the bursts.
  double streamed_by(Seconds time) const;
  Seconds time_of_total(double total, Seconds from, Seconds to) const;
  void visit_burst(std::size_t index, const Step& step, const BirthVisitor& visit) const;
  Seconds first_time_of(const Burst& burst) const;
  double most_in_one_run(Seconds span, Seconds before) const;
  void fit_burst(std::size_t index, LoopFit& fit);

  Integral total_;
  bool steady_;
  std::vector<Burst> bursts_;
  Lifetime lifetime_;
  Seconds opens_;
  double total_at_opening_;
  double stretch_ = 1;  // of the rate
  std::optional<Loop> loop_;
};

}  // namespace fxreel
