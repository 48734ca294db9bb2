#pragma once

#include <memory>
#include <optional>
#include <string>

#include "media/media_index.hpp"
#include "media/sound_excerpt.hpp"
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

/// The keys that choose a part of a file, for footage and sound alike.
struct MediaCut {
  MediaFile file;
  Trim trim;
  bool loop = false;

  void describe(Table& table, std::string_view file_sentence);
  /// For a stream of this length.
  void check(Findings& findings, Seconds whole) const;
  Excerpt excerpt(Seconds whole) const;

  /// For a cut that is only heard, in place of `check`.
  void check_as_sound(Findings& findings) const;
  Excerpt sound_excerpt() const { return excerpt(file.index->sound->length); }
  /// What `open_sound` takes. A copy keeps what it needs alive.
  std::shared_ptr<const MediaIndex> sound_source() const { return file.index; }
};

}  // namespace fxreel
