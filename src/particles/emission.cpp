#include "particles/emission.hpp"

#include <fmt/format.h>

#include "param/codecs.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

constexpr Seconds same_instant = 1e-9;  // two times that should be equal may differ by rounding

/// From 0 up to the period, taking a time just short of a multiple for that multiple.
Seconds phase_in(Seconds time, Seconds period) {
  constexpr Seconds slack = same_instant / 4;
  return std::max(0.0, time - period * std::floor((time + slack) / period));
}

}  // namespace

void Burst::describe(Table& table) {
  table.add("t", time, "When it fires.").moment().otherwise("when the layer starts");
  table.add("count", count, "How many particles it has.").within(0, limits::particles);
  table.add("every", every, "It fires again at this interval.")
      .unit(Unit::seconds)
      .within(0.001, limits::seconds)
      .otherwise("only once");
}

Emission::Emission(const Animated<double>& rate, std::vector<Burst> bursts, const Lifetime& lifetime,
                   Seconds warmup)
    : total_(rate, std::max(lifetime.begins - warmup, -longest_lead_time) - lifetime.clock_zero),
      steady_(rate.is_constant()),
      bursts_(std::move(bursts)),
      lifetime_(lifetime),
      opens_(std::max(lifetime.begins - warmup, -longest_lead_time)),
      total_at_opening_(total_.until(opens_ - lifetime.clock_zero)) {}

double Emission::streamed_by(Seconds time) const {
  const double total = total_.until(std::max(opens_, std::min(time, lifetime_.ends)) - lifetime_.clock_zero);
  return (total - total_at_opening_) * stretch_;
}

Seconds Emission::time_of_total(double total, Seconds from, Seconds to) const {
  for (int halvings = steady_ ? 0 : 6; halvings > 0; --halvings) {
    const Seconds middle = mix(from, to, 0.5);
    (streamed_by(middle) < total ? from : to) = middle;
  }
  const double before = streamed_by(from);
  const double gain = streamed_by(to) - before;
  return gain > 0 ? mix(from, to, std::clamp((total - before) / gain, 0.0, 1.0)) : to;
}

void Emission::visit_births(const Step& step, const BirthVisitor& visit) const {
  // Particle n is born when the total reaches n + 1/2, so that round times are never borderline.
  const auto born_by = [this](Seconds time) {
    return static_cast<std::int64_t>(std::floor(streamed_by(time) + 0.5));
  };
  const Seconds from = std::max(step.from, opens_);
  const Seconds to = std::min(step.to, lifetime_.ends);
  for (std::int64_t number = born_by(step.from), end = born_by(step.to); number < end; ++number)
    visit(time_of_total(static_cast<double>(number) + 0.5, from, to), number);
  for (std::size_t i = 0; i < bursts_.size(); ++i) visit_burst(i, step, visit);
  if (!loop_ || step.number != loop_->steps) return;
  const Step into_next_lap{step.world, step.layer, 0, step.from - step.to, 0};
  for (std::size_t i = 0; i < bursts_.size(); ++i) visit_burst(i, into_next_lap, visit);
}

Seconds Emission::first_time_of(const Burst& burst) const {
  return burst.time ? lifetime_.clock_zero + *burst.time : opens_;
}

void Emission::visit_burst(std::size_t index, const Step& step, const BirthVisitor& visit) const {
  const Burst& burst = bursts_[index];
  const Seconds first = first_time_of(burst);
  const Seconds interval = burst.every.value_or(0);
  auto round = static_cast<std::int64_t>(burst.every ? std::max(0.0, (step.from - first) / interval) : 0);
  for (; burst.every || round == 0; ++round) {
    const Seconds time = first + static_cast<double>(round) * interval;
    const StepNumber due = step.world.clock().step_reaching(time);
    if (due > step.number) return;
    if (due < step.number || time < opens_ - same_instant || time >= lifetime_.ends) continue;
    if (loop_ && time >= loop_->period() - same_instant) return;  // that is the next lap's time 0
    // Below zero, where the stream has none: 10 bits for the burst, 28 for the round and 25 for the particle.
    const std::int64_t base = (static_cast<std::int64_t>(index) << 53) + ((round & 0xfffffff) << 25);
    for (int i = 0; i < burst.count; ++i) visit(std::min(time, step.to), -1 - (base + i));
  }
}

double Emission::most_within(Seconds span, Seconds before) const {
  if (!loop_) return most_in_one_run(span, before);
  const Seconds period = loop_->period();
  const Seconds last = period - same_instant;
  const double laps = std::floor(span / period);
  const double in_a_lap = most_in_one_run(period, last);
  const double sides = steady_ && bursts_.empty() ? 1 : 2;  // the rest may be busy on both sides of the seam
  return laps * in_a_lap + std::min(in_a_lap, sides * most_in_one_run(span - laps * period, last));
}

double Emission::most_in_one_run(Seconds span, Seconds before) const {
  const Seconds closes = std::min(before, lifetime_.ends);
  if (closes < opens_) return 0;
  const auto streamed_between = [&](Seconds from, Seconds to) {
    return streamed_by(std::min(to, closes)) - streamed_by(from);
  };
  double most = streamed_between(opens_, opens_ + span);
  constexpr int pieces = 1024;
  const Seconds piece = (closes - opens_) / pieces;
  for (int i = 0; !steady_ && i < pieces; ++i)
    most = std::max(most, streamed_between(opens_ + i * piece, opens_ + (i + 1) * piece + span));

  double repeating = 0;
  double most_single = 0;
  for (const Burst& burst : bursts_) {
    const Seconds first = first_time_of(burst);
    if (first > closes) continue;
    if (burst.every) {
      repeating += burst.count * (std::floor(std::min(span, closes - first) / *burst.every) + 1);
      continue;
    }
    double single = 0;
    for (const Burst& other : bursts_) {
      if (!other.every && first_time_of(other) <= first && first_time_of(other) >= first - span)
        single += other.count;
    }
    most_single = std::max(most_single, single);
  }
  return std::round(most) + repeating + most_single;
}

bool Emission::has_dried_up(Seconds until) const {
  return streamed_by(0) > 0 && streamed_by(until) == streamed_by(0);
}

std::optional<Seconds> Emission::sole_opening(Seconds until) const {
  const auto is_later = [this](const Burst& burst) {
    return burst.every || first_time_of(burst) > same_instant;
  };
  if (streamed_by(until) > streamed_by(0) || std::ranges::any_of(bursts_, is_later)) return std::nullopt;
  return opens_;
}

void Emission::fit_to_loop(LoopFit& fit) {
  loop_ = fit.scene().loop;
  if (lifetime_.begins > 0) opens_ = lifetime_.begins;  // a warm-up would show, in the middle of the lap
  for (std::size_t i = 0; i < bursts_.size(); ++i) fit_burst(i, fit);
  opens_ = std::max(opens_, 0.0);
  total_at_opening_ = total_.until(opens_ - lifetime_.clock_zero);
  const double in_a_lap = streamed_by(fit.period());
  if (in_a_lap < 1e-9) return;
  stretch_ = LoopFit::whole(in_a_lap) / in_a_lap;
  const Seconds running = std::min(fit.period(), lifetime_.ends) - opens_;
  fit.report_rounding(steady_ ? "rate" : "rate (its mean)", in_a_lap / running, in_a_lap * stretch_ / running,
                      Unit::per_second);
}

void Emission::fit_burst(std::size_t index, LoopFit& fit) {
  Burst& burst = bursts_[index];
  const Seconds period = fit.period();
  Seconds first = first_time_of(burst);
  const bool runs_throughout = opens_ <= 0 && lifetime_.ends >= period - same_instant;
  if (burst.every && runs_throughout && first < period) {
    burst.every = fit.interval(fmt::format("bursts[{}].every", index), *burst.every);
    first = phase_in(first, *burst.every);
  } else if (!burst.every && first < 0 && first >= opens_ - same_instant) {
    first = phase_in(first, period);  // in the warm-up, which is the lap before
  }
  burst.time = first - lifetime_.clock_zero;
}

}  // namespace fxreel
