#include "playback/playback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/maths.hpp"
#include "param/codecs.hpp"
#include "playback/sound_track.hpp"
#include "world/clock.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {
namespace {

void note_corrected_pictures(const VideoIndex& video, Findings& findings) {
  for (const VideoIndex::Section& section : video.sections) {
    const ColorCoding coding = section.format.coding;
    if (coding.needs_conversion()) findings.note({coding.is_hdr() ? "footage-hdr" : "footage-wide-gamut"});
    if (section.format.aperture) findings.note({"footage-aperture"});
  }
  if (video.has_interlaced_frames) findings.note({"footage-interlaced"});
  if (video.sections.size() > 1) findings.note({"footage-changing-format"});
  if (video.is_spliced) findings.note({"footage-joined"});
}

}  // namespace

void Playback::describe(Table& table) {
  cut.describe(table, "A video file, relative to the scene.");
  table
      .add("speed", speed,
           "Seconds of footage for each second; 0 freezes it. Its sound changes pitch with it.")
      .within(0, 100);
  table.add("hold", hold, "Says that the last frame is meant to stay when the footage runs out.");
  table.add("sound", sound, "Whether its sound is heard.");
  describe_gain(table, gain, "Multiplies the level of its sound: 0.5 is 6 dB down.");
  describe_duck(table, duck);
}

void Playback::check(Findings& findings) const {
  const MediaIndex& index = *cut.file.index;
  const std::string name = index.path.string();
  if (!index.video) {
    return findings.error(
        "file",
        index.unsupported_video.empty()
            ? fmt::format(R"({} has no video; sound alone belongs in the scene's "sound")", name)
            : fmt::format("the video of {} is {}, which is not supported", name, index.unsupported_video));
  }
  cut.check(findings, video().length);
  if (sound) cut.check_sound_streams(findings, R"(; set "sound" to false)");
  note_corrected_pictures(video(), findings);
}

void Playback::fit_to_loop(LoopFit& fit) {
  const FootageClock footage(*this, lifetime_of(fit.scene(), *fit.layer()));
  if (footage.lifetime().appears > 0 || footage.lifetime().ends < fit.period()) return;
  const Seconds length = excerpt().length;
  const Seconds travel = std::max(footage.played(fit.period()), 0.0) - std::max(footage.played(0), 0.0);
  const double laps = cut.loop ? LoopFit::whole(travel / length) : 1;
  if (travel == 0 || std::abs(travel - laps * length) < 1e-4) return;
  if (!cut.loop || !speed.is_constant() || footage.starts() > 0) {
    return fit.refuse(
        fmt::format(R"({} of its {} of footage play in a lap; "loop" with a steady "speed" would fit it)",
                    measure(travel, Unit::seconds), measure(length, Unit::seconds)));
  }
  const double fitted = laps * length / fit.period();
  fit.report_rounding("speed", speed.at(0), fitted, Unit::none);
  speed = fitted;
}

bool Playback::is_heard() const {
  return sound && !cut.sound_source().streams.empty() &&
         std::ranges::any_of(gain.values(), [](double g) { return g > 0; });
}

FootageClock::FootageClock(const Scene& scene, LayerId id)
    : FootageClock(*scene.layer(id).behaviour->traits().playback, lifetime_of(scene, id)) {}

Seconds FootageClock::played(Seconds time) const {
  return travel_.until(time - lifetime_.clock_zero) - travel_.until(starts() - lifetime_.clock_zero);
}

std::function<Seconds(Seconds)> FootageClock::travel() const {
  return [travel = travel_, zero = lifetime_.clock_zero, first = starts()](Seconds time) {
    return travel.until(time - zero) - travel.until(first - zero);
  };
}

Seconds FootageClock::file_time(Seconds time) const {
  const VideoIndex& video = playback_.video();
  const Excerpt excerpt = playback_.excerpt();
  // Containers round their stamps, and people their trims: a frame that is this near has begun.
  const Seconds slack = std::min(0.001, video.length / static_cast<double>(video.times.size()) / 8);
  Seconds into = std::max(played(time), 0.0) + slack;
  if (excerpt.loops) into = maths::wrap(into, excerpt.length);
  return excerpt.from + std::max(slack, std::min(into, excerpt.length - slack));
}

void check_footage_lasts(const Scene& scene, LayerId id, Findings& findings) {
  const Playback* playback = scene.layer(id).behaviour->traits().playback;
  if (playback == nullptr || playback->cut.loop || playback->hold || !playback->cut.file.index->video) return;
  const SceneSettings& settings = scene.settings;
  const FootageClock footage(scene, id);
  const Seconds length = playback->excerpt().length;
  const Seconds leaves =
      std::min(footage.lifetime().ends,
               Clock(settings.time_scale, settings.step_rate).scene_time({settings.duration}));
  constexpr Seconds unnoticed = 0.05;
  if (length <= 0 || footage.played(leaves) <= length + unnoticed) return;
  const Seconds runs_out =
      time_reaching(length, footage.starts(), leaves, [&](Seconds time) { return footage.played(time); });
  findings.warning("file", fmt::format(R"({} runs out at {:.3f} s, and its last frame stays until {:.3f} s; )"
                                       R"(set "end", "loop" or "hold")",
                                       playback->cut.file.index->path.string(), runs_out, leaves));
}

}  // namespace fxreel
