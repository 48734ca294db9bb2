#include "sim/sound_track.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "param/codecs.hpp"

namespace fxreel {

void describe_gain(Table& table, Animated<double>& gain, std::string_view sentence) {
  table.add("gain", gain, sentence).within(0, 100);
}

void SoundTrack::describe(Table& table) {
  const auto add_time = [&table](std::string_view key, auto& member, Seconds least,
                                 std::string_view sentence) -> Field& {
    return table.add(key, member, sentence).unit(Unit::seconds).within(least, limits::seconds);
  };
  cut.describe(table, "A sound file, or a video whose sound to take, relative to the scene.");
  add_time("offset", offset, -limits::seconds, "When it starts.");
  add_time("end", end, 0, "When it stops, if it has not run out.").otherwise("the scene's end");
  describe_gain(table, gain, "Multiplies its level: 0.5 is 6 dB down. Its keyframes are in output time.");
  add_time("fade_in", fade_in, 0, "How long it takes to rise from silence, once it is heard.");
  add_time("fade_out", fade_out, 0, "How long it takes to fall to silence, wherever it stops.");
}

void SoundTrack::check(Findings& findings) const {
  const MediaIndex& index = *cut.file.index;
  if (index.sound) {
    cut.check(findings, index.sound->length);
  } else if (index.unsupported_sound.empty()) {
    findings.error("file", fmt::format("{} has no sound", index.path.string()));
  } else {
    findings.error("file", fmt::format("the sound of {} is {}, which is not supported", index.path.string(),
                                       index.unsupported_sound));
  }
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

}  // namespace fxreel
