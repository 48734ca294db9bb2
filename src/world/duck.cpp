#include "world/duck.hpp"

#include "param/codecs.hpp"

namespace fxreel {

void Duck::describe(Table& table) {
  const auto add_time = [&table](std::string_view key, Seconds& member, Seconds least,
                                 std::string_view sentence) {
    constexpr Seconds longest = 10;  // the other sound is looked at this far ahead and back
    table.add(key, member, sentence).unit(Unit::seconds).within(least, longest);
  };
  constexpr Seconds without_a_click = 0.005;
  table.add("by", by, "The name of the track, video layer or shot to make room for.").required();
  table.add("gain", gain, "Multiplies the level while that is heard.").within(0, 1);
  add_time("attack", attack, without_a_click, "How long the fall takes. It ends as the other sound begins.");
  add_time("hold", hold, 0, "How long it stays down after the other sound, which bridges pauses.");
  add_time("release", release, without_a_click, "How long it then takes to come back.");
  table.add("threshold", threshold, "The level in dBFS above which the other sound counts as heard.")
      .within(-100, 0);
}

void describe_duck(Table& table, std::optional<Duck>& duck) {
  table.add("duck", duck, "Lowers its sound while another is heard.").otherwise("none");
}

}  // namespace fxreel
