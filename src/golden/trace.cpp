#include "golden/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "golden/hash_codec.hpp"
#include "param/codecs.hpp"

namespace fxreel {

/// Two letters a frame, with a count after those that repeat: `Qx7aB0(298)` is 300 frames.
template <>
struct Codec<FrameMarks> {
  static constexpr std::string_view words = "two letters for each frame";
  static constexpr std::string_view letters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

  static void read(const Value& value, FrameMarks& out, const Rules& /*rules*/, Reader& reader) {
    if (value.text() == nullptr) return reader.mismatch(value, words);
    for (std::string_view rest = *value.text(); !rest.empty();) {
      if (!read_run(rest, out)) return reader.mismatch(value, words);
    }
  }

  static Value write(const FrameMarks& in, Seconds /*time*/) {
    constexpr std::ptrdiff_t shortest_counted = 3;
    std::string text;
    for (auto mark = in.marks.begin(); mark != in.marks.end();) {
      const auto other = std::find_if(mark, in.marks.end(), [mark](auto next) { return next != *mark; });
      const std::ptrdiff_t count = other - mark >= shortest_counted ? other - mark : 1;
      text += {letters[*mark / letters.size()], letters[*mark % letters.size()]};
      if (count > 1) text += fmt::format("({})", count);
      mark += count;
    }
    return text;
  }

  static Shape shape(const Rules& /*rules*/) { return Shape::of(Shape::Kind::text, std::string(words)); }

 private:
  /// Takes one mark and its count off the front.
  static bool read_run(std::string_view& rest, FrameMarks& out) {
    if (rest.size() < 2 || rest.substr(0, 2).find_first_not_of(letters) != std::string_view::npos)
      return false;
    const auto mark =
        static_cast<std::uint16_t>(letters.find(rest[0]) * letters.size() + letters.find(rest[1]));
    rest.remove_prefix(2);
    std::int64_t count = 1;
    if (rest.starts_with('(')) {
      const std::size_t close = rest.find(')');
      if (close == std::string_view::npos) return false;
      count = parse_integer(rest.substr(1, close - 1)).value_or(0);
      rest.remove_prefix(close + 1);
    }
    if (count < 1 || count > most_traced_frames - out.count()) return false;
    out.marks.insert(out.marks.end(), static_cast<std::size_t>(count), mark);
    return true;
  }
};

namespace {

Value trace_as_value(const Trace& trace) {
  Value value = Value::Object{};
  const auto add = [&value]<class Map>(std::string_view key, const Map& map) {
    if (!map.empty()) value.set(key, Codec<Map>::write(map, 0));
  };
  add("settings", trace.settings);
  add("files", trace.files);
  add("layers", trace.layers);
  add("sounds", trace.sounds);
  value.set("hash", to_string(trace.all));
  value.set("frames", Codec<FrameMarks>::write(trace.frames, 0));
  add("properties", trace.properties);
  return value;
}

Value variant_as_value(Trace variant, const Trace& scene) {
  Value::List without;
  for (const auto& [name, hash] : scene.layers) {
    const auto own = variant.layers.find(name);
    if (own == variant.layers.end()) {
      without.emplace_back(name);
    } else if (own->second == hash) {
      variant.layers.erase(own);
    }
  }
  for (const auto& file : scene.properties) {
    if (says_the_same(file.first, scene.properties, variant.properties)) variant.properties.erase(file.first);
  }
  Value value = trace_as_value(variant);
  if (!without.empty()) value.set("without", std::move(without));
  return value;
}

}  // namespace

void Trace::describe(Table& table) {
  table.add("settings", settings, "");
  table.add("files", files, "");
  table.add("layers", layers, "");
  table.add("sounds", sounds, "");
  table.add("hash", all, "").required();
  table.add("frames", frames, "").required();
  table.add("properties", properties, "");
}

void VariantTrace::describe(Table& table) {
  Trace::describe(table);
  table.add("without", without, "");
}

void TimelineRecord::describe(Table& table) {
  Trace::describe(table);
  table.add("variants", variants, "");
}

void TimelineRecord::complete_variants() {
  for (auto& [name, variant] : variants) {
    variant.layers.insert(layers.begin(), layers.end());
    variant.properties.insert(properties.begin(), properties.end());
    for (const std::string& layer : variant.without) variant.layers.erase(layer);
    variant.without.clear();
  }
}

Value timeline_as_value(const TimelineRecord& record) {
  Value value = trace_as_value(record);
  Value::Object variants;
  for (const auto& [name, variant] : record.variants)
    variants.emplace_back(name, variant_as_value(variant, record));
  if (!variants.empty()) value.set("variants", std::move(variants));
  return value;
}

}  // namespace fxreel
