#pragma once

#include "particles/emission.hpp"
#include "particles/spray.hpp"

namespace fxreel {

/// Births by the distance that a nozzle travels.
class Odometer {
 public:
  /// `rate` is births for each point. In a loop, each lap gives the same numbers at the same places.
  void visit_births(const Step& step, const Spray& spray, const Animated<double>& rate,
                    const Emission::BirthVisitor& visit);
  void start_lap() { total_ = 0; }

 private:
  void advance(const Step& step, const Spray& spray, const Animated<double>& rate,
               const Emission::BirthVisitor& visit);

  std::optional<double> total_;  // births so far, from its first step on
};

}  // namespace fxreel
