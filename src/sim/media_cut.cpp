#include "sim/media_cut.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace fxreel {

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

void MediaCut::check_as_sound(Findings& findings) const {
  const MediaIndex& index = *file.index;
  if (index.sound) {
    check(findings, index.sound->length);
  } else if (index.unsupported_sound.empty()) {
    findings.error("file", fmt::format("{} has no sound", index.path.string()));
  } else {
    findings.error("file", fmt::format("the sound of {} is {}, which is not supported", index.path.string(),
                                       index.unsupported_sound));
  }
}

Excerpt MediaCut::excerpt(Seconds whole) const {
  return {trim.from, std::min(trim.to.value_or(whole), whole) - trim.from, loop};
}

}  // namespace fxreel
