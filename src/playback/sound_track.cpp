#include "playback/sound_track.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "param/codecs.hpp"
#include "world/scene.hpp"

namespace fxreel {

void describe_gain(Table& table, Animated<double>& gain, std::string_view sentence) {
  table.add("gain", gain, sentence).within(0, 100);
}

void SoundTrack::describe(Table& table) {
  const auto add_fade = [&table](std::string_view key, Seconds& member, std::string_view sentence) {
    table.add(key, member, sentence).unit(Unit::seconds).within(0, limits::seconds);
  };
  table.add("name", name, "Unique in the scene. Options and `duck` refer to it.")
      .otherwise("none")
      .unhashed();
  cut.describe(table, "A sound file, or a video whose sound to take, relative to the scene.");
  table.add("offset", offset, "When it starts.").moment();
  table.add("end", end, "When it stops, if it has not run out.")
      .moment()
      .within(0, limits::seconds)
      .otherwise("the scene's end");
  describe_gain(table, gain, "Multiplies its level: 0.5 is 6 dB down. Its keyframes are in output time.");
  add_fade("fade_in", fade_in, "How long it takes to rise from silence, once it is heard.");
  add_fade("fade_out", fade_out, "How long it takes to fall to silence, wherever it stops.");
  describe_duck(table, duck);
}

void SoundTrack::check(Findings& findings) const {
  cut.check_as_sound(findings);
  if (end && *end < offset)
    findings.error("end", fmt::format("it ends at {}, before it starts at {}", *end, offset));
}

Seconds SoundTrack::stop(Seconds duration) const {
  const Seconds latest = std::min(end.value_or(duration), duration);
  return cut.loop ? latest : std::min(latest, offset + excerpt().length);
}

double SoundTrack::gain_at(OutputTime time, Seconds duration) const {
  const auto ramp = [](Seconds distance, Seconds length) {
    return length > 0 ? std::clamp(distance / length, 0.0, 1.0) : 1;
  };
  return gain.at(time.seconds) * ramp(time.seconds - std::max(offset, 0.0), fade_in) *
         ramp(stop(duration) - time.seconds, fade_out);
}

bool SoundTrack::is_heard_at_end(Seconds duration) const {
  constexpr Seconds unnoticed = 0.01;
  constexpr double inaudible = 0.001;  // 60 dB down
  return offset < duration && stop(duration) >= duration - unnoticed &&
         gain_at({duration}, duration) >= inaudible;
}

bool SoundTrack::outlasts(Seconds duration) const {
  constexpr Seconds leeway = 0.05;  // people write 20 for a file of 20.04 s
  return !cut.loop && is_heard_at_end(duration) && stop(duration + 2 * leeway) > duration + leeway;
}

Seconds end_of_sound(const SceneSettings& settings) {
  return settings.fps.time_of(settings.frame_count()).seconds;
}

}  // namespace fxreel
