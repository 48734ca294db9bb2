#include "particles/cycle.hpp"

#include "world/loop_fit.hpp"

namespace fxreel {

void Cycle::Span::describe(Table& table) {
  table.add("from", from, "When a round starts.").moment();
  table.add("to", to, "When births stop.").moment().otherwise("never");
}

void GodotClock::describe(Table& table) {
  table.add("tick_rate", tick_rate, "The engine's frame rate.").unit(Unit::per_second).within(1, 1000);
  table.add("round", round, "What the engine's clock counts up to in a round.")
      .within(0.001, limits::seconds);
  table.add("lingers", lingers, "One whose life is `cut` shows for a tick more.");
}

void Cycle::describe(Table& table) {
  constexpr double shortest = 1e-4;
  const auto add_count = [&table](std::string_view key, auto& member, std::string_view sentence) -> Field& {
    return table.add(key, member, sentence).within(0, limits::emitter_particles);
  };
  table.add("duration", duration, "How long a round lasts.")
      .unit(Unit::seconds)
      .within(shortest, limits::seconds);
  table.add("delay", delay, "The pause before each round.").unit(Unit::seconds).within(0, limits::seconds);
  table.add("repeat", repeat, "Without it there is one round in each span.");
  table.add("spans", spans, "The times in which it is switched on, in order.")
      .items({.max = limits::cycle_spans})
      .otherwise("from the hose's start");
  table.add("spans_every", spans_every, "The spans come again at this interval.")
      .unit(Unit::seconds)
      .within(0.01, limits::seconds)
      .otherwise("only once");

  add_count("count", count, "How many are born in each round, evenly spaced.");
  table.add("explosiveness", explosiveness, "Crowds those towards the round's start; at 1 they come at once.")
      .within(0, 1);
  table.add("randomness", randomness, "Delays each by up to this share of the spacing.").within(0, 1);
  table
      .add("godot_timing", godot_timing,
           "Times them as Godot does: alike under every seed, with a turn missed now and then, and each "
           "ending the one before.")
      .otherwise("by the seed");
  table.add("strand", strand, "So many in a row share all that is random, and so follow one another.")
      .within(1, limits::emitter_particles);
  table.add("chance", chance, "The share of them that are born.").within(0, 1);
  table.add("refill", refill,
            "One of them that dies early is followed by another, until its turn comes again.");
  table
      .add("birth_ticks", birth_ticks,
           "Each of them only coasts until the next tick at this rate, and shows and ages from then on.")
      .unit(Unit::per_second)
      .within(1, 1000)
      .otherwise("none");

  table
      .add("rate", rate,
           "How many more are born each second, over the round. Time at a rate of 0 is made up for.")
      .unit(Unit::per_second)
      .within(0, limits::coordinate)
      .otherwise("none");
  add_count("opening", opening, "How many more open each span's first round.");
  add_count("least", least, "During a round, more are born whenever it has fewer than this.");
  add_count("most", most, "None is born while it has this many.").otherwise("no limit");

  table.add("life", life, "A particle's life, over the round.")
      .unit(Unit::seconds)
      .within(0, limits::seconds)
      .otherwise("the hose's");
  table.add("independent_life", independent_life, "Draws that for each particle instead of for each round.");
  table.add("cut", cut, "A particle dies at this share of its life, with its curves unfinished.")
      .within(0, 1);
  table.add("age", age, "How old a particle is born, over the round.")
      .unit(Unit::seconds)
      .within(0, limits::seconds)
      .otherwise("0");
  table.add("independent_age", independent_age, "Draws that for each particle instead of for each round.");
  table.add("width", width, "Multiplies the width of the nozzle's shape, over the round.").otherwise("1");
  table.add("height", height, "Multiplies its height.").otherwise("1");
}

void Cycle::check(Findings& findings) const {
  for (std::size_t i = 0; i < spans.size(); ++i) {
    const bool is_last = i + 1 == spans.size();
    const Seconds end = spans[i].to.value_or(spans[i].from);
    const Seconds next =
        is_last ? spans.front().from + spans_every.value_or(Lifetime::never) : spans[i + 1].from;
    if (end < spans[i].from || next < spans[i].from)
      return findings.error("spans", "these must run forwards, in order, and start within one `spans_every`");
  }
  if (spans_every && spans.empty()) findings.error("spans_every", R"(this needs "spans")");
  if (count == 0 && !rate && opening == 0 && least == 0)
    findings.warning("count", R"(without a "count", "rate", "opening" or "least" a cycle gives no particle)");
}

double Cycle::most_within(Seconds span) const {
  const auto span_count = static_cast<double>(spans.size());
  const double starts = spans_every ? span_count * std::ceil(span / *spans_every) : std::max(span_count, 1.0);
  const double rounds = starts + (repeat ? std::ceil(span / (duration.min + delay.min)) : 0);
  const double streamed =
      rate ? std::max(rate->greatest(), 0.0) * std::min(span + duration.max, rounds * duration.max) : 0;
  return rounds * count + starts * opening + least + streamed;
}

bool Cycle::is_endless() const { return spans_every || (repeat && (spans.empty() || !spans.back().to)); }

void Cycle::fit_to_loop(LoopFit& fit) {
  if (spans_every) {
    const double stretch = fit.interval("cycle.spans_every", *spans_every) / *spans_every;
    for (Span& span : spans)
      span = {span.from * stretch, span.to ? std::optional(*span.to * stretch) : std::nullopt};
    *spans_every *= stretch;
  } else if (is_endless()) {
    const Seconds round = duration.at(0.5) + delay.at(0.5);
    const double stretch = fit.interval("cycle.duration", round) / round;
    duration = duration * stretch;
    delay = delay * stretch;
    // A stream stays as dense, and a burst as large.
    if (explosiveness < 0.5)
      count = static_cast<int>(std::min<double>(LoopFit::whole(count * stretch), limits::emitter_particles));
  }
}

}  // namespace fxreel
