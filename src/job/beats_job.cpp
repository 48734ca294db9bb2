#include "job/beats_job.hpp"

#include <regex>

#include "assets/assets.hpp"
#include "base/files.hpp"
#include "job/common.hpp"
#include "json/json.hpp"
#include "json/json_edit.hpp"
#include "param/codecs.hpp"
#include "playback/sound_track.hpp"

namespace fxreel {

namespace {

SoundTrack read_track(const Value& written, Assets& assets) {
  SoundTrack track;
  Diagnostics diagnostics;
  Reader reader(diagnostics, &assets);
  Codec<SoundTrack>::read(written, track, {}, reader);
  diagnostics.throw_if_failed();
  return track;
}

SoundTrack track_of_file(const std::string& music, Assets& assets) {
  Value written = Value::Object{{"file", music}};
  written.where = written.find("file")->where = {std::make_shared<const Source>(Source{music})};
  return read_track(written, assets);
}

/// The scene's track that plays the same file. The scene need not load, since it may use the markers already.
std::optional<SoundTrack> track_in(const Value& scene, const SoundTrack& music, Assets& assets) {
  const Value* tracks = scene.find("sound");
  for (Value written : tracks != nullptr && tracks->list() != nullptr ? *tracks->list() : Value::List()) {
    const Value* file = written.find("file");
    if (file == nullptr || file->text() == nullptr ||
        canonical_name(path_named_by(*file)) != canonical_name(music.cut.file.index->path))
      continue;
    for (const char* key : {"end", "gain", "fade_in", "fade_out", "duck"}) written.erase(key);
    return read_track(written, assets);
  }
  return std::nullopt;
}

Value::Object markers_of(const Beats& beats, std::size_t beats_a_bar, const SoundTrack& track) {
  const Excerpt excerpt = track.excerpt();
  Value::Object markers;
  Value::Object of_beats;
  for (std::size_t i = 0;
       i < beats.times.size() && markers.size() + of_beats.size() + 2 <= limits::markers / 2; ++i) {
    const Seconds played = beats.times[i] - excerpt.from;
    if (played < -0.005 || played > excerpt.length || played + track.offset < -0.005) continue;
    const Seconds time = std::max(std::round((played + track.offset) * 1000) / 1000, 0.0);
    of_beats.emplace_back(fmt::format("beat{}", of_beats.size() + 1), time);
    if (i % beats_a_bar == beats.first_of_bar)
      markers.emplace_back(fmt::format("bar{}", markers.size() + 1), time);
  }
  markers.insert(markers.end(), of_beats.begin(), of_beats.end());
  return markers;
}

/// They replace those of an earlier run, and come first so that the scene's own may use them.
Value with_beats(Value scene, const Value& found) {
  static const std::regex ours("(beat|bar)[0-9]+");
  Value::Object markers = *found.find("markers")->object();
  if (const Value* own = scene.find("markers"); own != nullptr && own->object() != nullptr) {
    std::ranges::copy_if(*own->object(), std::back_inserter(markers), [](const Member& marker) {
      return marker.key.size() > 16 || !std::regex_match(marker.key, ours);
    });
  }
  scene.set("tempo", *found.find("tempo"));
  scene.set("markers", std::move(markers));
  return scene;
}

}  // namespace

Value run_beats(const BeatsRequest& request, const JobContext& context) {
  const JobContext::Binding bound(context);
  Assets assets;
  const SoundTrack music = track_of_file(request.music, assets);
  std::optional<JsonFile> scene;
  if (request.scene) scene = JsonFile::read(*request.scene);
  if (scene && scene->value.find("layers") == nullptr && scene->value.find("shots") == nullptr &&
      scene->value.find("sound") == nullptr)
    throw Failure(Fault::input, *request.scene + R"(: this is no scene with "layers", "shots" or "sound")");
  const SoundTrack track = scene ? track_in(scene->value, music, assets).value_or(music) : music;

  const ChosenSound source = track.cut.sound_source();
  const std::optional<Beats> beats = find_beats(*open_sound(source), source.length(), request.hints);
  if (!beats) throw Failure(Fault::input, request.music + ": no steady beat was found in it");
  Value found = Value::Object{{"tempo", std::round(beats->tempo * 1000) / 1000},
                              {"markers", markers_of(*beats, request.hints.beats_a_bar, track)}};
  if (scene)
    write_file(*request.scene, scene->edited_to(with_beats(scene->value, found), KeyOrder::as_given));
  return found;
}

}  // namespace fxreel
