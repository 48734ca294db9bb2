#include "golden/tracing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/job_context.hpp"
#include "json/json.hpp"
#include "param/codecs.hpp"
#include "playback/sound_track.hpp"

// Stored traces depend on all that is hashed here, and on its order.

namespace fxreel {
namespace {

FrameNumber traced_length(const Subject& subject) {
  const SceneSettings& settings = subject.settings();
  const Seconds until = std::min(subject.loaded.test.until.value_or(settings.duration), settings.duration);
  return std::min(settings.fps.frames_before({until}), most_traced_frames);
}

/// The scene's own effects, which a frame's record leaves to its pixels. A shot's are in the shot's hash.
std::vector<LayerRecord> traced_layers(const Reel& reel) {
  const ReelHashes hashes = state_hashes(reel);
  std::vector<LayerRecord> records = layer_records(reel, hashes);
  if (hashes.own.effects) records.push_back({"(effects)", "effects", "", *hashes.own.effects});
  return records;
}

/// What a track is told to play from one time to another; nothing if it has not begun or has been ended.
/// Its samples and the length of its file play no part, as they may vary with the decoder.
std::optional<Hash> cue_hash(SoundTrack track, Seconds from, Seconds to) {
  const Seconds stop = std::min(to, track.end.value_or(to));
  if (stop <= std::max(from, track.offset)) return std::nullopt;
  Hasher hasher;
  hasher.add(stop);
  track.end.reset();
  add_value(hasher, Codec<SoundTrack>::write(track, from));
  // The ear notices what happens between two frames.
  for (const Keyframed& keyframed : table_of(track).keyframed()) {
    if (keyframed.timeline == nullptr) continue;
    const std::vector<Timeline::Key>& keys = keyframed.timeline->keys;
    for (auto key = std::ranges::upper_bound(keys, from, {}, &Timeline::Key::time);
         key != keys.end() && key->time < to; ++key)
      add_value(hasher.add(key->time), keyframed.at(key->time));
  }
  return hasher.finish();
}

/// By name, so that their order does not matter. A track that is silent for now has no hash.
std::map<std::string, std::optional<Hash>> traced_sounds(const Reel& reel, Seconds frame_length) {
  std::map<std::string, std::optional<Hash>> sounds;
  reel.visit([&](const std::string& prefix, const Reel& part) {
    std::map<std::string, int> uses;
    for (const std::shared_ptr<const SoundTrack>& track : part.world().scene().sound) {
      const std::string& file = track->cut.file.name;
      const int use = ++uses[file];
      const Seconds now = part.time().seconds;
      sounds[valid_utf8(prefix + file + (use > 1 ? fmt::format("#{}", use) : ""))] =
          cue_hash(*track, now, now + frame_length);
    }
    for (const Reel::Playing& playing : part.shots()) {
      if (!playing.shot->duck) continue;
      Hasher hasher;
      add_value(hasher, Codec<Duck>::write(*playing.shot->duck, 0));
      sounds[valid_utf8(prefix + playing.shot->name + "/(duck)")] = hasher.finish();
    }
  });
  return sounds;
}

}  // namespace

Tracer::Tracer(const Subject& subject)
    : subject_(subject),
      length_(traced_length(subject)),
      reel_(subject.loaded.scene, subject.loaded.stage),
      trace_{.settings = subject.settings_at({}), .files = subject.files, .properties = subject.properties} {
  if (const std::optional<Seconds> until = subject.loaded.test.until)
    trace_.settings["test.until"] = to_json_line(*until);
}

const Trace& Tracer::trace_of_first(FrameNumber count) {
  while (trace_.frames.count() < std::min(count, length_)) add_frame(trace_.frames.count());
  return trace_;
}

void Tracer::add_frame(FrameNumber frame) {
  throw_if_stopped();
  const FrameRate fps = subject_.settings().fps;
  reel_.seek(fps.time_of(frame));
  Hasher of_frame;
  const auto add = [&](const std::string& name, Hash state, Hash& so_far) {
    of_frame.add(name).add(state);
    so_far = Hasher().add(so_far).add(static_cast<double>(frame)).add(state).finish();
  };
  for (const LayerRecord& layer : traced_layers(reel_)) {
    const std::string name = valid_utf8(layer.name);
    add(name, layer.hash, trace_.layers[name]);
    of_frame.add(layer.parent);
  }
  for (const auto& [name, cue] : traced_sounds(reel_, fps.time_of(1).seconds)) {
    Hash& so_far = trace_.sounds[name];
    if (cue) add(name, *cue, so_far);
  }
  const Hash state = of_frame.finish();
  trace_.frames.add(state);
  trace_.all = Hasher().add(trace_.all).add(state).finish();
}

}  // namespace fxreel
