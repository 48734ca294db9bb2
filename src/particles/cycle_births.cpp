#include "particles/cycle_births.hpp"

#include "base/job_context.hpp"
#include "base/maths.hpp"
#include "world/world.hpp"

namespace fxreel {

namespace {

constexpr Seconds cycle_tick = 1 / Cycle::tick_rate;
// An engine moves a particle in the frame that bears it, so a tick's must fall just inside the step that
// follows.
constexpr Seconds just_after = 1e-7;

Seconds next_tick(Seconds time, double rate) { return (std::floor(time * rate + 1e-6) + 1) / rate; }

/// A paced clock still ticks with the scene.
Seconds next_paced_tick(Seconds time, double rate, const CycleBirths::Setting& setting) {
  double before = std::floor(-longest_lead_time * rate);
  double after = std::ceil(limits::seconds * rate);
  while (after - before > 1) {
    const double middle = std::floor((before + after) / 2);
    (setting.paced(middle / rate) > time + 1e-8 ? after : before) = middle;
  }
  return std::max(setting.paced(after / rate), time);
}

Seconds opening_of(const CycleBirths::Setting& setting) {
  return std::max(setting.lifetime.begins - setting.warmup, -longest_lead_time);
}

}  // namespace

void CycleBirths::visit_births(const Step& step, const Setting& setting, const Visitor& visit) {
  const std::optional<Loop>& loop = step.world.scene().loop;
  const Clock& clock = step.world.clock();
  if (setting.pace != nullptr) {
    const Seconds from = setting.paced(step.from);
    const Seconds to = setting.paced(step.to);
    return advance(to + 1e-9, setting, [&](CycleBirth birth) {
      birth.time = mix(step.from, step.to, std::clamp((birth.time - from) / (to - from), 0.0, 1.0));
      visit(birth);
    });
  }
  if (!loop || !step.world.scene().layer(step.layer).loop_memory)
    return advance(step.to + 1e-9, setting, visit);

  if (!lap_) lap_ = std::make_shared<const std::vector<CycleBirth>>(lap_of(setting, loop->period()));
  const auto visit_due_in = [&](StepNumber number) {
    const auto step_of = [&clock](const CycleBirth& birth) { return clock.step_reaching(birth.time); };
    for (auto birth = std::ranges::lower_bound(*lap_, number, {}, step_of);
         birth != lap_->end() && step_of(*birth) == number; ++birth)
      visit(*birth);
  };
  visit_due_in(step.number);
  if (step.number == loop->steps) visit_due_in(0);  // the next lap's first instant
}

std::vector<CycleBirth> CycleBirths::lap_of(const Setting& setting, Seconds period) {
  constexpr Seconds slack = 1e-9;
  const Cycle& cycle = setting.cycle;
  Setting unending = setting;
  Seconds start = -longest_lead_time;
  Seconds end = period;
  if (cycle.is_endless() && setting.lifetime.begins <= 0 && setting.lifetime.ends >= period) {
    // A lap from when it has settled.
    const Seconds last_start =
        cycle.spans.empty() ? 0 : cycle.spans.back().from + setting.lifetime.clock_zero;
    const Seconds life = cycle.life ? cycle.life->greatest() : setting.spray.longest_life();
    start = period *
            std::ceil(std::clamp(last_start + life + cycle.delay.max, period, longest_lead_time) / period);
    end = start + period;
    unending.lifetime.ends = Lifetime::never;
  }
  std::vector<CycleBirth> lap;
  CycleBirths().advance(end - slack, unending, [&](CycleBirth birth) {
    if (birth.time < start - slack) return;
    birth.time = std::max(maths::wrap(birth.time + slack, period) - slack, 0.0);
    lap.push_back(birth);
  });
  std::stable_sort(lap.begin(), lap.end(),
                   [](const CycleBirth& a, const CycleBirth& b) { return a.time < b.time; });
  return lap;
}

void CycleBirths::advance(Seconds until, const Setting& setting, const Visitor& visit) {
  if (!std::exchange(has_begun_, true)) queue_span(0, setting);
  while (!events_.empty() && events_.top().time <= until) {
    const Event event = events_.top();
    events_.pop();
    switch (event.kind) {
      case Event::Kind::span:
        throw_if_stopped();
        queue_span(event.number + 1, setting);
        queue_round(event.time, 0, event.round, setting);
        break;
      case Event::Kind::round: open_round(event, setting); break;
      case Event::Kind::tick: tick(event, setting, visit); break;
      case Event::Kind::counted: queue_counted(event.number + 1, event.round, setting); [[fallthrough]];
      case Event::Kind::refill: bear_counted(event, setting, visit); break;
    }
  }
}

void CycleBirths::queue_span(std::int64_t number, const Setting& setting) {
  const Cycle& cycle = setting.cycle;
  const Seconds opens = opening_of(setting);
  if (cycle.spans.empty()) {
    if (number == 0)
      events_.push({setting.paced(opens),
                    Event::Kind::span,
                    0,
                    {.closes = setting.paced(setting.lifetime.ends), .random = setting.random}});
    return;
  }
  const std::int64_t count = std::ssize(cycle.spans);
  const auto span_at = [&](std::int64_t n) -> std::pair<Seconds, Seconds> {
    if (n >= count && !cycle.spans_every) return {Lifetime::never, Lifetime::never};
    const std::int64_t turn = n / count;
    const Seconds zero =
        setting.lifetime.clock_zero + static_cast<double>(turn) * cycle.spans_every.value_or(0);
    const Cycle::Span& span = cycle.spans[static_cast<std::size_t>(n % count)];
    return {zero + span.from, zero + span.to.value_or(Lifetime::never)};
  };
  // Each ends with the next, and those that ended before the hose opened are passed over.
  if (cycle.spans_every && number == 0)
    number =
        count * static_cast<std::int64_t>(std::max(0.0, (opens - span_at(0).first) / *cycle.spans_every - 1));
  while (span_at(number + 1).first <= opens) ++number;
  const auto [from, to] = span_at(number);
  if (from >= setting.lifetime.ends) return;
  const Seconds closes = std::min({to, span_at(number + 1).first, setting.lifetime.ends});
  events_.push({setting.paced(std::max(from, opens)),
                Event::Kind::span,
                number,
                {.closes = setting.paced(closes), .random = setting.random.child(number)}});
}

void CycleBirths::queue_round(Seconds after, std::int64_t number, Round round, const Setting& setting) {
  round.number = number;
  round.random = round.random.child(-1);
  round.start = after + setting.cycle.delay.at(round.random.uniform(ParticleChannel::delay));
  round.duration = setting.cycle.duration.at(round.random.uniform(ParticleChannel::duration));
  if (round.start < round.closes - 1e-9) events_.push({round.start, Event::Kind::round, number, round});
}

void CycleBirths::open_round(const Event& event, const Setting& setting) {
  const Cycle& cycle = setting.cycle;
  if (cycle.repeat) queue_round(event.time + event.round.duration, event.number + 1, event.round, setting);
  queue_counted(0, event.round, setting);
  if (event.number == 0) owed_ = cycle.opening;
  if (cycle.rate || cycle.least > 0 || owed_ > 0)
    events_.push({event.time + just_after, Event::Kind::tick, 0, event.round});
}

void CycleBirths::queue_counted(std::int64_t number, const Round& round, const Setting& setting) {
  const Cycle& cycle = setting.cycle;
  const auto turn_in = [&](int later_rounds, std::int64_t particle) -> std::optional<Turn> {
    if (cycle.godot_timing)
      return godot_.turn_of(cycle, round.number + later_rounds, particle, round.duration);
    return Turn{cycle.phase_of(particle, round.random.child(particle).uniform(ParticleChannel::timing))};
  };
  const auto shown_from = [&](Turn turn, Seconds start) {
    const Seconds due = start + turn.phase * round.duration;
    if (cycle.birth_ticks && setting.pace != nullptr)
      return next_paced_tick(due, *cycle.birth_ticks, setting);
    return cycle.birth_ticks && !turn.is_early ? next_tick(due, *cycle.birth_ticks) : due;
  };
  for (; number < cycle.count; ++number) {
    const std::optional<Turn> turn = turn_in(0, number);
    if (!turn) continue;
    const Seconds shows = shown_from(*turn, round.start);
    if (shows >= round.closes - 1e-9) return;
    Seconds next_turn = shows + round.duration;
    if (cycle.godot_timing) {
      const std::optional<Turn> next = turn_in(1, number);
      next_turn = next ? shown_from(*next, round.start + round.duration) : next_turn + round.duration;
    }
    return events_.push({shows, Event::Kind::counted, number, round,
                         round.random.child(number / cycle.strand), next_turn,
                         shows - (round.start + turn->phase * round.duration)});
  }
}

void CycleBirths::bear_counted(const Event& event, const Setting& setting, const Visitor& visit) {
  if (event.random.uniform(ParticleChannel::chance) >=
      setting.cycle.chance.at(event.time - setting.lifetime.clock_zero))
    return;
  const std::optional<Seconds> lasts = bear(event, setting, visit);
  if (!lasts || !setting.cycle.refill) return;
  const Seconds next = event.time + std::max(*lasts, cycle_tick);
  if (next < event.next_turn - 1e-6)
    events_.push(
        {next, Event::Kind::refill, event.number, event.round, event.random.child(-1), event.next_turn});
}

void CycleBirths::tick(const Event& event, const Setting& setting, const Visitor& visit) {
  const Cycle& cycle = setting.cycle;
  const Round& round = event.round;
  const auto bear_some = [&](std::int64_t count) {
    for (std::int64_t i = 0; i < count; ++i) {
      const RandomKey random = setting.random.child(-2).child(streamed_++);
      if (!bear({event.time, Event::Kind::tick, 0, round, random, Lifetime::never}, setting, visit)) return;
    }
  };
  bear_some(std::exchange(owed_, 0));

  const Seconds done = static_cast<double>(event.number + 1) * cycle_tick;
  if (cycle.rate) {
    waited_ += std::min(cycle_tick, round.duration - (done - cycle_tick));
    const double rate =
        cycle.rate->drawn(round.random, ParticleChannel::rate, event.time - setting.lifetime.clock_zero)
            .at(done / round.duration);
    if (rate > 0) {
      const double due = std::floor(std::min(waited_ * rate + 1e-9, 2 * limits::particles));
      waited_ = std::max(waited_ - due / rate, 0.0);
      bear_some(static_cast<std::int64_t>(due));
    }
  }
  bear_some(cycle.least - alive_at(event.time));
  if (done < round.duration - 1e-9 && round.start + done < round.closes)
    events_.push({round.start + done + just_after, Event::Kind::tick, event.number + 1, round});
}

std::optional<Seconds> CycleBirths::bear(const Event& event, const Setting& setting, const Visitor& visit) {
  const Cycle& cycle = setting.cycle;
  // An engine clears away all that die in a frame before it bears that frame's.
  const Seconds cleared = event.kind == Event::Kind::counted
                              ? std::ceil(event.time / cycle_tick - 1e-6) * cycle_tick
                              : event.time;
  if (cycle.most && alive_at(cleared) >= *cycle.most) return std::nullopt;

  const Round& round = event.round;
  const Seconds own_time = event.time - setting.lifetime.clock_zero;
  const Seconds done = event.time - round.start + (event.kind == Event::Kind::tick ? cycle_tick : 0);
  const auto value_of = [&](const std::optional<CurvedRange>& range, ParticleChannel channel,
                            bool is_independent, double otherwise) {
    return range ? range->drawn(is_independent ? event.random : round.random, channel, own_time)
                       .at(std::min(done / round.duration, 1.0))
                 : otherwise;
  };
  CycleBirth birth{event.time, event.random, static_cast<int>(event.number)};
  birth.coasted = event.coasted;
  birth.life = std::max(value_of(cycle.life, ParticleChannel::life, cycle.independent_life,
                                 setting.spray.life_of(event.random, own_time)),
                        0.0);
  birth.age =
      std::clamp(value_of(cycle.age, ParticleChannel::age, cycle.independent_age, 0), 0.0, birth.life);
  birth.lasts =
      std::max(birth.life * cycle.cut.at(event.random.uniform(ParticleChannel::cut)) - birth.age, 0.0);
  // One whose life ends with a frame does not show in it. Those that make up `least` do, or they would
  // flicker.
  if (event.kind == Event::Kind::tick && (cycle.least == 0 || alive_at(event.time) >= cycle.least))
    birth.lasts = std::max(birth.lasts - 2 * just_after, 0.0);
  if (cycle.godot_timing && cycle.godot_timing->lingers)
    birth.lasts = std::min(birth.lasts + 1 / cycle.godot_timing->tick_rate, birth.life - birth.age);
  if (cycle.refill || cycle.godot_timing) birth.lasts = std::min(birth.lasts, event.next_turn - event.time);
  birth.stretch = {value_of(cycle.width, ParticleChannel::width, false, 1),
                   value_of(cycle.height, ParticleChannel::height, false, 1)};

  // One that lasts no time still holds its place for this instant.
  if (cycle.most || cycle.least > 0) deaths_.push(event.time + std::max(birth.lasts, 1e-6));
  visit(birth);
  return birth.lasts;
}

std::int64_t CycleBirths::alive_at(Seconds time) {
  while (!deaths_.empty() && deaths_.top() <= time + 1e-9) deaths_.pop();
  return std::ssize(deaths_);
}

}  // namespace fxreel
