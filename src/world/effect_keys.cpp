#include "world/effect_keys.hpp"

#include "base/maths.hpp"
#include "param/codecs.hpp"
#include "world/common_keys.hpp"

namespace fxreel {

void EffectKeys::describe(Table& table) {
  table.add("start", start, "When it begins, on its layer's clock.").moment();
  table.add("duration", duration, "How long its progress takes from 0 to 1.")
      .unit(Unit::seconds)
      .within(0, limits::seconds)
      .otherwise("to the scene's end");
  table.add("ease", ease, "Shapes its progress.");
  table.add("reverse", reverse, "Plays it from 1 to 0.");
  table.add("repeat", repeat, "What follows the first play.");
  table.add("plays", plays, "How often it plays when it repeats; there and back counts as two.")
      .within(1, limits::coordinate)
      .otherwise("for ever");
  table.add("before", before, "Until it starts: the layer as it is, or the effect's first shape.");
  table.add("after", after, "Once it has ended: the layer as it is, or the effect's last shape.")
      .otherwise("by type");
  describe_seed(table, seed, "Picks another random arrangement for this effect alone.");
}

void EffectKeys::check(Findings& findings) const {
  if (plays && repeat == Repeat::none) findings.warning("plays", R"(this does nothing without "repeat")");
}

std::optional<Playhead> EffectKeys::playhead_at(Seconds time, Seconds scene_end) const {
  constexpr Seconds slack = 1e-9;  // a frame that falls on a start or an end must not miss it by rounding
  const auto playhead = [this](Seconds elapsed, double play, double through) {
    if (repeat == Repeat::ping_pong && maths::wrap(play, 2) == 1) through = 1 - through;
    return Playhead{elapsed, through, ease(reverse ? 1 - through : through)};
  };
  const Seconds elapsed = time - start;
  if (elapsed < -slack) return before == Idle::hold ? std::optional(playhead(0, 0, 0)) : std::nullopt;

  const Seconds length = duration.value_or(std::max(scene_end - start, 0.0));
  const double count = repeat == Repeat::none ? 1 : plays.value_or(std::numeric_limits<int>::max());
  const double play = length > slack ? std::floor((elapsed + slack) / length) : count;
  if (play < count)
    return playhead(std::max(elapsed, 0.0), play, std::clamp(elapsed / length - play, 0.0, 1.0));
  // A scene whose clock has stopped stays at its end, where an effect that lasts as long must still show.
  const bool lasts = !duration && elapsed <= length + slack;
  return after == Idle::hold || lasts ? std::optional(playhead(length * count, count - 1, 1)) : std::nullopt;
}

}  // namespace fxreel
