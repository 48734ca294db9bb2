#include "particles/odometer.hpp"

#include <fmt/format.h>

#include "base/failure.hpp"
#include "base/job_context.hpp"
#include "world/step_limit.hpp"
#include "world/world.hpp"

namespace fxreel {

void Odometer::visit_births(const Step& step, const Spray& spray, const Animated<double>& rate,
                            const Emission::BirthVisitor& visit) {
  if (!total_) {
    total_ = 0;
    // A loop is stepped from within the lap before its first.
    const Clock& clock = step.world.clock();
    const StepNumber missed = step.world.scene().loop ? step.number : 0;
    check_step_count(missed);
    for (StepNumber number = 1; number < missed; ++number) {
      throw_if_stopped();
      advance({step.world, step.layer, number, clock.time_of(number - 1), clock.time_of(number)}, spray, rate,
              {});
    }
  }
  advance(step, spray, rate, visit);
}

void Odometer::advance(const Step& step, const Spray& spray, const Animated<double>& rate,
                       const Emission::BirthVisitor& visit) {
  const Seconds zero = lifetime_of(step.world.scene(), step.layer).clock_zero;
  NozzleTrack(step, spray).visit_travel([&](Seconds from, Seconds to, double distance) {
    const double before = *total_;
    const double gain = distance * rate.at((from + to) / 2 - zero);
    if (!(gain <= limits::spawned)) {
      throw Failure(
          Fault::input,
          fmt::format(
              R"({} at {:.2f} s: its nozzle travels so far in one step that it gives {:.0f} particles, and the limit is {:.0f}; lower its "rate_over_distance")",
              step.world.scene().layer(step.layer).full_name, to, gain, limits::spawned));
    }
    *total_ += gain;
    // As for a rate, particle n is born when the total reaches n + 1/2.
    for (std::int64_t number = std::llround(before), end = std::llround(*total_); visit && number < end;
         ++number)
      visit(mix(from, to, std::clamp((static_cast<double>(number) + 0.5 - before) / gain, 0.0, 1.0)), number);
  });
}

}  // namespace fxreel
