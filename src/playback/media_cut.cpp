#include "playback/media_cut.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

/// That one cut mixes. Each takes its own pass through the file.
constexpr std::size_t most_mixed_streams = 64;

/// Places in the file's `sounds`, which may lie beyond them.
std::set<std::size_t> chosen_streams(const MediaCut& cut) {
  const MediaIndex& index = *cut.file.index;
  if (!cut.sound_stream)
    return index.sounds.empty() ? std::set<std::size_t>() : std::set{index.default_sound};
  std::vector<int> numbers(index.sounds.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  if (const auto* one = std::get_if<int>(&*cut.sound_stream)) numbers = {*one};
  if (const auto* several = std::get_if<std::vector<int>>(&*cut.sound_stream)) numbers = *several;
  std::set<std::size_t> places;
  for (const int number : numbers) places.insert(static_cast<std::size_t>(number - 1));
  return places;
}

/// `2 ("Microphone")`.
std::string stream_label(const MediaIndex& index, std::size_t place) {
  constexpr std::size_t longest_title = 80;  // bytes
  const SoundIndex& sound = index.sounds[place];
  std::string label = std::to_string(place + 1);
  if (!sound.title.empty() && sound.title.size() <= longest_title)
    label += fmt::format(" ({:?})", sound.title);
  if (!sound.unsupported.empty()) label += fmt::format(" ({}, which is not supported)", sound.unsupported);
  return label;
}

void warn_of_streams_left_out(const MediaIndex& index, Findings& findings) {
  std::vector<std::string> others;
  for (std::size_t place = 0; place < index.sounds.size(); ++place) {
    if (place != index.default_sound && !index.sounds[place].is_silent)
      others.push_back(stream_label(index, place));
  }
  if (others.empty()) return;
  findings.warning(
      "file", fmt::format(R"({} plays only its sound stream {}{}, and leaves out the sound in {} {}; )"
                          R"(set "sound_stream" to a number to pick one, or to a list or "all" to mix them)",
                          index.path.string(), stream_label(index, index.default_sound),
                          index.sounds[index.default_sound].is_silent ? ", which is silent" : "",
                          others.size() == 1 ? "stream" : "streams", listed(others, "and")));
}

}  // namespace

void Codec<MediaFile>::read(const Value& value, MediaFile& out, const Rules&, Reader& reader) {
  const auto load = [&out](InputFiles& files, const std::filesystem::path& path) {
    out.index = index_media(path, files.streamed(path));
  };
  if (reader.file(value, load)) out.name = replace_all(*value.text(), "\\", "/");
}

Value Codec<MediaFile>::write(const MediaFile& in, Seconds) { return in.index ? Value(in.name) : Value(); }

Shape Codec<MediaFile>::shape(const Rules&) { return Shape::of(Shape::Kind::text, "a media file"); }

void Codec<Trim>::read(const Value& value, Trim& out, const Rules& rules, Reader& reader) {
  if (as_number(value)) {
    out.from = reader.number(value, rules.bounds).value_or(0);
    return;
  }
  const auto ends = reader.numbers(value, rules.bounds, {2, 2}, shape(rules).words);
  if (!ends) return;
  if (ends->back() <= ends->front()) {
    return reader.error(value.where, fmt::format("a trim is [from, to], but {} is not after {}", ends->back(),
                                                 ends->front()));
  }
  out = {ends->front(), ends->back()};
}

Value Codec<Trim>::write(const Trim& in, Seconds) {
  return in.to ? Value(Value::List{in.from, *in.to}) : Value(in.from);
}

Shape Codec<Trim>::shape(const Rules& rules) {
  const Shape number = Shape::number(rules.bounds);
  return Shape::either({number, Shape::list(number, {2, 2}, "[from, to]")});
}

void MediaCut::describe(Table& table, std::string_view file_sentence) {
  table.add("file", file, file_sentence).required();
  table.add("trim", trim, "Where in the file it starts, and perhaps where it ends.")
      .unit(Unit::seconds)
      .within(0, limits::seconds);
  table.add("loop", loop, "Repeats the trimmed part.");
  table
      .add("sound_stream", sound_stream,
           "Which of the file's sound streams plays, counted from 1. Several are mixed.")
      .within(1, 1000)
      .items({1, most_mixed_streams})
      .otherwise("the file's default one");
}

void MediaCut::check(Findings& findings, Seconds whole) const {
  constexpr Seconds leeway = 0.05;  // people write 20 for a file of 19.98 s
  const std::string name = file.index->path.string();
  if (file.index->is_damaged && !(trim.to && *trim.to <= whole + 0.0005)) {
    findings.error("file",
                   fmt::format(R"({} is damaged or cut short at {:.3f} s; a "trim" that ends by then )"
                               "plays what is left",
                               name, whole));
  } else if (trim.from >= whole || trim.to.value_or(0) > whole + leeway) {
    findings.error("trim", fmt::format("{} ends at {:.3f} s, so it does not reach {} s", name, whole,
                                       trim.from >= whole ? trim.from : *trim.to));
  }
}

bool MediaCut::check_sound_streams(Findings& findings, std::string_view remedy) const {
  const MediaIndex& index = *file.index;
  const std::string name = index.path.string();
  const auto refuse = [&](std::string message) {
    findings.error(sound_stream ? "sound_stream" : "file", std::move(message));
    return false;
  };
  const std::set<std::size_t> chosen = chosen_streams(*this);
  if (chosen.size() > most_mixed_streams)
    return refuse(fmt::format("{} has {} sound streams; at most {} are mixed", name, chosen.size(),
                              most_mixed_streams));
  for (const std::size_t place : chosen) {
    if (place >= index.sounds.size()) {
      return refuse(fmt::format("{} has {}, so there is no stream {}", name,
                                counted(index.sounds.size(), "sound stream"), place + 1));
    }
    if (const std::string& kind = index.sounds[place].unsupported; !kind.empty()) {
      return refuse(fmt::format("{} of {} is {}, which is not supported{}",
                                sound_stream ? fmt::format("sound stream {}", place + 1) : "the sound", name,
                                kind, remedy));
    }
  }
  if (!sound_stream) warn_of_streams_left_out(index, findings);
  return true;
}

void MediaCut::check_as_sound(Findings& findings) const {
  if (!check_sound_streams(findings)) return;
  const Seconds length = sound_source().length();
  if (length > 0) return check(findings, length);
  findings.error("file", fmt::format("{} has no sound", file.index->path.string()));
}

ChosenSound MediaCut::sound_source() const {
  ChosenSound source{file.index};
  const std::vector<SoundIndex>& sounds = file.index->sounds;
  for (const std::size_t place : chosen_streams(*this)) {
    if (place < sounds.size() && sounds[place].unsupported.empty() && sounds[place].length > 0)
      source.streams.push_back(place);
  }
  return source;
}

Excerpt MediaCut::excerpt(Seconds whole) const {
  return {trim.from, std::min(trim.to.value_or(whole), whole) - trim.from, loop};
}

}  // namespace fxreel
