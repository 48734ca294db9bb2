#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "media/footage/media_index.hpp"
#include "media/footage/sound_reader.hpp"
#include "media/sound/sound_excerpt.hpp"
#include "param/basic_codecs.hpp"

namespace fxreel {

/// A video or sound file that a scene names. It is indexed when the scene is loaded, so a bad file is a
/// located error.
struct MediaFile {
  std::string name;  // as written
  std::shared_ptr<const MediaIndex> index;
};

/// `from` or `[from, to]`, in a file's own time.
struct Trim {
  Seconds from = 0;
  std::optional<Seconds> to;
};

template <>
struct Codec<MediaFile> {
  static bool accepts(const Value& value) { return value.text() != nullptr; }
  static void read(const Value& value, MediaFile& out, const Rules& rules, Reader& reader);
  static Value write(const MediaFile& in, Seconds time);
  static Shape shape(const Rules& rules);
};

template <>
struct Codec<Trim> {
  static bool accepts(const Value& value) { return value.list() != nullptr || as_number(value); }
  static void read(const Value& value, Trim& out, const Rules& rules, Reader& reader);
  static Value write(const Trim& in, Seconds time);
  static Shape shape(const Rules& rules);
};

enum class EveryStream { all };
constexpr std::string_view names_of(EveryStream) { return "all"; }

/// A file's sound streams are counted from 1, as recorders count their tracks.
using StreamChoice = std::variant<int, std::vector<int>, EveryStream>;

/// The keys that choose a part of a file, for footage and sound alike.
struct MediaCut {
  MediaFile file;
  Trim trim;
  bool loop = false;
  std::optional<StreamChoice> sound_stream;

  void describe(Table& table, std::string_view file_sentence);
  /// For a stream of this length.
  void check(Findings& findings, Seconds whole) const;
  Excerpt excerpt(Seconds whole) const;

  /// Tells whether the chosen streams can be played. If not, `remedy` ends the error.
  bool check_sound_streams(Findings& findings, std::string_view remedy = "") const;
  /// For a cut that is only heard, in place of the other checks.
  void check_as_sound(Findings& findings) const;
  Excerpt sound_excerpt() const { return excerpt(sound_source().length()); }
  /// Those of the chosen streams that can be played and are not empty.
  ChosenSound sound_source() const;
};

}  // namespace fxreel
