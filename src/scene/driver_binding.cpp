#include "scene/driver_binding.hpp"

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "media/sound/level_envelope.hpp"
#include "param/drivers.hpp"
#include "playback/playback.hpp"
#include "playback/sound_directory.hpp"
#include "playback/sound_track.hpp"
#include "scene/scene_times.hpp"

namespace fxreel {
namespace {

using Level = std::function<double(Seconds)>;

class DriverBinder {
 public:
  DriverBinder(const Scene& scene, const LayerDirectory& layers, Reader& reader)
      : scene_(scene), layers_(layers), reader_(reader), sounds_(scene) {
    for (const DrivenValue& driven : reader.driven()) {
      if (driven.drivers->sound) led_by_sound_.push_back(driven.path);
    }
  }

  void bind(const DrivenValue& driven) {
    const Reader::Step at_value(reader_, driven.path);
    RandomKey random = key_of(driven.path);
    for (Wiggle& wiggle : driven.drivers->wiggles) wiggle.random = random = random.child(1);
    if (!driven.drivers->sound) return;
    const Reader::Step at_name(reader_, "sound");
    try {
      driven.drivers->sound->level = level_for(*driven.drivers->sound, driven.path);
    } catch (const Failure& failure) {
      reader_.error(driven.where, failure.what());
    }
  }

  void check(const ShaderLinks::Sound& sound) {
    if (sounds_.called_from(layers_.owner_of(sound.path), *sound.name.text()) != nullptr) return;
    const Reader::Step at_name(reader_, sound.path);
    reader_.error(sound.name.where, no_such_sound(*sound.name.text()));
  }

 private:
  std::string no_such_sound(const std::string& name) const {
    return fmt::format(R"(no track or video of this scene is called "{}"{})", name,
                       suggestion(name, sounds_.names()));
  }

  /// By its layer's name rather than its place, so that adding a layer changes no named one.
  RandomKey key_of(const std::string& path) const {
    const std::optional<LayerId> owner = layers_.owner_of(path);
    const std::string key =
        owner ? scene_.layer(*owner).name + path.substr(layers_.entry(*owner).path.size()) : path;
    return RandomKey(static_cast<std::uint64_t>(Hasher().add(key).finish()))
        .child(scene_.settings.seed)
        .child(owner ? scene_.layer(*owner).keys.seed : 0);
  }

  Level level_for(const SoundDrive& drive, const std::string& path) {
    if (path.starts_with("shots")) throw Failure(Fault::input, "a transition cannot follow a sound");
    const ClockChoice on = clock_at(path, layers_);
    const SoundSource source = source_named(drive.sound, on.layer);
    const bool is_track = source.kind == SoundSource::Kind::track;
    const std::string timing = is_track ? fmt::format("sound[{}].gain", source.index)
                                        : layers_.entry(static_cast<LayerId>(source.index)).path + ".speed";
    const auto times_it = [&](const std::string& led) {
      return led.starts_with(timing) || (!is_track && led.starts_with("time_scale"));
    };
    if (std::ranges::any_of(led_by_sound_, times_it))
      throw Failure(
          Fault::input,
          fmt::format(R"(this may be circular: how "{}" plays follows a sound itself)", drive.sound));

    Level level = is_track ? of_track(source, drive) : of_footage(source, drive);
    if (on.is_output && is_track) return level;
    const Seconds zero = on.layer ? lifetime_of(scene_, *on.layer).clock_zero : 0;
    if (!clock_) clock_ = std::make_shared<const Clock>(scene_.settings.time_scale, 1);
    return [level = std::move(level), clock = clock_, on, zero, is_track](Seconds time) {
      if (on.is_output) return level(clock->scene_time({time}));
      return level(is_track ? clock->output_time(time + zero).seconds : time + zero);
    };
  }

  SoundSource source_named(const std::string& name, std::optional<LayerId> user) const {
    const SoundPath* path = sounds_.called_from(user, name);
    if (path == nullptr) throw Failure(Fault::input, no_such_sound(name));
    if (path->front().kind == SoundSource::Kind::shot)
      throw Failure(Fault::input, "expected a track or a video of this scene, not of a shot");
    return path->front();
  }

  /// In output time. A steady gain plays no part, so a track may drive without being heard.
  Level of_track(SoundSource source, const SoundDrive& drive) {
    const std::shared_ptr<const SoundTrack> track = scene_.sound[source.index];
    const double most = std::ranges::max(track->gain.values());
    return [envelope = envelope_of(source, track->cut, track->excerpt(), drive), track, most,
            duration = scene_.settings.duration](Seconds time) {
      if (track->end && time >= *track->end) return 0.0;
      return envelope->at(time - track->offset) * (most > 0 ? track->gain_at({time}, duration) / most : 1);
    };
  }

  /// In scene time.
  Level of_footage(SoundSource source, const SoundDrive& drive) {
    const Playback& playback = *scene_.layers[source.index].behaviour->traits().playback;
    if (playback.cut.sound_source().streams.empty())
      throw Failure(Fault::input, fmt::format(R"("{}" has no sound)", drive.sound));
    const FootageClock footage(scene_, static_cast<LayerId>(source.index));
    return [envelope = envelope_of(source, playback.cut, playback.excerpt(), drive),
            played = footage.travel(), lifetime = footage.lifetime()](Seconds time) {
      return lifetime.holds(time) ? envelope->at(played(time)) : 0;
    };
  }

  std::shared_ptr<const LevelEnvelope> envelope_of(SoundSource source, const MediaCut& cut,
                                                   const Excerpt& excerpt, const SoundDrive& drive) {
    const FrequencyBand band = drive.band ? FrequencyBand{drive.band->min, drive.band->max} : FrequencyBand();
    std::shared_ptr<const LevelEnvelope>& envelope = envelopes_[{source, band.low, band.high, drive.release}];
    if (!envelope) {
      envelope = std::make_shared<const LevelEnvelope>(*excerpt_of(open_sound(cut.sound_source()), excerpt),
                                                       excerpt.length, band, drive.release, excerpt.loops);
    }
    return envelope;
  }

  const Scene& scene_;
  const LayerDirectory& layers_;
  Reader& reader_;
  SoundDirectory sounds_;
  std::vector<std::string> led_by_sound_;  // paths
  std::shared_ptr<const Clock> clock_;
  std::map<std::tuple<SoundSource, double, double, Seconds>, std::shared_ptr<const LevelEnvelope>> envelopes_;
};

}  // namespace

void bind_drivers(const Scene& scene, const LayerDirectory& layers, Reader& reader) {
  if (reader.driven().empty() && reader.shader_links().sounds.empty()) return;
  DriverBinder binder(scene, layers, reader);
  for (const DrivenValue& driven : reader.driven()) binder.bind(driven);
  for (const ShaderLinks::Sound& sound : reader.shader_links().sounds) binder.check(sound);
}

}  // namespace fxreel
