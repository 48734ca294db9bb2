#include "param/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/maths.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

struct WrittenKey {
  Timeline::Key key;
  Value value;

  void describe(Table& table) {
    table.add("t", key.time, "When the value is reached.").moment().required();
    table.add("value", value, "The value at that time.").required();
    table.add("ease", key.ease, "Shapes the way to this key.");
  }
};

struct WrittenKeyframes {
  std::vector<WrittenKey> keys;
  Repeat repeat = Repeat::none;
  Curve curve = Curve::straight;

  void describe(Table& table) {
    table.add("keys", keys, "In order of time. Two keys at one time make a jump.")
        .items({.min = 1})
        .required();
    table.add("repeat", repeat, "What follows the last key.");
    table.add("curve", curve, "Straight lines from key to key, or one smooth curve through them all.");
  }
};

}  // namespace

Timeline::Cursor Timeline::locate(Seconds time) const {
  const Seconds first = keys.front().time;
  if (time < first) return {};
  bool backward = false;
  if (repeat != Repeat::none && length() > 0) {
    Seconds phase = maths::wrap(time - first, repeat == Repeat::loop ? length() : 2 * length());
    backward = phase > length();
    if (backward) phase = 2 * length() - phase;
    time = first + phase;
  }
  const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
  if (next == keys.end()) return {keys.size() - 2, 1, backward};
  const auto span = static_cast<std::size_t>(next - keys.begin()) - 1;
  return {span, next->ease((time - keys[span].time) / (next->time - keys[span].time)), backward};
}

std::vector<const Value*> Timeline::read(const Value& object, Reader& reader) {
  WrittenKeyframes written;
  const bool times_are_valid = table_of(written).read(object, reader);
  repeat = written.repeat;
  curve = written.curve;
  keys.clear();
  std::vector<const Value*> values;
  const Reader::Step in_keys(reader, "keys");
  for (std::size_t i = 0; i < written.keys.size(); ++i) {
    const Value& key = object.find("keys")->list()->at(i);
    keys.push_back(written.keys[i].key);
    values.push_back(key.find("value"));
    if (times_are_valid && i > 0 && keys[i].time < keys[i - 1].time) {
      const Reader::Step at_key(reader, i);
      Findings(reader, key)
          .error("t", fmt::format("keys must be in order of time, but {} follows {}", keys[i].time,
                                  keys[i - 1].time));
    }
  }
  return values;
}

Shape Timeline::shape(const Shape& value) {
  Shape shape = Codec<WrittenKeyframes>::shape({});
  shape.kind = Shape::Kind::keyframes;
  shape.words = "keyframes";
  shape.parts = {value};
  return shape;
}

}  // namespace fxreel
